import { estimateTokens } from '../../base/text/tokens.js'
import { type Extent, extentOf, shownLines, surroundingsOf } from './extent.js'
import { constantsBehind, lineOfDocument, numbersInside, unlistedBeside } from './leads.js'
import { type Hit, type LineSearch, type Query, type Sheet, weightOf } from './line-search.js'
import type { CodeSheet } from './project.js'
import type { Inquiry, Question } from './question.js'
import { type Pointers, userOf } from './sought.js'
import { declaredOn, isOfTool } from './sources.js'
import type { Spot } from './whereabouts.js'

/** Some lines of a file. `from` counts from 0, and `to` is the first line that is not shown. */
export interface Excerpt {
  sheet: CodeSheet
  from: number
  to: number
  text: string
  /** The stems of the question that its best line has. */
  stems: string[]
  /** How much of the passage's own weight stands on and around that line. */
  weight: number
  /** It shows an item that the passage's list lacks. */
  isUnlisted?: boolean
  /** It was looked up by name. */
  isSought?: boolean
  /** The passage quotes a line of it otherwise than it stands. */
  isAltered?: boolean
}

const MOST_EXCERPTS = 8
/** What it costs to say where an excerpt is, besides its path. */
const PLACE_TOKENS = 5
/** An excerpt must have this share of the question's weight, unless it has a name that the passage gives. */
const LEAST_SHARE = 0.16
/** One word alone must be much of what the passage says. */
const LEAST_SHARE_ALONE = 0.3
/** Each further one must add this share of what the first had. */
const LEAST_GAIN = 0.35
/** What is left of a stem's weight once an excerpt has shown it. */
const SHOWN_AGAIN = 0.35
const IN_NAMED_FILE = 2
const IN_HOME = 1.6
const NEAR_NAMED_FILE = 1.3
const IN_TOOLS_FILE = 0.4
const DECLARES_NAME = 1.6
const [FEW_LINES, SOME_LINES, MOST_LINES] = [3, 7, 12]
const CITED_LINES = 2
const OUTLINE_LINES = 4
const MOST_DOCUMENTS = 2
const MOST_OUTLINED = 2
const LEAST_FIT_TO_WIDEN = 0.4
const WIDEST_LINES = 12
const MOST_MENTIONED = 3
/** The share of the tokens that is kept for the search by words. */
const FOR_WORDS = 0.3

