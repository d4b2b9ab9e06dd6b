import { describe, expect, test } from 'vitest'
import { config, NOW, sandbox } from '../support/sandbox.js'
import { changed, front, memory, TOKEN, texts } from './support.js'

const CODE = Array.from({ length: 30 }, (_, line) => `export const v${line} = ${line}\n`).join('')
const PROSE = Array.from({ length: 12 }, (_, line) => `Step ${line} of the release.\n`).join('')
const typed = (schema) => config({ preset: 'base', types: { task: { files: ['*.md'], declared: false, schema } } })
const limited = (lines) =>
  config({
    preset: 'claude-memory',
    overrides: [{ files: ['MEMORY.md'], rules: { 'load-limit': ['error', { lines }] } }],
  })
const REFS = { preset: 'base', refs: { adr: { files: ['adr-*.md'] } } }
const ABCD = Object.fromEntries([...'abcd'].map((name) => [`${name}.md`, memory(name)]))
const six = [...'bcdefg']

const SAFE = [
  ['frontmatter-syntax', 'a colon', { 'a.md': front('title: Soup: quick') }, { 'a.md': front('title: "Soup: quick"') }],
  [
    'frontmatter-trap',
    'a cut value, a bare wikilink, a second block and a late one',
    { 'a.md': `\n---\ntitle: Bug #12\n---\n---\nid: x\nup: [[b]]\n---\nText.\n`, 'b.md': 'B.\n' },
    { 'a.md': front('title: "Bug #12"\nid: x\nup: "[[b]]"') },
  ],
  [
    'frontmatter-schema',
    'a date, a known value and a key',
    {
      ...typed({
        required: ['due'],
        properties: { due: { type: 'string', format: 'date' }, status: { enum: ['open'] } },
      }),
      'a.md': front('Due: 2031/04/09\nstatus: "Open"'),
    },
    { 'a.md': front('due: 2031-04-09\nstatus: "open"') },
  ],
  [
    'broken-link',
    'a rename that git saw',
    { 'a.md': 'See [it](old.md#steps).\n' },
    { 'a.md': 'See [it](docs/release.md#steps).\n' },
    [{ 'old.md': `# Steps\n${PROSE}` }, { 'old.md': null, 'docs/release.md': `# Steps\n${PROSE}` }],
  ],
  [
    'ref-alias-sync',
    'a missing wikilink',
    {
      ...config({ ...REFS, rules: { 'ref-alias-sync': ['warning', { refs: 'refs', links: 'links' }] } }),
      'a.md': front('refs: ["@adr:4", "@adr:5"]\nlinks:\n  - "[[adr-4]]" # first'),
      'adr-4.md': 'Four.\n',
      'adr-5.md': 'Five.\n',
    },
    { 'a.md': front('refs: ["@adr:4", "@adr:5"]\nlinks:\n  - "[[adr-4]]" # first\n  - "[[adr-5]]"') },
  ],
  [
    'index-missing-entry',
    'a few notes',
    { 'MEMORY.md': '- [a](a.md) — About a\n', ...ABCD },
    { 'MEMORY.md': [...'abcd'].map((name) => `- [${name}](${name}.md) — About ${name}\n`).join('') },
  ],
  [
    'index-duplicate-entry',
    'identical lines',
    { 'MEMORY.md': '- [a](a.md)\n- [a](a.md)\n- [a](a.md)\n- [a](a.md) — other', 'a.md': memory('a') },
    { 'MEMORY.md': '- [a](a.md)\n- [a](a.md) — other' },
  ],
  [
    'tag-format',
    'spelling, repeats and a string',
    {
      ...config({ preset: 'base', rules: { 'tag-format': ['warning', { style: 'kebab' }] } }),
      'a.md': front("tags:\n  - Message_Queue\n  - 'a//b c'\n  - message-queue"),
      'b.md': front('tags: One, two'),
    },
    { 'a.md': front("tags:\n  - message-queue\n  - 'a/b-c'"), 'b.md': front('tags: [one, two]') },
  ],
  [
    'unknown-tag',
    'a declared alias',
    { ...config({ preset: 'base', vocabulary: { db: { postgres: ['pg'] } } }), 'a.md': front('tags: [pg]') },
    { 'a.md': front('tags: [postgres]') },
  ],
  [
    'stale-path',
    'a rename that git saw',
    { '.claude/memory/a.md': 'See `src/auth/session.ts:40`.\n' },
    { '.claude/memory/a.md': 'See `lib/auth/session.ts:40`.\n' },
    [
      { 'src/auth/session.ts': CODE, 'src/main.ts': 'main()\n' },
      { 'src/auth/session.ts': null, 'lib/auth/session.ts': CODE },
    ],
  ],
  [
    'unused-suppression',
    'whole comments, their enable, and one rule of two',
    {
      'a.md':
        '<!-- brainlint-disable broken-link -->\nOne. <!-- brainlint-disable-file secret -->\n<!-- brainlint-enable -->\n\n<!-- brainlint-disable-next-line secret, broken-link -- soon -->\n[[later]]\n',
    },
    { 'a.md': 'One.\n\n<!-- brainlint-disable-next-line broken-link -- soon -->\n[[later]]\n' },
  ],
]

