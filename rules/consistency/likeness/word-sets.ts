const RAREST = 6
/** Each set meets this many earlier ones for each pair of its rare words. */
const MOST_MET = 3

export interface Overlap {
  /** Shared words over all words. */
  plain: number
  /** The same, with each word counting less the more sets have it: a template's words count for next to nothing. */
  weighted: number
  /** The mean weight of the shared words: near 0 where they all come from a template. */
  own: number
}

/** Compares sets of 16-bit word hashes, without comparing all pairs. */
export class WordSets {
  readonly #sets: readonly Uint16Array[]
  /** By word, how many sets have it. */
  readonly #counts = new Uint32Array(0x10000)
  readonly #isHeld = new Uint8Array(0x10000)

  constructor(sets: readonly Uint16Array[]) {
    this.#sets = sets
    const counts = this.#counts
    for (const set of sets) for (let at = 0; at < set.length; at++) (counts[set[at] as number] as number)++
  }

  overlap(a: Uint16Array, b: Uint16Array): Overlap {
    const [counts, isHeld] = [this.#counts, this.#isHeld]
    let shared = 0
    let sharedWeight = 0
    let allWeight = 0
    for (let at = 0; at < a.length; at++) {
      isHeld[a[at] as number] = 1
      allWeight += weightOf(counts[a[at] as number] as number)
    }
    for (let at = 0; at < b.length; at++) {
      const weight = weightOf(counts[b[at] as number] as number)
      if (isHeld[b[at] as number]) {
        shared++
        sharedWeight += weight
      } else allWeight += weight
    }
    for (let at = 0; at < a.length; at++) isHeld[a[at] as number] = 0
    if (shared === 0) return { plain: 0, weighted: 0, own: 0 }
    return {
      plain: shared / (a.length + b.length - shared),
      weighted: sharedWeight / allWeight,
      own: sharedWeight / shared,
    }
  }

  /** Visits, by index, the pairs that may be alike: those that share two of their rarest words. */
  eachLikelyPair(visit: (earlier: number, later: number) => void): void {
    const byWords = new Map<number, number[]>()
    const lastMet = new Int32Array(this.#sets.length).fill(-1)
    for (const [later, set] of this.#sets.entries()) {
      const rare = this.#rarestOf(set)
      for (let first = 0; first < rare.length; first++) {
        for (let second = 0; second < first; second++) {
          // 30 bits stay a small integer, which a Map takes fastest.
          const key = (((rare[first] as number) << 14) ^ (rare[second] as number)) & 0x3fffffff
          const others = byWords.get(key)
          if (!others) {
            byWords.set(key, [later])
            continue
          }
          for (const earlier of others) {
            if (lastMet[earlier] !== later && earlier !== later) visit(earlier, later)
            lastMet[earlier] = later
          }
          if (others.push(later) > MOST_MET) others.shift()
        }
      }
    }
  }

  /** Of the words that another set has too. Each is its count above its 16 bits, so that ties break one way. */
  #rarestOf(set: Uint16Array): number[] {
    const counts = this.#counts
    const ranks: number[] = []
    let worst = Infinity
    for (let at = 0; at < set.length; at++) {
      const count = counts[set[at] as number] as number
      const rank = Math.min(count, 0x3fff) * 0x10000 + (set[at] as number)
      if (count < 2 || rank >= worst) continue
      let place = Math.min(ranks.length, RAREST - 1)
      for (; place > 0 && (ranks[place - 1] as number) > rank; place--) ranks[place] = ranks[place - 1] as number
      ranks[place] = rank
      if (ranks.length === RAREST) worst = ranks[RAREST - 1] as number
    }
    return ranks.map((rank) => rank & 0xffff)
  }
}

function weightOf(count: number): number {
  return count > 2 ? 1 / (count - 1) : 1
}
