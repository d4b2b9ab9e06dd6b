import { execFile } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { BIN, config, fixture, NOW, sandbox } from './support/sandbox.ts'

afterEach(() => vi.useRealTimers().unstubAllEnvs())

describe('the cache never changes an answer', () => {
  const path = fc.constantFrom('a.md', 'b.md', 'c.md', 'MEMORY.md', 'index.md')
  const piece = fc.constantFrom(
    '[[a]]',
    '[[b#One]]',
    '[[c]]',
    '[x](a.md)',
    '## One',
    '## Two',
    '- [x] done',
    'See @adr:1.',
    'Grafana runs on port 3000.',
    'Grafana runs on port 3001.',
    'Due next week.',
    '<!-- brainlint-disable broken-link -->',
  )
  const head = fc.constantFrom(
    '',
    '---\nname: a\ntype: project\n---\n',
    '---\nid: x\ntags: [Db]\n---\n',
    '---\nname: b: c\n---\n',
  )
  const text = fc
    .tuple(head, fc.array(piece, { maxLength: 4 }))
    .map(([top, pieces]) => `${top}${pieces.join('\n\n')}\n`)
  const settings = fc.constantFrom(
    {},
    { preset: 'kmf' },
    { preset: 'claude-memory' },
    { roles: { log: ['a.md'] } },
    { ignore: ['b.md'] },
    { rules: { 'relative-date': 'off' } },
    { cues: { gone: ['weg'] } },
  )
  const step = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.tuple(path, text).map(
        ([file, content]) =>
          (box) =>
            box.write({ [file]: content }),
      ),
    },
    fc.tuple(path, path).map(
      ([from, to]) =>
        (box) =>
          existsSync(box.path(from)) && renameSync(box.path(from), box.path(to)),
    ),
    path.map((file) => (box) => existsSync(box.path(file)) && box.write({ [file]: null })),
    settings.map((chosen) => (box) => box.write(config(chosen))),
    { weight: 2, arbitrary: path.map((file) => (box) => existsSync(box.path(file)) && editInPlace(box, file)) },
  )

  /** The same size and the same modification time, as within one tick of the clock. */
  function editInPlace(box, file) {
    const { atime, mtime } = statSync(box.path(file))
    box.write({
      [file]: box.read(file).replace(/\[\[[abc]|One|3000/, (found) => ({ One: 'Two', 3000: '3001' })[found] ?? '[[z'),
    })
    utimesSync(box.path(file), atime, mtime)
  }

  test.each([
    ['just after each change', 0],
    ['once stamps are trusted', 60_000],
  ])('%s', async (_, ahead) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ahead, shouldAdvanceTime: true })
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
        const box = sandbox({ 'kept.md': '[[a]] [[b#Two]]\n' })
        for (const change of steps) {
          // With the clock put forward, only real time between writes keeps their stamps apart.
          if (ahead > 0) await setTimeout(12)
          change(box)
          expect(await box.lint({ cache: true })).toEqual(await box.lint())
        }
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 6) },
    )
  })
})