/** The few lines that say most about a question, within some tokens. Each next excerpt is chosen for what the others lack. */
export function excerptsFor(question: Inquiry, { sought, mentioned, homes }: Pointers, tokens: number): Excerpt[] {
  const { search } = question
  const chosen: Excerpt[] = []
  let room = tokens
  const isShown = (sheet: CodeSheet, at: number): boolean =>
    chosen.some((one) => one.sheet === sheet && one.from <= at && at < one.to)
  const take = (sheet: CodeSheet, [from, at, to]: Extent, about: Partial<Excerpt> = {}): boolean => {
    for (; to > at; from < at ? from++ : to--) {
      const text = shownLines(sheet.lines.slice(from, to))
      const cost = estimateTokens(`${sheet.path}\n${text}`) + PLACE_TOKENS + to - from
      if (cost > room || (isShown(sheet, from) && isShown(sheet, to - 1))) continue
      if (chosen.some((one) => one.text === text)) return false
      room -= cost
      return chosen.push({ sheet, from, to, text, stems: [], weight: 0, ...about }) > 0
    }
    return false
  }
  const takeLine = ([sheet, at]: Spot, about?: Partial<Excerpt>): boolean => take(sheet, [at, at, at + 1], about)

  for (const { sheet, line } of question.files) {
    if (line === undefined || line < 1 || line > sheet.lines.length) continue
    take(sheet, [line - 1, line - 1, Math.min(sheet.lines.length, line + CITED_LINES)])
  }
  for (const { sheet } of question.files.filter(({ sheet }) => sheet.worth === 0).slice(0, MOST_DOCUMENTS)) {
    const at = lineOfDocument(sheet, question, search)
    if (at !== undefined) takeLine([sheet, at])
  }
  const takeValues = (spot: Spot): void => {
    const values = question.hasValue ? [...constantsBehind(spot, question), ...numbersInside(spot, question)] : []
    for (const value of values) takeLine(value)
  }
  const left = new Map(question.query)
  const own = new Map([...left].filter(([stem]) => question.own.has(stem)))
  const discount = (stems: readonly string[]): void => {
    const shown = chosen.at(-1)?.text.split('\n') ?? []
    for (const stem of new Set([...stems, ...shown.flatMap((line) => search.stemsIn(line))]))
      if (left.has(stem)) left.set(stem, (left.get(stem) ?? 0) * SHOWN_AGAIN)
  }
  for (const { spot, most, isAltered } of sought) {
    const [sheet, at] = spot
    const stems = [...new Set(search.stemsIn(sheet.lines[at] ?? ''))].filter((stem) => own.has(stem))
    const weight = stems.reduce((sum, stem) => sum + (own.get(stem) ?? 0), 0)
    const isWhole = most > 1 && room > tokens * FOR_WORDS
    const extent: Extent = isWhole ? extentOf({ sheet, at }, question, search, most) : [at, at, at + 1]
    if (!take(sheet, extent, { stems, weight, isSought: true, isAltered }) || sheet.worth === 0) continue
    discount(stems)
    takeValues(spot)
  }
  const hits = new Set(hitsFor(question, homes, search))
  const met = [...[...hits].map(({ sheet, at }): Spot => [sheet, at]), ...mentioned.map(({ spot }) => spot)]
  for (const spot of unlistedBeside(met, question)) takeLine(spot, { isUnlisted: true })
  // Many names each need their line, and one name is best shown with its body.
  const isCrowded = question.names.length > FEW_LINES
  // A line that was looked up sets a floor for the others.
  let first = chosen.reduce((most, { sheet, weight }) => Math.max(most, (weight * sheet.worth) / 2), 0)
  while (hits.size > 0 && chosen.length < MOST_EXCERPTS) {
    const [hit, score] = bestOf(hits, left)
    hits.delete(hit)
    const stems = [...hit.nearness].flatMap(([stem, near]) => (near === 1 ? [stem] : []))
    const isNewName = stems.some((stem) => question.exact.has(stem) && left.get(stem) === question.query.get(stem))
    if ((score < first * LEAST_GAIN && !isNewName) || isShown(hit.sheet, hit.at)) continue
    const most =
      first === 0 && !isCrowded ? MOST_LINES : first === 0 || (chosen.length < 2 && !isCrowded) ? SOME_LINES : FEW_LINES
    if (!take(hit.sheet, extentOf(hit, question, search, most), { stems, weight: weightOf(hit, own) })) continue
    first ||= score
    discount(stems)
    takeValues([hit.sheet, hit.at])
  }
  const shows = (word: string): boolean =>
    chosen.some(({ sheet, text }) => sheet.worth > 0 && `${sheet.path} ${text}`.toLowerCase().includes(word))
  for (const { word, spot } of mentioned.slice(0, MOST_MENTIONED)) if (!shows(word)) takeLine(spot)
  const unshown = question.files.filter(({ sheet }) => !chosen.some((one) => one.sheet === sheet))
  const isAboutFiles = chosen.length === 0 || (question.mentions.length > 0 && !question.partlyDrawn)
  for (const { sheet } of isAboutFiles && question.files.length <= MOST_OUTLINED ? unshown : [])
    for (const spot of outlineOf(sheet, question)) takeLine(spot)
  // What is left goes to the code around the best line, since a claim on behaviour is seldom settled by one.
  const best = chosen.find(
    ({ sheet, weight, isSought }) => !isSought && sheet.worth === 1 && weight >= question.total * LEAST_FIT_TO_WIDEN,
  )
  if (best) for (const extent of surroundingsOf(best, WIDEST_LINES)) take(best.sheet, extent)
  return joined(chosen)
}

