import { describe, expect, test } from 'vitest'
import { config, sandbox } from '../support/sandbox.js'
import { changed, fixIn, front, memory, TOKEN, texts } from './support.js'

// Each case is a way in which a fixer that parses and prints, or searches and replaces, damages a file.

const KEBAB = config({ preset: 'base', rules: { 'tag-format': ['warning', { style: 'kebab' }] } })
const needing = (...required) =>
  config({ preset: 'base', types: { all: { files: ['*.md'], declared: false, schema: { required } } } })

async function fixed(text, more = KEBAB, options = {}) {
  const box = sandbox({ 'a.md': text, ...more })
  await fixIn(box, { unsafe: true, ...options })
  return box.read('a.md')
}

describe('frontmatter beside a fix stays as it is written', () => {
  test.each([
    '# check yearly',
    'day: 2031-04-09',
    'zip: 01234',
    'ver: 1.10',
    'at: 12:30',
    'big: 12345678901234567890',
    'q: "plain"',
    'l: [a,   b]',
    'empty:',
    '2: two',
    `long: ${'word '.repeat(30)}end`,
    'steps: |\n  rinse: twice: well',
    'summary: >-\n  Two short lines',
    'box:\n  tags: [Inner_Tag]',
    'aliases:\n  - Salt, coarse',
    'aliases: [Oil, "Oil, olive"]',
    'up: "[[a|home]]"',
    'cost: $$$ and $&',
  ])('%s', async (lines) => {
    const around = (title, tags) => front(`title: ${title}\n${lines}\ntags: [${tags}]`)
    expect(await fixed(around('a: b', 'One'))).toBe(around('"a: b"', 'one'))
  })
})

describe('a body stays as it is written', () => {
  test.each([
    'Text\n\n---\nb: c: d\n---\n',
    'See [map].\n\n[map]: https://example.com/\n',
    '![](<scan  two.png>) ![[gate.jpg| 90 ]] [[Bike#Brakes]]\n',
    '```\necho $$; [[ $# -eq 1 ]] [[Bkie]]\n```\n\n    [[Bkie]]\n',
    '`$` and $& and $1\n',
    '# Notes on [[Bike]]\n\n[[v1.2|old]] [[v2|new]]\n',
    '<b style="color: #aa0033">x</b> [ticket #88](https://example.com/) #Sow🌱early\n',
    '#urgent\n#412 is closed\n',
    'one\rtwo\r',
    'no final newline',
    'three final newlines \n\n\n',
    'a shade ▒▒▒ of its own\n',
  ])('%j', async (body) => {
    const others = {
      ...KEBAB,
      'scan  two.png': '',
      'gate.jpg': '',
      'Bike.md': '## Brakes\n',
      'v1.2.md': 'A',
      'v2.md': 'B',
    }
    expect(await fixed(front('title: a: b\ntags: [One]', body), others)).toBe(front('title: "a: b"\ntags: [one]', body))
  })
})

describe('the value that is fixed says what it said', () => {
  test.each([
    ['title: Order: say "go" first', 'title: "Order: say \\"go\\" first"'],
    ['title: Path: C:\\new', 'title: "Path: C:\\\\new"'],
    ['title: Soup: quick # check yearly', 'title: "Soup: quick" # check yearly'],
    ['title: Soup: quick\n  # check yearly', 'title: "Soup: quick"\n  # check yearly'],
    ['title: Fix: bug #12', 'title: "Fix: bug #12"'],
    ['title: Bug #12 # check yearly', 'title: "Bug #12" # check yearly'],
    ['title: "say "go" now" # why', 'title: "say \\"go\\" now" # why'],
    ['title: Soup: quick\n  and hot', 'title: "Soup: quick\n  and hot"'],
    ['obsidian_aliases: [[a]]', 'obsidian_aliases: ["[[a]]"]'],
    ['aliases:\n  - [[a]]', 'aliases:\n  - "[[a]]"'],
    ['tags: [#One, #two]', 'tags: ["#one", "#two"]'],
    ['tags: #one #two', 'tags: [one, two]'],
    ['tags: 4711, 2031-04-09', 'tags: ["4711", "2031-04-09"]'],
    ['tags: [Sow🌱early]', 'tags: ["sow🌱early"]'],
    ['tags: ["cook", cook, \'cook\']', 'tags: ["cook"]'],
    ['tags:\n  - one\n  - one # why', null],
    ['tags:\n  - one\n  -\n    one', null],
    ['tags: \'["red", "blue"]\'', null],
    ['tags: ["Salt, coarse"]', null],
    ['a: 1\na: 2', null],
  ])('%j', async (yaml, right) => {
    expect(await fixed(front(yaml))).toBe(front(right ?? yaml))
  })
})

