import { lineAround, type Span } from '../text/span.js'
import { cellsOf, ELLIPSIS, firstCells, lastCells, textOf, widthOf } from './cells.js'

export interface Excerpt {
  line: string
  /** Spaces, then carets under the marked text. */
  marks: string
}

const NARROWEST = 40

/** The first line of a span, cut to `width` cells around its start, with carets that line up under it. */
export function excerptOf(text: string, { start, end }: Span, width: number): Excerpt {
  const room = Math.max(NARROWEST, width)
  const line = lineAround(text, Math.min(start, text.length))
  const markEnd = Math.max(start, Math.min(end, line.end))
  // No cell holds more units than this, so a line of megabytes is never measured whole.
  const reach = room * 4
  const before = cellsOf(text.slice(Math.max(line.start, start - reach), start))
  const marked = cellsOf(text.slice(start, Math.min(markEnd, start + reach)))
  const after = cellsOf(text.slice(markEnd, Math.min(line.end, markEnd + reach)))

  const leadRoom = Math.max(
    Math.floor(room / 4),
    room - widthOf(marked) - Math.min(widthOf(after), Math.floor(room / 4)),
  )
  const lead = lastCells(before, leadRoom)
  const middle = firstCells(marked, room - widthOf(lead))
  const tail = middle.at(-1) === ELLIPSIS ? [] : firstCells(after, room - widthOf(lead) - widthOf(middle))
  return {
    line: textOf([...lead, ...middle, ...tail]).trimEnd(),
    marks: ' '.repeat(widthOf(lead)) + '^'.repeat(Math.max(1, widthOf(middle))),
  }
}
