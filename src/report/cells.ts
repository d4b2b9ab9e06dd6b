import stringWidth from 'string-width'
import { printable } from '../text/printable.js'

/** A character as a terminal shows it, with the columns that it takes. */
export interface Cell {
  text: string
  width: number
}

export const ELLIPSIS: Cell = { text: '…', width: 1 }
/** A character with what joins it: accents, variation selectors, skin tones, the rest of a joined emoji or flag. */
const CLUSTER = /\p{RI}\p{RI}|[^\ud800-\udfff](?:[\p{M}\p{EMod}]|\u200d.?)*/gsu

export function cellsOf(text: string): Cell[] {
  return (text.match(CLUSTER) ?? []).map((cluster) => {
    const shown = cluster === '\t' ? '  ' : printable(cluster)
    return { text: shown, width: /^[ -~]*$/.test(shown) ? shown.length : stringWidth(shown) }
  })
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
