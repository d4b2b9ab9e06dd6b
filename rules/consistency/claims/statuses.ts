import type { Span } from 'brainlint/api'
import type { Statement } from './statements.js'
import { hasCue, is, isGrammar, rootOf, spanOver, splitTokens, type Token } from './tokens.js'

/** "Phase 2: not started". */
export interface StatusClaim extends Span {
  isDone: boolean
  /** The roots of the words that name what is done or open; none where that goes without saying. */
  subject: string[]
  /** How firmly the body says it: `declared` is a `Status:` line or capitals, `nested` is within a list or section. */
  weight?: 'declared' | 'nested'
}

const LONGEST_SUBJECT = 6
const CLAUSE_GAP = /[;,.()—–:|·→]|^--?$/
const LABEL_GAP = /^\)?[:—–-]+[^\0-\x7f]*$/

/** The statuses in a description, an index line or a sentence. */
export function statusesIn(tokens: readonly Token[]): StatusClaim[] {
  if (!hasCue(tokens, 'done', 'open', 'begun')) return []
  const clauses = splitTokens(tokens, (token) => CLAUSE_GAP.test(token.gap) || token.word === 'but')
  return clauses.flatMap((clause, index) => {
    const at = clause.findIndex((token) => is(token, 'done', 'open', 'begun'))
    const cue = clause[at]
    const [before, after] = [clause.slice(0, at), clause.slice(at + 1)]
    if (!cue || (hasCue(before, 'hedge', 'past', 'always', 'never', 'order') && !isToBe(before))) return []
    if (before.some(({ gap }) => /["“]/.test(gap)) || /["“]/.test(cue.gap) || is(clauses[index - 1]?.[0], 'hedge'))
      return []
    const isNegated = hasCue(before, 'not') || isToBe(before)
    if (is(cue, 'begun', 'open') && isNegated !== is(cue, 'begun')) return []
    const isDone = is(cue, 'done') && !isNegated
    if (!isDone && before.some(({ word }) => word === 'was' || word === 'were')) return []
    // "Fixed the header" and "pending jobs" say nothing of a status.
    const next = after[0]
    const takesObject = /^(?:awaiting|waiting)/.test(cue.word)
    const endsThere =
      next?.gap !== '' ||
      is(next, 'place', 'and', 'done', 'work', 'be') ||
      /^\d|^(?:last|today|yesterday|end-to-end)$/.test(next.word)
    if ((!endsThere && !takesObject) || is(next, 'hedge') || is(before.at(-1), 'article')) return []
    // "built with Vite" describes a thing.
    if (isDone && /^(?:with|from|by|for|into|as|via)$/.test(next?.word ?? '') && !/^merged/.test(cue.word)) return []
    if (
      /^(?:built|live|fixed)$/.test(cue.word) &&
      isDone &&
      is(next, 'place') &&
      !/\d/.test(after[1]?.word ?? '') &&
      cue.text !== cue.text.toUpperCase() &&
      !hasCue(before, 'be', 'was')
    )
      return []

    const named = subjectOf(before)
    const label = named.length === 0 && LABEL_GAP.test(clause[0]?.gap ?? '') ? labelBefore(clauses, index) : []
    const subject = [...subjectOf(label), ...named]
    if (subject.length > LONGEST_SUBJECT) return []
    const isDeclared = [...label, ...before].some(({ word }) => word === 'status') || /^\p{Lu}{3}/u.test(cue.text)
    const last = after.findLast((token, position) => position < 2 && is(token, 'done', 'work')) ?? cue
    return [
      {
        ...spanOver([clause[0] ?? cue, last]),
        isDone,
        subject,
        ...(isDeclared ? { weight: 'declared' as const } : {}),
      },
    ]
  })
}

/** "yet to be built", "still to start". */
function isToBe(before: Token[]): boolean {
  return (
    before.slice(-2).some(({ word }) => word === 'to') &&
    before.some(({ word }) => /^(?:yet|still|needs?|be)$/.test(word))
  )
}

/** The clause before a colon or dash, past any bracket: the "P6a" of "P6a (Meetings): built". */
function labelBefore(clauses: Token[][], index: number): Token[] {
  const label = clauses[clauses[index]?.[0]?.gap.includes(')') ? index - 2 : index - 1] ?? []
  return hasCue(label, 'done', 'open') ? [] : label
}

function subjectOf(tokens: Token[]): string[] {
  return tokens
    .filter((token) => !isGrammar(token) && !is(token, 'work', 'not') && !/^\d{4}-\d\d/.test(token.word))
    .flatMap(({ word }) => word.split(/[-_ ]/).map(rootOf))
}

/** A body's statuses. One without a subject speaks of its section, if it is in one. */
export function bodyStatuses(statement: Statement): StatusClaim[] {
  const { tokens, form, section, context } = statement
  const claims = statusesIn(tokens)
  if (claims.length === 0 || context.some((label) => label.length <= 4 && hasCue(label, 'history'))) return []
  const heading = section === 0 || form === 'heading' ? [] : (context[0] ?? [])
  return claims.map((claim) => {
    const isStatusLine = tokens[0]?.word === 'status'
    const part =
      claim.subject.length === 0 ? subjectOf(heading.filter((token) => !is(token, 'done', 'open', 'generic'))) : []
    const isListed = (form === 'item' || form === 'cell') && !isStatusLine
    const isAfterOther =
      claim.subject.length === 0 &&
      subjectOf(tokens.filter(({ end }) => end <= claim.start)).length > 0 &&
      !isStatusLine
    return {
      ...claim,
      subject: [...part, ...claim.subject],
      ...(isListed || (isAfterOther && !claim.weight) ? { weight: 'nested' as const } : {}),
    }
  })
}
