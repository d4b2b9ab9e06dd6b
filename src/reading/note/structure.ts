import type { Definition, Heading as HeadingNode, Image, Link as LinkNode, Nodes, Root } from 'mdast'
import { matchesOf } from '../../base/text/matches.js'
import type { Span } from '../../base/text/span.js'
import { headingText } from './heading-text.js'
import { destinationSpan, markdownLink } from './markdown-link.js'
import { renderedText, spanOf, walk } from './tree.js'
import type { Heading, Link } from './types.js'
import { isUrl } from './url.js'

/** What one walk of the tree yields. */
export interface Structure {
  headings: Heading[]
  blockIds: string[]
  anchors: string[]
  markdownLinks: Link[]
  html: Span[]
  /** Code, math, HTML and link addresses: text in which nothing is a link, ref or tag. */
  opaque: Span[]
}

const BLOCK_ID = /(?:^|\s|\]\])\^([A-Za-z0-9-]+)[ \t]*$/
const LONGEST_BLOCK_ID = 100
/** As Pandoc and most site generators let a heading name its own anchor. */
const HEADING_ID = /\{:? ?#([^\s{}]+) ?\}$/
const MARKS = /^#+|\s#+$/g
const HTML_ANCHOR = /\s(?:id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/gi

export function readStructure(text: string, tree: Root): Structure {
  const found: Structure = { headings: [], blockIds: [], anchors: [], markdownLinks: [], html: [], opaque: [] }
  const mayHaveBlockIds = text.includes('^')
  const addBlockId = (node: Nodes): void => {
    const { start, end } = spanOf(node)
    const tail = text.slice(Math.max(start, end - LONGEST_BLOCK_ID), end)
    const id = tail.includes('^') && BLOCK_ID.exec(tail)?.[1]
    const opensTheNote = node === tree.children[0] && text[start] === '^'
    if (id && !opensTheNote) found.blockIds.push(id.toLowerCase())
  }

  walk(tree, (node, parent) => {
    switch (node.type) {
      case 'text':
        break
      case 'heading': {
        const heading = headingOf(text, node, parent !== tree)
        found.headings.push(heading)
        if (mayHaveBlockIds) addBlockId(node)
        const id = heading.raw.endsWith('}') && HEADING_ID.exec(heading.raw)?.[1]
        if (id) found.anchors.push(id.toLowerCase())
        break
      }
      case 'paragraph':
      case 'tableRow':
        if (mayHaveBlockIds) addBlockId(node)
        break
      case 'html':
        found.html.push(spanOf(node))
        found.opaque.push(spanOf(node))
        for (const [, double, single, bare] of matchesOf(HTML_ANCHOR, node.value)) {
          found.anchors.push((double ?? single ?? bare ?? '').toLowerCase())
        }
        break
      case 'code':
      case 'inlineCode':
      case 'math':
      case 'inlineMath':
        found.opaque.push(spanOf(node))
        break
      case 'footnoteDefinition':
        found.anchors.push(`[^${node.identifier.toLowerCase()}]`)
        break
      case 'link':
      case 'image':
      case 'definition':
        addLink(found, text, node)
        break
    }
  })
  // A list that has grown has room to spare, which adds up over a large vault.
  found.headings = found.headings.slice()
  found.opaque.sort((a, b) => a.start - b.start)
  return found
}

function headingOf(text: string, node: HeadingNode, nested: boolean): Heading {
  const { start, end } = spanOf(node)
  const source = text.slice(start, end).trim()
  const underline = source.lastIndexOf('\n')
  const raw = (underline === -1 ? source.replace(MARKS, '') : source.slice(0, underline)).trim()
  const rendered = renderedText(node)
  const meant = source.includes('<') ? headingText(node) : rendered
  const heading: Heading = {
    depth: node.depth,
    raw,
    text: asWritten(meant, raw),
    nested: nested || undefined,
    start,
    end,
  }
  if (meant !== rendered) heading.rendered = rendered
  return heading
}

/** A string from the tree keeps all the parser's text in memory, and one from the note only what is there anyway. */
function asWritten(parsed: string, written: string): string {
  return parsed === written ? written : parsed
}

function addLink(found: Structure, text: string, node: LinkNode | Image | Definition): void {
  const span = spanOf(node)
  const label = span.start + (node.type === 'image' ? 1 : 0)
  // A bare or `<bracketed>` URL, which remark gives no position when it finds it late.
  if (!node.position || text[label] !== '[') return
  const written = destinationSpan(text, node)
  if (text[label + 1] === '[' && text.startsWith(']](', written.start - 3)) {
    // `[[1]](https://…)` is a citation, but `[[note]](aside)` is a wikilink with a remark after it.
    if (!isUrl(node.url) && !/[#/]|\.\w+$/.test(node.url)) return
    found.opaque.push({ start: label, end: label + 2 })
  }
  found.opaque.push(node.type === 'definition' ? span : written)
  // `[Note]: prose` and `[//]: # (comment)` parse as definitions, but only a path is meant as one.
  if (node.type === 'definition' && !/^(?=.*[^.,!]$).*[./#]\S/.test(node.url)) return
  const link = markdownLink(text, asWritten(node.url, text.slice(written.start, written.end)), span, written)
  if (!link) return
  if (node.type === 'image') link.embed = true
  found.markdownLinks.push(link)
}