/** What tells most of a file in which no word was found: what it declares, else who uses it, else how it starts. */
function outlineOf(sheet: CodeSheet, question: Inquiry): Spot[] {
  const first = (fits: (line: string) => boolean): Spot[] => {
    const spots: Spot[] = []
    for (let at = 0; at < sheet.lines.length && spots.length < OUTLINE_LINES; at++)
      if (fits(sheet.lines[at] ?? '')) spots.push([sheet, at])
    return spots
  }
  if (sheet.worth === 0) return question.isOpen ? first((line) => /\w/.test(line)) : []
  const declaring = first((line) => declaredOn(line, sheet.path).length > 0)
  const user = declaring.length === 0 ? userOf(sheet, question) : undefined
  return user ? [user] : declaring
}

/** Excerpts that touch become one, in the place of the better. */
function joined(excerpts: readonly Excerpt[]): Excerpt[] {
  const kept: Excerpt[] = []
  for (const next of excerpts) {
    const { sheet } = next
    const touching = kept.filter((one) => one.sheet === sheet && one.from <= next.to && next.from <= one.to)
    const [better, ...others] = touching
    if (!better) {
      kept.push(next)
      continue
    }
    const parts = [...touching, next]
    const [from, to] = [Math.min(...parts.map((one) => one.from)), Math.max(...parts.map((one) => one.to))]
    for (const other of others) kept.splice(kept.indexOf(other), 1)
    kept[kept.indexOf(better)] = {
      sheet,
      from,
      to,
      text: shownLines(sheet.lines.slice(from, to)),
      stems: parts.flatMap(({ stems }) => stems),
      weight: Math.max(...parts.map(({ weight }) => weight)),
      isUnlisted: parts.some(({ isUnlisted }) => isUnlisted),
      isSought: parts.some(({ isSought }) => isSought),
      isAltered: parts.some(({ isAltered }) => isAltered),
    }
  }
  return kept
}

/** Whether a hit has enough of what was asked to be worth a reader's time. */
export function isRelevant(hit: Hit<Sheet>, { own, exact, whole, total, query }: Question): boolean {
  const met = [...hit.nearness].filter(([stem]) => own.has(stem))
  if (met.some(([stem, near]) => near === 1 && exact.has(stem))) return true
  if (!met.some(([stem, near]) => near === 1 && !/^\d/.test(stem))) return false
  const weight = met.reduce((sum, [stem, near]) => sum + near * (query.get(stem) ?? 0), 0)
  return met.length > 3 || weight >= (met.length > 1 ? total * LEAST_SHARE : whole * LEAST_SHARE_ALONE)
}

function hitsFor(question: Question, homes: Pointers['homes'], search: LineSearch<CodeSheet>): Hit<CodeSheet>[] {
  const { query, exact, names, files, near } = question
  const named = new Set(files.map(({ sheet }) => sheet))
  const worthOf = (sheet: CodeSheet): number => {
    const { path, worth } = sheet
    if (named.has(sheet)) return IN_NAMED_FILE
    if (homes.has(path)) return worth * IN_HOME
    if (near.some((start) => path.startsWith(start))) return worth * NEAR_NAMED_FILE
    return isOfTool(path) ? worth * IN_TOOLS_FILE : worth
  }
  return search
    .find(query, [...exact], worthOf)
    .filter(
      (hit) =>
        isRelevant(hit, question) ||
        (named.has(hit.sheet) && [...hit.nearness].some(([stem, near]) => near === 1 && question.own.has(stem))),
    )
    .map((hit) => {
      const declares = declaredOn(hit.sheet.lines[hit.at] ?? '', hit.sheet.path).some((name) => names.includes(name))
      return declares ? { ...hit, worth: hit.worth * DECLARES_NAME } : hit
    })
}

function bestOf(hits: Iterable<Hit<CodeSheet>>, query: Query): [Hit<CodeSheet>, number] {
  const scored = [...hits].map((hit): [Hit<CodeSheet>, number] => [hit, weightOf(hit, query) * hit.worth])
  return scored.reduce((best, one) => (one[1] > best[1] ? one : best))
}
