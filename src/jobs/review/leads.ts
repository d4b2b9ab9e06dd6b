import { groupBy, oncePer } from '../../base/collections.js'
import { relativePath } from '../../base/paths.js'
import { indentOf, LONGEST_BODY } from './extent.js'
import type { LineSearch } from './line-search.js'
import type { CodeSheet } from './project.js'
import type { Inquiry, Question } from './question.js'
import { declaredOn } from './sources.js'
import type { Spot } from './whereabouts.js'
import { stemsOf, TOKEN } from './words.js'

// Lines that decide a claim and that a search for its words would not find.

const CONSTANT = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g
/** 0 and 1 are mostly an index or a step. */
const LIMIT = /^(?!\s*(?:\/[/*]|[#*])).*(?:(?<![\w.])(?:[2-9]|\d[\d_.]*\d)\b|\b[A-Z]+_[A-Z]{2})/
const LEAST_LISTED = 3
const MOST_UNLISTED = 3
const LEAST_MEMBERS = 4
const HAS_MEMBERS = /\b(?:enum|struct|interface)\b.*\{\s*$|^class \w+\(.*Enum\):/
const MEMBER = /^\s+(?:pub |case |readonly )?([A-Za-z]\w*)/

/** A table's head, or the line of a page that has most of the question. */
export function lineOfDocument(
  { path, lines }: CodeSheet,
  { own, query }: Question,
  search: LineSearch<CodeSheet>,
): number | undefined {
  if (/\.[ct]sv$/i.test(path)) return 0
  let best: [at: number | undefined, weight: number] = [undefined, 0]
  for (const [at, line] of lines.entries()) {
    const met = [...new Set(search.stemsIn(line))].filter((stem) => own.has(stem))
    const weight = met.reduce((sum, stem) => sum + (query.get(stem) ?? 0), 0)
    if (met.length > 1 && weight > best[1]) best = [at, weight]
  }
  return best[0]
}

/** Where the constants that a line uses get their values: `retries: MAX_RETRIES` alone decides nothing. */
export function constantsBehind([sheet, at]: Spot, { project }: Inquiry): Spot[] {
  const line = sheet.lines[at] ?? ''
  const own = declaredOn(line, sheet.path)
  return (line.match(CONSTANT) ?? [])
    .filter((name) => !own.includes(name))
    .slice(0, 2)
    .flatMap((name): Spot[] => {
      const places = project.code.placesOf(name).filter(({ isDeclaration }) => isDeclaration)
      const paths = places.map(({ file }) => relativePath(project.root, file))
      const index = Math.max(0, paths.indexOf(sheet.path))
      const home = project.sheetAt(paths[index] ?? '')
      return home ? [[home, (places[index]?.line ?? 1) - 1]] : []
    })
}

/** The lines with a number or a constant in the body of a function that the passage names, those with its words first. */
export function numbersInside([sheet, at]: Spot, { names, own, search }: Inquiry): Spot[] {
  const { lines, path } = sheet
  if (!declaredOn(lines[at] ?? '', path).some((name) => names.includes(name))) return []
  const depth = indentOf(lines[at] ?? '')
  const body = lines.slice(at + 1, at + LONGEST_BODY)
  const end = body.findIndex((line) => /^\s*[^\s){]/.test(line) && indentOf(line) <= depth)
  return body
    .slice(0, end === -1 ? undefined : end)
    .map((line, index) => ({ line, index, met: search.stemsIn(line).filter((stem) => own.has(stem)).length }))
    .filter(({ line }) => LIMIT.test(line))
    .sort((a, b) => b.met - a.met)
    .slice(0, 2)
    .map(({ index }) => [sheet, at + 1 + index])
}

/**
 * What a passage's list leaves out. Where several of its items stand on lines that open alike, such as `case "a":` and
 * `case "b":`, the other lines that open so are the items that it lacks. So are the other members of an enum or a record that has several of them.
 */
export function unlistedBeside(spots: readonly Spot[], { isList, own }: Question): Spot[] {
  if (!isList) return []
  const isListed = (word: string): boolean =>
    stemsOf(word)
      .slice(-1)
      .some((stem) => own.has(stem))
  for (const [sheet, some] of groupBy(spots, ([one]) => (one.worth === 1 ? one : undefined))) {
    const openings = some.flatMap(([, at]) => {
      const line = sheet.lines[at] ?? ''
      return [...line.matchAll(TOKEN)].flatMap(({ 0: word, index }) => (isListed(word) ? [line.slice(0, index)] : []))
    })
    for (const opening of new Set(openings.filter((one) => /\w.*["'`/]$|\bcase $/.test(one)))) {
      const items = new Map<string, number>()
      for (const [at, line] of sheet.lines.entries()) {
        const word = line.startsWith(opening) ? /^\w+/.exec(line.slice(opening.length))?.[0] : undefined
        if (word) items.set(word, at)
      }
      const others = [...items].filter(([word]) => !isListed(word))
      if (items.size - others.length >= LEAST_LISTED && others.length > 0 && others.length <= MOST_UNLISTED)
        return others.map(([, at]) => [sheet, at])
    }
    for (const members of membersIn(sheet)) {
      const others = members.filter(({ word }) => !isListed(word))
      const listed = members.length - others.length
      if (listed >= LEAST_MEMBERS && others.length > 0 && others.length <= listed * 2)
        return others.slice(0, MOST_UNLISTED).map(({ at }) => [sheet, at])
    }
  }
  return []
}

/** The members of each enum or record of a file, by the word that opens each line of its block. */
const membersIn = oncePer(({ lines }: CodeSheet) => {
  const blocks: { word: string; at: number }[][] = []
  for (const [head, line] of lines.entries()) {
    if (!HAS_MEMBERS.test(line)) continue
    const body = lines.slice(head + 1, head + LONGEST_BODY)
    const end = body.findIndex((one) => /\w|\}/.test(one) && indentOf(one) <= indentOf(line))
    const members = body.slice(0, end === -1 ? undefined : end).flatMap((one, index) => {
      const word = MEMBER.exec(one)?.[1]
      return word ? [{ word, at: head + 1 + index, depth: indentOf(one) }] : []
    })
    blocks.push(members.filter(({ depth }) => depth === members[0]?.depth))
  }
  return blocks
})
