import {
  type ExtractInput,
  escapeRegExp,
  type Heading,
  lazy,
  memoize,
  partitionPoint,
  type Span,
  spanAt,
  spanOf,
  walk,
} from 'brainlint/api'
import type { Table } from 'mdast'
import { type CueList, type ExtraCues, oncePer, phrasesOf } from '../cues.js'
import { sentenceAround } from './sentences.js'
import { hasCue, is, type Token, tokenize } from './tokens.js'

/** A sentence, list item, heading or table cell that may hold a claim. */
export interface Statement extends Span {
  /** A `cell` reads "row name, column title: cell". */
  form: 'sentence' | 'item' | 'heading' | 'cell'
  tokens: Token[]
  /** What it stands under, nearest first: the rest of its row, the line that opens its list, its headings. */
  context: Token[][]
  /** Where its section starts; 0 under the note's title. */
  section: number
}

const CLAIM_CUES: CueList[] = [
  'port',
  'version',
  'setting',
  'done',
  'open',
  'begun',
  'always',
  'never',
  'removed',
  'retired',
  'replaced',
  'left',
]
/** An address with a port, an IP address, a URL after "at" or "is", a dotted version, a setting's name. */
const VALUE_SHAPES =
  '[a-z `(]:\\d{4,5}\\b|\\d\\.\\d|\\b(?:at|is) [`<]?https?://|[a-z]_[a-z]+[`*]{0,3} ?(?:[=:]|is |must |defaults )'
const MOST_STATEMENTS = 5000
const LONGEST_LABEL = 120

const triggerOf = oncePer((extra: ExtraCues): RegExp => {
  const anyOf = (phrases: string[]): string =>
    [...new Set(phrases)]
      .sort()
      .map((phrase) => escapeRegExp(phrase).replaceAll("'", "['’]"))
      .join('|')
  const phrases = CLAIM_CUES.flatMap((list) => phrasesOf(list, extra))
  // `\b` knows only ASCII, and the Unicode flag would make this search several times slower.
  const foreign = phrases.filter((phrase) => !/^\w(?:.*\w)?$/.test(phrase))
  const english = [...phrases.filter((phrase) => !foreign.includes(phrase)), 'prefer', 'instead of', 'rather than']
  const named = `(?:${anyOf([...phrasesOf('uses', extra), 'on', 'requires', 'needs'])}) [^\\n ]{2,30} v?\\d`
  const alternatives = [`\\b(?:(?:${anyOf(english)})\\b|${named})`, VALUE_SHAPES, anyOf(foreign)]
  return new RegExp(alternatives.filter(Boolean).join('|'), 'gi')
})

/** The statements of a note's body that hold a cue. Most text holds none, and is never cut into words. */
export function statementsOf(input: ExtractInput): Statement[] {
  const { text, note, cues } = input
  const { blocks, tables, lists } = layoutOf(input)
  const tokensAt = ({ start, end }: Span): Token[] => tokenize(text.slice(start, end), start, cues)
  const labelAt = memoize((span: Span) => (span.end - span.start > LONGEST_LABEL ? [] : tokensAt(span)))
  const headingsOver = headingFinder(note.headings)
  const placeOf = (offset: number): Pick<Statement, 'context' | 'section'> => {
    const headings = headingsOver(offset)
    const opener = spanAt(lists, offset)?.opener
    return {
      context: [...(opener ? [opener] : []), ...headings].map(labelAt),
      section: headings[0] && headings[0].depth > 1 ? headings[0].start : 0,
    }
  }

  const statements: Statement[] = []
  const addSentence = (offset: number, block: Block): number => {
    const sentence = sentenceAround(text, offset)
    const [start, end] = [Math.max(sentence.start, block.start), Math.min(sentence.end, block.end)]
    if (sentence.isCut || text[end] === '?') return end
    const form = block.form === 'item' && start > block.start ? 'sentence' : block.form
    statements.push({ start, end, form, tokens: tokensAt({ start, end }), ...placeOf(block.start) })
    return end
  }
  const trigger = triggerOf(cues)
  const seen = new Set<Block>()
  trigger.lastIndex = note.bodyStart
  for (let hit = trigger.exec(text); hit && statements.length < MOST_STATEMENTS; hit = trigger.exec(text)) {
    const block = spanAt(blocks, hit.index)
    if (!block) continue
    seen.add(block)
    trigger.lastIndex = Math.max(trigger.lastIndex, addSentence(hit.index, block))
  }
  // Under "Never:" or "Removed services", an item needs no cue of its own.
  for (const { start, items } of lists) {
    const [label = []] = items.length > 0 ? placeOf(start).context : []
    if (!hasCue(label, 'always', 'never', 'removed', 'retired')) continue
    for (const item of items) if (!seen.has(item)) addSentence(item.start, item)
  }
  for (const table of tables) {
    const place = lazy(() => placeOf(spanOf(table).start))
    for (const cell of cellStatements(table, labelAt, place)) statements.push(cell)
  }
  return statements.slice(0, MOST_STATEMENTS).sort((a, b) => a.start - b.start)
}

