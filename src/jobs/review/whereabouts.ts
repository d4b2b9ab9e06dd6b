import { lazy, memoize } from '../../base/collections.js'
import { escapeRegExp } from '../../base/globs.js'
import type { LineSearch } from './line-search.js'
import type { CodeSheet, Project } from './project.js'
import { declaredOn, isComment, isSample, ROUTE_DECLARATION, worthOfLine } from './sources.js'
import type { Term } from './terms.js'

/** A line of the code, from 0. */
export type Spot = [sheet: CodeSheet, at: number]

export interface Whereabouts {
  /** `aside` is for what only comments mention. */
  presence: 'code' | 'aside' | 'nowhere'
  /** The lines that have it, the most telling first. */
  spots: Spot[]
}

/** What has more lines than this to be tried is in the code, and no one line says much of it. */
const MOST_TRIED = 1500
const MOST_SPOTS = 3
const COMMON: Whereabouts = { presence: 'code', spots: [] }
const PARAMETER = /^[:{<[*]/
/** "Tailwind" is `tailwindcss`, and "Mongo" is `pymongo`. */
const [PREFIXES, SUFFIXES] = [
  ['', 'py', 'lib', 'go', 'node'],
  ['', 's', 'js', 'css', 'ql', 'db', 'io', 'ui', 'sdk', '2', '3'],
]

/** Looks a term or a name up as it is spelled, where the search by words takes it apart. */
export class Locator {
  readonly #paths = lazy(() => this.project.paths().join('\n').toLowerCase())
  readonly #known = new Map<string, Whereabouts>()

  constructor(
    private readonly project: Project,
    private readonly search: LineSearch<CodeSheet>,
  ) {}

  whereaboutsOf({ written, kind }: Term): Whereabouts {
    const find = () =>
      kind === 'route' ? this.#route(written) : kind === 'literal' ? this.#literal(written) : this.#product(written)
    return memoize(find, this.#known)(written)
  }

  /** Outside tests and samples. */
  readonly declarationsOf = memoize((name: string): Spot[] =>
    (this.search.linesWith(this.search.stemsIn(name).slice(-1), MOST_TRIED) ?? []).filter(
      (spot) =>
        spot[0].worth === 1 && textAt(spot).includes(name) && declaredOn(textAt(spot), spot[0].path).includes(name),
    ),
  )

  #literal(written: string): Whereabouts {
    const bare = written.replace(/^-+/, '')
    const spots = this.#spotsOf(bare, new RegExp(escapeRegExp(bare).replace(/\\?-/g, '[-_]?'), 'i'))
    return this.#judged(spots, this.#paths().includes(bare.replace(/^@.*\//, '').toLowerCase()))
  }

  /** A route is often declared in parts, so its longest end that the code has must do. */
  #route(written: string): Whereabouts {
    const parts = written.split('/').slice(1)
    const last = parts.findLastIndex((part) => !PARAMETER.test(part))
    const word = parts[last] ?? ''
    const lines = this.#spotsOf(word, new RegExp(`[/"'\`:]${escapeRegExp(word)}(?![\\w-])`, 'i'))
    const patterns = parts.map((part) => (PARAMETER.test(part) ? '[^/\\s]+' : escapeRegExp(part)))
    const declaring = lines?.filter((spot) => !isSample(spot[0].path) && ROUTE_DECLARATION.test(textAt(spot))) ?? []
    for (const among of [declaring, lines ?? []])
      for (let from = 0; from <= (among === declaring ? last : 0); from++) {
        const end = new RegExp(`${from === 0 ? '[/"\'`]' : '["\'`]/?'}${patterns.slice(from).join('/')}/?["'\`?]`, 'i')
        const spots = among.filter((spot) => end.test(textAt(spot)))
        if (spots.length > 0) return this.#judged(spots, false)
      }
    const isPath = this.#paths().includes(word.toLowerCase())
    return { ...this.#judged(lines, isPath), spots: [] }
  }

  #product(written: string): Whereabouts {
    const bare = written.replace(/\.js$/, '')
    const key = bare.toLowerCase().replaceAll(' ', '')
    const isJoined = PREFIXES.some((prefix) =>
      SUFFIXES.some((suffix) => (bare.includes(' ') || prefix + suffix) && this.search.hasToken(prefix + key + suffix)),
    )
    if (isJoined) return COMMON
    // The stem of "Express" is that of "expression" too.
    const spelled = bare.includes(' ') ? /./ : new RegExp(`${bare.replace(/(?:e?s|y)$/, '')}(?![a-z]{3})`, 'i')
    const spots = this.#spotsOf(bare, /./)?.filter((spot) => spelled.test(textAt(spot).replace(/(?=[A-Z][a-z])/g, ' ')))
    const inPath = new RegExp(`(?<![a-z])${bare.replaceAll(' ', '.?')}[^\\n]*(?<!\\.(?:svg|png|ico|md))$`, 'im')
    return this.#judged(spots, !spots?.length && inPath.test(this.#paths()))
  }

  #spotsOf(words: string, pattern: RegExp): Spot[] | undefined {
    return this.search.linesWith(this.search.stemsIn(words), MOST_TRIED)?.filter((spot) => pattern.test(textAt(spot)))
  }

  #judged(spots: Spot[] | undefined, isPath: boolean): Whereabouts {
    if (!spots) return COMMON
    const isLive = (spot: Spot): boolean => !isComment(textAt(spot)) && !spot[0].path.endsWith('ignore')
    const presence = isPath || spots.some(isLive) ? 'code' : spots.length > 0 ? 'aside' : 'nowhere'
    const ranked = spots
      .slice(0, MOST_SPOTS * 10)
      .map((spot) => ({ spot, worth: spot[0].worth * worthOfLine(textAt(spot), spot[0].path) }))
      .sort((a, b) => b.worth - a.worth)
    return { presence, spots: ranked.slice(0, MOST_SPOTS).map(({ spot }) => spot) }
  }
}

export function textAt([sheet, at]: Spot): string {
  return sheet.lines[at] ?? ''
}
