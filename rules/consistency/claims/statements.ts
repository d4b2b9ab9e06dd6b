import { type ExtractInput, lazy, memoize, type Span, spanAt, spanOf } from 'brainlint/api'
import type { Table, TableRow } from 'mdast'
import { type Block, headingFinder, layoutOf } from './layout.js'
import { sentenceAround } from './sentences.js'
import { hasCue, is, isGrammar, rootOf, type Token, tokenize } from './tokens.js'
import { triggerFinder } from './triggers.js'

/** A sentence, list item, heading or table cell that may hold a claim. Few do, so what is around it is read on demand. */
export interface Statement extends Span, Setting {
  /** A `cell` reads "row name, column title: cell". */
  form: Block['form'] | 'cell'
  tokens: Token[]
  /** It is in the note's title or first paragraph. */
  isLead?: boolean
  isInItem?: boolean
  /** What leads its list item or row, or the item around that: the "peek" of "**peek**: lists the queue". */
  owner(): string | undefined
  /** What its label, lead-in or heading says that the values are: the "port" of "Ports". */
  listed(): Token | undefined
}

interface Setting {
  /** What it stands directly under: the line that opens its list, or else its heading. */
  label(): Token[]
  /** The words that may narrow it: those of all that it stands under but the note's title, and those in its row. */
  scope(): Token[]
  /** Where its section starts; 0 under the note's title. */
  section: number
}

const MOST_STATEMENTS = 5000
const LONGEST_LABEL = 120
/** A name in bold or in backticks, or a few words before a colon or dash. */
const ITEM_LABEL =
  /^[^\p{L}*`]{0,6}(?:\*\*[^*\n]{1,40}\*\*|`[^`\n]{1,40}`|[^\n.,:]{1,30}?)(?=(?<=:\*\*)|[:：](?:\s|$)| [=—–→-] |$)/u
const LONGEST_TITLE = 4
const MAY_HOLD_VALUE = /\d|`|\w: | (?:is|are|to|for|after) (?:\S+ ){0,2}\S+$/

/** The statements of a note's body that hold a cue. Most text holds none, and is never cut into words. */
export function statementsOf(input: ExtractInput): Statement[] {
  const { text, note, cues } = input
  const { blocks, tables, listings } = layoutOf(input)
  const triggers = triggerFinder(cues)(text, note.bodyStart)
  if (triggers.length === 0 && tables.length === 0) return []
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
    return {
      label: () => labelsOver(offset).slice(0, 1).map(labelAt)[0] ?? [],
      scope: () =>
        labelsOver(offset)
          .slice(0, headings.at(-1)?.depth === 1 ? -1 : undefined)
          .flatMap(labelAt),
      section: headings[0] && headings[0].depth > 1 ? headings[0].start : 0,
    }
  }

  const labelOf = (block: Span | undefined): Span | undefined => {
    const label = block && ITEM_LABEL.exec(text.slice(block.start, Math.min(block.end, block.start + LONGEST_LABEL)))
    return label ? { start: block.start, end: block.start + label[0].length } : undefined
  }
  const ownerOf = (block: Block, start: number): string | undefined => {
    const own = block.form === 'item' ? labelOf(block) : undefined
    const labels = [
      labelOf(block.parent),
      own && own.end < block.end && (start > block.start || !/\d/.test(text.slice(own.end, block.end)))
        ? own
        : undefined,
    ]
    return leadKey(labels.flatMap((label) => (label ? labelAt(label) : []))) || undefined
  }
  const attributeIn = memoize((label: Span | undefined): Token | undefined => {
    if (!label || label.end - label.start > LONGEST_LABEL) return undefined
    const words = tokenize(text.slice(label.start, label.end).replace(/(?<=[^s])s\b/g, ''), 0, cues)
    return words.length > LONGEST_TITLE ? undefined : words.findLast((word) => is(word, 'port', 'version', 'setting'))
  })
  const listedAt = (block: Span & Pick<Block, 'parent'>): Token | undefined =>
    attributeIn(labelOf(block)) ?? attributeIn(block.parent ?? labelsOver(block.start)[0])

  const leadEnd = blocks.find(({ form }) => form !== 'heading')?.end ?? 0
  const statements: Statement[] = []
  const addSentence = (offset: number, block: Block, needsValue = false): number => {
    const sentence = sentenceAround(text, offset)
    const [start, end] = [Math.max(sentence.start, block.start), Math.min(sentence.end, block.end)]
    if (sentence.isCut || text[end] === '?') return end
    const words = text.slice(start, end)
    if (needsValue && !MAY_HOLD_VALUE.test(words)) return offset
    const form = block.form === 'item' && start > block.start ? 'sentence' : block.form
    const { label, scope, section } = settingOf(block.start)
    statements.push({
      start,
      end,
      form,
      tokens: tokenize(words, start, cues),
      isLead: start < leadEnd,
      isInItem: block.form === 'item',
      owner: () => ownerOf(block, start),
      listed: lazy(() => (/\d/.test(words) ? listedAt(block) : undefined)),
      label,
      scope,
      section,
    })
    return end
  }

  const cued = new Set<Span | undefined>()
  let readTo = 0
  for (const { start, end, needsValue } of triggers) {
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
  { label, scope, section }: Setting,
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
      owner: () =>
        nameColumn > 0 && !/^\d/.test(cells[0]?.[0]?.word ?? '') ? leadKey(cells[0] ?? []) || undefined : undefined,
      listed: () => undefined,
      label,
      scope: () => [...scope(), ...qualifiers],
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

/** The words of a label that name something, in one spelling. */
function leadKey(tokens: readonly Token[]): string {
  const named = tokens.filter(
    (token) => !isGrammar(token) && !is(token, 'remark', 'always', 'never', 'qualifier') && !/^\d{4}-/.test(token.word),
  )
  return subjectKey(named)
}

export function subjectKey(tokens: readonly Token[]): string {
  return tokens.flatMap(({ word }) => word.split(/[-_ ]/).map(rootOf)).join(' ')
}

/** The words such as `staging` that narrow some tokens, in a fixed order. */
export function qualifiersIn(tokens: readonly Token[]): string[] {
  return [...new Set(tokens.filter((token) => is(token, 'qualifier')).map(({ word }) => word))].sort()
}
