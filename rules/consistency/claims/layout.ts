import { type ExtractInput, type Heading, lazy, partitionPoint, type Span, spanOf } from 'brainlint/api'
import type { Nodes, Root, Table } from 'mdast'

export interface Block extends Span {
  form: 'sentence' | 'item' | 'heading'
  /** The first block of the list item around its own. */
  parent?: Block
}

/** A list or table at the top level. */
export interface Listing extends Span {
  /** The line before it, if that ends in a colon or is bold. */
  opener?: Block
  items: Block[]
}

/** Where a note's running text is. Code blocks and HTML are in none of the lists. */
export interface Layout {
  blocks: Block[]
  tables: (Span & { table: Table })[]
  listings: Listing[]
}

let latest: { tree: Root; layout: Layout } | undefined

/** Both extractors ask for each note in turn, so the last answer is kept. */
export function layoutOf(input: ExtractInput): Layout {
  if (latest?.tree !== input.tree) latest = { tree: input.tree, layout: readLayout(input) }
  return latest.layout
}

function readLayout({ tree, text }: ExtractInput): Layout {
  const { blocks, tables, listings }: Layout = { blocks: [], tables: [], listings: [] }
  let opener: Block | undefined
  const addBlocks = (node: Nodes, parent: Nodes | undefined, outer: Block | undefined): void => {
    const { type } = node
    if (type === 'table' || type === 'heading' || type === 'paragraph') {
      const { start, end } = spanOf(node)
      if (type === 'table') tables.push({ start, end, table: node })
      else if (type === 'paragraph' && parent?.type === 'listItem')
        blocks.push({ start, end, form: 'item', parent: outer })
      else blocks.push({ start, end, form: type === 'heading' ? type : 'sentence', parent: undefined })
    } else if (type === 'listItem') {
      let first: Block | undefined
      for (const child of node.children) {
        addBlocks(child, node, child.type === 'list' ? first : outer)
        if (child.type === 'paragraph') first ??= blocks.at(-1)
      }
    } else if (type === 'list') {
      for (const item of node.children) addBlocks(item, node, outer)
    } else if ('children' in node) {
      for (const child of node.children) addBlocks(child, node, undefined)
    }
  }
  for (const top of tree.children) {
    const first = blocks.length
    addBlocks(top, undefined, undefined)
    const { start, end } = spanOf(top)
    if (top.type === 'list' || top.type === 'table') listings.push({ start, end, opener, items: blocks.slice(first) })
    opener = top.type === 'paragraph' && ':*：'.includes(text.charAt(end - 1)) ? blocks.at(-1) : undefined
  }
  return { blocks, tables, listings }
}

/** The headings above an offset, nearest first. */
export function headingFinder(headings: readonly Heading[]): (offset: number) => Heading[] {
  const chains = lazy(() => {
    let chain: Heading[] = []
    return headings.map((heading) => {
      chain = [heading, ...chain.filter(({ depth }) => depth < heading.depth)]
      return chain
    })
  })
  return (offset) => chains()[partitionPoint(headings, ({ end }) => end <= offset) - 1] ?? []
}
