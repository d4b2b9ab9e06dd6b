import {
  characterCount,
  defineExtractor,
  defineRule,
  formatNumber,
  lazy,
  lineAround,
  loadLimitOf,
  type Note,
  partitionPoint,
  type Span,
  spanOf,
} from 'brainlint/api'
import { extracting } from '../commands.js'
import { itemText, listItems, listsOf } from './items.js'

/** Paragraphs and code at the top level. Quotes, comments and a footer are remarks about the index itself. */
const proseBlocks = defineExtractor<Span[]>({
  id: 'prose-blocks',
  version: 2,
  roles: ['index'],
  extract({ tree: { children } }) {
    const [rule, last] = children.slice(-2)
    const body = rule?.type === 'thematicBreak' && last?.type === 'paragraph' ? children.slice(0, -2) : children
    return body.filter(({ type }) => type === 'paragraph' || type === 'code').map(spanOf)
  },
})

const LONGEST_PREAMBLE = 300
/** Among the entries, a paragraph has no more to do than introduce a group. */
const LONGEST_REMARK = 120
/** With more content than this, the index is written that way on purpose, which is one fault. */
const MOST_SAID_APART = 10
const namesAFile = lazy(() => /[\p{L}\p{N}_*>}-]\.md\b|:\/\//iu)
/** An entry that opens with a path, as of a folder of specifications. */
const LEADS_WITH_PATH = /^\**`[^`\s]*\/[^`\s]*`\**(?:$| [—–-] |:)/
const PLACEHOLDER = /^[_*]*\(?(?:none|empty|nothing|no entries)\b|^$/i

export default defineRule<{ entries?: 'pointers'; entryLength: number }>({
  id: 'index-format',
  summary:
    'An index holds content where the layout wants pointers to notes. While the index loads whole, only content in a list of pointers is more than an info.',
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
  checkNote({ vault, note, options, report }) {
    const { entries, entryLength } = options()
    if (!entries) return
    const lists = listsOf(note)
    const items = lists.flat()
    const content = [...lists.flatMap((list) => contentItems(note, list)), ...contentBlocks(note, items)]
      .filter(({ at }) => note.standingAt(at) !== 'example')
      .sort((a, b) => a.at.start - b.at.start)
    const [first] = content
    if (first && content.length > MOST_SAID_APART) {
      report({
        at: first.at,
        atMost: loadsWhole(note) ? 'info' : undefined,
        subject: 'content',
        amount: content.length,
        message: `This index is used as a note: from here on, ${formatNumber(content.length)} entries and blocks point at no note.`,
        help: 'Move each topic into a note, and leave one line here that links to that note.',
        command: extracting(vault, note),
      })
    } else {
      const help = 'Move it into a note, and leave one line here that links to that note.'
      for (const { at, kind, isAmongPointers } of content)
        report({
          at,
          atMost: kind === 'paragraph' || (loadsWhole(note) && !isAmongPointers) ? 'info' : undefined,
          message: `This ${kind} is content: it points at no note.`,
          help,
        })
    }
    for (const item of items) {
      const at = firstLineOf(note, item)
      const length = characterCount(note.text.slice(at.start, at.end))
      if (length <= entryLength || !points(note, item)) continue
      // A row of short pointers is as long as one entry with content.
      const pointers = note.links.filter(({ start }) => start >= at.start && start < at.end).length
      report({
        at,
        atMost: !note.isListedAsLoaded || length < pointers * LONGEST_REMARK ? 'info' : undefined,
        subject: note.links.find((link) => link.start >= item.start)?.target,
        amount: length - entryLength,
        message: `This entry has ${formatNumber(length)} characters, which is content, not a pointer.`,
        help: 'Keep a hook of about 150 characters, and leave the rest to the note.',
      })
    }
  },
})

interface Content {
  at: Span
  kind: 'entry' | 'paragraph' | 'code block'
  /** Its list has links. Any other list is one that its writer keeps for short remarks. */
  isAmongPointers?: boolean
}

function loadsWhole(note: Note): boolean {
  const { lines = Infinity, characters = Infinity } = loadLimitOf(note)
  return note.size.lines <= lines && note.text.length <= characters
}

function contentItems(note: Note, items: Span[]): Content[] {
  const isAmongPointers = items.some((item) => holdsAny(item, note.links))
  return items
    .filter(
      (item) => !points(note, item) && ![PLACEHOLDER, LEADS_WITH_PATH].some((form) => form.test(itemText(note, item))),
    )
    .map((item) => ({ at: firstLineOf(note, item), kind: 'entry', isAmongPointers }))
}

function contentBlocks(note: Note, items: Span[]): Content[] {
  const entriesStart = items[0]?.start ?? Infinity
  return (note.facts(proseBlocks) ?? []).flatMap((at): Content[] => {
    if (/^(?:```|~~~)/.test(note.text.slice(at.start, at.start + 3))) return [{ at, kind: 'code block' }]
    const longest = at.start < entriesStart ? LONGEST_PREAMBLE : LONGEST_REMARK
    return at.end - at.start > longest && !points(note, at) ? [{ at, kind: 'paragraph' }] : []
  })
}

function firstLineOf(note: Note, { start }: Span): Span {
  return { start, end: lineAround(note.text, start).end }
}

function points(note: Note, at: Span): boolean {
  return (
    [note.links, note.refs, note.malformedLinks].some((spans) => holdsAny(at, spans)) ||
    namesAFile().test(note.text.slice(at.start, at.end))
  )
}

function holdsAny({ start, end }: Span, spans: readonly Span[]): boolean {
  return (spans[partitionPoint(spans, (span) => span.start < start)]?.start ?? end) < end
}
