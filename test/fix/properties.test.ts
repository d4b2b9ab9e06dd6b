import { posix } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeText } from '../../src/base/text/decode.js'
import { applyEdits } from '../../src/base/text/span.js'
import { spliceBytes } from '../../src/edit/splice.js'
import { undoWithLinks } from '../../src/jobs/refactor/undo.js'
import { loadVaults } from '../../src/workspace/check.js'
import { requestOf } from '../../src/workspace/options.js'
import { config, sandbox } from '../support/sandbox.js'
import { entries, fixIn, moveIn, TOKEN } from './support.js'

const numRuns = Number(process.env.FUZZ_RUNS ?? 10)
const undoIn = ({ root }) => undoWithLinks(root, requestOf({ cwd: root, cache: false }))
const some = (items, maxLength) => fc.array(fc.constantFrom(...items), { maxLength })

/** Lines as people save them: with or without a BOM and a final newline, and with any mix of line ends. */
const saved = (lines) =>
  fc
    .tuple(lines, fc.constantFrom('', '\ufeff'), fc.constantFrom(['\n'], ['\r\n'], ['\n', '\r\n']), fc.boolean())
    .map(([all, bom, ends, isEnded]) => {
      const text = all.join('\n') + (isEnded ? '\n' : '')
      return bom + text.replace(/\n/g, (_, at) => ends[at % ends.length])
    })

const FIELDS = {
  name: ['x', 'Order: first', '"say "go" now"'],
  description: ['Bug #12 here', `Key: ${TOKEN}`, 'a: b # why', '`code` first', 'plain é😀'],
  type: ['user', 'User', 'FEEDBACK'],
  tags: ['[A_b, a-b, pg]', 'One, two', '\n  - pg\n  - Postgres', '#x', '[postgers]'],
  up: ['[[alpha]]', '[[gone]]', '"[[alpah]]"'],
}
const BODY = [
  'Text.',
  '',
  '[[alpah]]',
  '[b](Beta_Note.md#prat)',
  '## Part',
  `Use ${TOKEN}.`,
  'Go\u{e0068}',
  '`[[alpah]]`',
  '<!-- brainlint-disable-next-line broken-link -->',
]
const frontmatter = fc
  .record(Object.fromEntries(Object.entries(FIELDS).map(([key, values]) => [key, fc.constantFrom(...values)])), {
    requiredKeys: [],
  })
  .map((fields) => Object.entries(fields).map(([key, value]) => `${key}: ${value}`))
const note = saved(
  fc
    .tuple(frontmatter, some(BODY, 6))
    .map(([fields, body]) => [...(fields.length > 0 ? ['---', ...fields, '---'] : []), ...body]),
)
const faultyVault = fc.record({
  'MEMORY.md': saved(
    some(['- [a](alpha.md) — first', '- [[alpah]]', '', '## More', '- [g](sub/gamma.md)', '- content'], 10),
  ),
  'alpha.md': note,
  'Beta_Note.md': note,
  'sub/gamma.md': note,
  'archive/old.md': note,
})
const SETTINGS = config({
  preset: 'claude-memory',
  vocabulary: { all: { postgres: ['pg'], 'a-b': [], one: [], two: [] } },
  rules: { filename: ['info', { style: 'kebab' }], 'duplicate-id': 'off' },
  overrides: [{ files: ['MEMORY.md'], rules: { 'load-limit': ['error', { lines: 6 }] } }],
})

test('fixing twice equals fixing once, adds no error and no mask, and undo restores every byte', async () => {
  let fixes = 0
  const property = fc.asyncProperty(faultyVault, fc.boolean(), async (files, unsafe) => {
    const box = sandbox({ ...SETTINGS, ...files })
    const [bytes, names, { summary }] = [box.snapshot(), entries(box), await box.lint()]
    const { fixed, remaining, diff } = await fixIn(box, { unsafe })
    fixes += fixed.length
    expect(remaining.findings).toEqual((await box.lint()).findings)
    expect(remaining.summary.errors).toBeLessThanOrEqual(summary.errors)
    expect(diff).not.toContain(TOKEN)
    expect(Object.keys(box.snapshot()).map(box.read).join('')).not.toContain('▒')
    expect((await fixIn(box, { unsafe })).fixed).toEqual([])

    if (fixed.length > 0) expect((await undoIn(box)).left).toEqual([])
    expect([box.snapshot(), entries(box)]).toEqual([bytes, names])
  })
  await fc.assert(property, { numRuns })
  expect(fixes).toBeGreaterThan(numRuns)
})