describe('a field is added to the one block', () => {
  test.each([
    ['invalid YAML', '---\ntitle: a: b\n---\nText.\n', '---\ntitle: "a: b"\nid: a\n---\nText.\n'],
    ['YAML that cannot be mended', '---\nx: 1\nx: 2\n---\nText.\n', null],
    ['an unclosed block', '---\nx: 1\n\nText.\n', null],
    ['CRLF', '---\r\nx: 1\r\n---\r\nText.', '---\r\nx: 1\r\nid: a\r\n---\r\nText.'],
    ['mixed line ends', '---\nx: 1\r\n---\r\nText.\n', '---\nx: 1\r\nid: a\r\n---\r\nText.\n'],
    ['a byte-order mark', '\ufeff---\nx: 1\n---\nText.\n', '\ufeff---\nx: 1\nid: a\n---\nText.\n'],
    ['no block, after the mark', '\ufeffText.\r\n', '\ufeff---\r\nid: a\r\n---\r\nText.\r\n'],
    ['rules in the body', 'Text.\n\n---\nx: 1\n---\n', '---\nid: a\n---\nText.\n\n---\nx: 1\n---\n'],
  ])('%s', async (_, text, right) => {
    expect(await fixed(text, needing('id'))).toBe(right ?? text)
  })
})

