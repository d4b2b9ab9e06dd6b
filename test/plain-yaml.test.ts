import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isMap, isScalar, isSeq, parseDocument } from 'yaml'
import { readPlainYaml } from '../src/reading/note/frontmatter/plain-yaml.ts'

const VALUES = [
  '',
  ' ',
  'word',
  'two words ',
  'a: b',
  'a:b',
  'a #b',
  'C#',
  '"q"',
  "'it''s'",
  "'s'",
  '"a\\n"',
  '"a \\"b\\""',
  '"a\\\\"',
  '"a\\"',
  '"a" b',
  '12',
  '004',
  '1.5',
  '1.',
  '1e3',
  '0x1f',
  '.inf',
  '.Inf',
  '.NaN',
  '.5',
  '.config',
  "'a''b''c'",
  'a\u00a0',
  '\u00a0a',
  '+1',
  '-1',
  '1.2.3',
  '2026-01-02',
  'true',
  'True',
  'tRue',
  'null',
  '~',
  '[]',
  '[ ]',
  '[a, b]',
  '[a b, "c, d", 1]',
  '[a,]',
  '[a,, b]',
  '[a: b]',
  '[a:]',
  '[[a]]',
  '[a] b]',
  '{a: 1}',
  '|',
  '*a',
  '&a b',
  '@a',
  'ж',
  './a.md',
  "it's",
  'a, b',
  'a]',
  'end:',
  '- a',
  '? a',
  '...',
]
const indent = fc.constantFrom('', '', '', '  ', '  ', '    ', ' ')
const key = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f-g', 'null', 'x y')
const value = fc.oneof(fc.constantFrom(...VALUES), fc.constantFrom('', 'word'))
const line = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(indent, key, value).map(([lead, name, rest]) => `${lead}${name}:${rest && ' '}${rest}`),
  },
  { weight: 2, arbitrary: fc.tuple(indent, value).map(([lead, rest]) => `${lead}-${rest && ' '}${rest}`) },
  fc.tuple(indent, key, value).map(([lead, name, rest]) => `${lead}- ${name}: ${rest}`),
  fc.constantFrom('', '# note', '  # note', '  more', '---'),
)

/** Values with the places of their scalars and keys, from either reader. */
function fromLibrary(node) {
  if (isMap(node)) return node.items.map((pair) => [pair.key.value, pair.key.range[0], fromLibrary(pair.value)])
  if (isSeq(node)) return node.items.map(fromLibrary)
  return isScalar(node) ? { value: node.value, at: node.range.slice(0, 2) } : 'an alias'
}

function fromOurs(node) {
  if (node.kind === 'map') return node.entries.map((entry) => [entry.key, entry.start, fromOurs(entry.value)])
  return node.kind === 'list' ? node.items.map(fromOurs) : { value: node.value, at: [node.start, node.end] }
}

test('whatever the quick reader takes, the yaml package reads the same', () => {
  let taken = 0
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), (lines) => {
      const text = `${lines.join('\n')}\n`
      const ours = readPlainYaml(text, { start: 0, end: text.length })
      if (!ours) return
      taken++
      const document = parseDocument(text)
      expect(document.errors).toEqual([])
      expect(fromOurs(ours)).toEqual(fromLibrary(document.contents))
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 20_000) },
  )
  expect(taken).toBeGreaterThan(500)
})
