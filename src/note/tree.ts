import type { Nodes } from 'mdast'
import { UnreadableError } from '../errors.js'
import { LIMITS } from '../limits.js'
import type { Span } from '../text/span.js'

/** The nodes that can hold their own kind, however indirectly. A list does so through its items. */
const NESTING = new Set([
  'blockquote',
  'listItem',
  'footnoteDefinition',
  'emphasis',
  'strong',
  'delete',
  'link',
  'linkReference',
])

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 }
}

/** Visits nodes in the order of the text. Return `false` to skip a node's children. */
export function walk(root: Nodes, visit: (node: Nodes, parent: Nodes | undefined) => unknown): void {
  const descend = (node: Nodes, parent: Nodes | undefined, depth: number): void => {
    if (depth > LIMITS.nestingDepth) throw nestedTooDeep()
    if (visit(node, parent) === false || !('children' in node)) return
    const inner = NESTING.has(node.type) ? depth + 1 : depth
    for (const child of node.children) descend(child, node, inner)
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

function nestedTooDeep(): UnreadableError {
  return new UnreadableError(
    `It nests quotes, lists or emphasis deeper than the limit of ${LIMITS.nestingDepth} levels.`,
    'Flatten it, or put it in a code block.',
  )
}
