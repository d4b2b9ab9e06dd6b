import { childPath } from '../../base/paths.js'
import { treeOf, wordingOf } from './blocks.js'
import type { Claim } from './claims.js'
import type { LineSearch, Query } from './line-search.js'
import { codeNamesIn, drawnPaths, type PathMention, pathsIn } from './mentions.js'
import { isOpenWork } from './odds.js'
import type { CodeSheet, Project } from './project.js'
import { pairsIn, stemsOf } from './words.js'

/** What is to be looked for in the code for one passage. */
export interface Question {
  /** The stems of the passage and, with less weight, of its context. */
  query: Query
  /** The passage's own stems. */
  own: ReadonlySet<string>
  /** Their weight, and the same with little for those that the code lacks. */
  whole: number
  total: number
  /** The stems of its names and one-word code spans, each of which is evidence wherever it stands. */
  exact: ReadonlySet<string>
  /** Its text without the paths that were found. */
  prose: string
  names: string[]
  /** Words that it sets off as code: a flag, a route, a package. */
  spans: string[]
  mentions: PathMention[]
  /** If it is a piece of a drawn tree, the folders whose entries that shows only in part. */
  partlyDrawn?: string[]
  /** The files that it names, or else those that its context does. */
  files: { sheet: CodeSheet; line?: number }[]
  /** The starts of paths that it is about in a looser way. */
  near: string[]
  /** It gives a number, or a default. */
  hasValue: boolean
  isList: boolean
  /** It calls some work open. */
  isOpen: boolean
}

/** A passage's question, with the code that it is put to. */
export interface Inquiry extends Question {
  project: Project
  search: LineSearch<CodeSheet>
}

/** Three or more short items in a row. */
const LIST = /(?:, | \| | \/ |、)[^,|/.:;()\n]{1,30}(?:, | \| | \/ |、| and | or )/
const CONTEXT = 0.35
const NAME = 1.5
const PAIR = 0.6
/** A number that has changed is not found, and one that is found is mostly another's. */
const NUMBER = 0.6
/** A word that the code lacks says little about how much a line explains. */
const UNKNOWN = 0.4
/** A bare `index.ts` may be any of many. */
const MOST_NAMESAKES = 3
const MOST_EXACT = 12
const CODE_WORD =
  /`[-@./]*([A-Za-z][\w-]{2,})(?:\(\))?`|(?<=^\W*)\*\*([a-z][a-z\d_-]{2,})\*\*|(?<![\w-])--([a-z][\w-]+)|(?<=[\s(]|[\s(]`|^)\/(?:[\w:{}-]+\/)*([a-z][\w-]{2,})/g
/** Words with which notes tell of code and of work, and which the code uses for other things. */
const TALK = new Set(
  `add added implement implementation current currently support supports new existing future planned pending todo next
  why apply note see key main core proper properly ensure make need needed work works working based provide provides
  feature features improve improved improvement enhance enhanced enhancement better basic simple various specific
  overview project application codebase code src include includes including contain contains handle handles defined`
    .split(/\s+/)
    .flatMap(stemsOf),
)

/** Words with which a list of work tells the state or the rank of an item. */
export const OF_WORK = new Set(
  'started progress remaining fix bug issue priority low medium high status system missing least'
    .split(' ')
    .flatMap(stemsOf),
)

export function inquiryInto(
  claim: Claim,
  project: Project,
  search: LineSearch<CodeSheet>,
  stemsIn: (text: string) => string[],
): Inquiry {
  const { note, context } = claim
  const text = wordingOf(claim)
  const tree = treeOf(claim)
  const drawn = tree ? drawnPaths(tree, note, project) : undefined
  const mentions = drawn?.mentions ?? pathsIn(claim.text, note, project)
  // The words of a path that is found have done their work.
  const prose = mentions.reduce(
    (rest, { written, paths }) => (paths.length > 0 ? rest.replaceAll(written, ' ') : rest),
    // Of a drawn tree, only the remarks beside its entries are left.
    tree ? (text.match(/(?<=\s(?:#|\/\/|←|—) ).*/g)?.join('\n') ?? '') : text,
  )
  const names = codeNamesIn(prose)
  const spans = [...prose.matchAll(CODE_WORD)].map((match) => match.slice(1).join(''))
  const exact = new Set(
    [...names, ...spans]
      .flatMap((word) => stemsIn(word).slice(-1))
      .filter((stem) => search.has(stem))
      .slice(0, MOST_EXACT),
  )
  const own = new Set(stemsIn(prose).filter((stem) => !TALK.has(stem) || exact.has(stem)))
  const query = new Map<string, number>()
  for (const stem of stemsIn(context)) if (!TALK.has(stem)) query.set(stem, search.rarityOf(stem) * CONTEXT)
  for (const pair of pairsIn(prose)) query.set(pair, search.rarityOf(pair) * PAIR)
  const isOpen = isOpenWork(claim)
  let [whole, total] = [0, 0]
  for (const stem of own) {
    const worth = exact.has(stem)
      ? NAME
      : /^[\d.]+$/.test(stem)
        ? NUMBER
        : isOpen && OF_WORK.has(stem)
          ? CONTEXT / 2
          : 1
    const weight = search.rarityOf(stem) * worth
    query.set(stem, weight)
    whole += weight
    total += search.has(stem) ? weight : weight * UNKNOWN
  }

  const around = pathsIn(context, note, project)
  const filesOf = (some: readonly PathMention[]): Question['files'] =>
    some
      .filter(({ paths }) => paths.length <= MOST_NAMESAKES)
      .flatMap(({ paths, line }) =>
        paths.flatMap((path) => project.sheetAt(path) ?? []).map((sheet) => ({ sheet, line })),
      )
  const named = filesOf(mentions).filter(({ sheet }) => childPath(project.root, sheet.path) !== note.file)
  const files = named.length > 0 ? named : filesOf(around).map(({ sheet }) => ({ sheet }))
  const near = [...mentions, ...around].flatMap(({ paths }) => paths.slice(0, MOST_NAMESAKES))
  return {
    query,
    own,
    whole,
    total,
    prose,
    spans,
    exact,
    names,
    mentions,
    partlyDrawn: drawn?.partlyDrawn,
    files,
    near,
    isOpen,
    isList: LIST.test(prose),
    hasValue: /\b\d|\bdefault/i.test(prose),
    project,
    search,
  }
}
