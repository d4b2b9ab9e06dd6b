import { addTo, lazy, memoize, partitionPoint } from '../../base/collections.js'
import { reportProgress } from '../../base/progress.js'
import { worthOfLine } from './sources.js'
import { rarity, stemsOf, TOKEN } from './words.js'

/** Lines that belong together: a file, or what one commit took out of one. */
export interface Sheet {
  /** From the project's root. */
  path: string
  lines: readonly string[]
}

/** The weight of each stem that is looked for. */
export type Query = ReadonlyMap<string, number>

export interface Hit<Own extends Sheet> {
  sheet: Own
  /** From 0. */
  at: number
  /** How near each stem of the query stands, from 1 for one on the line itself. */
  nearness: Map<string, number>
  /** How much such a line in such a place is worth. */
  worth: number
}

/** A longer line is data or built code. */
const LONGEST_LINE = 400
/** So many places are looked at for one query. The commonest stems are left out first, and say least. */
const MOST_PLACES = 4000
const MOST_HITS = 24
const MOST_HITS_ALONE = 4
const NEARBY_LINES = 3
const NEARBY = 0.45
const IN_PATH = 0.6
const UNKNOWN = -1
/** A note that speaks of an export or a class does not mean these. */
const KEYWORDS =
  /^\s*(?:(?:export|default|import|public|private|protected|internal|static|final|async|const|let|function|class|interface|type|return|package|override)\s+)+(?=[\w{(])/

/** Finds the lines that have most of a query's weight. It knows only the stems that it was told will be wanted. */
export class LineSearch<Own extends Sheet> {
  /** Lines are numbered through all sheets. */
  readonly #places = new Map<string, number[]>()
  readonly #starts: number[] = []
  readonly #sheetOf: Uint32Array
  readonly #scores: Float32Array
  readonly #forms: Float32Array
  /** These are by sheet. */
  readonly #worths: Float32Array
  readonly #pathOf: Uint32Array
  /** Paths are numbered too, since a much edited file gives thousands of sheets. */
  readonly #byPath = new Map<string, number[]>()
  readonly #pathScores: Float32Array
  readonly #wantedIn: (token: string) => readonly string[]
  readonly #ownTokens: string[] = []
  readonly #vocabulary = lazy(() => new Set(this.#ownTokens.map((token) => token.toLowerCase())))
  readonly #inPath = memoize((path: string) => this.stemsIn(path))
  readonly #onLine = memoize((place: number) => this.stemsIn(this.#lineAt(place)))

  constructor(
    readonly sheets: readonly Own[],
    wanted: ReadonlySet<string>,
  ) {
    this.#wantedIn = memoize((token: string) => stemsOf(token).filter((stem) => wanted.has(stem)))
    for (const stem of wanted) this.#places.set(stem, [])
    this.#sheetOf = new Uint32Array(sheets.reduce((sum, { lines }) => sum + lines.length, 0))
    this.#scores = new Float32Array(this.#sheetOf.length)
    this.#forms = new Float32Array(this.#sheetOf.length)
    this.#worths = new Float32Array(sheets.length)
    const paths = new Map([...new Set(sheets.map(({ path }) => path))].map((path, number) => [path, number]))
    for (const [path, number] of paths)
      for (const stem of new Set(this.#inPath(path))) addTo(this.#byPath, stem, number)
    this.#pathOf = Uint32Array.from(sheets, ({ path }) => paths.get(path) as number)
    this.#pathScores = new Float32Array(paths.size)
    const listsOf = memoize((token: string) => {
      this.#ownTokens.push(token)
      return this.#wantedIn(token).map((stem) => this.#places.get(stem) as number[])
    })
    let place = 0
    for (const [index, { lines }] of sheets.entries()) {
      reportProgress('Searching the code', index, sheets.length)
      this.#starts.push(place)
      this.#sheetOf.fill(index, place, place + lines.length)
      for (const line of lines) {
        for (const token of tokensOn(line))
          for (const list of listsOf(token)) if (list[list.length - 1] !== place) list.push(place)
        place++
      }
    }
  }

  /** On a line or in a path. */
  has(stem: string): boolean {
    return this.#placesOf(stem).length > 0 || this.#byPath.has(stem)
  }

  /** Whether some line has a word, given in small letters, as a whole. It need not be a wanted one. */
  hasToken(word: string): boolean {
    return this.#vocabulary().has(word)
  }

  /** The lines that have all of some stems, on them or in their path. `undefined` if more than `most` would have to be tried. */
  linesWith(stems: readonly string[], most: number): [sheet: Own, at: number][] | undefined {
    const [rarest] = stems.map((stem) => this.#placesOf(stem)).sort((a, b) => a.length - b.length)
    if (!rarest || rarest.length > most) return undefined
    return rarest.flatMap((place): [Own, number][] => {
      const index = this.#sheetOf[place] as number
      const sheet = this.sheets[index] as Own
      const has = (stem: string): boolean => {
        const places = this.#placesOf(stem)
        return (
          places[partitionPoint(places, (other) => other < place)] === place || this.#inPath(sheet.path).includes(stem)
        )
      }
      return stems.every(has) ? [[sheet, place - (this.#starts[index] as number)]] : []
    })
  }

  rarityOf(stem: string): number {
    // In a tiny project every word is common, and must count all the same.
    return rarity(Math.max(1, this.#placesOf(stem).length), this.#sheetOf.length + 100)
  }

  stemsIn(text: string): string[] {
    return tokensOn(text).flatMap((token) => this.#wantedIn(token))
  }

  /**
   * The likeliest lines for a query, and for each of some of its stems alone, which the others might crowd out.
   * `worthOf` weighs a sheet, and 0 rules it out.
   */
  find(query: Query, alone: readonly string[], worthOf: (sheet: Own) => number): Hit<Own>[] {
    // This loop is most of a review's time, so it asks only flat arrays.
    const worths = this.#worths.fill(UNKNOWN)
    const inPaths = this.#pathScores.fill(0)
    for (const [stem, weight] of query)
      for (const path of this.#byPath.get(stem) ?? [])
        inPaths[path] = (inPaths[path] as number) + weight * IN_PATH * NEARBY
    const bestFor = (part: Query, count: number): [place: number, worth: number][] => {
      const best: { place: number; score: number; worth: number }[] = []
      let least = 0
      for (const place of this.#accumulate(part, MOST_PLACES)) {
        const index = this.#sheetOf[place] as number
        if (worths[index] === UNKNOWN) worths[index] = worthOf(this.sheets[index] as Own)
        const ofPlace = worths[index] as number
        const most = ((this.#scores[place] as number) + (inPaths[this.#pathOf[index] as number] as number)) * ofPlace
        this.#scores[place] = 0
        if (most <= least) continue
        const form = this.#formOf(place)
        const score = most * form
        const rank = partitionPoint(best, (other) => other.score >= score)
        best.splice(rank, 0, { place, score, worth: ofPlace * form })
        best.length = Math.min(best.length, count)
        least = best[count - 1]?.score ?? 0
      }
      return best.map(({ place, worth }) => [place, worth])
    }
    const found = new Map([
      ...bestFor(query, MOST_HITS),
      ...alone.flatMap((stem) => bestFor(new Map([[stem, query.get(stem) ?? 1]]), MOST_HITS_ALONE)),
    ])
    return [...found].map(([place, worth]) => this.#hitAt(place, query, worth))
  }

  /** The most of some stems that any one line of the chosen sheets has. No other line has a say in it. */
  mostOnOneLine(stems: readonly string[], counts: (sheet: Own) => boolean): number {
    let most = 0
    for (const place of this.#accumulate(new Map(stems.map((stem) => [stem, 1])), Infinity)) {
      const count = this.#scores[place] as number
      this.#scores[place] = 0
      if (count > most && counts(this.sheets[this.#sheetOf[place] as number] as Own)) most = count
    }
    return most
  }

  #formOf(place: number): number {
    this.#forms[place] ||= worthOfLine(this.#lineAt(place), this.sheets[this.#sheetOf[place] as number]?.path ?? '')
    return this.#forms[place] as number
  }

  #lineAt(place: number): string {
    const index = this.#sheetOf[place] as number
    return this.sheets[index]?.lines[place - (this.#starts[index] as number)] ?? ''
  }

  #placesOf(stem: string): readonly number[] {
    return this.#places.get(stem) ?? []
  }

  /** Adds the query's weights to the scores, and gives the places that got any. The caller sets those back to 0. */
  #accumulate(query: Query, mostPlaces: number): number[] {
    const met: number[] = []
    const rarestFirst = [...query].sort(([a], [b]) => this.#placesOf(a).length - this.#placesOf(b).length)
    for (const [stem, weight] of rarestFirst) {
      const places = this.#placesOf(stem)
      if (met.length > 0 && met.length + places.length > mostPlaces) break
      for (const place of places) {
        if (this.#scores[place] === 0) met.push(place)
        this.#scores[place] = (this.#scores[place] as number) + weight
      }
    }
    return met
  }

  #hitAt(place: number, query: Query, worth: number): Hit<Own> {
    const index = this.#sheetOf[place] as number
    const sheet = this.sheets[index] as Own
    const nearness = new Map<string, number>()
    const meet = (stems: readonly string[], near: number): void => {
      for (const stem of stems) if (query.has(stem)) nearness.set(stem, near)
    }
    for (let other = place - NEARBY_LINES; other <= place + NEARBY_LINES; other++)
      if (this.#sheetOf[other] === index) meet(this.#onLine(other), NEARBY)
    meet(this.#inPath(sheet.path), IN_PATH)
    meet(this.#onLine(place), 1)
    return { sheet, at: place - (this.#starts[index] as number), nearness, worth }
  }
}

/** How much of a query's weight a hit has. */
export function weightOf({ nearness }: Hit<Sheet>, query: Query): number {
  let weight = 0
  for (const [stem, near] of nearness) weight += near * (query.get(stem) ?? 0)
  return weight
}

function tokensOn(line: string): readonly string[] {
  return (line.length <= LONGEST_LINE && line.replace(KEYWORDS, '').match(TOKEN)) || []
}
