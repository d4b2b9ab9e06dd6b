import { spawnSync } from 'node:child_process'

/** One whole process: its CPU time (user and system, with its threads and children) and wall time, in milliseconds. */
export function measure({ argv, cwd, env, input = '' }) {
  const started = performance.now()
  const script = '"$@" >/dev/null 2>&1; echo $?; times'
  const { stdout } = spawnSync('bash', ['-c', script, 'bash', ...argv], { cwd, env, input, encoding: 'utf8' })
  const wall = performance.now() - started
  const [status, , children = ''] = stdout.trim().split('\n')
  // A run that could not start would look very quick.
  if (Number(status) > 1) throw new Error(`${argv.join(' ')} exited with ${status}`)
  const seconds = [...children.matchAll(/(\d+)m([\d.,]+)s/g)].map(
    ([, minutes, rest]) => minutes * 60 + Number(rest.replace(',', '.')),
  )
  return { cpu: (seconds[0] + seconds[1]) * 1000, wall }
}

/** The peak memory of a Node command, in MB. */
export function peakMemory({ argv: [node, ...args], cwd, env }) {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
  const { stderr } = spawnSync(node, ['--import', probe, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  return Number(stderr.trim().split('\n').at(-1)) / 1024
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]
}