const PATHS = ['a.md', 'b.md', 'x/a.md', 'x/c d.md', 'x/y/é.md', 'x/y/b.md', 'z/README.md', 'z/e.md']
const STYLES = [
  (_, to) => `[[${posix.basename(to, '.md')}]]`,
  (_, to) => `![[${to.slice(0, -3).toUpperCase()}#h|label]]`,
  (from, to) => `[t](${encodeURI(posix.relative(posix.dirname(from), to))})`,
  (from, to) => `[t](<./${posix.relative(posix.dirname(from), to)}#h>)`,
  (_, to) => `[t](/${encodeURI(to)})`,
  (_, to) => `[t](${encodeURI(posix.basename(to))})`,
  (from, to) => `[t](${posix.relative(posix.dirname(from), posix.dirname(to)) || '.'}/)`,
]
const linkedVault = fc.record(
  Object.fromEntries(
    PATHS.map((from) => {
      const link = fc.tuple(fc.constantFrom(...STYLES), fc.constantFrom(...PATHS)).map(([style, to]) => style(from, to))
      return [from, saved(fc.array(link, { maxLength: 6 }))]
    }),
  ),
)
const moves = fc.oneof(
  fc.tuple(
    fc.constantFrom(...PATHS),
    fc.constantFrom('c d.md', 'e.md', 'x/b.md', 'z/a.md', 'q/r/a.md', 'x/y/n (1).md', 'x/README.md'),
  ),
  fc.tuple(fc.constantFrom('x', 'x/y', 'z'), fc.constantFrom('q', 'q/x', 'new folder/y')),
)

/** Where each link of each note leads, from the vault's root. */
async function graphOf({ root }) {
  const [{ vault }] = await loadVaults(requestOf({ cwd: root, paths: ['.'], cache: false, rules: ['broken-link'] }))
  const endOf = ({ to }) => (typeof to === 'string' ? undefined : posix.relative(root, to.note?.file ?? to.file))
  return new Map(vault.notes.map((one) => [one.path, vault.linksOf(one).map(endOf)]))
}

test('mv keeps the link graph, and undo restores every byte', async () => {
  const presets = fc.constantFrom('base', 'obsidian', 'claude-memory')
  const property = fc.asyncProperty(linkedVault, moves, presets, async (files, [from, to], preset) => {
    const box = sandbox({ ...config({ preset }), ...files })
    const [bytes, names, before] = [box.snapshot(), entries(box), await graphOf(box)]
    await moveIn(box, from, to)
    const after = await graphOf(box)
    const moved = (path) => (`${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path)
    for (const [path, ends] of before) {
      // A link to a bare folder leads to the folder's note once it has one.
      const now = after
        .get(moved(path))
        .map((end, at) => (ends[at]?.endsWith('.md') ? end : end?.replace(/\/?README\.md$/, '')))
      expect(now.filter((_, at) => ends[at] !== undefined)).toEqual(ends.filter((end) => end !== undefined).map(moved))
    }
    await undoIn(box)
    expect([box.snapshot(), entries(box)]).toEqual([bytes, names])
  })
  await fc.assert(property, { numRuns })
})

test('splicing bytes is editing the decoded text, and leaves the bytes around the edit', () => {
  const text = saved(some(['a', '', 'é😀b'], 8))
  const property = fc.property(text, fc.nat(), fc.nat(), fc.constantFrom('', 'x', 'x\ny'), (raw, a, b, inserted) => {
    const characters = [...decodeText(Buffer.from(raw))]
    const [start, end] = [a, b]
      .map((at) => characters.slice(0, at % (characters.length + 1)).join('').length)
      .sort((x, y) => x - y)
    const bytes = spliceBytes(Buffer.from(raw), [{ start, end, text: inserted }])
    expect(decodeText(bytes)).toBe(applyEdits(characters.join(''), [{ start, end, text: inserted }]))
    const marked = Buffer.from(
      spliceBytes(Buffer.from(raw), [
        { start, end: start, text: '<' },
        { start: end, end, text: '>' },
      ]),
    ).toString()
    expect(marked.replace(/[<>]/g, '')).toBe(raw)
    expect(
      Buffer.from(bytes)
        .toString()
        .replace(/x\r?\ny|x/, ''),
    ).toBe(marked.replace(/<.*>/s, ''))
  })
  fc.assert(property, { numRuns: 300 })
})
