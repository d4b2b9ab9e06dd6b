import type { Nodes } from 'mdast'
import { UnreadableError } from '../errors.js'
import { LIMITS } from '../limits.js'
import type { Span } from '../text/span.js'

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 }
}

/** Visits nodes in the order of the text. Return `false` to skip a node's children. */
export function walk(root: Nodes, visit: (node: Nodes, parent: Nodes | undefined) => unknown): void {
  const descend = (node: Nodes, parent: Nodes | undefined, depth: number): void => {
    // A level of a list is two nodes: the list and its item.
    if (depth > LIMITS.nestingDepth * 2) throw nestedTooDeep()
    if (visit(node, parent) === false || !('children' in node)) return
    for (const child of node.children) descend(child, node, depth + 1)
  }
  descend(root, undefined, 0)
}

/** The text as it renders: no markup, HTML tags, link addresses or image descriptions. */
export function renderedText(root: Nodes): string {
  let text = ''
  walk(root, (node) => {
    if (node.type === 'text' || node.type === 'inlineCode') text += node.value
  })
  return text
}

export function nestedTooDeep(): UnreadableError {
  return new UnreadableError(
    `It nests quotes, lists or emphasis deeper than the limit of ${LIMITS.nestingDepth} levels.`,
    'Flatten it, or put it in a code block.',
  )
}
