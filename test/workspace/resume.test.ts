import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { KEYS } from '../support/keys.ts'
import { config, NOW, places, sandbox } from '../support/sandbox.ts'
import { block, CODE, change, notePath, noteText } from './random-changes.ts'

/** Checks through the real command. A run that resumes leaves the trace as it is, and a whole run writes another. */
function checker(box) {
  const folder = join(box.home, 'cache')
  const env = { BRAINLINT_CACHE_DIR: folder }
  const stored = (kind) =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.startsWith(kind))
      .map((name) => readFileSync(join(folder, name), 'latin1'))
      .join()
  const check = (args = ['.']) => {
    const [trace, verdict] = [stored('trace'), stored('verdict')]
    const run = box.run([...args, '--format', 'json', '--now', NOW], { env })
    const hasResumed = trace !== '' && trace === stored('trace') && verdict !== stored('verdict')
    return { ...(run.stdout ? JSON.parse(run.stdout) : { refused: true }), hasResumed }
  }
  return { check, stored, env }
}

const rulesAt = ({ findings }) => findings.map(({ rule, file }) => `${rule} ${file}`)

test('after any changes, a cached check equals one without the cache', async () => {
  const start = fc.dictionary(notePath, noteText, { minKeys: 10, maxKeys: 16 })
  const home = fc.constantFrom('', '.claude/memory/')
  const splice = fc.record({ kind: fc.constant('splice'), pick: fc.nat(), at: fc.nat(), gone: fc.nat(2), text: block })
  const steps = fc.array(fc.oneof({ weight: 2, arbitrary: splice }, change), { minLength: 12, maxLength: 16 })
  let resumed = 0
  await fc.assert(
    fc.asyncProperty(home, start, steps, async (folder, notes, changes) => {
      const at = (path) => (path === 'CLAUDE.md' ? path : folder + path)
      const box = sandbox(Object.fromEntries(Object.entries(notes).map(([path, text]) => [at(path), text])))
      box.commit({ [at('keep.md')]: 'Stays.\n', [CODE[0]]: 'export {}\n', [CODE[1]]: 'export default 1\n' })
      const { check } = checker(box)
      check()
      for (const step of changes) {
        const { kind, pick, path, to, text } = step
        const saved = Object.keys(box.snapshot()).filter((name) => name.endsWith('.md'))
        const note = saved[pick % saved.length]
        const old = box.read(note)
        const head = /^---\n.*?\n---\n/s.exec(old)?.[0] ?? ''
        const blocks = old.slice(head.length).split('\n\n')
        const steps = {
          splice: () =>
            box.write({ [note]: head + blocks.toSpliced(step.at % blocks.length, step.gone, text).join('\n\n') }),
          append: () => box.write({ [note]: `${old}\n${text}\n` }),
          type: () => box.write({ [note]: head + text.replace(/^---\n.*?\n---\n/s, '') }),
          save: () => box.write({ [note]: text }),
          revert: () => box.git('checkout', '--', '.'),
          draft: () => box.git('add', '-A'),
          create: () => box.write({ [at(path)]: text }),
          rename: () => note !== at('keep.md') && box.write({ [note]: null }).write({ [at(path)]: old }),
          delete: () => note !== at('keep.md') && box.write({ [note]: null }),
          code: () =>
            box.write(
              existsSync(box.path(path)) ? { [path]: null, ...(to && { [to]: box.read(path) }) } : { [path]: path },
            ),
          config: () => box.write(config(step.settings)),
          ignore: () => box.write({ '.gitignore': text }),
          commit: () => box.commit(),
        }
        steps[kind]()
        const { hasResumed, ...cached } = check()
        const fresh = await box.lint().catch((error) => (error.name === 'UsageError' ? { refused: true } : error))
        expect(cached).toEqual(fresh)
        resumed += Number(hasResumed)
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 2), endOnFailure: true },
  )
  expect(resumed).toBeGreaterThan(5)
}, 3_600_000)

test('an edit reaches the findings of other notes, and taking it back takes them away', () => {
  const notes = {
    'a.md': 'See [[b#Setup]].\n',
    'b.md': '## Setup\n\nSee [[c]].\n',
    'c.md': 'Grafana runs on port 3000. See [[a]].\n',
  }
  const box = sandbox(notes)
  const { check } = checker(box)
  expect(check().findings).toEqual([])
  box.write({ 'b.md': '## Start\n\nGrafana runs on port 3001. See [[c]].\n' })
  const edited = check()
  expect(edited.hasResumed).toBe(true)
  expect(rulesAt(edited)).toEqual(['broken-anchor a.md', expect.stringMatching(/^conflicting-value/)])
  box.write(notes)
  expect(check()).toMatchObject({ hasResumed: true, findings: [] })
})

test('a disable comment in a note that was not edited is still known to be used, until it is not', () => {
  const box = sandbox({
    'a.md': '<!-- brainlint-disable broken-anchor -->\nSee [[b#Setup]].\n',
    'b.md': '## Start\n',
    'c.md': 'One.\n',
    ...config({ rules: { 'orphan-note': 'off' } }),
  })
  const { check } = checker(box)
  check()
  box.write({ 'c.md': 'Two.\n' })
  expect(check()).toMatchObject({ hasResumed: true, findings: [] })
  box.write({ 'b.md': '## Setup\n' })
  expect(rulesAt(check())).toEqual(['unused-suppression a.md'])
})

test('the check of one note resumes from that of its vault', () => {
  const box = sandbox({ ...config({}), 'a.md': 'See [[b]] and [[lost]].\n', 'b.md': 'See [[a]].\n' })
  const { check } = checker(box)
  check()
  box.write({ 'b.md': 'See [[a]] and [[gone]].\n' })
  const one = check(['b.md'])
  expect([one.hasResumed, rulesAt(one)]).toEqual([true, ['broken-link b.md']])
})

test('status resumes too, and says what it says without the cache', () => {
  const box = sandbox({ 'a.md': 'See [[b#Setup]].\n', 'b.md': '## Setup\n\nSee [[a]].\n' })
  const { stored, env } = checker(box)
  const status = (...flags) => box.run(['status', '.', '--now', NOW, ...flags], { env })
  const [before, trace] = [status(), stored('trace')]
  box.write({ 'b.md': '## Start\n\nSee [[a]] and [[c]].\n' })
  expect(status()).toEqual(status('--no-cache'))
  expect(status()).not.toEqual(before)
  expect([trace === '', trace === stored('trace')]).toEqual([false, true])
})

test('a new name for a note is followed by the links of others', () => {
  const box = sandbox({
    ...config({ links: { names: ['aliases'] } }),
    'a.md': 'See [[queue]].\n',
    'b.md': '---\naliases: [queue]\n---\nText.\n',
  })
  const { check } = checker(box)
  const dead = () => places(check(['.', '--rule', 'broken-link']).findings)
  expect(dead()).toEqual([])
  box.write({ 'b.md': '---\naliases: [stack]\n---\nText.\n' })
  expect(dead()).toEqual(['a.md:1'])
})

test('no secret reaches the trace, also where an edit first shows a value to be one', () => {
  const key = KEYS['GitHub token']('trace')
  const password = ['Zq7', 'xT2m', 'Lp9w', 'Rv4k'].join('')
  const box = sandbox({ 'a.md': `Use ${key} at [[${key}]].\n`, 'b.md': `See [[${password}]].\n`, 'c.md': 'One.\n' })
  const { check, stored } = checker(box)
  check()
  box.write({ 'c.md': `password: ${password}\n` })
  expect(check().hasResumed).toBe(false)
  expect(stored('trace')).toContain('secret')
  for (const secret of [key, password]) expect(stored('')).not.toContain(secret)
})
