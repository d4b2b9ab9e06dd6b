import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { config, sandbox } from '../support/sandbox.js'
import { BAD_YAML, changed, fixIn, front, GOOD_YAML, TOKEN, texts, withRule } from './support.js'

/** A rule that offers to replace each match of a pattern. `text` is source, and may use `match`. */
const replacing = (pattern, text) => `({ notes, report }) => {
  for (const note of notes) for (const match of note.text.matchAll(${pattern})) {
    const at = { start: match.index, end: match.index + match[0].length }
    report({ note, at, message: 'Wrong.', fix: { safety: 'safe', description: 'Mend', edits: [{ ...at, text: ${text} }] } })
  }
}`
const STRICT_LINKS = { rules: { 'broken-link': 'error' } }

describe('a fix that would bring a new error', () => {
  const linking = replacing('/LINK (\\w+)/g', "'[[' + match[1] + ']]'")

  test('is dropped alone, though its rule is not the one asked for', async () => {
    const box = withRule(
      linking,
      { 'a.md': 'LINK b, LINK gone, LINK a, LINK lost, LINK b\n', 'b.md': 'LINK a\n' },
      STRICT_LINKS,
    )
    const { withheld } = await fixIn(box, { rules: ['house-style'] })
    expect([box.read('a.md'), box.read('b.md')]).toEqual(['[[b]], LINK gone, [[a]], LINK lost, [[b]]\n', '[[a]]\n'])
    expect(withheld.map(({ reason }) => reason)).toEqual(Array(2).fill('it would bring a new broken-link error'))
  })

  test('is dropped when the error is in a note that was not named', async () => {
    const files = { 'a.md': '## Old\n\nOld news.\n', 'b.md': '[[a#Old]]\n' }
    const box = withRule(replacing('/Old/g', "'New'"), files, { rules: { 'broken-anchor': 'error' } })
    await fixIn(box, { paths: ['a.md'] })
    expect(box.read('a.md')).toBe('## Old\n\nNew news.\n')
  })

  test('is named, and is no longer promised', () => {
    const box = withRule(linking, { 'a.md': 'LINK gone\n' }, STRICT_LINKS)
    const { findings, notices } = box.json(['.', '--fix', '--rule', 'house-style'])
    expect(findings).toMatchObject([{ fix: null }])
    expect(notices).toContain('Not fixed (house-style), as it would bring a new broken-link error: a.md.')
  })

  test('an old error holds nothing up', async () => {
    const box = withRule(linking, { 'a.md': '[[gone]] LINK a\n' }, STRICT_LINKS)
    await fixIn(box)
    expect(box.read('a.md')).toBe('[[gone]] [[a]]\n')
  })
})

describe("a plugin's faulty fix", () => {
  const offering = (edits) =>
    `({ notes, report }) => report({ note: notes[0], message: 'Wrong.', fix: { safety: 'safe', description: 'Mend', edits: ${edits} } })`

  test.each([
    ['grows without end', replacing('/Text/g', "'Text!'"), 'never settle'],
    ['goes back and forth', replacing('/Text|Prose/g', "match[0] === 'Text' ? 'Prose' : 'Text'"), 'never settle'],
    ['is past the end', offering("[{ start: 900, end: 901, text: '' }]"), 'do not fit'],
    ['overlaps itself', offering("[{ start: 0, end: 3, text: '' }, { start: 2, end: 4, text: '' }]"), 'do not fit'],
    ['splits a character', replacing('/\\ud83d/g', "''"), 'do not fit'],
    [
      'writes outside the vault',
      `({ vault, notes, report }) => report({ note: notes[0], message: 'Wrong.', fix: { safety: 'safe', description: 'Mend', writes: [{ file: vault.root + '/../out.md', text: 'x' }] } })`,
      'outside the vault',
    ],
  ])('%s, and the other fixes go ahead', async (_, check, reason) => {
    const box = withRule(check, { 'a.md': `${BAD_YAML}😀` })
    const { withheld } = await fixIn(box)
    expect(box.read('a.md')).toBe(`${GOOD_YAML}😀`)
    expect(withheld).toMatchObject([{ rule: 'house-style', reason: expect.stringContaining(reason) }])
  })
})

