import type { ListItem, Nodes, Parents } from 'mdast'
import { isInside, relativePath } from '../../base/paths.js'
import { hashOf } from '../../base/text/hash.js'
import type { Span } from '../../base/text/span.js'
import { spanOf } from '../../reading/note/tree.js'
import type { Heading } from '../../reading/note/types.js'
import { derived } from '../derived.js'
import { defineExtractor, type ExtractInput } from '../extractor.js'
import { headingsAbove } from '../headings-above.js'
import type { Note } from '../note.js'

/** A stretch of a note that a reader can judge by itself. */
interface Stretch extends Span {
  form: 'description' | 'heading' | 'paragraph' | 'item' | 'row' | 'code'
  /** What it goes on from: the lead-in of its list or block, the item above it, or the head of its table. */
  lead?: Span
}

export interface Passage extends Stretch {
  note: Note
  /**
   * The ids that it answers to, from the plainest on. The first is made of its words alone. For words that stand in
   * several places, the next adds the headings above them, and the last the note's path.
   */
  ids: string[]
}

/** In characters. A longer block is cut, since a verdict on ten claims at once says little. */
const LONGEST = 520
/** Words as few as "Status: planned" mean something else under each heading. */
const FRAGMENT = /^.{0,21}[^.!。]$/
const ID_LENGTH = 10
const PART_LENGTH = 4
const SENTENCE_END =
  /\s(?<=[^\s.]{2}[.!?;][*_)`]{0,4}\s)\s*(?![a-z]+\.)|(?<=[。！？])|\n(?=[ >]{0,20}(?:\*\*|[\w -]{1,30}: ))/g
/** A comment stays with the line below it. */
const LINE_END = /\n(?<!^[ \t]*(?:\/\/|#).*\n)\n*/gm
/** For a block that has no such end for this long. */
const ANY_GAP = /.{1,1500}(?=\s|$)|.{1,1500}/gsu

/** Stored verdicts rest on how notes are cut and on these ids, so neither may change for a passage that has one. */
export const passageFacts = defineExtractor<Omit<Passage, 'note'>[]>({
  id: 'passages',
  version: 1,
  extract(input) {
    const { text, note } = input
    const name = note.frontmatter?.entries.find(({ key }) => key === 'name' || key === 'title')?.value
    const seen = new Map<string, number>()
    return stretchesOf(input).map((stretch) => {
      const words = plainForm(text.slice(stretch.start, stretch.end))
      const id = hashOf(words, ID_LENGTH)
      const above = headingsOver(note.headings, stretch.start).map(({ raw }) => raw)
      const place = [id, name?.kind === 'scalar' ? name.text : '', ...above].join('\n')
      const count = seen.get(place) ?? 0
      seen.set(place, count + 1)
      const placed = `${id}-${hashOf(`${place}\n${count}`, PART_LENGTH)}`
      return { ...stretch, ids: FRAGMENT.test(words.replaceAll('*', '')) ? [placed] : [id, placed] }
    })
  },
})

/** In the order of the text. The run must have drawn `passageFacts`, or an extractor with its id. */
export const passagesOf = derived(({ root, project }, note: Note): Passage[] => {
  // No id may depend on where the project is checked out.
  const path = hashOf(relativePath(project && isInside(project, note.file) ? project : root, note.file), PART_LENGTH)
  const passages = note.facts(passageFacts) ?? []
  return passages.map((passage) => ({ ...passage, note, ids: [...passage.ids, `${passage.ids.at(-1)}-${path}`] }))
})

/** The headings above an offset, from the outermost in, less the one that it stands in. */
export function headingsOver(headings: readonly Heading[], offset: number): readonly Heading[] {
  return headingsAbove(headings, offset)
    .filter(({ end }) => end <= offset)
    .reverse()
}

/** Without what a formatter or a move changes: wrapping, padding, a list's marker, and the folders in a link. */
function plainForm(text: string): string {
  return text
    .normalize('NFC')
    .replace(/^(?:[-+*]|\d+[.)]|#+)\s+/, '')
    .replace(/(?<=\]\(<?)[^():\s]*\/(?=[^)/])|(?<=\[\[)[^[\]|\n]*\//g, '')
    .replace(/\n[ \t]*>[ >]*/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/ ?\| ?/g, '|')
    .trim()
}

function stretchesOf({ text, tree, note }: ExtractInput): Stretch[] {
  const found: Stretch[] = []
  const add = (span: Span, form: Stretch['form'], lead?: Span): void => {
    const pieces = piecesOf(text, span, form === 'code' ? LINE_END : SENTENCE_END)
    // A later piece may not say what it is about.
    for (const [at, piece] of pieces.entries()) {
      const own = at > 0 && form !== 'code' ? pieces[0] : lead
      found.push({ ...piece, form, ...(own && { lead: own }) })
    }
  }
  const addBlocks = (parent: Parents, outer: Span | undefined): void => {
    // An item's opening holds for all of the item, and a lead-in for the next block.
    let opening = outer
    let leadIn: Span | undefined
    for (const [at, node] of (parent.children as Nodes[]).entries()) {
      const span = spanOf(node)
      const lead = leadIn ?? opening
      leadIn = undefined
      if (node.type === 'paragraph') {
        const opensItem = at === 0 && parent.type === 'listItem'
        add(
          opensItem ? { start: spanOf(parent).start, end: span.end } : span,
          opensItem ? 'item' : 'paragraph',
          opening,
        )
        if (opensItem) opening = span
        else if (/[:：*][*_]*$/.test(text.slice(span.end - 4, span.end))) leadIn = span
      } else if (node.type === 'heading') add(span, 'heading')
      else if (node.type === 'code') add(span, 'code', lead)
      else if (node.type === 'list') for (const item of node.children as ListItem[]) addBlocks(item, lead)
      else if (node.type === 'table')
        for (const row of node.children.slice(1)) add(spanOf(row), 'row', node.children[0] && spanOf(node.children[0]))
      else if (node.type === 'blockquote' || node.type === 'footnoteDefinition') addBlocks(node, lead)
      // Instructions are often wrapped in tags, which makes HTML of them.
      else if (node.type === 'html' && /[^\s>]\s*(?:<|$)/.test(node.value) && !node.value.startsWith('<!--'))
        add(span, 'paragraph', lead)
    }
  }
  const description = note.frontmatter?.entries.find(({ key }) => key === 'description')?.value
  if (description?.kind === 'scalar') add(description, 'description')
  addBlocks(tree, undefined)
  return found
}

/** A block in pieces of about one size, cut where `ends` allows. */
function piecesOf(text: string, { start, end }: Span, ends: RegExp): Span[] {
  const block = text.slice(start, end).trimEnd()
  const count = Math.ceil(block.replace(/\s+/g, ' ').length / LONGEST)
  const size = block.length / count
  const pieces: Span[] = []
  let from = 0
  for (const { index, 0: gap } of count > 1 ? block.matchAll(ends) : []) {
    if (index - from < size * 0.8 || block.length - index < size * 0.3) continue
    pieces.push({ start: start + from, end: start + index })
    from = index + gap.length
  }
  return [...pieces, { start: start + from, end: start + block.length }].flatMap((piece) =>
    [...text.slice(piece.start, piece.end).matchAll(ANY_GAP)].map(({ index, 0: part }) => ({
      start: piece.start + index,
      end: piece.start + index + part.length,
    })),
  )
}
