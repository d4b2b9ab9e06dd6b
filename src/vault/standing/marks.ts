import type { ListItem, Nodes, Paragraph, Parents, Table } from 'mdast'
import { oncePer, partitionPoint } from '../../base/collections.js'
import type { Span } from '../../base/text/span.js'
import { spanOf, walk } from '../../reading/note/tree.js'
import { defineExtractor, type ExtractInput } from '../extractor.js'
import { firm, type Hint, type StandingLevel, weak } from './evidence.js'
import {
  fieldIn,
  HAS_YEAR,
  hasDate,
  isStory,
  opensWithDate,
  proseOf,
  readLabel,
  readStatus,
  TICK,
  withoutOpeningDate,
} from './labels.js'
import { wordsFor } from './words.js'

/** A stretch of a note, and what its structure says of it. Two marks lie one in the other, or apart. */
export interface Mark extends Span, Hint {
  level: StandingLevel
}

/** Only so much of a block is read for what it opens with. */
const OPENING = 160
/** So many lines of a paragraph may be fields. */
const FIELD_LINES = 12
/** A status line speaks for the whole note only this near to its top. */
const TOP = 1000
/** One word and what follows it, as in "Resolved as of 2026-04-01." */
const VERDICT = /^(\S+) (?:as of |in )?(.*)/
const NEXT_FIELD = /\n[ >]*(?:\*\*|[\w ]{1,30}: )/

/** The part of standing that needs the tree. The engine draws it, so no rule lists it. */
export const standingMarks = defineExtractor<Mark[]>({
  id: 'standing',
  version: 4,
  roles: ['index', 'instruction', 'note'],
  isSeldomAsked: true,
  extract: (input) => new Marker(input).marks.sort((a, b) => a.start - b.start || b.end - a.end),
})

/** A section, the whole note, or an item with items of its own: what a status line in it speaks for. */
interface Scope extends Span {
  level: StandingLevel
  /** A section's heading, in the form of `proseOf`. */
  label?: string
}

function scopeOf(block: Nodes): Scope {
  const { start, end } = spanOf(block)
  return { start, end, level: 'item', label: undefined }
}

class Marker {
  readonly marks: Mark[] = []
  readonly #text: string
  readonly #words

  constructor({ text, tree, cues }: ExtractInput) {
    this.#text = text
    this.#words = wordsFor(cues)
    this.#readSections(tree.children)
    if (!text.includes('~~')) return
    walk(tree, (node) =>
      node.type === 'delete' && this.#add(spanOf(node), 'sentence', firm('struck')) ? false : undefined,
    )
  }

