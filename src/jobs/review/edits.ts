import { lazy } from '../../base/collections.js'
import { childPath, relativePath } from '../../base/paths.js'
import { readCommits } from '../../reading/git/commit-diffs.js'
import { maskSecrets } from '../../reading/note/secrets/mask.js'
import { sourceFileNames } from '../../vault/code/languages.js'
import type { Claim } from './claims.js'
import type { Evidence, Inquirer } from './evidence.js'
import { type Excerpt, isRelevant } from './excerpts.js'
import { shownLines } from './extent.js'
import { type Hit, LineSearch, type Sheet, weightOf } from './line-search.js'
import type { Project } from './project.js'
import type { Inquiry } from './question.js'

// A commit's age is its place among the commits, from 0 for the newest. A passage's is that of the commit that wrote it.

/** A line that has gone, and that a passage fits better than it does today's code. */
export interface Loss {
  age: number
  path: string
  removed: string
  /** The line of that file that has taken its place by today. */
  now?: string
  /** Of the passage's weight, the share that this line had and the evidence has not. */
  share: number
  /** It had a name or a term that the code now has nowhere. */
  isLast: boolean
}

/** The lines that one hunk removed. */
interface Removal extends Sheet {
  age: number
  added: readonly string[]
}

const MOST_REMOVED_LINES = 300_000
const SETTINGS_FILES = [
  'package.json',
  '*.toml',
  '*.yml',
  '*.yaml',
  '*.sql',
  '*.sh',
  '*.ini',
  '*.properties',
  '*.gradle',
  '*.csproj',
  '*.tf',
  '*.dart',
  '*.c',
  '*.cpp',
  '*.h',
  'go.mod',
  'pom.xml',
  'Gemfile',
  'composer.json',
  'requirements*.txt',
  'Dockerfile',
  'Makefile',
  '.env.example',
]
const LEAST_LOST_SHARE = 0.1
/** Plain words are lost by chance far more often than names and numbers. */
const LEAST_LOST_IN_WORDS = 0.45
/** A line with less of a passage's weight says too little for its history to count. */
export const LEAST_FIT = 0.3
const MOST_ADDED_COMPARED = 40
/** A line that opens a block or ends a list is in every file many times. */
const SHORTEST_TELLING_LINE = 12

/** What some commits did to the lines of a project. */
export class Edits {
  readonly #removals: Removal[] = []
  /** For each file, the age of the commit that last added each line that is still in the project. */
  readonly #additions = new Map<string, Map<string, number>>()
  readonly #search = lazy(() => new LineSearch(this.#removals, this.inquirer.wanted()))

  /** `ages` are those of the commits to read, by id and newest first. */
  constructor(
    private readonly project: Project,
    ages: ReadonlyMap<string, number>,
    private readonly inquirer: Inquirer,
  ) {
    const { root, tree, worthOf } = project
    const top = tree.repository?.top ?? root
    const today = new Set(project.sheets().flatMap(({ lines }) => lines.map((line) => line.trim())))
    const scan = { files: [...sourceFileNames(), ...SETTINGS_FILES] }
    let count = 0
    readCommits([...ages.keys()], scan, { top, folder: relativePath(top, root) }, ({ id }, diffs) => {
      const age = ages.get(id) ?? 0
      for (const diff of count < MOST_REMOVED_LINES ? diffs : []) {
        const path = relativePath(root, childPath(top, diff.path))
        if (worthOf(path) === 0) continue
        const before = new Set(diff.hunks.flatMap(({ removed }) => removed.map((line) => line.trim())))
        const additions = this.#additions.get(path) ?? new Map<string, number>()
        this.#additions.set(path, additions)
        // A line that only moved is neither lost nor new.
        for (const { removed, added } of diff.hunks) {
          const lines = removed.filter((line) => !today.has(line.trim()))
          if (lines.length > 0) this.#removals.push({ path, lines, added, age })
          count += lines.length
          for (const line of added.map((one) => one.trim()))
            if (today.has(line) && !before.has(line) && !additions.has(line)) additions.set(line, age)
        }
      }
    })
  }

  /** The ages of those lines of an excerpt that edits have added since some age. */
  newLinesOf({ sheet, from, to }: Excerpt, since: number): number[] {
    const additions = this.#additions.get(sheet.path)
    return sheet.lines
      .slice(from, to)
      .map((line) => (line.trim().length < SHORTEST_TELLING_LINE ? since : (additions?.get(line.trim()) ?? since)))
      .filter((age) => age < since)
  }

