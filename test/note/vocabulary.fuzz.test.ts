import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseVocabulary } from '../../rules/tags/vocabulary-file.ts'
import { MARKUP, soup } from './reading.ts'

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 500) }
const name = fc.constantFrom('api', 'high-risk', 'k8s', 'node.js', 'c++', 'żółw', '設計', 'a/b')
const term = fc.record({ value: name, aliases: fc.array(name, { maxLength: 2 }) })
const aliasesOf = ({ aliases }) => (aliases.length > 0 ? ` (aliases: ${aliases.join(', ')})` : '')
const eachLine = (line) => (terms) => terms.map(line).join('\n')
const style = fc.constantFrom(
  eachLine((entry) => `- ${entry.value}${aliasesOf(entry)}`),
  eachLine((entry) => `* \`${entry.value}\`${aliasesOf(entry)} — a gloss, with a comma`),
  eachLine((entry, at) => `${at + 1}. **${entry.value}** - a gloss${aliasesOf(entry)}`),
  eachLine((entry) => `- #${entry.value}${aliasesOf(entry)} <!-- a remark -->`),
  (terms) =>
    `| Tag | Aliases |\n| - | - |\n${eachLine(({ value, aliases }) => `| \`${value}\` | ${aliases.join(', ') || '—'} |`)(terms)}`,
)
const aside = fc.constantFrom(
  '',
  'Some prose.',
  '* * *',
  '<!--\n- hidden\n-->',
  '````\n```\n- hidden\n```\n````',
  '~~~\n```\n- hidden\n~~~',
)

test('a vocabulary is read back in every style, whatever stands between its lists', () => {
  const section = fc.record({
    namespace: fc.constantFrom('services', 'decision-types', 'risk'),
    terms: fc.array(term, { minLength: 1, maxLength: 4 }),
    style,
    aside,
  })
  fc.assert(
    fc.property(fc.array(section, { minLength: 1, maxLength: 3 }), (sections) => {
      const body = sections.map((one) => `## ${one.namespace}\n\n${one.style(one.terms)}\n\n${one.aside}\n\n`).join('')
      expect(parseVocabulary(`---\ntags:\n- meta\n---\n# Vocabulary\n\n${body}`)).toMatchObject({
        terms: sections.flatMap(({ namespace, terms }) => terms.map((entry) => ({ ...entry, namespace }))),
        faults: [],
      })
    }),
    RUNS,
  )
})

test('any text gives tags or says why not', () => {
  fc.assert(
    fc.property(soup([...MARKUP, '\n- ', '\n| ', '\n|-|\n', '(aliases: ', ' — ', ',']), (text) => {
      const { terms, faults } = parseVocabulary(text)
      expect(terms.length + faults.length).toBeGreaterThan(0)
      for (const { value } of terms) expect(value).toMatch(/^[\p{L}\p{N}]\S*$/u)
    }),
    RUNS,
  )
})

test('a 1 MB run of spaces is read to its end', () => {
  expect(parseVocabulary(`- a${' '.repeat(2 ** 20)}b\n- c\n`).terms).toMatchObject([{ value: 'c' }])
})
