import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { config, sandbox } from './support/sandbox.ts'

const MEMORY = {
  '.claude/memory/MEMORY.md': '- [a](a.md) — one\n',
  '.claude/memory/a.md': '---\nname: a\ndescription: One\nstale_after: 2031-01-01\n---\nSee `src/x.ts` and [[b]].\n',
  'src/x.ts': 'export const x = 1\n',
}

/** A sandbox whose clock stands still, so that no test straddles the hour. `clock` moves it. */
function project(files = MEMORY) {
  const box = sandbox(files)
  const folder = join(box.home, 'cache')
  const preload = join(box.home, 'clock.cjs')
  const clock = (time) => writeFileSync(preload, `Date.now = () => ${time}`)
  clock(Date.now())
  Object.assign(box.env, { BRAINLINT_CACHE_DIR: folder, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` })
  const verdicts = () =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.startsWith('verdict-'))
      .map((name) => statSync(join(folder, name), { bigint: true }).ctimeNs)
      .join()
  /** A run that judges again also stores its verdict again. */
  const check = (args = ['--all'], options = {}) => {
    const before = verdicts()
    const ran = box.run(args, options)
    return { ran, isReplayed: before !== '' && before === verdicts() }
  }
  return { box, clock, check, folder }
}

test('a check is replayed with its output, complaint and exit status', () => {
  const { check } = project()
  const [first, second] = [check(['--max-warnings', '0']), check(['--max-warnings', '0'])]
  expect(first).toMatchObject({
    isReplayed: false,
    ran: { status: 1, stderr: expect.stringContaining('--max-warnings') },
  })
  expect(second).toEqual({ ...first, isReplayed: true })
})

describe('it is judged again after a change to', () => {
  const home = (box, path, text) => box.write({ [`../${path}`]: text })
  const slug = (box) => box.root.replace(/[^A-Za-z0-9]/g, '-')
  test.each([
    ['a note', (box) => box.write({ '.claude/memory/a.md': 'See [[c]].\n' })],
    ['the list of notes', (box) => box.write({ '.claude/memory/b.md': 'Two.\n' })],
    ['the code', (box) => box.write({ 'src/x.ts': null })],
    ["git's history", (box) => box.git('rm', '-q', 'docs/old.ts'), 'with history'],
    ['a config that was not there', (box) => box.write(config({ rules: { 'broken-link': 'off' } }))],
    ['a config above the project', (box) => home(box, '.brainlintrc.json', '{ "nonsense": 1 }')],
    ['the baseline', (box) => box.run(['baseline'])],
    ["git's ignore file", (box) => box.write({ '.claude/memory/.gitignore': 'a.md\n' })],
    ['auto-memory', (box) => home(box, `.claude/projects/${slug(box)}/memory/MEMORY.md`, '- [x](x.md)\n')],
    ['a link to a note', (box) => symlinkSync('a.md', box.path('.claude/memory/b.md'))],
    ['the colours', (box) => Object.assign(box.env, { FORCE_COLOR: '1' })],
    ['the time', (_, clock) => clock(Date.UTC(2032, 0))],
  ])('%s', (_, change, hasHistory) => {
    const { box, clock, check } = project()
    if (hasHistory) box.commit({ 'docs/old.ts': 'old\n', 'CLAUDE.md': 'Read `docs/old.ts`.\n' })
    const before = check()
    expect(check().isReplayed).toBe(true)
    change(box, clock)
    const { ran } = check()
    expect(ran).not.toEqual(before.ran)
    expect(ran).toEqual(box.run(['--all', '--no-cache']))
  })
})

test('a commit alone is seen, though no file changes', () => {
  const { box, check } = project()
  box.commit().git('mv', 'src/x.ts', 'src/y.ts')
  check()
  expect(check()).toMatchObject({ isReplayed: true, ran: { stdout: expect.stringContaining('since the last commit') } })
  box.commit()
  expect(check().ran.stdout).toMatch(/moved to src\/y\.ts in [\da-f]{7}/)
})

test('an edit that keeps size and time is seen, whether or not the stamp was trusted', async () => {
  for (const ahead of [0, 60_000]) {
    const { box, clock, check } = project()
    clock(Date.now() + ahead)
    const file = box.path('.claude/memory/a.md')
    const time = new Date('2026-01-01')
    utimesSync(file, time, time)
    check()
    expect(check().isReplayed).toBe(true)
    await setTimeout(12)
    writeFileSync(file, readFileSync(file, 'utf8').replace('[[b]]', '[[z]]'))
    utimesSync(file, time, time)
    expect(check().ran.stdout).toContain('No note is named "z"')
  }
})

test('BRAIN_PATH is part of the question', () => {
  const { box, check } = project({ '../one/a.md': '[[lost]]\n', '../two/a.md': '[[gone]]\n' })
  const withBrain = (name) => check([], { env: { BRAIN_PATH: join(box.home, name) } }).ran.stdout
  expect([withBrain('one'), withBrain('two')]).toEqual([
    expect.stringContaining('lost'),
    expect.stringContaining('gone'),
  ])
})

test('a run with a plugin, a fix or a comparison keeps no verdict', () => {
  const { box, folder } = project()
  box.commit()
  for (const args of [['--diff'], ['--fix'], ['--staged'], ['--since', 'HEAD']]) box.run(args)
  box.write({ 'p.mjs': 'export default { rules: [] }', ...config({ plugins: ['./p.mjs'] }) }).run()
  expect(new Set(readdirSync(folder).map((name) => name.split('-')[0]))).toEqual(new Set(['notes', 'history']))
})

test('no run of edits, renames, deletions and commits makes it differ from --no-cache', () => {
  const path = fc.constantFrom('a.md', 'b.md', 'MEMORY.md').map((name) => `.claude/memory/${name}`)
  const text = fc.constantFrom('[[a]]\n', '[[b#One]]\n', '## One\n', 'See `src/x.ts`.\n', '- [b](b.md)\n')
  const ifThere = (file, act) => (box) => existsSync(box.path(file)) && act(box)
  const step = fc.oneof(
    fc.tuple(path, text).map(
      ([file, content]) =>
        (box) =>
          box.write({ [file]: content }),
    ),
    fc.tuple(path, path).map(([from, to]) => ifThere(from, (box) => renameSync(box.path(from), box.path(to)))),
    fc.oneof(path, fc.constant('src/x.ts')).map((file) => ifThere(file, (box) => box.write({ [file]: null }))),
    fc.constant((box) => box.commit()),
    fc.constant(() => {}),
  )
  fc.assert(
    fc.property(fc.array(step, { minLength: 6, maxLength: 6 }), (steps) => {
      const { box, check } = project()
      for (const change of steps) {
        change(box)
        expect(check().ran).toEqual(box.run(['--all', '--no-cache']))
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 2) },
  )
})
