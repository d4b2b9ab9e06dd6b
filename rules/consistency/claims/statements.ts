import { type ExtractInput, memoize, type Span, spanAt, spanOf } from 'brainlint/api'
import type { Table, TableRow } from 'mdast'
import { type Block, headingFinder, layoutOf } from './layout.js'
import { sentenceAround } from './sentences.js'
import { hasCue, is, type Token, tokenize } from './tokens.js'
import { triggerFinder } from './triggers.js'

/** A sentence, list item, heading or table cell that may hold a claim. */
export interface Statement extends Span, Setting {
  /** A `cell` reads "row name, column title: cell". */
  form: Block['form'] | 'cell'
  tokens: Token[]
  /** It is in the note's title or first paragraph. */
  isLead?: boolean
}

interface Setting {
  /** What it stands under, nearest first: the line that opens its list, then its headings. */
  context: Token[][]
  /** The words that may narrow it: all of `context` but the note's title, and those in its row. */
  scope: Token[]
  /** Where its section starts; 0 under the note's title. */
  section: number
}

const MOST_STATEMENTS = 5000
const LONGEST_LABEL = 120
const MAY_HOLD_VALUE = /\d|`|\w: | (?:is|are|to|for|after) (?:\S+ ){0,2}\S+$/

/** The statements of a note's body that hold a cue. Most text holds none, and is never cut into words. */
export function statementsOf(input: ExtractInput): Statement[] {
  const { text, note, cues } = input
  const { blocks, tables, listings } = layoutOf(input)
  const labelAt = memoize(({ start, end }: Span) =>
    end - start > LONGEST_LABEL ? [] : tokenize(text.slice(start, end), start, cues),
  )
  const headingsOver = headingFinder(note.headings)
  const labelsOver = (offset: number): Span[] => {
    const opener = spanAt(listings, offset)?.opener
    return opener ? [opener, ...headingsOver(offset)] : headingsOver(offset)
  }
  const settingOf = (offset: number): Setting => {
    const headings = headingsOver(offset)
    const context = labelsOver(offset).map(labelAt)
    const scope = ([] as Token[]).concat(...(headings.at(-1)?.depth === 1 ? context.slice(0, -1) : context))
    return { context, scope, section: headings[0] && headings[0].depth > 1 ? headings[0].start : 0 }
  }

  const leadEnd = blocks.find(({ form }) => form !== 'heading')?.end ?? 0
  const statements: Statement[] = []
  const addSentence = (offset: number, block: Block, needsValue = false): number => {
    const sentence = sentenceAround(text, offset)
    const [start, end] = [Math.max(sentence.start, block.start), Math.min(sentence.end, block.end)]
    if (sentence.isCut || text[end] === '?') return end
    const words = text.slice(start, end)
    if (needsValue && !MAY_HOLD_VALUE.test(words)) return offset
    const form = block.form === 'item' && start > block.start ? 'sentence' : block.form
    const { context, scope, section } = settingOf(block.start)
    statements.push({
      start,
      end,
      form,
      tokens: tokenize(words, start, cues),
      isLead: start < leadEnd,
      context,
      scope,
      section,
    })
    return end
  }

  const cued = new Set<Span | undefined>()
  let readTo = 0
  for (const { start, end, needsValue } of triggerFinder(cues)(text, note.bodyStart)) {
    if (start < readTo || statements.length >= MOST_STATEMENTS) continue
    const block = spanAt(blocks, start)
    cued.add(block ?? spanAt(tables, start))
    readTo = Math.max(end, block ? addSentence(start, block, needsValue) : 0)
  }
  // Under "Never:" or "Removed services", an item or row needs no cue of its own.
  const isUnderCue = ({ start }: Span): boolean => {
    const [label] = labelsOver(start)
    return (
      label !== undefined &&
      cued.has(spanAt(blocks, label.start)) &&
      hasCue(labelAt(label), 'always', 'never', 'removed', 'retired')
    )
  }
  for (const { items } of cued.size > 0 ? listings.filter(isUnderCue) : []) {
    for (const item of items.slice(0, MOST_STATEMENTS)) if (!cued.has(item)) addSentence(item.start, item)
  }
  for (const place of tables) {
    const isListing = isUnderCue(place)
    const mayHoldValues =
      cued.has(place) || /\b(?:value|url|host|domain)/i.test(text.slice(place.start, place.start + LONGEST_LABEL))
    if (isListing || mayHoldValues)
      statements.push(...cellStatements(place.table, labelAt, settingOf(place.start), isListing))
  }
  return statements.slice(0, MOST_STATEMENTS).sort((a, b) => a.start - b.start)
}

function cellStatements(
  table: Table,
  tokensAt: (span: Span) => Token[],
  { context, scope, section }: Setting,
  isListing: boolean,
): Statement[] {
  const [head, ...rows] = table.children
  // The parsers differ on whether a cell's span holds its bars.
  const cellsOf = (row: TableRow | undefined): Token[][] =>
    (row?.children ?? []).map((cell) =>
      tokensAt(spanOf(cell)).map((token) => ({ ...token, gap: token.gap.replace('|', '') })),
    )
  const titles = cellsOf(head)
  const isClaimed = titles.map((title) =>
    hasCue(title, 'port', 'address', 'version', 'setting', 'link', 'work', 'qualifier'),
  )
  if (!isListing && !isClaimed.includes(true, 1) && !is(titles[0]?.[0], 'port', 'address')) return []
  const titled = titles.findIndex(([title, more]) => !more && (is(title, 'generic') || title?.word === 'name'))
  const nameColumn = titled !== -1 ? titled : /^(?:port|ip|address)$/.test(titles[0]?.[0]?.word ?? '') ? 1 : 0

  return rows.slice(0, MOST_STATEMENTS / titles.length).flatMap((row) => {
    const cells = cellsOf(row)
    const name = cells[nameColumn] ?? []
    const qualifiers = cells.filter((cell) => cell !== name && cell.length === 1 && is(cell[0], 'qualifier')).flat()
    const statementOf = (tokens: Token[]): Statement => ({
      ...spanOf(row),
      form: 'cell',
      tokens,
      context,
      scope: [...scope, ...qualifiers],
      section,
    })
    const valued = cells.flatMap(([first, ...rest], column) => {
      if (!first || column === nameColumn || !isClaimed[column]) return []
      // The title stands elsewhere in the text, and a claim's span must stay within its row.
      const title = (titles[column] ?? []).map((token) => ({ ...token, gap: '', start: first.start, end: first.end }))
      return [statementOf([...name, ...title, { ...first, gap: `:${first.gap}` }, ...rest])]
    })
    return isListing ? [statementOf(name), ...valued] : valued
  })
}

/** It stands under a short heading such as "History" or "Examples". */
export function isAside({ context }: Statement): boolean {
  return context.some((label) => label.length <= 4 && hasCue(label, 'history'))
}

/** The words such as `staging` that narrow some tokens, in a fixed order. */
export function qualifiersIn(tokens: readonly Token[]): string[] {
  return [...new Set(tokens.filter((token) => is(token, 'qualifier')).map(({ word }) => word))].sort()
}
