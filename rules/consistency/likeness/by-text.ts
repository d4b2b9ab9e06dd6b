import { isForPeople, type Note, type Vault } from 'brainlint/api'
import { areSiblings } from './by-description.js'
import { likelyPairs } from './likely-pairs.js'
import {
  areInSeries,
  areLinkedBothWays,
  areTitledApart,
  areVariants,
  comparedNotes,
  mayBeOne,
  optionsOf,
  type Twins,
  weighTexts,
} from './pairs.js'
import { wordsIn } from './prints.js'
import { overlapOf } from './word-sets.js'

const COPIED = 0.8
const FEWEST_COPIED_WORDS = 6
const FEWEST_LISTED = 5
/** With shared words that weigh less, two notes are one template with little filled in. */
const LEAST_OWN = 0.04

/** Notes with nearly one text. */
export const likeTexts = comparedNotes
  .index(() => likelyPairs(wordsIn, areClose))
  .map((vault, { earlier, later: b }, key) => {
    const twins = earlier.flatMap((a): Twins[] => {
      const overlap = overlapOf(wordsIn(a), wordsIn(b))
      const isAsked = overlap >= askedOverlap(a, b)
      if ((!isAsked && (areInSeries(a, b) || areSiblings(vault, a, key))) || !mayBeOne(vault, a, b)) return []
      const pair: Twins = {
        notes: [a, b],
        by: 'text',
        evidence: `${Math.floor(overlap * 100)}% of their words in common`,
        isWeak: !isAsked && mayBeMeant(a, b),
      }
      return [isAsked ? pair : { ...pair, weighsEnough: (today) => isCopy(today, a, b) }]
    })
    return twins.length > 0 ? twins : undefined
  })

/** A copy in another folder or of a README is mostly made on purpose, and two titles over one text are a barely filled form. */
function mayBeMeant(a: Note, b: Note): boolean {
  return a.folder !== b.folder || isForPeople(a.stem) || isForPeople(b.stem) || areTitledApart(a, b)
}

function askedOverlap(a: Note, b: Note): number {
  return Math.max(optionsOf(a).wordOverlap ?? Infinity, optionsOf(b).wordOverlap ?? Infinity)
}

function areClose(a: Note, b: Note): boolean {
  const [first, second] = [wordsIn(a), wordsIn(b)]
  const least = Math.min(askedOverlap(a, b), COPIED)
  const fewest = Math.min(first.length, second.length)
  return (
    fewest >= FEWEST_COPIED_WORDS &&
    fewest >= least * Math.max(first.length, second.length) &&
    overlapOf(first, second) >= least
  )
}

function isCopy(vault: Vault, a: Note, b: Note): boolean {
  // The authors of one paper have pages that differ in little but their titles, and each names the others.
  if (a.title !== b.title && areLinkedBothWays(vault, a, b)) return false
  if (listOtherNotes(vault, a, b)) return false
  const { weighted, own } = weighTexts(vault, a, b)
  return weighted >= COPIED && own >= LEAST_OWN && !areVariants(a, b)
}

/** The lists of the days of two months have the same words. */
function listOtherNotes(vault: Vault, a: Note, b: Note): boolean {
  const [first = [], second = []] = [a, b].map((note) => vault.edgesFrom(note).map(({ to }) => to))
  const known = new Set(first)
  return Math.min(known.size, second.length) >= FEWEST_LISTED && !second.some((note) => known.has(note))
}