interface Block extends Span {
  form: 'sentence' | 'item' | 'heading'
}

interface Listing extends Span {
  /** The short line before it that ends in a colon or is bold. */
  opener?: Span
  items: Block[]
}

function layoutOf({ tree, text }: ExtractInput): { blocks: Block[]; tables: Table[]; lists: Listing[] } {
  const blocks: Block[] = []
  const tables: Table[] = []
  const lists: Listing[] = []
  let opener: Span | undefined
  for (const top of tree.children) {
    const first = blocks.length
    walk(top, (node, parent) => {
      if (node.type === 'table') tables.push(node)
      else if (node.type === 'heading') blocks.push({ ...spanOf(node), form: 'heading' })
      else if (node.type !== 'paragraph') return true
      else blocks.push({ ...spanOf(node), form: parent?.type === 'listItem' ? 'item' : 'sentence' })
      return false
    })
    const span = spanOf(top)
    if (top.type === 'list' || top.type === 'table') lists.push({ ...span, opener, items: blocks.slice(first) })
    opener = top.type === 'paragraph' && /[:*：]/.test(text.charAt(span.end - 1)) ? span : undefined
  }
  return { blocks, tables, lists }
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

function cellStatements(
  table: Table,
  tokensAt: (span: Span) => Token[],
  place: () => Pick<Statement, 'context' | 'section'>,
): Statement[] {
  const [head, ...rows] = table.children
  // The parsers differ on whether a cell's span holds its bars.
  const cellsOf = (row: typeof head): Token[][] =>
    (row?.children ?? []).map((cell) =>
      tokensAt(spanOf(cell)).map((token, index) => (index > 0 ? token : { ...token, gap: token.gap.replace('|', '') })),
    )
  const titles = cellsOf(head)
  const isClaimed = titles.map((title) =>
    hasCue(title, 'port', 'address', 'version', 'setting', 'link', 'work', 'qualifier'),
  )
  if (!isClaimed.includes(true) && !hasCue(place().context[0] ?? [], 'removed', 'retired')) return []
  const named = titles.findIndex(
    (title) => title.length === 1 && (is(title[0], 'generic') || title[0]?.word === 'name'),
  )
  const nameColumn =
    named === -1 ? Math.max(0, isClaimed.indexOf(false) === 1 && is(titles[0]?.[0], 'port') ? 1 : 0) : named
  return rows.slice(0, MOST_STATEMENTS).flatMap((row) => {
    const cells = cellsOf(row)
    const name = cells[nameColumn] ?? []
    const { context, section } = place()
    const statements: Statement[] = []
    const add = (tokens: Token[], context: Token[][]): void => {
      statements.push({ ...spanOf(row), form: 'cell', tokens, context, section })
    }
    if (name.length > 0) add(name, context)
    const qualifiers = cells.filter((cell) => cell !== name && cell.length === 1 && is(cell[0], 'qualifier')).flat()
    for (const [column, [first, ...rest]] of cells.entries()) {
      if (!first || column === nameColumn || !isClaimed[column]) continue
      // The title stands elsewhere in the text, and a claim's span must stay within its row.
      const title = (titles[column] ?? []).map((token) => ({ ...token, gap: '', start: first.start, end: first.end }))
      add([...name, ...title, { ...first, gap: `:${first.gap}` }, ...rest], [qualifiers, ...context])
    }
    return statements
  })
}

/** It stands under a heading such as "History" or "Examples". The note's own title does not count. */
export function isAside({ context }: Statement): boolean {
  return context.some((label) => label.length <= 4 && hasCue(label, 'history'))
}

/** The words such as `staging` that narrow some tokens, in a fixed order. */
export function qualifiersIn(tokens: readonly Token[]): string[] {
  return [...new Set(tokens.filter((token) => is(token, 'qualifier')).map(({ word }) => word))].sort()
}