describe('a cache in trouble does no harm', () => {
  const warmed = () => {
    const box = fixture('kmf/broken')
    const folder = join(box.home, 'cache')
    box.env.BRAINLINT_CACHE_DIR = folder
    const expected = box.json()
    const files = readdirSync(folder).map((name) => join(folder, name))
    return { box, folder, expected, files }
  }

  test.each([
    ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['changed but still JSON', (bytes) => bytes.toString().replaceAll('Dead letters', 'retries')],
    [
      'from another build',
      (bytes) =>
        bytes
          .toString()
          .replace(/^\["\w+"/, '["other"')
          .replaceAll('Dead letters', 'retries'),
    ],
    ['something else altogether', () => '{"hello": 1}'],
  ])('%s', (_, spoil) => {
    const { box, files, expected } = warmed()
    for (const file of files) writeFileSync(file, spoil(readFileSync(file)))
    expect(box.json()).toEqual(expected)
  })

  test('a folder that cannot be made', () => {
    const { box, files, expected } = warmed()
    expect(box.json(['.'], { env: { BRAINLINT_CACHE_DIR: join(files[0], 'below-a-file') } })).toEqual(expected)
  })

  test('eight runs at once', async () => {
    const { box, expected } = warmed()
    const options = { cwd: box.root, env: { ...box.env, BRAINLINT_CACHE_DIR: join(box.home, 'fresh') } }
    const run = () =>
      promisify(execFile)(process.execPath, [BIN, '--format', 'json', '--now', NOW, '.'], options).catch(
        (exited) => exited,
      )
    const runs = [...(await Promise.all(Array.from({ length: 8 }, run))), await run()]
    expect(runs.map(({ stdout }) => JSON.parse(stdout))).toEqual(Array(9).fill(expected))
    expect(readdirSync(join(box.home, 'fresh')).map((name) => name.replace(/-\w+/, ''))).toEqual([
      'notes.cache',
      'trace.cache',
      'verdict.cache',
    ])
  })

  test("old caches are pruned, and other people's files are not", () => {
    const { box, folder, files } = warmed()
    for (const name of ['notes-0000abcd.cache', 'notes-0000abcd.cache.123', 'diary.txt']) {
      writeFileSync(join(folder, name), '')
      utimesSync(join(folder, name), new Date('2020-01-01'), new Date('2020-01-01'))
    }
    box.write({ 'new.md': 'Text.\n' }).json()
    expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([join(folder, 'diary.txt'), ...files])
  })
})

test('a cached note is not parsed again, --no-cache stores nothing, and a check leaves the vault as it is', () => {
  const counter =
    "import { appendFileSync } from 'node:fs'\nconst seen = { id: 'seen', version: 1, extract: () => appendFileSync('../parsed', '.') }\nexport default { rules: [{ id: 'seen', extractors: [seen], check() {} }] }"
  const box = sandbox({ 'a.md': 'One.\n', 'b.md': 'Two.\n', 'p.mjs': counter, ...config({ plugins: ['./p.mjs'] }) })
  const before = box.snapshot()
  const parsedAfter = (...flags) => box.run([...flags, '.']) && box.read('../parsed').length
  expect([parsedAfter('--no-cache'), parsedAfter(), parsedAfter()]).toEqual([2, 4, 4])
  expect(box.snapshot()).toEqual(before)
  box.write({ 'b.md': 'Three.\n' })
  expect(parsedAfter()).toBe(5)
})

test('the notes that changed lately are stored apart, until a note goes or a value becomes a secret', async () => {
  const password = ['Zq7', 'xT2m', 'Lp9w', 'Rv4k'].join('')
  const box = sandbox(Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`n${at}.md`, `See [[n${at + 1}]].\n`])))
  const folder = join(box.home, 'cache')
  vi.stubEnv('BRAINLINT_CACHE_DIR', folder)
  const storedAfter = async (changes) => {
    expect(await box.write(changes).lint({ cache: true })).toEqual(await box.lint())
    const textOf = (name) => [name.split('-')[0], readFileSync(join(folder, name), 'utf8')]
    return Object.fromEntries(readdirSync(folder).map(textOf))
  }
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 })
  const { notes } = await storedAfter({})
  expect(await storedAfter({ 'n1.md': '[[first]]\n' })).toEqual({ notes, recent: expect.stringContaining('first') })
  expect((await storedAfter({ 'n2.md': `[[${password}]]\n` })).recent).toContain('first')
  expect(JSON.stringify(await storedAfter({ 'n3.md': `password: ${password}\n` }))).not.toContain(password)
  expect(JSON.stringify(await storedAfter({ 'n1.md': null }))).not.toContain('first')
})

test('a vault whose cache is written in many parts gets the right findings for every note', () => {
  const size = 4000
  const text = (at) => `---\nid: n${at}\n---\nSee [[n${at + 1}]]${at % 500 === 0 ? ' next week' : ''}.\n`
  const box = sandbox(Object.fromEntries(Array.from({ length: size }, (_, at) => [`n${at}.md`, text(at)])))
  const findings = () =>
    box
      .json(['--rule', 'broken-link', '--rule', 'relative-date', '.'])
      .findings.map(({ rule, file }) => `${rule} ${file}`)
      .sort()
  const expected = [
    'broken-link n3999.md',
    ...Array.from({ length: 8 }, (_, at) => `relative-date n${at * 500}.md`),
  ].sort()
  expect(findings()).toEqual(expected)
  expect(findings()).toEqual(expected)
})
