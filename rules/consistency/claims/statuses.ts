import type { Span } from 'brainlint/api'
import type { Statement } from './statements.js'
import { hasCue, is, isGrammar, isInCapitals, rootOf, spanOver, splitTokens, type Token } from './tokens.js'

/** "Phase 2: not started". */
export interface StatusClaim extends Span {
  isDone: boolean
  /** The roots of the words that name what is done or open; none where that goes without saying. */
  subject: string[]
  /** How firmly the body says it: `declared` is a `Status:` line or capitals, `nested` is within a list or section. */
  weight?: 'declared' | 'nested'
  /** It stands where a note gives its status, though without a label. */
  isPlain?: true
}

const LONGEST_SUBJECT = 6
const PART = /^(?:\d+ )?(?:phas|stag|mileston)e?$/
const CLAUSE_GAP = /[;,.()—–:|·→]|^--?$/
const LABEL_GAP = /^(?:\)?[:—–-]+|\()[^\0-\x7f]*$/

/** The statuses in a description, an index line or a sentence. */
export function statusesIn(tokens: readonly Token[]): StatusClaim[] {
  if (!hasCue(tokens, 'done', 'open', 'begun')) return []
  const clauses = splitTokens(unquoted(tokens), (token) => CLAUSE_GAP.test(token.gap) || token.word === 'but')
  return clauses.flatMap((clause, index) => {
    const at = clause.findIndex((token) => is(token, 'done', 'open', 'begun'))
    const cue = clause[at]
    const [before, after] = [clause.slice(0, at), clause.slice(at + 1)]
    if (!cue || is(clauses[index - 1]?.[0], 'hedge') || !tellsStatus(before, cue, after)) return []
    // "Proposed, ratified and built" tells a story.
    const [following] = clauses[index + 1] ?? []
    if (
      is(cue, 'open') &&
      clause.length === 1 &&
      following?.gap === ',' &&
      following.word.endsWith('ed') &&
      !is(following, 'open')
    )
      return []
    const isNegated = hasCue(before, 'not') || isToBe(before)
    // "Started" and "no longer blocked" leave the matter open.
    if (is(cue, 'begun', 'open') && isNegated !== is(cue, 'begun')) return []
    const isDone = is(cue, 'done') && !isNegated
    if (!isDone && before.some(({ word }) => word === 'was' || word === 'were')) return []

    // "We finished the export" has its subject last.
    const object =
      isDone && is(before[0], 'reader') && is(after[0], 'article')
        ? (splitTokens(after, (token) => is(token, 'place', 'and') || token.word === 'last')[0] ?? [])
        : []
    const named = namesAllParts(before) ? [] : subjectOf([...before, ...object])
    const label = named.length === 0 && LABEL_GAP.test(clause[0]?.gap ?? '') ? labelBefore(clauses, index) : []
    const subject = [...subjectOf(label), ...named]
    if (subject.length > LONGEST_SUBJECT) return []
    const isDeclared = [...label, ...before].some(({ word }) => word === 'status') || isInCapitals(cue)
    const last = after.slice(0, 2).findLast((token) => is(token, 'done', 'work')) ?? cue
    const span = spanOver([(subject.length > named.length && label[0]) || (clause[0] ?? cue), last])
    return [{ ...span, isDone, subject, ...(isDeclared ? { weight: 'declared' as const } : {}) }]
  })
}

/** "All phases done" is said of the whole. */
function namesAllParts(before: Token[]): boolean {
  return before[0]?.word === 'all' && PART.test(subjectOf(before).join(' '))
}

