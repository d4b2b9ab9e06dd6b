import type { Span } from 'brainlint/api'
import type { Statement } from './statements.js'
import { hasCue, is, isGrammar, spanOver, type Token } from './tokens.js'

/** "`JobRegistry` was deleted". */
export interface Retirement extends Span {
  name: string
  successor?: string
  /** It is a plain word in backticks, which means something else outside them. */
  isCode?: true
  /** "Removed X", with no one who did it: it may be gone from one place only. */
  isWeak?: true
}

const LONGEST_NAME = 4
/** `JobRegistry`, `job_registry`, `build-01`, `deploy.sh`. */
const IDENTIFIER = /\p{Ll}\p{Lu}|\p{L}[_.]\p{L}|^\p{L}.*-.*\d|\p{L}-\p{L}+-\p{L}/u
const SEPARATOR = /^[:—–(-]?[^\0-\x7f]*$/

export function retirementsIn(statement: Statement): Retirement[] {
  const { tokens } = statement
  const at = tokens.findIndex((token) => is(token, 'removed', 'retired', 'replaced', 'left'))
  const cue = tokens[at]
  const listed = listedRetirement(statement)
  if (listed) return [listed]
  if (!cue || hasCue(tokens.slice(0, at), 'hedge', 'not', 'always', 'never') || isUndone(tokens.slice(at + 1)))
    return []
  const found = namedBefore(tokens, at) ?? namedAfter(tokens, at)
  if (!found) return []
  const { name, rest, isWeak } = found
  // "removed from the sidebar" leaves the thing itself in place.
  const next = rest[0]?.gap === '' ? rest[0] : undefined
  if (
    /^(?:from|for|on)$/.test(next?.word ?? '') &&
    !hasCue(rest.slice(1, 4), 'whole') &&
    !/^\d/.test(rest[1]?.word ?? '')
  )
    return []
  if (is(next, 'hedge', 'order') && !/^(?:to|from|after)$/.test(next?.word ?? '')) return []
  const successor = is(cue, 'replaced', 'left') ? nameAt(rest, /^(?:to|by|with)$/.test(next?.word ?? '') ? 1 : 0) : []
  return [
    {
      ...spanOver([...name, cue, ...successor].sort((a, b) => a.start - b.start)),
      ...nameOf(name),
      ...(successor.length > 0 ? { successor: textOf(successor) } : {}),
      ...(isWeak ? { isWeak } : {}),
    },
  ]
}

function isUndone(rest: Token[]): boolean {
  return rest.some(({ word }) =>
    /^(?:restored|reverted|re-?added|recreated|re-created|back|reinstated|accidentally|mistake)$/.test(word),
  )
}

interface Named {
  name: Token[]
  /** What follows the name and the cue. */
  rest: Token[]
  isWeak?: true
}

/** "X was deleted", "X is deprecated", "X: eliminated". */
function namedBefore(tokens: Token[], at: number): Named | undefined {
  const cue = tokens[at] as Token
  let end = at
  while (is(tokens[end - 1], 'be', 'was') || tokens[end - 1]?.word === 'status' || tokens[end - 1]?.word === 'since')
    end--
  const helpers = tokens.slice(end, at)
  const rest = tokens.slice(at + 1)
  const isLabel = cue.gap !== '' && SEPARATOR.test(cue.gap)
  // "X is removed" tells what a program does, and "X: removed the cache" what was done to X.
  const isHabit =
    hasCue(helpers, 'be') &&
    !hasCue(helpers, 'was') &&
    !is(cue, 'retired') &&
    !helpers.some(({ word }) => word === 'now')
  const hasObject =
    rest[0]?.gap === '' &&
    !is(rest[0], 'place', 'and', 'reason') &&
    !/^\d/.test(rest[0].word) &&
    !/^is now| (?:into|by)$/.test(cue.word)
  if (is(cue, 'left') || isHabit || (hasObject && !hasCue(helpers, 'was', 'be'))) return undefined
  if ((cue.gap !== '' && !isLabel) || helpers.some(({ gap }) => gap !== '')) return undefined
  if (helpers.length === 0 && !isLabel && !is(cue, 'retired', 'replaced') && end > LONGEST_NAME) return undefined

  // "The `x` class was deleted"
  if (end > 1 && !isNameWord(tokens[end - 1]) && !isGrammar(tokens[end - 1]) && isKindWord(tokens[end - 1])) end--
  let start = end
  while (isNameWord(tokens[start - 1]) && (start === end || continuesName(tokens[start - 1], tokens[start]))) start--
  let lead = start
  while (tokens[lead]?.gap === '' && is(tokens[lead - 1], 'article', 'past')) lead--
  const opensClause =
    lead === 0 || tokens[lead]?.gap !== '' || is(tokens[lead - 1], 'and', 'reason') || tokens[lead - 1]?.word === 'that'
  const name = tokens.slice(start, end)
  return opensClause && isName(name) ? { name, rest } : undefined
}

/** "We deleted X", "renamed X to Y", "we no longer use X". */
function namedAfter(tokens: Token[], at: number): Named | undefined {
  const cue = tokens[at] as Token
  let doer = at - 1
  while (is(tokens[doer], 'be') && cue.gap === '') doer--
  const hasDoer = is(tokens[doer], 'reader') || /^(?:we've|team)$/.test(tokens[doer]?.word ?? '')
  const opensSentence = doer < 0 || cue.gap.includes(':') || (is(cue, 'removed', 'replaced') && cue.gap !== '')
  if ((!hasDoer && !opensSentence) || / (?:by|into)$/.test(cue.word)) return undefined
  let start = at + 1
  while (is(tokens[start], 'article', 'past')) start++
  const name = tokens[at + 1]?.gap === '' ? nameAt(tokens, start) : []
  let end = start + name.length
  if (tokens[end]?.gap === '' && isKindWord(tokens[end])) end++
  const rest = tokens.slice(end)
  const isWhole =
    rest[0]?.gap !== '' ||
    is(rest[0], 'place', 'and', 'reason', 'order') ||
    /^(?:last|entirely|completely|yesterday|today)$/.test(rest[0].word)
  if (!isName(name) || !isWhole) return undefined
  return { name, rest, ...(!hasDoer && (doer >= 0 || is(cue, 'removed')) ? { isWeak: true } : {}) }
}

/** An item or row under "Removed services" or "Decommissioned". */
function listedRetirement({ tokens, context: [label = []], form }: Statement): Retirement | undefined {
  const cue = label.find((token) => is(token, 'removed', 'retired'))
  const words = label.slice(
    0,
    Math.max(
      0,
      label.findIndex(({ gap }, index) => index > 0 && gap.includes('(')),
    ) || undefined,
  )
  const isTitle =
    cue && words.includes(cue) && words.length <= 2 && words.every((token) => token === cue || isKindWord(token))
  const name = isTitle && (form === 'item' || form === 'cell') ? nameAt(tokens, 0) : []
  if (!cue || !isName(name) || tokens[name.length]?.gap === '') return undefined
  return { ...spanOver(name), ...nameOf(name) }
}

function nameAt(tokens: Token[], start: number): Token[] {
  let end = start
  while (isNameWord(tokens[end]) && (end === start || continuesName(tokens[end - 1], tokens[end]))) end++
  return tokens.slice(start, end)
}

function isKindWord(token: Token | undefined): boolean {
  return is(token, 'kind', 'generic')
}

function isNameWord(token: Token | undefined): boolean {
  if (!token || isGrammar(token) || is(token, 'past', 'not', 'removed', 'retired', 'replaced', 'work')) return false
  return (
    token.isCode || /^\p{Lu}/u.test(token.text) || IDENTIFIER.test(token.text) || /^\p{L}+-\p{L}+$/u.test(token.text)
  )
}

function continuesName(first: Token | undefined, second: Token | undefined): boolean {
  return second?.gap === '' && [first, second].every((token) => !token?.isCode && /^\p{Lu}/u.test(token?.text ?? ''))
}

function isName(name: Token[]): boolean {
  const text = textOf(name)
  const isPlain = name.every((token) => token.cues.length > 0)
  return name.length <= LONGEST_NAME && text.length >= 3 && text.length <= 80 && /\p{L}{2}/u.test(text) && !isPlain
}

function nameOf(name: Token[]): Pick<Retirement, 'name' | 'isCode'> {
  const text = textOf(name)
  return name[0]?.isCode && /^\p{Ll}+$/u.test(text) ? { name: text, isCode: true } : { name: text }
}

function textOf(name: Token[]): string {
  return name.map(({ text }) => text).join(' ')
}
