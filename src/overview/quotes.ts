import type { Location } from '../engine/finding.js'
import type { Shown } from '../report/result.js'
import { lineAround, type Span } from '../text/span.js'
import type { Vault } from '../vault/vault.js'
import type { PageFinding, Quote, QuotedLine } from './page-types.js'

const MOST_RELATED = 5
const MOST_LINES = 8
/** In UTF-16 units. */
const MOST_MARKED = 400
const MOST_AROUND = 120

/** A finding with the text of its places, so that two can be read side by side. */
export function pageFindingOf({ finding, origin }: Shown): PageFinding {
  const { endLine: _line, endColumn: _column, related, ...rest } = finding
  const quoteAt = (location: Location, line: number): Quote | undefined =>
    location.end > 0
      ? { line, lines: quotedLines(origin.vault.textOf(location.file) ?? '', location) }
      : related.length > 0
        ? openingOf(origin.vault, location.file)
        : undefined
  return {
    ...rest,
    quote: quoteAt(origin, finding.line),
    related: related
      .slice(0, MOST_RELATED)
      .map((place, index) => ({ ...place, quote: quoteAt(origin.related[index] as Location, place.line) })),
    moreRelated: Math.max(0, related.length - MOST_RELATED),
  }
}

/** Where a whole note is meant, its first lines stand for it. Any other file, such as a `.env`, is never opened. */
function openingOf(vault: Vault, file: string): Quote | undefined {
  const note = vault.noteAt(file)
  if (!note) return undefined
  const { text, bodyStart } = note
  const start = bodyStart + Math.max(0, text.slice(bodyStart).search(/\S/))
  const lines = quotedLines(text, { start, end: text.trimEnd().length })
  return { line: text.slice(0, start).split('\n').length, lines: lines.map((parts) => [parts.join(''), '', '']) }
}

function quotedLines(text: string, span: Span): QuotedLine[] {
  const lines: QuotedLine[] = []
  let start = Math.min(span.start, text.length)
  do {
    const line = lineAround(text, start)
    const end = Math.max(start, Math.min(span.end, line.end))
    const isCut = end - start > MOST_MARKED
    lines.push([
      ending(text.slice(line.start, start), MOST_AROUND),
      beginning(text.slice(start, end), MOST_MARKED),
      isCut ? '' : beginning(text.slice(end, line.end), MOST_AROUND),
    ])
    start = line.end + 1
  } while (start < span.end && lines.length < MOST_LINES)
  return lines
}

function beginning(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text
}

function ending(text: string, most: number): string {
  return text.length > most ? `…${text.slice(-most).replace(/^[\udc00-\udfff]/, '')}` : text
}