  #add({ start, end }: Span, level: StandingLevel, hint: Hint | undefined): boolean {
    if (hint) this.marks.push({ start, end, level, sign: hint.sign, isFirm: hint.isFirm })
    return hint !== undefined
  }

  #opening(node: Nodes): string {
    const { start, end } = spanOf(node)
    return this.#text.slice(start, Math.min(end, start + OPENING))
  }

  #readSections(blocks: readonly Nodes[]): void {
    const whole: Scope = { start: 0, end: this.#text.length + 1, level: 'title', label: undefined }
    const scopes = new Map<Nodes, Scope>()
    const open: { depth: number; scope: Scope }[] = []
    const headings = blocks.filter((block) => block.type === 'heading')
    const hasOneTitle = headings[0]?.depth === 1 && !headings.some(({ depth }, at) => at > 0 && depth === 1)
    for (const heading of headings.slice(hasOneTitle ? 1 : 0)) {
      const label = proseOf(this.#opening(heading))
      const scope: Scope = { start: spanOf(heading).start, end: whole.end, level: 'heading', label }
      for (let last = open.at(-1); last && last.depth >= heading.depth; last = open.at(-1)) {
        last.scope.end = scope.start
        open.pop()
      }
      open.push({ depth: heading.depth, scope })
      scopes.set(heading, scope)
    }
    let scope = whole
    for (const [at, block] of blocks.entries()) {
      const section = scopes.get(block)
      if (!section) {
        const isFarDown = scope === whole && spanOf(block).start > spanOf(blocks[0] ?? block).start + TOP
        const isFirst = scope === whole && at <= (blocks[0]?.type === 'heading' ? 1 : 0)
        if (isFirst && !this.#isOnlyLeadIn(block, blocks[at + 1])) this.#readBanner(block, whole)
        this.#readBlock(block, blocks[at - 1], isFarDown ? scopeOf(block) : scope)
        continue
      }
      const { label = '' } = section
      const next = blocks[at + 1]
      // A decision record has its status as its first section.
      if (next && scope === whole && this.#words.is('status', label))
        this.#add(whole, 'title', readStatus(proseOf(this.#opening(next)), this.#words))
      scope = section

      const hint = readLabel(label.replace(/^#+/, ''), this.#words)
      this.#add(scope, 'heading', hint ?? (TICK.test(label) ? weak('done') : undefined))
    }
  }

  #readBlock(block: Nodes, before: Nodes | undefined, scope: Scope): void {
    if (block.type === 'paragraph') this.#readParagraph(block, scope)
    else if (block.type === 'blockquote') this.#readChildren(block, scope)
    else if (block.type === 'table') this.#readTable(block, scope)
    else if (block.type === 'list') for (const item of block.children) this.#readItem(item, scope)
    const isLed =
      before?.type === 'paragraph' && (block.type === 'list' || block.type === 'table' || block.type === 'code')
    if (!isLed) return
    const { start, end } = spanOf(before)
    if (this.#storyIn(before)?.end === end) this.#add(spanOf(block), 'lead-in', weak('history'))
    const line =
      this.#text
        .slice(Math.max(start, end - OPENING), end)
        .split(/\n|(?<=\D\.) (?=[A-Z])/)
        .at(-1) ?? ''
    // A paragraph may also have its label in bold at its start, and go on from there.
    const isLabel = /(?:[:：][*_]*|\*\*)$/.test(line) || line.length < 30
    const written = /^\*\*[^\n]*?\*\*(?=[:：]|(?<=[:：]\*\*))/.exec(this.#opening(before))?.[0] ?? (isLabel ? line : '')
    if (written === '') return
    const label = proseOf(written.replace(/^\[.\] /, ''))
    // An item's own date has been marked, as one that the layout may demand.
    const hint = readLabel(scope.level === 'item' ? withoutOpeningDate(label) : label, this.#words)
    this.#add(spanOf(block), 'lead-in', hint)
  }

  /** The part of a paragraph that tells the story behind a rule. A field such as "How to apply:" ends it. */
  #storyIn(paragraph: Paragraph): Span | undefined {
    const { start, end } = spanOf(paragraph)
    const text = this.#text.slice(start, Math.min(end, start + FIELD_LINES * OPENING))
    const [label] = fieldIn(text) ?? []
    if (label === undefined || !this.#words.is('reason', label.toLowerCase())) return undefined
    const [reason = ''] = text.split(NEXT_FIELD, 1)
    return isStory(proseOf(reason), this.#words) ? { start, end: start + reason.length } : undefined
  }

  #readChildren({ children }: Parents, scope: Scope): void {
    for (const [at, child] of children.entries()) this.#readBlock(child, children[at - 1], scope)
  }

  /** A label with nothing after it, such as "**Done (week 1)**:", speaks for its list and not for the note. */
  #isOnlyLeadIn(block: Nodes, next: Nodes | undefined): boolean {
    const leads = block.type === 'paragraph' && (next?.type === 'list' || next?.type === 'table')
    return leads && /^[*_]*[\p{L} ]+(?:\([^()]*\))?[*_]*[:：][*_]*$/u.test(this.#opening(block))
  }

  /** The first words of a note may close it: "Superseded by …", "Resolved." */
  #readBanner(block: Nodes, whole: Scope): void {
    if (block.type !== 'paragraph' && block.type !== 'blockquote') return
    const opening = this.#opening(block).toLowerCase()
    const [banner = ''] = /^\W*[^:.(—–]{1,30}?(?=[:.(—–]| by | on | \d|\*\*|$)/.exec(opening) ?? []
    if (this.#words.is('outdated', banner)) this.#add(whole, 'title', firm('retired'))
    else if (this.#words.is('done', banner)) this.#add(whole, 'title', weak('done'))
  }

  #readParagraph(paragraph: Paragraph, scope: Scope): void {
    const span = spanOf(paragraph)
    const text = this.#text.slice(span.start, Math.min(span.end, span.start + FIELD_LINES * OPENING))
    if (HAS_YEAR.test(text)) {
      const opening = text.slice(0, OPENING).toLowerCase()
      if (opensWithDate(opening)) this.#add(span, 'item', firm('date'))
      const bold = /^\*\*[^\n]*?\*\*/.exec(opening)?.[0] ?? ''
      const [, verdict = '', day = ''] = VERDICT.exec(opening) ?? []
      const isClosed =
        (hasDate(bold) && this.#words.has('done', bold)) || (opensWithDate(day) && this.#words.is('done', verdict))
      if (isClosed) this.#add(span, 'item', weak('done'))
    }
    if (!text.includes(':') && !text.includes('：')) return
    const story = this.#storyIn(paragraph)
    if (story) this.#add(story, 'item', weak('history'))
    const lines = text.split('\n', FIELD_LINES)
    for (let at = 0; at < lines.length; at++) {
      const field = fieldIn(lines[at] ?? '')
      if (
        !field ||
        !this.#words.mayBeIn(field[0]) ||
        this.#readField(field, scope) ||
        at > 0 ||
        !/\w|[^\0-\x7f]/.test(field[1])
      )
        continue
      const label = proseOf(field[0])
      // Such a label is often a topic, as in "History: kept in x", so few words count here.
      const listsEdits = label.includes('file') && this.#words.is('history', label)
      if (listsEdits || this.#words.is('before', label) || this.#words.is('past', label))
        this.#add(span, 'item', weak('history'))
      else if (this.#words.is('example', label)) this.#add(span, 'item', weak('example'))
    }
  }

  /** A line that gives the status or the date of its scope. */
  #readField([name, value]: [string, string], scope: Scope): boolean {
    const label = name.toLowerCase()
    if (this.#words.is('status', label)) {
      const status = proseOf(value.slice(0, OPENING))
      const hint = readStatus(status, this.#words)
      // A section that names no task and no day may describe a part of the project that happens to be complete.
      const heading = scope.label ?? ''
      const isWork = this.#words.has('work', heading) || hasDate(`${heading} ${status}`) || /[a-z]-\d|#\d/.test(heading)
      const mayDescribe = hint?.sign === 'done' && scope.level === 'heading' && !isWork
      return this.#add(scope, scope.level, mayDescribe ? weak('done') : hint)
    }
    if (!opensWithDate(value.toLowerCase())) return false
    if (this.#words.is('done', label)) return this.#add(scope, scope.level, firm('done'))
    return this.#words.is('date', label) && this.#add(scope, scope.level, weak('date'))
  }

  #readItem(item: ListItem, scope: Scope): void {
    const { children, checked } = item
    const first = children[0]
    if (!first) return
    const { start } = spanOf(first)
    if (typeof checked === 'boolean') this.#add(spanOf(item), 'item', firm(checked ? 'done' : 'task'))
    else if (TICK.test(this.#text.slice(start, start + 3))) this.#add(spanOf(item), 'item', weak('done'))
    this.#readBlock(first, undefined, scope)
    if (children.length === 1) return
    const inner = scopeOf(item)
    if (
      opensWithDate(
        this.#opening(first)
          .replace(/^\[[ xX]\] /, '')
          .toLowerCase(),
      )
    )
      this.#add(inner, 'item', firm('date'))
    for (const [at, child] of children.entries()) if (at > 0) this.#readBlock(child, children[at - 1], inner)
  }

  #readTable({ children: [head, ...rows] }: Table, scope: Scope): void {
    const words = this.#words
    const cellText = (cell: Nodes): string => proseOf(this.#opening(cell)).replaceAll('|', '').trim()
    const titles = head?.children.map(cellText) ?? []
    const columns = titles.map((title): Hint | undefined => {
      if (/^\W*(?:old|previous|former|original) /.test(title) || words.is('before', title)) return weak('history')
      return words.is('gone', title) ? firm('gone') : words.is('example', title) ? weak('example') : undefined
    })
    for (const row of rows) {
      const field = titles.length === 2 ? fieldIn(this.#opening(row)) : undefined
      if (field && words.mayBeIn(field[0]) && this.#readField(field, scope)) continue
      for (const [column, cell] of row.children.entries()) {
        const span = spanOf(cell)
        this.#add(span, 'row', columns[column])
        const short = span.end - span.start <= 40 ? this.#text.slice(span.start, span.end) : ''
        if (HAS_YEAR.test(short) || words.mayBeIn(short))
          this.#add(spanOf(row), 'row', this.#readCell(cellText(cell), titles[column] ?? ''))
      }
    }
  }

  /** What a cell that holds only a date or a status says of its row. */
  #readCell(cell: string, title: string): Hint | undefined {
    const words = this.#words
    if (hasDate(cell))
      return words.has('today', `${title} ${cell}`) ? undefined : { sign: 'date', isFirm: opensWithDate(cell) }
    if (cell.length > 20) return undefined
    if (words.is('gone', cell)) return firm('gone')
    if (words.is('outdated', cell)) return weak('retired')
    if (words.is('done', cell)) return weak('done')
    return words.is('planned', cell) ? weak('plan') : undefined
  }
}

/** For each mark, the place of the nearest one around it. */
const parentsOf = oncePer((marks: readonly Mark[]) => {
  const open: number[] = []
  return marks.map(({ start }, at) => {
    while ((marks[open.at(-1) ?? -1]?.end ?? Infinity) <= start) open.pop()
    const parent = open.at(-1) ?? -1
    open.push(at)
    return parent
  })
})

/** The marks around an offset, from the outside in. */
export function marksAt(marks: readonly Mark[], offset: number): Mark[] {
  const parents = parentsOf(marks)
  const around: Mark[] = []
  for (let at = partitionPoint(marks, ({ start }) => start <= offset) - 1; at >= 0; at = parents[at] ?? -1) {
    const mark = marks[at]
    if (mark && mark.end > offset) around.push(mark)
  }
  return around.reverse()
}