function unquoted(tokens: readonly Token[]): Token[] {
  let marks = 0
  return tokens.filter(({ gap }) => {
    marks += gap.match(/["“”]/g)?.length ?? 0
    return marks % 2 === 0
  })
}

/** "Fixed the header", "pending jobs", "once it is done" and "built with Vite" tell of no status. */
function tellsStatus(before: Token[], cue: Token, [next, second]: Token[]): boolean {
  const isSupposed = hasCue(before, 'hedge', 'always', 'order') && !isToBe(before)
  const isAsked = /^(?:what|how|why)$/.test(before[0]?.word ?? '')
  if (isSupposed || isAsked || is(before.at(-1), 'article') || /[/=≠]/.test(cue.gap)) return false
  const isLinked = before.length === 0 || is(before.at(-1), 'be', 'was', 'not', 'work')
  if (cue.word === 'live' && !isLinked) return false
  if (next?.gap !== '' || /^(?:awaiting|waiting)/.test(cue.word)) return true
  if (cue.word === 'open' || is(next, 'hedge')) return false
  if (is(before[0], 'reader') && is(next, 'article')) return true
  if (!is(next, 'place'))
    return (
      is(next, 'and', 'done', 'be') || /^\d|^(?:it|yet|successfully|last|today|yesterday|end-to-end)$/.test(next.word)
    )
  if (!is(cue, 'done') || cue.word === 'merged' || hasCue(before, 'not')) return true
  const isPlaced =
    /^(?:built|live|fixed)$/.test(cue.word) &&
    !/\d/.test(second?.word ?? '') &&
    !isInCapitals(cue) &&
    !hasCue(before, 'be', 'was')
  return !isPlaced && !/^(?:with|from|by|for|into|as|via)$/.test(next.word)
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

export function subjectOf(tokens: Token[]): string[] {
  return tokens
    .filter((token) => !isGrammar(token) && !is(token, 'work', 'not') && !/^\d{4}-\d\d/.test(token.word))
    .flatMap(({ word }) => word.split(/[-_ ]/).map(rootOf))
}

/** A body's statuses. One without a subject speaks of its section, if it is in one. */
export function bodyStatuses(statement: Statement): StatusClaim[] {
  const { tokens, form, section, isLead } = statement
  const claims = statusesIn(tokens)
  if (claims.length === 0) return []
  const heading = section === 0 || form === 'heading' ? [] : statement.label()
  const part = subjectOf(heading.filter((token) => !is(token, 'done', 'open', 'generic', 'filler')))
  // A line under the heading "Status", or one that opens the note with its status, declares it too.
  const isStatusLine = ({ start }: StatusClaim): boolean =>
    (heading.length === 1 && heading[0]?.word === 'status') ||
    (isLead === true && start === tokens[0]?.start && !is(tokens[0], 'not'))
  return claims.map((claim) => ({
    ...claim,
    ...(isStatusLine(claim) ? { isPlain: true as const } : {}),
    ...(claim.subject.length === 0 ? { subject: part } : {}),
    ...(isOfDetail(claim, statement) ? { weight: 'nested' as const } : {}),
  }))
}

/** A list item, a section called "Still open" or a remark in passing speaks of a detail, whatever its wording. */
function isOfDetail(
  { subject, start, end, isDone }: StatusClaim,
  { tokens, form, isLead, isInItem }: Statement,
): boolean {
  if (tokens[0]?.word === 'status' && form !== 'cell') return false
  if (isInItem || form === 'cell') return true
  if (subject.length > 0) return false
  // "Still pending: the docs"
  const next = tokens.findIndex((token) => token.start >= end)
  if (is(tokens[next - 1], 'open') && tokens[next]?.gap.includes(':')) return true
  if (!isDone && !isLead && tokens[next]?.gap.includes('(')) return true
  if (form === 'heading') return !isDone || !tokens.some(({ word }) => /^\d{4}-\d\d/.test(word))
  const isAfterOther = subjectOf(tokens.filter(({ end }) => end <= start)).length > 0
  const namesWork = is(
    tokens.find((token) => token.start >= start && !is(token, 'article')),
    'work',
  )
  // "Implemented: the icons" lists what was done.
  if (tokens[next]?.gap === ':' && tokens[0]?.start === start && tokens.length - next > 2) return true
  const isOfBug = tokens.some((token) => token.start === start && token.word === 'fixed')
  return isAfterOther || ((!isDone || isOfBug) && !isLead && !namesWork)
}