const UNSAFE = [
  [
    'filename',
    'a move, with its links',
    {
      ...config({ preset: 'base', rules: { filename: ['info', { style: 'kebab' }] } }),
      'Import Cycles.md': 'See [[Lazy_Load]].\n',
      'Lazy_Load.md': 'See [it](Import%20Cycles.md).\n',
    },
    {
      'Import Cycles.md': null,
      'Lazy_Load.md': null,
      'import-cycles.md': 'See [[lazy-load]].\n',
      'lazy-load.md': 'See [it](import-cycles.md).\n',
    },
  ],
  [
    'load-limit',
    'blank lines, then a second index',
    { ...limited(3), ...ABCD, 'MEMORY.md': '- [a](a.md)\r\n\r\n- [b](b.md)\r\n- [c](c.md)\r\n- [d](d.md)\r\n' },
    {
      'MEMORY.md': '- [a](a.md)\r\n- [b](b.md)\r\n- [More entries](MEMORY-2.md) — the rest of this index\r\n',
      'MEMORY-2.md': '- [c](c.md)\r\n- [d](d.md)\r\n',
    },
  ],
  [
    'frontmatter-trap',
    'what may be a comment',
    { 'a.md': front('title: Set it to #fff now') },
    { 'a.md': front('title: "Set it to #fff now"') },
  ],
  [
    'frontmatter-schema',
    'fields that can be derived',
    { ...typed({ required: ['id', 'title'] }), 'My Soup.md': '# Soup: quick\n' },
    { 'My Soup.md': front('id: my-soup\ntitle: "Soup: quick"', '# Soup: quick\n') },
  ],
  [
    'broken-link',
    'a near miss',
    { 'a.md': '| x |\n|---|\n| ![[Compots#Heat\\|heap]] |\n\n`[[Compots]]`\n', 'Compost.md': '## Heat\n' },
    { 'a.md': '| x |\n|---|\n| ![[Compost#Heat\\|heap]] |\n\n`[[Compots]]`\n' },
  ],
  [
    'broken-anchor',
    'a near miss',
    { 'a.md': '[x](b.md#rolback-plan)\n', 'b.md': '## Rollback plan\n' },
    { 'a.md': '[x](b.md#rollback-plan)\n' },
  ],
  [
    'broken-ref',
    'a near miss',
    { ...config(REFS), 'a.md': 'See @adr:queeu.\n', 'adr-queue.md': 'NATS.\n' },
    { 'a.md': 'See @adr:queue.\n' },
  ],
  [
    'index-missing-entry',
    'more than five notes',
    { 'MEMORY.md': '1. [[a]]\n', ...Object.fromEntries(['a', ...six].map((name) => [`${name}.md`, memory(name)])) },
    { 'MEMORY.md': ['a', ...six].map((name, at) => `${at + 1}. [[${name}]]\n`).join('') },
  ],
  [
    'unknown-tag',
    'a near miss',
    { ...config({ preset: 'base', vocabulary: { db: { postgres: [] } } }), 'a.md': front('tags: [postgers]') },
    { 'a.md': front('tags: [postgres]') },
  ],
  [
    'stale-path',
    'one file of that name',
    { '.claude/memory/a.md': 'See `src/auth/session.ts`.\n' },
    { '.claude/memory/a.md': 'See `lib/session.ts`.\n' },
    [
      { 'src/auth/session.ts': CODE, 'src/main.ts': 'main()\n' },
      { 'src/auth/session.ts': null },
      { 'lib/session.ts': 'new()\n' },
    ],
  ],
  ['secret', 'a ref', { 'ci.md': `Use ${TOKEN} here.\r\n` }, { 'ci.md': 'Use @secrets:ci-github-token here.\r\n' }],
  ['hidden-text', 'tag characters', { 'a.md': 'Go.\u{e0068}\u{e0069}\rStop.\n' }, { 'a.md': 'Go.\rStop.\n' }],
]

