import { defineExtractor, type Note, type Span, spanOf } from 'brainlint/api'
import type { List } from 'mdast'

/** The items of each list at the top level, as flat pairs of offsets: every note has them, so they are kept small. */
export const listItems = defineExtractor<number[][]>({
  id: 'list-items',
  version: 1,
  extract: ({ tree, text }) =>
    tree.children.filter((node) => node.type === 'list').map((list) => itemOffsets(text, list)),
})

function itemOffsets(text: string, list: List): number[] {
  const offsets: number[] = []
  for (const item of list.children) {
    let { start, end } = spanOf(item)
    // The parsers differ on whether the space around an item is part of it.
    while (text[start] === ' ') start++
    while (end > start && text.charAt(end - 1).trim() === '') end--
    offsets.push(start, end)
  }
  return offsets
}

export function listsOf(note: Note): Span[][] {
  return (note.facts(listItems) ?? []).map((offsets) =>
    offsets.flatMap((start, index) => (index % 2 === 0 ? [{ start, end: offsets[index + 1] ?? start }] : [])),
  )
}

/** An item's text without its bullet or number. */
export function itemText(note: Note, { start, end }: Span): string {
  return note.text.slice(start, end).replace(/^(?:[-*+]|\d+[.)])\s*/, '')
}
