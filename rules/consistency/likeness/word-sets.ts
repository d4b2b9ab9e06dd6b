const RAREST = 6
const PAIRS = (RAREST * (RAREST - 1)) / 2
/** Each set meets this many earlier ones for each pair of its rare words. */
const MOST_MET = 4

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
    for (const set of sets) countWords(set, counts)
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
    const sets = this.#sets
    // A hash table in typed arrays, since a Map of a million keys takes seconds. Entry 0 ends a chain.
    const bits = Math.ceil(Math.log2(sets.length * PAIRS + 2))
    const newest = new Int32Array(2 ** bits)
    const keys = new Int32Array(sets.length * PAIRS + 1)
    const owners = new Int32Array(keys.length)
    const previous = new Int32Array(keys.length)
    const lastMet = new Int32Array(sets.length).fill(-1)
    let entries = 0
    for (let later = 0; later < sets.length; later++) {
      const rare = this.#rarestOf(sets[later] as Uint16Array)
      lastMet[later] = later
      for (let first = 0; first < rare.length; first++) {
        for (let second = 0; second < first; second++) {
          const key = ((rare[first] as number) << 16) | ((rare[second] as number) & 0xffff)
          const slot = Math.imul(key, 0x9e3779b1) >>> (32 - bits)
          for (let entry = newest[slot] as number, met = 0; entry > 0 && met < MOST_MET; met++) {
            const earlier = owners[entry] as number
            if (keys[entry] === key && lastMet[earlier] !== later) {
              lastMet[earlier] = later
              visit(earlier, later)
            }
            entry = previous[entry] as number
          }
          keys[++entries] = key
          owners[entries] = later
          previous[entries] = newest[slot] as number
          newest[slot] = entries
        }
      }
    }
  }

  /** Of the words that another set has too. Each is its count above its 16 bits, so that ties break one way. */
  #rarestOf(set: Uint16Array): number[] {
    const counts = this.#counts
    const ranks: number[] = []
    let worst = 2 ** 30
    for (let at = 0; at < set.length; at++) {
      const count = counts[set[at] as number] as number
      const rank = Math.min(count, 0x3fff) * 0x10000 + (set[at] as number)
      if (count < 2 || rank >= worst) continue
      let place = Math.min(ranks.length, RAREST - 1)
      for (; place > 0 && (ranks[place - 1] as number) > rank; place--) ranks[place] = ranks[place - 1] as number
      ranks[place] = rank
      if (ranks.length === RAREST) worst = ranks[RAREST - 1] as number
    }
    return ranks
  }
}

function countWords(set: Uint16Array, counts: Uint32Array): void {
  for (let at = 0; at < set.length; at++) (counts[set[at] as number] as number)++
}

function weightOf(count: number): number {
  return count > 2 ? 1 / (count - 1) : 1
}