describe.each([
  ['--fix', SAFE],
  ['--unsafe-fixes', UNSAFE],
])('%s', (flag, cases) => {
  test.each(cases)('%s: %s', async (rule, _, files, changes, history = []) => {
    const box = sandbox()
    for (const commit of history) box.commit(commit)
    const before = texts(box.write(files))
    const offered = (await box.findings(rule)).flatMap(({ fix }) => fix?.safety ?? [])
    expect(new Set(offered)).toEqual(new Set([flag === '--fix' ? 'safe' : 'unsafe']))

    const { stdout, stderr } = box.run(['.', flag, '--rule', rule, '--now', NOW])
    expect(stderr).toBe('')
    expect(stdout).toMatch(new RegExp(`Fixed \\d+ findings? in \\d files? \\(\\d+ ${rule}\\)`))
    expect(texts(box)).toEqual(changed(before, changes))
    expect((await box.findings(rule)).filter(({ fix }) => fix)).toEqual([])
  })
})

describe('generated files', () => {
  const indexed = () => {
    const box = sandbox({ 'a.md': front('tags: one, two'), 'b.md': 'See [[a]].\n' })
    expect(box.run(['index', '.']).status).toBe(0)
    return box
  }

  test('generated-outdated: --fix makes them again', () => {
    const box = indexed().write({ 'c.md': 'New.\n' })
    expect(box.run(['.', '--fix', '--rule', 'generated-outdated']).status).toBe(0)
    expect(box.read('manifest.json')).toContain('c.md')
    expect(box.run(['index', '.', '--check']).status).toBe(0)
  })

  test('a fix of one rule leaves them current', () => {
    const box = indexed().write({ ...config({ preset: 'base', vocabulary: { n: { uno: ['one'], two: [] } } }) })
    box.run(['index', '.'])
    box.run(['a.md', '--fix', '--rule', 'tag-*', '--rule', 'unknown-tag'])
    expect(box.read('a.md')).toBe(front('tags: [uno, two]'))
    expect(box.run(['index', '.', '--check']).status).toBe(0)
  })

  test('mv leaves them current, and undo restores them', () => {
    const box = indexed()
    const before = box.snapshot()
    expect(box.run(['mv', 'a.md', 'sub/z.md']).stdout).toContain('manifest.json: made again')
    expect(box.run(['index', '.', '--check']).status).toBe(0)
    box.run(['undo'])
    expect(box.snapshot()).toEqual(before)
  })
})

test("the tag rules do the work of KMF's normalize-tags, as a check and as a fix", () => {
  const note = (tags) => front(`id: know-a\ntype: knowledge\nv: 1\ntags: ${tags} # db`, 'Run `grep PG #pg`.\n')
  const box = sandbox({
    'VOCAB.md': '# Vocabulary\n\n## services\n\n- `postgres` (aliases: pg, postgresql)\n- redis\n',
    'Knowledge/a.md': note('[Redis, pg, postgres]'),
  })
  const args = ['.', '--preset', 'kmf', '--rule', 'tag-*', '--rule', 'unknown-tag']
  expect(box.run(args).status).toBe(1)
  expect(box.run([...args, '--fix']).status).toBe(0)
  expect(box.read('Knowledge/a.md')).toBe(note('[redis, postgres]'))
})
