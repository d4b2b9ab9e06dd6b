import { addTo } from '../../base/collections.js'
import { baseName, folderOf } from '../../base/paths.js'
import { foreignFolderOf } from '../../reading/git/commit-diffs.js'
import type { Project } from './project.js'
import type { Inquiry } from './question.js'
import { rarity } from './words.js'

const MOST_SHOWN = 3
/** A word of so many paths points to none of them. */
const MOST_HOLDERS = 200
const LEAST_SHARE = 0.3
const IN_FOLDER = 0.7
const IMAGE = /\.(?:png|jpe?g|gif|webp|svg|ico|meta)$|\/(?:drawable|mipmap)[^/]*\//

/** Finds files by the words of their paths. Work that is done mostly leaves a file that is named after it. */
export class PathSearch {
  readonly #holders = new Map<string, { path: string; weight: number }[]>()
  readonly #count: number

  constructor(paths: readonly string[], stemsIn: (text: string) => string[]) {
    const own = paths.filter((path) => !foreignFolderOf(path) && !baseName(path).startsWith('.brainlint'))
    this.#count = own.length
    // `sprint1` is a sprint.
    const stemsOf = (text: string): string[] => stemsIn(text.replace(/\d+\b/g, ' '))
    for (const path of own) {
      const weights = new Map(stemsOf(folderOf(path)).map((stem) => [stem, IN_FOLDER]))
      for (const stem of stemsOf(baseName(path).replace(/(?<=.)\.\w+$/, ''))) weights.set(stem, 1)
      for (const [stem, weight] of weights) addTo(this.#holders, stem, { path, weight })
    }
  }

  /** The paths with most of some stems, the best first, and the share of their weight that each has. */
  find(stems: ReadonlySet<string>): { path: string; share: number }[] {
    const rarityOf = (stem: string): number => rarity(this.#holders.get(stem)?.length ?? 1, this.#count + 20)
    const whole = [...stems].reduce((sum, stem) => sum + rarityOf(stem), 0)
    return [...this.#met(stems)]
      .filter(([path]) => !IMAGE.test(path))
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
    return [...this.#met(stems, Infinity).values()].reduce((most, met) => Math.max(most, met.length), 0)
  }

  #met(stems: ReadonlySet<string>, mostHolders = MOST_HOLDERS): Map<string, [stem: string, weight: number][]> {
    const met = new Map<string, [string, number][]>()
    for (const stem of stems) {
      const holders = this.#holders.get(stem) ?? []
      // A folder such as `app` is on every path, and may still be a word of a few names.
      const telling = holders.length <= mostHolders ? holders : holders.filter(({ weight }) => weight === 1)
      for (const { path, weight } of telling.length <= mostHolders ? telling : []) addTo(met, path, [stem, weight])
    }
    return met
  }
}

/** Where a file of that name is, for each path that the project lacks. */
export function movedFrom({ mentions }: Inquiry, { pathsEndingIn }: Project): string[] {
  return mentions.flatMap(({ written, paths }) => {
    const others = paths.length === 0 ? pathsEndingIn(baseName(written.replace(/\/$/, ''))) : []
    return others.length === 1 ? others : []
  })
}