  lossFor(
    { vault }: Claim,
    inquiry: Inquiry,
    { excerpts, missing, absence }: Evidence,
    since: number,
  ): Loss | undefined {
    const absent = [...missing, ...absence.terms.map(({ written }) => written)].filter(
      (name) => !/^\w.*[./]/.test(name),
    )
    const hasAbsent = ({ sheet, at }: Hit<Removal>): boolean =>
      absent.some((name) => spells(sheet.lines[at] ?? '', name))
    const { query, own, total, files } = inquiry
    const named = new Set(files.map(({ sheet }) => sheet.path))
    const weights = new Map([...query].filter(([stem]) => own.has(stem)))
    // A test that still speaks of a thing is no sign that the code has it.
    const live = excerpts.filter(({ sheet }) => sheet.worth === 1)
    const kept = new Set(live.flatMap(({ text }) => this.inquirer.stemsIn(text)))
    const least = live.reduce((most, { weight }) => Math.max(most, weight), total * LEAST_FIT)
    const worthOf = ({ age, path }: Removal): number =>
      age >= since ? 0 : named.has(path) ? 2 : this.project.worthOf(path)
    const [best] = this.#search()
      .find(
        query,
        absent.flatMap((name) => this.inquirer.stemsIn(name).slice(-1)),
        worthOf,
      )
      .flatMap((hit) => {
        const fit = weightOf(hit, weights)
        if (hasAbsent(hit)) return { hit, share: fit / total, rank: (2 + fit / total) * hit.worth }
        return (isRelevant(hit, inquiry) && fit >= least && this.#weigh(hit, inquiry, kept)) || []
      })
      .sort((a, b) => b.rank - a.rank)
    if (!best) return undefined
    const { sheet, at, worth } = best.hit
    // A label on the line above may be all that shows a secret for one.
    const removed = vault.secrets.mask(maskSecrets(sheet.lines.join('\n')).text).split('\n')[at] ?? ''
    const today = this.project.sheetAt(sheet.path)?.lines ?? []
    const now = today[successorOf(removed, today)]
    return {
      age: sheet.age,
      path: sheet.path,
      removed: shownLines([removed]),
      now: now && shownLines([now]),
      share: Math.min(1, best.share * Math.min(1, worth)),
      isLast: hasAbsent(best.hit),
    }
  }

  /** How much of a passage went with a line. Nothing, if the evidence or the line in its place still has those words. */
  #weigh(hit: Hit<Removal>, { query, own, exact, total, search }: Inquiry, kept: ReadonlySet<string>) {
    const { stemsIn } = this.inquirer
    const added = nearestLine(hit.sheet.lines[hit.at] ?? '', hit.sheet.added, stemsIn)
    const still = stemsIn(hit.sheet.added[added] ?? '')
    const onLine = [...hit.nearness].flatMap(([stem, near]) => (near === 1 && own.has(stem) ? [stem] : []))
    const gone = onLine.filter((stem) => !kept.has(stem) && !still.includes(stem))
    const share = gone.reduce((sum, stem) => sum + (query.get(stem) ?? 0), 0) / total
    const hasNewValue = gone.length > 0 && still.some((stem) => exact.has(stem))
    const isSpecific = gone.some((stem) => exact.has(stem) || /^\d/.test(stem) || !search.has(stem))
    const isTelling = onLine.length > 1 && share >= (isSpecific ? LEAST_LOST_SHARE : LEAST_LOST_IN_WORDS)
    const rank = (weightOf(hit, query) / total + share) * hit.worth
    return hasNewValue || isTelling ? { hit, share, rank } : undefined
  }
}

/** In any case, and with any sign between its words. */
function spells(line: string, name: string): boolean {
  return new RegExp(`(?<![a-z])${name.replace(/^\W+|\W+$/g, '').replace(/\W+/g, '\\W?')}(?![a-z])`, 'i').test(line)
}

/** The index of the line that has most of the stems of another, and at least half of them; else -1. */
function nearestLine(line: string, others: readonly string[], stemsIn: (text: string) => string[]): number {
  const stems = new Set(stemsIn(line))
  const shared = others
    .slice(0, MOST_ADDED_COMPARED)
    .map((other) => new Set(stemsIn(other).filter((stem) => stems.has(stem))).size)
  return shared.indexOf(Math.max(...shared, Math.ceil(stems.size / 2)))
}

/** The index of the one line that opens as another does up to its value; else -1. */
function successorOf(line: string, others: readonly string[]): number {
  const opening = /^.{4,}?(?:[:=(]| (?=["'\d]))/.exec(line.trim())?.[0]
  const opensSo = (other: string): boolean => opening !== undefined && other.trimStart().startsWith(opening)
  const at = others.findIndex(opensSo)
  return at === others.findLastIndex(opensSo) ? at : -1
}
