import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fix, move } from '../../dist/index.js'
import { config, NOW, sandbox } from '../support/sandbox.js'

export const TOKEN = ['ghp', 'Zq8Lm2Xw7Rt4Kv9Bn3Hs6Jd1Fp5Yc0GaUe2T'].join('_')
export const BAD_YAML = '---\ntitle: a: b\n---\nText.\n'
export const GOOD_YAML = '---\ntitle: "a: b"\n---\nText.\n'

export const front = (yaml, body = 'Text.\n') => `---\n${yaml}\n---\n${body}`

export const memory = (name, description = `About ${name}`) =>
  front(`name: ${name}\ndescription: ${description}\ntype: user`)

/** The command's code in this process, which is much quicker where the output is not the point. */
export const fixIn = (box, options = {}) => fix({ cwd: box.root, paths: ['.'], now: NOW, cache: false, ...options })

export const moveIn = (box, from, to, options = {}) =>
  move({ cwd: box.root, from, to, now: NOW, cache: false, ...options })

/** Every file as text. */
export function texts(box) {
  return Object.fromEntries(Object.keys(box.snapshot()).map((path) => [path.replaceAll('\\', '/'), box.read(path)]))
}

/** Files and folders, hidden ones too. */
export const entries = (box) => readdirSync(box.root, { recursive: true }).sort()

/** What a folder of files holds after some changes; `null` deletes. */
export function changed(files, changes) {
  return Object.fromEntries(Object.entries({ ...files, ...changes }).filter(([, text]) => text !== null))
}

/** A vault with one more rule, whose `check` is given as source. */
export function withRule(check, files, settings = {}) {
  const rule = `{ id: 'house-style', summary: 'A test.', why: 'A test.', check: ${check} }`
  return sandbox({
    ...config({ preset: 'base', plugins: ['./plugin.mjs'], ...settings }),
    'plugin.mjs': `import fs from 'node:fs'\nexport default { name: 'house', rules: [${rule}] }\n`,
    ...files,
  })
}

/** Runs the real command, with `act` (source) run just before the nth of its calls to some `fs` functions. */
export function runWithFault(box, args, { calls, nth, act }) {
  const script = join(box.home, 'fault.mjs')
  writeFileSync(
    script,
    `import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    let count = 0
    for (const name of ${JSON.stringify(calls)}) {
      const real = fs[name]
      fs[name] = (...args) => {
        if (${JSON.stringify([nth].flat())}.includes(++count)) { ${act} }
        return real(...args)
      }
    }
    syncBuiltinESMExports()`,
  )
  const uncached = args[0] === 'undo' ? args : [...args, '--no-cache']
  return box.run(uncached, { env: { NODE_OPTIONS: `--import=${pathToFileURL(script)}` } })
}
