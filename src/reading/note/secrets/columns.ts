import { matchesOf } from '../../../base/text/matches.js'
import { lineAround, type Span } from '../../../base/text/span.js'

export interface Cell extends Span {
  /** The title of its column, without emphasis. */
  title: string
}

/** The row of dashes under a table's titles, from the line end before it. */
const RULE = /\n[ \t>]{0,20}[|:-][ \t|:-]+(?=\n)/g
const BORDER = /(?<!\\)\|/

/** The cells below each column title that fits, in the Markdown tables of a text. */
export function* cellsUnder(text: string, wantedTitle: RegExp): Generator<Cell> {
  if (!text.includes('|')) return
  let readTo = 0
  for (const { index, 0: rule } of matchesOf(RULE, text)) {
    if (index < readTo || !rule.includes('|')) continue
    const titles = cellsOf(text, lineAround(text, index)).map(({ start, end }) =>
      text.slice(start, end).replace(/[*`]/g, '').trim(),
    )
    const wanted = titles.map((title) => wantedTitle.test(title))
    if (!wanted.includes(true)) continue
    for (readTo = index + rule.length; readTo < text.length; ) {
      const row = lineAround(text, readTo + 1)
      if (!text.slice(row.start, row.end).includes('|')) break
      readTo = row.end
      for (const [column, cell] of cellsOf(text, row).entries())
        if (wanted[column]) yield { ...cell, title: titles[column] ?? '' }
    }
  }
}

function cellsOf(text: string, row: Span): Span[] {
  const line = text.slice(row.start, row.end)
  const lead = /^[ \t>]*\|?/.exec(line)?.[0].length ?? 0
  let start = row.start + lead
  return line
    .slice(lead)
    .split(BORDER)
    .map(({ length }) => {
      const cell = { start, end: start + length }
      start = cell.end + 1
      return cell
    })
}
