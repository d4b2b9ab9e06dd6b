import { addTo, memoize } from '../../base/collections.js'
import { baseName, folderOf } from '../../base/paths.js'
import { foreignFolderOf } from '../../reading/git/commit-diffs.js'
import { type Inquiry, OF_WORK } from './question.js'
import { bareName } from './sources.js'
import { rarity } from './words.js'

export interface Namesake {
  path: string
  /** Of the weight of the passage's words, the share that the path has. */
  share: number
}

interface Holder {
  path: string
  weight: number
}

const MOST_SHOWN = 3
/** A word of so many paths points to none of them. */
const MOST_HOLDERS = 200
const LEAST_SHARE = 0.3
const IN_FOLDER = 0.7
const NO_WORK = /\/\.|\.(?:png|jpe?g|gif|webp|svg|ico|meta)$|\/(?:drawable|mipmap)[^/]*\//

/** Finds files by the words of their paths. Work that is done mostly leaves a file that is named after it. */
export class PathSearch {
  readonly #holders = new Map<string, Holder[]>()
  readonly #count: number

  constructor(paths: readonly string[], stemsIn: (text: string) => string[]) {
    const own = paths.filter((path) => !foreignFolderOf(path) && !baseName(path).startsWith('.brainlint'))
    this.#count = own.length
    // `sprint1` is a sprint.
    const stemsOf = (text: string): string[] => stemsIn(text.replace(/\d+\b/g, ' '))
    for (const path of own) {
      const weights = new Map(stemsOf(folderOf(path)).map((stem) => [stem, IN_FOLDER]))
      for (const stem of stemsOf(bareName(path))) weights.set(stem, 1)
      for (const [stem, weight] of weights) addTo(this.#holders, stem, { path, weight })
    }
  }

  /** The paths with most of some stems, the best first. */
  find(stems: ReadonlySet<string>): Namesake[] {
    const rarityOf = (stem: string): number => rarity(this.#tellingHolders(stem).length || 1, this.#count + 20)
    const whole = [...stems].reduce((sum, stem) => sum + rarityOf(stem), 0)
    return [...this.#met(stems, (stem) => this.#tellingHolders(stem))]
      .filter(([path]) => !NO_WORK.test(path))
      .map(([path, met]) => ({
        path,
        share: met.reduce((sum, [stem, weight]) => sum + weight * rarityOf(stem), 0) / whole,
        count: met.length,
      }))
      .filter(({ share, count }) => share >= (count > 1 ? LEAST_SHARE / 1.5 : LEAST_SHARE))
      .sort((a, b) => b.share - a.share || a.path.length - b.path.length)
      .slice(0, MOST_SHOWN)
  }

  /** The most of some stems that any one path has. No other path has a say in it. */
  mostInOnePath(stems: ReadonlySet<string>): number {
    return [...this.#met(stems, (stem) => this.#holders.get(stem) ?? []).values()].reduce(
      (most, met) => Math.max(most, met.length),
      0,
    )
  }

  /** A folder such as `app` is on every path, and may still be a word of a few names. */
  readonly #tellingHolders = memoize((stem: string): Holder[] => {
    const holders = this.#holders.get(stem) ?? []
    const telling = holders.length <= MOST_HOLDERS ? holders : holders.filter(({ weight }) => weight === 1)
    return telling.length <= MOST_HOLDERS ? telling : []
  })

  #met(
    stems: ReadonlySet<string>,
    holdersOf: (stem: string) => Holder[],
  ): Map<string, [stem: string, weight: number][]> {
    const met = new Map<string, [string, number][]>()
    for (const stem of stems) for (const { path, weight } of holdersOf(stem)) addTo(met, path, [stem, weight])
    return met
  }
}

/** Where a file of that name is, for each path that the project lacks, and the files that are named like open work. */
export function namesakesFor({ mentions, own, isOpen, project }: Inquiry, search: () => PathSearch): Namesake[] {
  const moved = mentions.flatMap(({ written, paths }) => {
    const others = paths.length === 0 ? project.pathsEndingIn(baseName(written.replace(/\/$/, ''))) : []
    return others.length === 1 ? others.map((path) => ({ path, share: 0 })) : []
  })
  const alike = isOpen ? search().find(new Set([...own].filter((stem) => !OF_WORK.has(stem)))) : []
  const isNamed = ({ path }: Namesake): boolean => mentions.some(({ paths }) => paths.includes(path))
  return [...moved, ...alike.filter((one) => !isNamed(one))].slice(0, MOST_SHOWN)
}
