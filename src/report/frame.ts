import stringWidth from 'string-width'
import { printable } from '../text/printable.js'
import { lineAround, type Span } from '../text/span.js'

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
  const before = cells(text.slice(Math.max(line.start, start - reach), start))
  const marked = cells(text.slice(start, Math.min(markEnd, start + reach)))
  const after = cells(text.slice(markEnd, Math.min(line.end, markEnd + reach)))

  const leadRoom = Math.max(
    Math.floor(room / 4),
    room - widthOf(marked) - Math.min(widthOf(after), Math.floor(room / 4)),
  )
  const lead = fit(before.toReversed(), leadRoom).toReversed()
  const middle = fit(marked, room - widthOf(lead))
  const tail = middle.at(-1) === ELLIPSIS ? [] : fit(after, room - widthOf(lead) - widthOf(middle))
  return {
    line: [...lead, ...middle, ...tail]
      .map((cell) => cell.text)
      .join('')
      .replaceAll('##[', '##‹')
      .trimEnd(),
    marks: ' '.repeat(widthOf(lead)) + '^'.repeat(Math.max(1, widthOf(middle))),
  }
}

interface Cell {
  text: string
  width: number
}

const ELLIPSIS: Cell = { text: '…', width: 1 }
/** A character with what joins it: accents, variation selectors, skin tones, the rest of a joined emoji or flag. */
const CLUSTER = /\p{RI}\p{RI}|[^\ud800-\udfff](?:[\p{M}\p{EMod}]|\u200d.?)*/gsu

function cells(text: string): Cell[] {
  return (text.match(CLUSTER) ?? []).map((cluster) => {
    const shown = cluster === '\t' ? '  ' : printable(cluster)
    return { text: shown, width: /^[ -~]*$/.test(shown) ? shown.length : stringWidth(shown) }
  })
}

function widthOf(some: Cell[]): number {
  return some.reduce((sum, cell) => sum + cell.width, 0)
}

function fit(some: Cell[], room: number): Cell[] {
  if (widthOf(some) <= room) return some
  let used = ELLIPSIS.width
  const kept = some.filter((cell) => {
    used += cell.width
    return used <= room
  })
  return [...kept, ELLIPSIS]
}
