import { lazy, oncePer } from '../../base/collections.js'
import { isInside } from '../../base/paths.js'
import { wordingOf } from './blocks.js'
import { type Claim, isStatement, wordsIdOf } from './claims.js'
import { type Like, likenessFinder } from './likeness.js'
import { areAtOdds, mayEnd, tellsOfChange } from './odds.js'

const LEAST_LIKENESS = 0.4
const LEAST_LIKENESS_OF_ENDING = 0.35
const MOST_RELATIVES = 12
/** Without a bound, each passage of a huge memory would be compared with most others. */
const MOST_COMPARED = 5000

type Finder = (stems: readonly string[], least: number) => Like<Claim>[]

/** Finds what the rest of a memory says on the subject of a passage. */
export class Relatives {
  readonly #stemsOf = oncePer((claim: Claim) => this.stemsIn(wordingOf(claim)))
  readonly #statements = lazy(() => likenessFinder(this.passages.filter(isStatement), this.#stemsOf, MOST_COMPARED))
  /** A log may tell of a change, though it claims nothing itself. */
  readonly #changes = lazy(() => likenessFinder(this.passages.filter(tellsOfChange), this.#stemsOf, MOST_COMPARED))

  constructor(
    private readonly passages: readonly Claim[],
    private readonly stemsIn: (text: string) => string[],
  ) {}

  /** A passage that tells of the end of what this one says, else one that is at odds with it, else the nearest. */
  bestFor(claim: Claim): { relative?: Claim; isEnded?: boolean } {
    const ending = this.#among(this.#changes(), claim, LEAST_LIKENESS_OF_ENDING).find((other) => mayEnd(other, claim))
    if (ending) return { relative: ending, isEnded: true }
    const relatives = this.of(claim)
    return { relative: relatives.find((other) => areAtOdds(claim, other)) ?? relatives[0] }
  }

  /** The statements that say much the same in other words, the nearest first. */
  of(claim: Claim, least = LEAST_LIKENESS): Claim[] {
    return this.#among(this.#statements(), claim, least)
  }

  /** A copy is no second opinion. */
  #among(like: Finder, claim: Claim, least: number): Claim[] {
    const stems = this.#stemsOf(claim)
    const { note, vault } = claim
    return like(stems, least)
      .slice(0, MOST_RELATIVES)
      .map(({ item }) => item)
      .filter(
        (other) =>
          (other.note !== note || other.context !== claim.context) &&
          other.form !== 'code' &&
          wordsIdOf(other) !== wordsIdOf(claim) &&
          // A verdict that is shared must not rest on memory that only one machine has.
          (other.vault === vault || isInside(vault.project ?? vault.root, other.note.file)) &&
          new Set(this.#stemsOf(other).filter((stem) => stems.includes(stem))).size > 1,
      )
  }
}