test('an edit far down a CRLF note with a BOM lands where it does in its plain twin', async () => {
  const note = (name) => front('a: 1\nb: 2', `é😀\n[[Compost]]\nSee [[${name}]] and \`[[Compots]]\`.\n`)
  const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`
  expect(await fixed(saved(note('Compots')), { 'Compost.md': 'Damp.\n' })).toBe(saved(note('Compost')))
})

test('a file that is not UTF-8 is never written, and is no success', async () => {
  const box = sandbox({ 'a.md': Buffer.from('---\ntitle: caf\xe9: b\n---\n', 'latin1') })
  const before = box.snapshot()
  expect((await fixIn(box)).remaining.summary.errors).toBe(1)
  expect(box.snapshot()).toEqual(before)
})

describe('secrets', () => {
  const OTHER = TOKEN.replace('Zq8', 'Aa7')

  test('a value is quoted around one', async () => {
    const text = (quote) => front(`title: ${quote}Key: ${TOKEN} now${quote}`)
    expect(await fixed(text(''), {}, { unsafe: false })).toBe(text('"'))
  })

  test.each([
    ['two lines that differ only in one', 'index-duplicate-entry', `- [a](a.md) ${TOKEN}\n- [a](a.md) ${OTHER}\n`],
    ['entries that would move with one', 'load-limit', `- [a](a.md)\n- b\n- c\n- ${TOKEN}\n`],
  ])('%s stay', async (_, rule, index) => {
    const overrides = [{ files: ['MEMORY.md'], rules: { 'load-limit': ['error', { lines: 3 }] } }]
    const files = { ...config({ preset: 'claude-memory', overrides }), 'MEMORY.md': index, 'a.md': memory('a') }
    const box = sandbox(files)
    const { withheld } = await fixIn(box, { unsafe: true, rules: [rule] })
    expect(withheld).toMatchObject([{ rule, reason: expect.stringContaining('secret') }])
    expect(texts(box)).toEqual(files)
  })

  test('no diff shows one, on a changed line or beside it', () => {
    const box = sandbox({ 'a.md': front(`title: a: b\ntoken: ${TOKEN}`, `${OTHER}\r\n`) })
    for (const flag of ['--fix', '--unsafe-fixes']) {
      const { stdout, stderr } = box.run(['.', flag, '--diff'])
      expect(stdout).toContain('▒'.repeat(30))
      expect(stdout + stderr).not.toContain(TOKEN.slice(-12))
    }
  })
})

describe('a new index line', () => {
  const listed = async (index, note, settings = {}) => {
    const files = {
      ...config({ preset: 'claude-memory', ...settings }),
      'MEMORY.md': index,
      'a.md': memory('a'),
      ...note,
    }
    const box = sandbox(files)
    await fixIn(box, { unsafe: true, rules: ['index-missing-entry'] })
    return box.read('MEMORY.md')
  }
  const [b, c] = [{ 'b.md': memory('b') }, { 'c.md': memory('c') }]
  const first = '- [a](a.md) — About a\n'

  test.each([
    ['an empty index', '\n', b, `${first}- [b](b.md) — About b\n\n`],
    ['prose only', '# Memory\n', b, `# Memory\n\n${first}- [b](b.md) — About b\n`],
    ['no final newline', '* **[[a]]**: first', b, '* **[[a]]**: first\n* **[[b]]**: About b'],
    [
      'a nested last entry',
      `${first}  - [c](c.md)\n`,
      { ...b, ...c },
      `${first}  - [c](c.md)\n- [b](b.md) — About b\n`,
    ],
    [
      'a table',
      '| Note | Description |\n|---|---|\n| [[a]] | x |\n',
      { 'b.md': memory('b', 'in | out') },
      '| Note | Description |\n|---|---|\n| [[a]] | x |\n| [[b]] | in \\| out |\n',
    ],
    ['a description with a secret', first, { 'b.md': memory('b', `Key ${TOKEN}`) }, `${first}- [b](b.md)\n`],
    [
      'a description with links',
      first,
      { 'b.md': memory('b', 'See [[gone|this]] and [that](no.md)') },
      `${first}- [b](b.md) — See this and that\n`,
    ],
    ['an odd file name', first, { 'b (50%).md': memory('b') }, `${first}- [b](b%20%2850%25%29.md) — About b\n`],
  ])('%s', async (_, index, note, right) => {
    expect(await listed(index, note)).toBe(right)
  })

  test('keeps within the cap on line length', async () => {
    const capped = { rules: { 'size-cap': ['error', { lineLength: 40 }] } }
    const note = { 'b.md': memory('b', 'Deploys go out `on Monday` at nine sharp') }
    expect(await listed(first, note, capped)).toBe(`${first}- [b](b.md) — Deploys go out on…\n`)
  })

  test('waits until dead links and cut descriptions are mended', async () => {
    const files = {
      'MEMORY.md': '- [x](compots.md) — x\n',
      'compost.md': memory('compost'),
      'b.md': memory('b', 'Bug #12'),
    }
    const box = sandbox(files)
    await fixIn(box, { unsafe: true })
    expect(texts(box)).toEqual(
      changed(files, {
        'MEMORY.md': '- [x](compost.md) — x\n- [b](b.md) — Bug #12\n',
        'b.md': memory('b', '"Bug #12"'),
      }),
    )
  })
})

test('an index is cut above a heading, and never inside code', async () => {
  const overrides = [{ files: ['MEMORY.md'], rules: { 'load-limit': ['error', { lines: 7 }] } }]
  const tail = '## Later\n- one\n```sh\n# a comment\n- not an entry\n\n\n```\n- two\n'
  const box = sandbox({ ...config({ preset: 'claude-memory', overrides }), 'MEMORY.md': `- zero\n${tail}` })
  await fixIn(box, { unsafe: true, rules: ['load-limit'] })
  expect(box.read('MEMORY-2.md')).toBe(tail)
})
