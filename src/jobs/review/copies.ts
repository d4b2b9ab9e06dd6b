import { matchesOf } from '../../base/text/matches.js'
import type { Claim } from './claims.js'
import type { Inquiry } from './question.js'
import { isComment } from './sources.js'
import { type Spot, textAt } from './whereabouts.js'

// Notes copy code, and the code moves on. A copied line that is nearly in the code, but not quite, shows how.

const SPAN = /`([^`\n]*(?:[=(]|: )[^`\n]*)`/g
const REMARK = /\s(?:\/\/|#) .*/
const WORD = /\w+/g
const LEAST_WORDS = 2
const MOST_LINES = 20
const MOST_TRIED = 60
const LEAST_LIKENESS = 0.5
const MOST_ALTERED = 4

/** The lines of the code that a passage quotes otherwise than they stand, the most alike first. */
export function alteredLinesOf({ text, form }: Claim, { search, partlyDrawn }: Inquiry): Spot[] {
  const quoted = form === 'code' ? text.split('\n') : matchesOf(SPAN, text).map(([, span = '']) => span)
  return (partlyDrawn ? [] : quoted)
    .slice(0, MOST_LINES)
    .flatMap((line) => {
      const code = line.replace(REMARK, '')
      const words = code.match(WORD) ?? []
      if (words.length < LEAST_WORDS || isComment(code) || !/[=(:;<]/.test(code)) return []
      // What has changed is mostly rare too, so two of its names are tried.
      const spots = [...new Set(search.stemsIn(code))]
        .filter((stem) => /^\D/.test(stem) && search.has(stem))
        .sort((a, b) => search.rarityOf(b) - search.rarityOf(a))
        .slice(0, 2)
        .flatMap((stem) => search.linesWith([stem], MOST_TRIED) ?? [])
        .filter((spot) => spot[0].worth === 1 && !isComment(textAt(spot)))
      const compared = spots.map((spot) => {
        const theirs = new Set(textAt(spot).match(WORD))
        const shared = new Set(words.filter((word) => theirs.has(word))).size
        const own = new Set(words).size
        return { spot, isWhole: shared === own, likeness: (2 * shared) / (own + theirs.size) }
      })
      if (compared.some(({ isWhole }) => isWhole)) return []
      return compared
        .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
        .sort((a, b) => b.likeness - a.likeness)
        .slice(0, 1)
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_ALTERED)
    .map(({ spot }) => spot)
}
