import { clipped } from '../../base/text/printable.js'
import { lineAround, type Span } from '../../base/text/span.js'
import type { Finding } from '../../workspace/engine/finding.js'
import type { Shown } from '../../workspace/result.js'
import { pairingsOf, type ShownPlace } from '../report/pairings.js'
import { comparisonOf } from './compared-notes.js'
import type { PageFinding, QuotedLine, QuotedPlace } from './page-types.js'

/** How much is quoted: lines, and UTF-16 units of what is marked in each. */
interface Room {
  lines: number
  marked: number
}

const ALONE: Room = { lines: 6, marked: 400 }
/** A reader who is to choose between two passages needs all of both. */
const BESIDE_OTHERS: Room = { lines: 60, marked: 4000 }
const OPENING: Room = { lines: 3, marked: 0 }
const MOST_AROUND = 160

/** A finding with the text of its places, so that two can be read side by side. */
export function pageFindingOf(shown: Shown): PageFinding {
  const { endLine: _line, endColumn: _column, related: _related, ...rest } = shown.finding
  const quoted = (place: ShownPlace): QuotedPlace => {
    const { file, line, message } = place
    return { file, line, message, quote: quoteAt(place, shown.origin) }
  }
  return {
    ...rest,
    pairings: pairingsOf(shown).map(({ own, others }) => [quoted(own), ...others.map(quoted)]),
    compares: comparisonOf(shown.origin),
  }
}

function quoteAt({ location, line }: ShownPlace, { vault, related }: Finding): QuotedLine[] {
  const isAlone = related.length === 0
  if (location.end > 0)
    return quotedLines(vault.textOf(location.file) ?? '', location, line, location.end, isAlone ? ALONE : BESIDE_OTHERS)
  // Where whole notes are named, their first lines stand for them. Another file, such as a `.env`, stays shut.
  const note = isAlone ? undefined : vault.noteAt(location.file)
  if (!note) return []
  const { text, bodyStart: start } = note
  return quotedLines(text, { start, end: start }, note.positionAt(start).line, text.length, OPENING)
}

/** The lines from a span, which starts on line `first`, up to an offset. Blank ones are left out. */
function quotedLines(text: string, span: Span, first: number, until: number, room: Room): QuotedLine[] {
  const lines: QuotedLine[] = []
  let start = Math.min(span.start, text.length)
  for (
    let number = first;
    number === first || (start < Math.min(until, text.length) && lines.length < room.lines);
    number++
  ) {
    const line = lineAround(text, start)
    const end = Math.max(start, Math.min(span.end, line.end))
    const before = ending(text.slice(line.start, start), MOST_AROUND)
    const marked = clipped(text.slice(start, end), room.marked)
    const after = end - start > room.marked ? '' : clipped(text.slice(end, line.end), MOST_AROUND)
    if ((before + marked + after).trim() !== '') lines.push([number, before, marked, after])
    start = line.end + 1
  }
  return lines
}

function ending(text: string, most: number): string {
  return text.length > most ? `…${text.slice(-most).replace(/^[\udc00-\udfff]/, '')}` : text
}
