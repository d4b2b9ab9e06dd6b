import { execFileSync } from 'node:child_process'
import { symlinkSync, utimesSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { config, places, sandbox } from '../support/sandbox.ts'

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('')
const tagged = (tags) => `---\ntags: ${tags}\n---\nText.\n`

describe('unreadable-file', () => {
  test('UTF-16, a dead link and a FIFO are findings, and the other notes are still checked', () => {
    const box = sandbox({ 'wide.md': Buffer.from('\ufeffText.\n', 'utf16le'), 'z.md': '[[gone]]\n' })
    symlinkSync('loop.md', box.path('loop.md'))
    execFileSync('mkfifo', [box.path('pipe.md')])
    expect(box.json().findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual([
      'loop.md unreadable-file',
      'pipe.md unreadable-file',
      'wide.md unreadable-file',
      'z.md broken-link',
    ])
  })
})

describe('empty-note', () => {
  test('counts the words of a sparse note, in scripts without spaces too', async () => {
    const box = sandbox({
      ...config({ rules: { 'empty-note': ['warning', { sparseUnder: 4 }] } }),
      'few.md': '---\nname: a b c d\n---\nOnly three words.\n',
      'enough.md': 'These are four words.\n',
      'few-ja.md': '手順を見る\n',
      'enough-ja.md': '手順を見てから始める\n',
    })
    const sparse = { severity: 'info', message: expect.stringContaining('3 words') }
    expect(await box.findings('empty-note')).toMatchObject([
      { file: 'few-ja.md', ...sparse },
      { file: 'few.md', ...sparse },
    ])
  })
})

describe('merge-leftover', () => {
  test('knows the copies of three services, and a numbered sequel is none', async () => {
    const text = '# Plan\n\nShip in May.\n'
    const box = sandbox({
      'plan.md': text,
      'plan 2.md': `${text}Or June.\n`,
      "plan (laptop's conflicted copy 2026-01-02).md": text,
      'Chapter.md': '# Chapter\n\nIt begins.\n',
      'Chapter 2.md': '# Chapter 2\n\nIt goes on.\n',
    })
    expect(places(await box.findings('merge-leftover'))).toEqual([
      "plan (laptop's conflicted copy 2026-01-02).md:1",
      'plan 2.md:1',
    ])
  })

  test("a copy's id is no second fault", async () => {
    const text = '---\nid: a\n---\nText.\n'
    const { findings } = await sandbox({ 'a.md': text, 'a.sync-conflict-20260102-030405-ABCDEFG.md': text }).lint()
    expect(findings.map(({ rule }) => rule)).toEqual(['merge-leftover'])
  })
})

describe('load-limit', () => {
  const limit = (text) => sandbox({ 'MEMORY.md': text }).findings('load-limit')

  test('names the lost entries', async () => {
    const [finding] = await limit(lines(202, (n) => `- [Note ${n}](MEMORY.md)`))
    expect(finding).toMatchObject({
      line: 201,
      message: expect.stringContaining('2 entries: "Note 201" and "Note 202"'),
    })
  })

  test('does not count frontmatter, block comments or blank lines at the ends', async () => {
    expect(await limit(`---\na: 1\n---\n\n<!-- one\ntwo -->\n${lines(200, (n) => `- ${n}`)}\n\n`)).toEqual([])
  })

  test('cuts at the last whole line within 25,000 characters', async () => {
    const line = `- ${'x'.repeat(997)}`
    expect(await limit(`${lines(24, () => line)}${line}x\n`)).toEqual([])
    expect(places(await limit(`${lines(24, () => line)}${line}xx\n`))).toEqual(['MEMORY.md:25'])
  })

  test("OpenClaw's files share one budget, in their order of loading", async () => {
    const text = lines(170, () => 'x'.repeat(99))
    const box = sandbox({ 'AGENTS.md': text, 'SOUL.md': text, 'IDENTITY.md': text, 'MEMORY.md': text })
    expect(await box.findings('load-limit')).toMatchObject([
      { file: 'MEMORY.md', message: expect.stringContaining('60,000 characters of its files together') },
    ])
  })

  const entries = (count) => lines(count, (n) => `- [Entry ${n}] `.padEnd(99, 'x'))
  const inOpenClaw = (files, rule = 'load-limit') =>
    sandbox({ 'SOUL.md': 'Kind.\n', 'MEMORY.md': 'Facts.\n', ...files }).findings(rule)

  test('OpenClaw cuts the middle out, and may keep excerpts of AGENTS.md', async () => {
    expect(await inOpenClaw({ 'AGENTS.md': entries(210), 'MEMORY.md': entries(210) })).toMatchObject([
      { line: 91, message: expect.stringContaining('may not see 90 entries in the middle: "Entry 91"') },
      { line: 150, message: expect.stringContaining('never sees 12 entries in the middle: "Entry 150"') },
    ])
  })

  test('OpenClaw gives USER.md 4,000 characters, of which blanks count at the start but not at the end', async () => {
    const full = `${entries(40).trimEnd()}x`
    expect(await inOpenClaw({ 'USER.md': `${full}  \n\n` })).toEqual([])
    expect(places(await inOpenClaw({ 'USER.md': `\n${full}` }))).toEqual(['USER.md:31'])
  })

  test('OpenClaw skips a file for which under 64 characters are left', async () => {
    const files = { 'AGENTS.md': entries(200), 'SOUL.md': entries(200), 'IDENTITY.md': entries(200) }
    expect(places(await inOpenClaw({ ...files, 'MEMORY.md': 'A\n' }))).toEqual(['MEMORY.md:1'])
  })

  test("OpenClaw's retired files are linted, but not as loaded", async () => {
    const files = { 'package.json': '{}', 'TOOLS.md': `[a](gone.md)\n${entries(900)}`, 'HEARTBEAT.md': entries(900) }
    const found = await inOpenClaw(files, ['load-limit', 'token-budget', 'broken-link'])
    expect(found).toMatchObject([{ file: 'TOOLS.md', rule: 'broken-link' }])
  })
})

describe('token-budget', () => {
  const WORDS = 'Keep every change small and plain. '.repeat(10)
  const over = async (files, tokens) =>
    places(
      await sandbox({
        ...config({ rules: { 'token-budget': ['warning', { tokens }] } }),
        '.claude/memory/MEMORY.md': 'Index.\n',
        ...files,
      }).findings('token-budget'),
    )

  test('adds up instructions, their imports and the index, in one finding', async () => {
    const files = { 'CLAUDE.md': '@a.txt\n', 'a.txt': WORDS, '.claude/memory/MEMORY.md': WORDS }
    expect(await over(files, 200)).toEqual([])
    expect(await over(files, 100)).toEqual(['.claude/memory/MEMORY.md:1'])
    expect(await over(files, 50)).toEqual(['CLAUDE.md:1'])
  })

  test('leaves out what is loaded on demand or not at all', async () => {
    const files = {
      'CLAUDE.md': `Short.\n\n<!-- ${WORDS} -->\n`,
      'sub/CLAUDE.md': WORDS,
      '.claude/rules/api.md': `---\npaths: [api]\n---\n${WORDS}`,
    }
    expect(await over(files, 50)).toEqual([])
  })
})

describe('indexes', () => {
  const unlisted = async (files) => (await sandbox(files).findings('index-missing-entry')).map(({ file }) => file)

  test('a note is reached by a wikilink, a bare name or a hub, and logs and retired notes need not be', async () => {
    const notes = Object.fromEntries(
      ['a', 'b', 'c', 'd', 'session_2026_01_02_x'].map((name) => [`${name}.md`, 'Text.\n']),
    )
    const files = {
      ...notes,
      'MEMORY.md': '- [[a]]\n- `b.md` — hook\n- [Ops](ops-index.md)\n',
      'ops-index.md': '- [c](c.md)\n',
      'old.md': '---\nsuperseded_by: a.md\n---\nText.\n',
    }
    expect(await unlisted(files)).toEqual(['d.md'])
  })

  test('a second index that nothing reaches is the one fault', async () => {
    expect(await unlisted({ 'MEMORY.md': 'Index.\n', 'MEMORY-old.md': '- [a](a.md)\n', 'a.md': 'Text.\n' })).toEqual([
      'MEMORY-old.md',
    ])
  })

  test('without an index nothing is missing from it', async () => {
    expect(await unlisted({ '.claude/memory/a.md': 'Text.\n' })).toEqual([])
  })

  test('a mention in a hook, or another section of the note, is no second entry', async () => {
    const box = sandbox({
      'MEMORY.md': '- [a](a.md)\n- [b](b.md) — like [a](a.md)\n- [a, part](a.md#part)\n',
      'a.md': '## Part\n',
      'b.md': 'Text.\n',
    })
    expect(await box.findings('index-duplicate-entry')).toEqual([])
  })

  test('a file name with spaces is an entry, and a session may be dated without separators', async () => {
    const notes = { 'my note.md': 'Text.\n', 'session_20260102.md': 'Text.\n', 'session_handling.md': 'Text.\n' }
    expect(await unlisted({ ...notes, 'MEMORY.md': '- [Mine](my note.md)\n' })).toEqual(['session_handling.md'])
  })

  test("where each folder has its index, another folder's does not answer for it", async () => {
    const files = {
      '.brain-state': 'idle\n',
      'projects/_INDEX.md': '- [[parser]], which taught [[cycles]]\n',
      'projects/parser.md': 'Text.\n',
      'learnings/_INDEX.md': 'See also [[projects/_INDEX]].\n',
      'learnings/cycles.md': 'Text.\n',
    }
    expect(await unlisted(files)).toEqual(['learnings/cycles.md'])
  })

  test('a paragraph that could open the index is content among its entries', async () => {
    const paragraph = 'Some words. '.repeat(15)
    const box = sandbox({ 'MEMORY.md': `${paragraph}\n\n- [a](a.md)\n\nTools:\n\n${paragraph}\n`, 'a.md': 'Text.\n' })
    expect(places(await box.findings('index-format'))).toEqual(['MEMORY.md:7'])
  })

  test('an index that is full of content is one fault', async () => {
    const content = (count) => sandbox({ 'MEMORY.md': lines(count, (n) => `- Fact ${n}`) }).findings('index-format')
    expect(await content(10)).toHaveLength(10)
    expect(await content(40)).toMatchObject([{ line: 1, message: expect.stringContaining('40 entries') }])
  })

  test('a short preamble and grouped pointers are no content', async () => {
    const index = `# Index\n\nOne line a note.\n\n- Tools\n  - [a](a.md)\n- The port is 80\n- [a](a.md) ${'x'.repeat(400)}\n\n\`\`\`\nmake\n\`\`\`\n`
    expect(places(await sandbox({ 'MEMORY.md': index, 'a.md': 'Text.\n' }).findings('index-format'))).toEqual([
      'MEMORY.md:7',
      'MEMORY.md:8',
      'MEMORY.md:10',
    ])
  })
})

describe('tags', () => {
  test('without a convention, only what breaks a tag is a warning', async () => {
    const box = sandbox({ 'a.md': tagged('[MOC, snake_case, a//b, x, X]') })
    expect((await box.findings('tag-format')).map(({ severity }) => severity)).toEqual([
      'info',
      'info',
      'warning',
      'warning',
    ])
  })

  test('without a vocabulary, the rarer spelling of a tag is reported', async () => {
    const box = sandbox({
      'a.md': tagged('[dev-tools, book, v1-2]'),
      'b.md': tagged('[dev-tools, book]'),
      'c.md': tagged('[devtools, books, v12]'),
    })
    expect(await box.findings('unknown-tag')).toMatchObject([
      {
        file: 'c.md',
        severity: 'warning',
        help: expect.stringMatching(/^Write "dev-tools"\..* mv --tag devtools dev-tools`/),
      },
      { file: 'c.md', severity: 'info' },
    ])
  })

  test('inline tags count only where the config asks', async () => {
    const files = { 'a.md': 'See #known, #other, #5b8cff and #412.\n' }
    const unknown = (inline) =>
      sandbox({
        ...files,
        ...config({ vocabulary: ['known'], rules: { 'unknown-tag': ['error', { inline }] } }),
      }).findings('unknown-tag')
    expect(await unknown(false)).toEqual([])
    expect(await unknown(true)).toMatchObject([{ message: expect.stringContaining('"other"') }])
  })

  test.each([
    ['## services\n\n- postgres (aliases: pg\n', 3],
    ['## services\n\n- postgres (aliases: db)\n- mysql (aliases: db)\n', 4],
    ['## services\n\n- postgres\n- the main database\n', 4],
    ['Nothing yet.\n', 1],
  ])('a malformed vocabulary is reported at its line: %j', async (text, line) => {
    const box = sandbox({ 'VOCAB.md': text, 'a.md': tagged('[postgres]') })
    expect(places(await box.findings('unknown-tag', { preset: 'kmf' }))).toEqual([`VOCAB.md:${line}`])
  })
})

describe('freshness', () => {
  const aging = config({ rules: { 'stale-note': ['warning', { days: 30 }] } })

  test('age comes from the newest date field, in any spelling', async () => {
    const box = sandbox({
      ...aging,
      'a.md': '---\ncreated: 2020-01-01\nmetadata:\n  modified: 20 Dec 2026\n---\nText.\n',
      'b.md': '---\nUpdated: 1.10.2026\n---\nText.\n',
    })
    expect(await box.findings('stale-note')).toMatchObject([
      { file: 'b.md', line: 2, message: expect.stringContaining('85 days') },
    ])
  })

  test('else from the last commit, else from the file', async () => {
    const box = sandbox()
    box.env.GIT_COMMITTER_DATE = '2026-06-01T00:00:00Z'
    box.commit({ ...aging, 'sub/committed.md': 'Text.\n' }).write({ 'loose.md': 'Text.\n' })
    utimesSync(box.path('loose.md'), new Date('2026-07-01'), new Date('2026-07-01'))
    const messages = (await box.findings('stale-note')).map(({ message }) => /by (.*?\))/.exec(message)[1])
    expect(messages).toEqual(["its file's time (2026-07-01)", 'its last commit (2026-06-01)'])
  })

  test('a relative date is fine beside its date, in quotes or in code', async () => {
    const text =
      'Due next Friday (2026-03-06).\n\nThe last week of May.\n\nSay "yesterday", or `tomorrow`.\n\nShipped 3 days ago.\n'
    expect(places(await sandbox({ 'a.md': text }).findings('relative-date'))).toEqual(['a.md:7'])
  })

  test("KMF's consolidation is due at five logs since the last one", async () => {
    const logs = Object.fromEntries([1, 2, 3, 4, 5, 6].map((day) => [`memory/2026-12-0${day}.md`, 'Worked.\n']))
    const due = (day) =>
      sandbox({ ...logs, 'memory/log.md': `- 2026-12-0${day} consolidated\n` }).findings('archive-candidate', {
        preset: 'kmf',
      })
    expect(await due(2)).toEqual([])
    expect(places(await due(1))).toEqual(['memory/2026-12-06.md:1'])
  })
})

describe('the API', () => {
  test('lints proposed contents in place of the disk, and writes nothing', async () => {
    const box = sandbox({ 'a.md': '[[b]] [[c]]\n', 'b.md': 'Text.\n' })
    const before = box.snapshot()
    const findings = await box.findings('broken-link', { overlay: { 'b.md': null, 'new/c.md': 'Text.\n' } })
    expect(findings).toMatchObject([{ file: 'a.md', column: 1 }])
    expect(box.snapshot()).toEqual(before)
  })

  test('gives what --format json prints, in the shape of the contract', async () => {
    const box = sandbox({ 'a.md': 'See [[gone]].\n' })
    const result = await box.lint()
    expect(box.json()).toEqual(result)
    expect(result).toMatchObject({
      version: 1,
      vaults: [{ root: '.', preset: 'base', notes: 1 }],
      findings: [
        {
          rule: 'broken-link',
          severity: 'warning',
          file: 'a.md',
          line: 1,
          column: 5,
          endLine: 1,
          endColumn: 13,
          related: [],
          fix: null,
        },
      ],
      summary: { errors: 0, warnings: 1, infos: 0, fixable: 0 },
    })
  })
})

test.each(['^\\w+\\-\\d+$', '^\\p{L}+-\\d+$'])('filename takes the pattern %s', async (pattern) => {
  const box = sandbox({
    'adr-1.md': 'A.\n',
    'other.md': 'B.\n',
    ...config({ rules: { filename: ['info', { pattern }] } }),
  })
  expect(places(await box.findings('filename'))).toEqual(['other.md:1'])
})