describe('a record of the past', () => {
  const settings = {
    preset: 'base',
    rules: { 'frontmatter-syntax': 'error' },
    overrides: [{ files: ['journal/**'], rules: { 'append-only': ['error', { mode: 'append' }] } }],
  }
  const records = (body) => ({
    'archive/a.md': BAD_YAML + body,
    'journal/2026-01-01.md': BAD_YAML + body,
    'adr.md': front('title: a: b\nimmutable: true', body),
  })

  test('is not fixed, while a plain log is', async () => {
    const files = { ...config(settings), ...records('Go.\u{e0068}\n'), '2026-01-02.md': BAD_YAML }
    const box = sandbox(files)
    await fixIn(box, { unsafe: true })
    expect(texts(box)).toEqual(changed(files, { '2026-01-02.md': GOOD_YAML }))
  })

  test('loses a secret, and nothing else', async () => {
    const box = sandbox().commit({ ...config(settings), ...records(`Key ${TOKEN}\n`) })
    await fixIn(box, { unsafe: true })
    for (const [path, text] of Object.entries(records('Key REF\n')))
      expect(box.read(path).replace(/@secrets:[\w-]+/, 'REF')).toBe(text)
  })
})

test('only the notes that are named are fixed', async () => {
  const box = sandbox({ 'a.md': BAD_YAML, 'b.md': BAD_YAML })
  expect(await fixIn(box, { paths: ['b.md'] })).toMatchObject({
    written: ['b.md'],
    fixed: [{ rule: 'frontmatter-syntax' }],
  })
  expect(texts(box)).toEqual({ 'a.md': BAD_YAML, 'b.md': GOOD_YAML })
})

test('a suppressed finding is not fixed', async () => {
  const box = sandbox({ 'a.md': `${BAD_YAML}<!-- brainlint-disable-file frontmatter-syntax -->\n` })
  expect((await fixIn(box)).written).toEqual([])
})

test('two notes never move to one name', async () => {
  const settings = config({ preset: 'base', rules: { filename: ['info', { style: 'kebab' }] } })
  const box = sandbox({ ...settings, 'My Note.md': 'One.\n', 'My_Note.md': 'Two.\n' })
  await fixIn(box, { unsafe: true })
  expect(texts(box)).toEqual({ ...settings, 'my-note.md': 'One.\n', 'My_Note.md': 'Two.\n' })
})

describe('--diff', () => {
  const files = {
    ...config({ preset: 'base', rules: { filename: ['info', { style: 'kebab' }] } }),
    'a b/Crème Brûlée.md': '\ufeff---\r\ntitle: a: b\r\n---\r\nText.',
    'b.md': '[[Crème Brûlée]]\n',
  }

  test('writes nothing, and is a patch that does what the fixes do', async () => {
    const [shown, applied] = [sandbox().commit(files), sandbox(files)]
    const { status, stdout, stderr } = shown.run(['.', '--unsafe-fixes', '--diff'])
    expect([status, texts(shown)]).toEqual([1, files])
    expect(stderr).toContain('would fix 2 findings in 2 files')
    expect(shown.run(['undo']).stderr).toContain('nothing to undo')
    execFileSync('git', ['apply'], { cwd: shown.root, input: stdout, stdio: 'pipe' })
    await fixIn(applied, { unsafe: true })
    expect(texts(shown)).toEqual(texts(applied))
  })

  test('gives a terminal or a CI log nothing to act on', () => {
    const { stdout } = sandbox({ 'a.md': front('title: a: b', '\x1b[2J\n::error::x\n') }).run(['.', '--diff'])
    expect(stdout).toContain(' \\u{1b}[2J\n \\::error::x\n')
  })
})

test('a clean note is not written at all', () => {
  const box = sandbox({ 'a.md': GOOD_YAML, 'b.md': BAD_YAML })
  const { ino, mtimeMs } = statSync(box.path('a.md'))
  expect(box.run(['.', '--fix']).status).toBe(0)
  expect(statSync(box.path('a.md'))).toMatchObject({ ino, mtimeMs })
})

test.each([['--staged'], ['--since', 'HEAD']])('--fix is refused with %s', (...flags) => {
  const box = sandbox().commit({ 'a.md': BAD_YAML })
  const { status, stderr } = box.run(['--fix', ...flags])
  expect([status, box.read('a.md')]).toEqual([2, BAD_YAML])
  expect(stderr).toContain(flags[0])
})

test('what remains after fix() leaves out what the baseline records', async () => {
  const box = sandbox({ 'old.md': '[[nowhere]]\n' })
  box.run(['baseline'])
  box.write({ 'new.md': '[[elsewhere]]\n' })
  const remaining = async (options) =>
    (await fixIn(box, { rules: ['broken-link'], ...options })).remaining.findings.map(({ file }) => file)
  expect([await remaining(), await remaining({ baseline: false })]).toEqual([['new.md'], ['new.md', 'old.md']])
})

test('--diff exits as a plain check does, so an error that the baseline records does not count', () => {
  const box = sandbox({ 'old.md': BAD_YAML })
  box.run(['baseline'])
  expect([box.run(['--diff']).status, box.run(['--diff', '--no-baseline']).status]).toEqual([0, 1])
})
