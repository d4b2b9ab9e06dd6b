import { oncePer } from '../../base/collections.js'
import type { Claim } from './claims.js'

// Signs that two texts disagree. They only order what a reader is shown, so they may be rough.

/** It says that something is still to do, or is lacking, which any later commit may end. */
const OPEN_WORK =
  /\[ \]|[⬜🚧⏳🔄❌☐]|\b(?:todo|wip|pending|planned|not yet|yet to|in progress|for now|next(?![.\w-]\w)|remaining|left to|(?<=^\W*|is |are |still )missing|lacks?|(?:ha(?:s|ve)|there (?:is|are)) no|(?<=[—:] |^\W*)no(?= [\w`])|not \w+ yet|failing|tech(?:nical)? debt|known bugs?|stubs?|placeholders?|no \w+ yet|not (?:implemented|supported|deployed|started|built|wired|merged)|uncommitted|unmerged|awaiting|blocked|deferred|known issues?|limitations?|current (?:work|focus))\b/iu
const DONE = /\[x\]|[✅✓]|\b(?:done|completed?|shipped|merged|implemented|resolved|fixed)\b/i
const UNDONE =
  /\b(?:removed|replaced|deleted|dropped|renamed|retired|migrated|switched|reverted|superseded|deprecated|no longer)\b/i
const ORDER =
  /^[\W\d]*(?:how to apply|why|always|never|do not|don't|avoid|prefer|ask|be|must|should|you|make sure|ensure|follow)\b/i
const ORDERS_BELOW =
  /\b(?:(?<!business |validation |game )rules|guidelines|policy|principles|style|tone|etiquette|instructions|best practices|do(?:n't)?:)/i
const NAMES_SOMETHING = /`|\w[./_][a-z]{2}|[a-z][A-Z]|\[ \]|\d\d|\d\.\d/
/** Not the number of an item, an issue or a step, and not part of a date or a name. */
const NUMBER = /(?<![\w#./-]|^[\s#*]*|(?:step|phase|issue|pr) |\.\w+:)v?(\d+(?:[._,]\d+)*)(?![\d/-]|[.,]\d)/gi

/** It tells the agent how to behave, or why, and names nothing. The code seldom bears on that, whatever words they share. */
export function isOrder({ text, context }: Claim): boolean {
  return !NAMES_SOMETHING.test(text) && (ORDER.test(text) || ORDERS_BELOW.test(context))
}

export const isOpenWork = oncePer((claim: Claim): boolean => {
  const { text, context, standing } = claim
  if (isOrder(claim)) return false
  return OPEN_WORK.test(text) || ((OPEN_WORK.test(context) || standing.standing === 'planned') && !DONE.test(text))
})

export function callsOpen(text: string): boolean {
  return OPEN_WORK.test(text)
}

/** It may tell that what another passage says has come to an end. */
export function tellsOfChange({ text }: Claim): boolean {
  return DONE.test(text) || UNDONE.test(text)
}

/** Open work ends when it is done, and all else when it is undone. */
export function mayEnd(other: Claim, claim: Claim): boolean {
  return isOpenWork(claim)
    ? DONE.test(other.text) && !OPEN_WORK.test(other.text)
    : UNDONE.test(other.text) && !UNDONE.test(claim.text)
}

export function numbersIn(text: string): string[] {
  return [...text.matchAll(NUMBER)].map(([, number = '']) => number.replace(/[_,]/g, ''))
}

/** The second text has numbers, and lacks one of the first. `18` agrees with `18.2`. */
export function differInNumbers(text: string, other: string): boolean {
  const theirs = numbersIn(other)
  return theirs.length > 0 && numbersIn(text).some((own) => !theirs.some((one) => `${one}.`.startsWith(`${own}.`)))
}

/** Each has a number that the other lacks, or the first calls open what the second calls done. */
export function areAtOdds(claim: Claim, other: Claim): boolean {
  if (differInNumbers(claim.text, other.text) && differInNumbers(other.text, claim.text)) return true
  return isOpenWork(claim) && !isOpenWork(other) && DONE.test(`${other.context} ${other.text}`)
}
