import { eastAsianWidth } from 'get-east-asian-width'
import { lazy } from '../../base/collections.js'
import { printable } from '../../base/text/printable.js'

/** A character as a terminal shows it, with the columns that it takes. */
export interface Cell {
  text: string
  width: number
}

export const ELLIPSIS: Cell = { text: '…', width: 1 }
/** A character with what joins it: accents, variation selectors, skin tones, the rest of a joined emoji or flag. */
const clusters = lazy(
  () => /\p{RI}\p{RI}|[^\ud800-\udfff](?:[\p{M}\p{EMod}\u1160-\u11ff]|\u200d\p{Extended_Pictographic}?)*/gsu,
)
const emoji = lazy(() => /^(?:\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\p{EMod}])/u)
const invisible = lazy(() => /^[\p{Mn}\p{Me}\p{Cf}\p{Default_Ignorable_Code_Point}]/u)
const spacingMarks = lazy(() => /(?!^)\p{Mc}/gu)
const PLAIN = /^[ -~]*$/

export function cellsOf(text: string): Cell[] {
  // Most lines are plain, and compiling the patterns above takes longer than a small check.
  if (PLAIN.test(text)) return [...text].map((character) => ({ text: character, width: 1 }))
  return (text.match(clusters()) ?? []).map((cluster) => {
    const shown = cluster === '\t' ? '  ' : printable(cluster)
    return { text: shown, width: shown === cluster ? columnsOf(cluster) : widthOf(cellsOf(shown)) }
  })
}

function columnsOf(cluster: string): number {
  if (PLAIN.test(cluster)) return 1
  if (emoji().test(cluster)) return 2
  const own = invisible().test(cluster) ? 0 : eastAsianWidth(cluster.codePointAt(0) ?? 0)
  return own + (cluster.match(spacingMarks())?.length ?? 0)
}

export function widthOf(cells: readonly Cell[]): number {
  return cells.reduce((sum, cell) => sum + cell.width, 0)
}

/** Alone, each cell is harmless; together they might spell GitHub's `##[command]` marker. */
export function textOf(cells: readonly Cell[]): string {
  return cells
    .map((cell) => cell.text)
    .join('')
    .replaceAll('##[', '##‹')
}

/** As many of the first cells as have room, with an ellipsis for the rest. */
export function firstCells(cells: readonly Cell[], room: number): Cell[] {
  if (widthOf(cells) <= room) return [...cells]
  let used = ELLIPSIS.width
  const kept = cells.filter((cell) => {
    used += cell.width
    return used <= room
  })
  return [...kept, ELLIPSIS]
}

export function lastCells(cells: readonly Cell[], room: number): Cell[] {
  return firstCells(cells.toReversed(), room).reverse()
}
