import {
  defineExtractor,
  groupBy,
  insertion,
  isSlipFor,
  lazy,
  lineAround,
  listOf,
  matchesOf,
  type Note,
  nearest,
  type Report,
  type Span,
  scalarsOf,
  shorten,
  spanAt,
} from 'brainlint/api'
import { isCapture } from '../files/captures.js'
import { openBlock } from '../files/open-blocks.js'

/** What follows or fills a class of characters, such as `[^a-z]` or `[^abc]+`, tells it from a label. */
const markPattern = lazy(
  () => /(?<!\\)\[\^([\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:/-]{0,99})\](?![+{]|\*(?<=\D\]\*)[$)/\\])/gu,
)
const RANGES = /^(?=.*(?:a-[fz]|A-[FZ]|0-9))(?:\w-\w|[_.:/-])+$/

interface Mark extends Span {
  label: string
}

/** The footnote marks in prose, and the labels of definitions too. */
export const footnoteMarks = defineExtractor<Mark[] | undefined>({
  id: 'footnote-marks',
  version: 1,
  extract({ prose, note }) {
    if (!prose.includes('[^')) return undefined
    return matchesOf(markPattern(), prose).flatMap(({ index: start, 0: whole, 1: label = '' }) => {
      const end = start + whole.length
      const isLink =
        spanAt(note.links, start) !== undefined || prose.startsWith('(\0', end) || prose.startsWith('(http', end)
      return isLink || RANGES.test(label) ? [] : [{ start, end, label }]
    })
  },
})

/** The ids of the items in a list field, which a footnote may cite in place of a definition. */
export function citableIds(note: Note, field: string): string[] {
  const list = note.field(field)?.value
  return (list?.kind === 'list' ? list.items : [])
    .flatMap((item) => (item.kind === 'map' ? scalarsOf(item.entries.find(({ key }) => key === 'id')?.value) : []))
    .map(({ text }) => text.toLowerCase())
}

/** One report for each label that the note cites and does not define, at its first mark. */
export function undefinedFootnotes(note: Note): Report[] {
  const marks = note.facts(footnoteMarks)
  if (!marks) return []
  const defined = note.anchors.flatMap((anchor) => /^\[\^(.*)\]$/.exec(anchor)?.[1] ?? []).map(folded)
  const known = new Set([...defined, ...citableIds(note, 'sources').map(folded)])
  const byLabel = groupBy(marks, ({ label }) => folded(label))
  // A definition is a mark too, so a label with one mark is cited by nothing.
  const uncited = [...known].filter((label) => (byLabel.get(label)?.length ?? 0) <= Number(defined.includes(label)))
  const block = note.facts(openBlock)
  const swallowed = block ? folded(note.text.slice(block.start)) : ''
  return [...byLabel].flatMap(([label, [first, ...later]]): Report[] => {
    // A definition below an open fence is that fence's fault.
    if (!first || known.has(label) || swallowed.includes(`[^${label}]:`)) return []
    return [
      {
        note,
        at: { start: first.start, end: first.end },
        subject: `[^${label}]`,
        group: `footnotes of ${note.path}`,
        atMost: note.role === 'log' || note.isGarbled || isCapture(note) ? 'info' : undefined,
        message: `This note does not define the footnote "${shorten(first.label, 100)}".`,
        ...remedy(note, first, later, uncited),
      },
    ]
  })
}

/** As CommonMark compares labels, for which `ß` is `SS`. */
function folded(label: string): string {
  return label.toUpperCase().toLowerCase()
}

function remedy({ text }: Note, first: Mark, later: Mark[], uncited: string[]): Pick<Report, 'help' | 'fix'> {
  const opensLine = later.findLast(({ start, end }) => lineAround(text, start).start === start && text[end] === ' ')
  if (opensLine) {
    return {
      help: `Its definition needs a colon: "[^${first.label}]: …".`,
      fix: { safety: 'unsafe', description: 'Add the colon', edits: [insertion(opensLine.end, ':')] },
    }
  }
  if ([first, ...later].some(({ end }) => text[end] === ':'))
    return { help: `A definition must start its line. Put "[^${first.label}]: …" on a line of its own.` }
  const meant = nearest(first.label, uncited)
  if (meant && isSlipFor(first.label, meant)) {
    const edits = [first, ...later].map(({ start, end }) => ({ start, end, text: `[^${meant}]` }))
    return { help: `Did you mean "[^${meant}]"?`, fix: { safety: 'unsafe', description: `Cite "${meant}"`, edits } }
  }
  const spare =
    uncited.length > 0
      ? ` Nothing cites ${listOf(
          uncited.map((label) => `"${label}"`),
          { most: 3 },
        )}.`
      : ''
  return { help: `Add a line "[^${first.label}]: …" with its source, or delete the mark.${spare}` }
}
