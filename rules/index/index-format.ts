import {
  characterCount,
  defineExtractor,
  defineRule,
  formatNumber,
  lineAround,
  type Note,
  partitionPoint,
  type Span,
  spanOf,
} from 'brainlint/api'
import { itemText, listItems, listsOf } from './items.js'

/** Paragraphs and code at the top level. Quotes and comments are remarks about the index itself. */
const proseBlocks = defineExtractor<Span[]>({
  id: 'prose-blocks',
  version: 1,
  roles: ['index'],
  extract: ({ tree }) => tree.children.filter(({ type }) => type === 'paragraph' || type === 'code').map(spanOf),
})

const LONGEST_REMARK = 300
const NAMES_A_FILE = /[\w-]\.md\b|:\/\//i
const PLACEHOLDER = /^[_*]*\(?(?:none|empty|nothing|no entries)\b|^$/i

export default defineRule<{ entries?: 'pointers'; entryLength: number }>({
  id: 'index-format',
  summary: 'An index holds content where the layout wants pointers to notes.',
  why: 'The index is loaded on every turn and cut at a limit, so content there pushes pointers out.',
  roles: ['index'],
  isLocal: true,
  extractors: [listItems, proseBlocks],
  options: {
    entries: { enum: ['pointers'], description: 'Each entry must point at a note.' },
    entryLength: {
      type: 'integer',
      minimum: 1,
      default: 400,
      description: 'A pointer with more characters than this is content too.',
    },
  },
  examples: {
    config: { preset: 'claude-memory' },
    bad: { 'MEMORY.md': '- [CI](ci.md) — when it runs\n- The database is Postgres 17\n', 'ci.md': 'On push.\n' },
    good: { 'MEMORY.md': '- [CI](ci.md) — when it runs\n', 'ci.md': 'On push.\n' },
  },
  check({ notes, options, report }) {
    for (const note of notes) {
      const { entries, entryLength } = options(note)
      if (!entries) continue
      const help = 'Move it into a note, and leave one line here that links to that note.'
      for (const item of listsOf(note).flat()) {
        const at = { start: item.start, end: lineAround(note.text, item.start).end }
        const length = characterCount(note.text.slice(at.start, at.end))
        if (!points(note, item)) {
          if (!PLACEHOLDER.test(itemText(note, item)))
            report({ note, at, message: 'This entry is content: it points at no note.', help })
        } else if (length > entryLength) {
          const subject = note.links.find((link) => link.start >= item.start)?.target
          report({
            note,
            at,
            subject,
            amount: length - entryLength,
            message: `This entry has ${formatNumber(length)} characters, which is content, not a pointer.`,
            help: 'Keep a hook of about 150 characters, and leave the rest to the note.',
          })
        }
      }
      for (const block of note.facts(proseBlocks) ?? []) {
        const isCode = /^(?:```|~~~)/.test(note.text.slice(block.start, block.start + 3))
        if (isCode || (block.end - block.start > LONGEST_REMARK && !points(note, block))) {
          report({
            note,
            at: block,
            message: `This ${isCode ? 'code block' : 'paragraph'} is content: it points at no note.`,
            help,
          })
        }
      }
    }
  },
})

function points(note: Note, { start, end }: Span): boolean {
  const isWithin = (spans: readonly Span[]): boolean =>
    (spans[partitionPoint(spans, (span) => span.start < start)]?.start ?? end) < end
  return (
    isWithin(note.links) ||
    isWithin(note.refs) ||
    isWithin(note.malformedLinks) ||
    NAMES_A_FILE.test(note.text.slice(start, end))
  )
}
