import { defineRule, type Fix, groupBy, type Note, partitionPoint, relativePath, type Span } from 'brainlint/api'
import { type IndexEntry, indexEntries } from './entries.js'

export default defineRule({
  id: 'index-duplicate-entry',
  summary: 'An index lists one note twice.',
  why: 'The second line uses up room that is loaded on every turn, and the two drift apart.',
  roles: ['index'],
  fixes: 'safe: drop the second line, if the two are identical',
  examples: {
    config: { roles: { index: ['index.md'] } },
    bad: { 'index.md': '- [CI](ci.md)\n- [CI](ci.md)\n', 'ci.md': 'On push.\n' },
    good: { 'index.md': '- [CI](ci.md)\n', 'ci.md': 'On push.\n' },
  },
  checkNote({ vault, note: index, report }) {
    const textOf = ({ line }: IndexEntry): string => index.text.slice(line.start, line.end).trimEnd()
    const sectionOf = ({ line }: IndexEntry): number =>
      partitionPoint(index.headings, ({ start }) => start < line.start)
    const dayOf = ({ link }: IndexEntry): string | undefined =>
      /\d{4}-\d\d-\d\d/.exec(index.text.slice(link.start, link.end))?.[0]
    const keyOf = (entry: IndexEntry): string | undefined => {
      const { target, link } = entry
      if (!target?.note || target.rivals) return undefined
      // Rows of a table may well share a link, as hosts share a runbook, unless it opens the row.
      const isAside = /^\s*\|.*(?:\||\p{L})/u.test(index.text.slice(entry.line.start, link.start))
      return isAside ? textOf(entry) : `${target.file}#${link.fragment ?? ''}`
    }
    for (const [first, ...repeats] of groupBy(indexEntries(vault, index), keyOf).values()) {
      if (!first) continue
      const path = relativePath(vault.root, first.target?.file ?? '')
      for (const repeat of repeats) {
        const isIdentical = textOf(repeat) === textOf(first)
        // A catalogue that is read on demand may well list a page under two subjects, and any index a log under two days.
        const mayBeMeant =
          (!index.isListedAsLoaded && sectionOf(repeat) !== sectionOf(first)) || dayOf(repeat) !== dayOf(first)
        report({
          at: repeat.link,
          subject: path,
          atMost: mayBeMeant ? 'info' : undefined,
          message: `${path} is listed again.`,
          help: isIdentical ? 'Remove this line.' : 'Merge the two lines into one.',
          related: [{ note: index, at: first.link, message: 'first listed here' }],
          fix:
            isIdentical && (index.isListedAsLoaded || sectionOf(repeat) === sectionOf(first))
              ? lineRemoval(index, repeat.line)
              : undefined,
        })
      }
    }
  },
})

/** None for an entry that goes on below, whose rest would be left hanging. */
function lineRemoval({ text }: Note, { start, end }: Span): Fix | undefined {
  const indent = text.slice(start, end).search(/\S/)
  const next = /^\n+([ \t]*)(\S.?)/.exec(text.slice(end, end + 200))
  const goesOn =
    next && ((next[1]?.length ?? 0) > indent || (!next[0].startsWith('\n\n') && !/^(?:[-*+#|]|\d)/.test(next[2] ?? '')))
  return goesOn
    ? undefined
    : { safety: 'safe', description: 'Remove the repeated line', edits: [{ start: start - 1, end, text: '' }] }
}
