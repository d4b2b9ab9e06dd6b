// Times whole processes in turn, beside other linters: npm run bench -- [FOLDER] [--runs N] [--no-peers] [--scale]
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { generateVault } from './generated-vault.js'
import { installed } from './install.js'
import { measure, median, peakMemory } from './measure.js'

const PEERS = {
  rumdl: '0.2.75',
  'markdownlint-cli2': '0.22.1',
  'remark-cli': '12.0.1',
  'remark-validate-links': '13.1.0',
}
const NOTES = 1000
/** The cache trusts a file's stamp only once it is this old. */
const SETTLING_MS = 2500

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '9' }, 'no-peers': { type: 'boolean' }, scale: { type: 'boolean' } },
})
const scratch = mkdtempSync(join(tmpdir(), 'brainlint-bench-'))
// Extra certificates would more than double bare Node's start, and so flatter every ratio.
const { NODE_EXTRA_CA_CERTS, NODE_OPTIONS, ...inherited } = process.env
const env = {
  ...inherited,
  HOME: scratch,
  BRAINLINT_CACHE_DIR: join(scratch, 'cache'),
  BRAINLINT_STATE_DIR: join(scratch, 'state'),
}
const brainlint = (...args) => [
  process.execPath,
  fileURLToPath(new URL('../bin/brainlint.js', import.meta.url)),
  ...args,
]

try {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}; medians of ${flags.runs} runs.\n`)
  await (flags.scale ? compareSizes() : compareTools())
} finally {
  rmSync(scratch, { recursive: true, force: true })
}

async function compareTools() {
  const vault = join(scratch, 'vault')
  if (positionals[0]) cpSync(positionals[0], vault, { recursive: true })
  else generateVault(vault, NOTES)
  // The hook guards only what is known to be a vault.
  if (!existsSync(join(vault, '.brainlintrc.json'))) measure({ argv: brainlint('init'), cwd: vault, env })
  const outside = join(scratch, 'code/docs')
  mkdirSync(outside, { recursive: true })
  const notes = readdirSync(vault, { recursive: true }).filter((path) => path.endsWith('.md'))
  const [note, edited] = notes.slice(-2).map((path) => join(vault, path))
  const hook = (file) => ({
    argv: brainlint('hook'),
    input: JSON.stringify({
      hook_event_name: 'PreToolUse',
      cwd: vault,
      tool_name: 'Write',
      tool_input: { file_path: file, content: `${readFileSync(edited, 'utf8')}\nOne more line.\n` },
    }),
  })
  const contenders = {
    'node -e 0': { argv: [process.execPath, '-e', '0'] },
    'brainlint, uncached': { argv: brainlint('--no-cache', '.') },
    'brainlint, cached': { argv: brainlint('.') },
    'brainlint, one note changed': { argv: brainlint('.'), before: () => appendFileSync(note, '\nOne more line.\n') },
    'PreToolUse in the vault': hook(edited),
    'PreToolUse outside any vault': hook(join(outside, 'guide.md')),
    ...(flags['no-peers'] ? {} : peers()),
  }
  await setTimeout(SETTLING_MS)
  const rows = timeInTurn(Object.entries(contenders).map(([name, run]) => ({ name, cwd: vault, ...run })))
  console.log(
    `${notes.length} notes\n\n| Run | CPU ms | Wall ms | CPU against \`node -e 0\` |\n| --- | --: | --: | --: |`,
  )
  for (const { name, cpu, wall } of rows)
    console.log(`| ${name} | ${cpu.toFixed(0)} | ${wall.toFixed(0)} | ${(cpu / rows[0].cpu).toFixed(2)} |`)
}

function peers() {
  const modules = join(installed('peers', PEERS), 'node_modules')
  // The package's own command is a Node script around this binary, which would count against it.
  const [platform] = readdirSync(join(modules, '@rumdl'))
  const validator = join(modules, 'remark-validate-links/index.js')
  return {
    [`rumdl ${PEERS.rumdl}`]: {
      argv: [join(modules, '@rumdl', platform, 'rumdl'), 'check', '--no-cache', '--flavor', 'obsidian', '.'],
    },
    [`markdownlint-cli2 ${PEERS['markdownlint-cli2']}`]: {
      argv: [join(modules, '.bin/markdownlint-cli2'), '**/*.md'],
      mostRuns: 3,
    },
    [`remark-validate-links ${PEERS['remark-validate-links']}`]: {
      argv: [join(modules, '.bin/remark'), '.', '--quiet', '--use', `${validator}=repository:false`],
      mostRuns: 3,
    },
  }
}

async function compareSizes() {
  const vaults =
    positionals.length > 0
      ? positionals
      : [NOTES, NOTES * 10].map((size) => {
          generateVault(join(scratch, `${size} notes`), size)
          return join(scratch, `${size} notes`)
        })
  const rows = timeInTurn(
    vaults.map((cwd) => ({ name: cwd.replace(`${scratch}/`, ''), cwd, argv: brainlint('--no-cache', '.') })),
  )
  console.log('| Uncached | CPU ms | Wall ms | Peak MB |\n| --- | --: | --: | --: |')
  for (const row of rows)
    console.log(
      `| ${row.name} | ${row.cpu.toFixed(0)} | ${row.wall.toFixed(0)} | ${peakMemory({ ...row, env }).toFixed(0)} |`,
    )
}

/** Round by round, so that a slow spell of the machine falls on all alike. The first round only warms up. */
function timeInTurn(runs) {
  const samples = runs.map(() => [])
  for (let round = 0; round <= Number(flags.runs); round++) {
    for (const [index, run] of runs.entries()) {
      if (round > run.mostRuns) continue
      run.before?.()
      const sample = measure({ ...run, env })
      if (round > 0) samples[index].push(sample)
    }
  }
  return runs.map((run, index) => ({
    ...run,
    cpu: median(samples[index].map(({ cpu }) => cpu)),
    wall: median(samples[index].map(({ wall }) => wall)),
  }))
}
