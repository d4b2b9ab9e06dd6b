import { memoize } from '../../base/collections.js'
import { matchesOf } from '../../base/text/matches.js'
import { foldForSearch, termsIn } from '../search/terms.js'

// Prose and code meet in the stems of their words: "retries three times" finds `MAX_RETRIES` and `retryCount`.

/** A dotted number, or letters and digits of any script with the `_` that joins the parts of a name. */
export const TOKEN = /v?\d+(?:\.\d+)+|[\w\u00aa-\u1fff\u3040-\ud7af]+/g
const PART_BOUNDARY = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_/g
const ENDING = /(?<=[a-z]{3})(?:ations?|at(?:e[sd]?|ing|ors?)|ions?|ing|ers?|ors?|ed|ly|(?<![su])s)$/
const PAIR = /\b([a-z]{2,})[ -](?=([a-z]{2,})\b)/g
const LONGEST_TOKEN = 60
const FILLERS = new Set(
  `a about after all also always an and any are as at be because been before being both but by can could did do does don
  each eg etc every for from had has have here how if in instead into is it its just like may more most must never no not now of
  on once one only or other our over per same see should since so some still such than that the their them then there
  these they this those through to too under up us use used uses using via was we were what when where which while who why will with
  without would yet you your`.split(/\s+/),
)

/** The stems of a word or a name. A name of several parts also gives them as one, which is rarer than each. */
export function stemsOf(token: string): string[] {
  if (token.length > LONGEST_TOKEN && /^\w+$/.test(token)) return []
  // `30_000` is `30000`.
  if (/^(?:v(?=\d+\.))?\d[\d._]*$/.test(token)) return token.length > 1 ? [token.replace(/[v_]/g, '')] : []
  const parts = termsIn(foldForSearch(token.replace(PART_BOUNDARY, ' ')))
  const stems = parts.filter((part) => !FILLERS.has(part) && !/^[a-z\d]$/.test(part)).map(stemOfWord)
  return parts.length > 1 && /^\w+$/.test(token) ? [...stems, parts.join('_')] : stems
}

/** Gives the stems of a text in their order. It remembers each word, so keep it for one job. */
export function stemmer(): (text: string) => string[] {
  const known = memoize(stemsOf)
  return (text) => (text.match(TOKEN) ?? []).flatMap((token) => known(token))
}

/** The stems of the names that two words in a row would make: "target SDK" may be `targetSdk`. */
export function pairsIn(text: string): string[] {
  return matchesOf(PAIR, text.toLowerCase()).flatMap(([, first = '', second = '']) =>
    FILLERS.has(first) || FILLERS.has(second) ? [] : [`${first}_${second.replace(/(?<=..[^s])s$/, '')}`],
  )
}

/** How much a stem tells, if `count` of `total` texts have it. */
export function rarity(count: number, total: number): number {
  return Math.log(1 + (total - count + 0.5) / (count + 0.5))
}

function stemOfWord(word: string): string {
  return word
    .replace(/(?<=[a-z]{2})ie[sd]$/, 'y')
    .replace(ENDING, '')
    .replace(/(?<=[a-z]{3})e$|(?<=[a-z]{2}([a-z]))\1$/, '')
}
