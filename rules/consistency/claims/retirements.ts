import { MONTH_NAME, type Span } from 'brainlint/api'
import type { Statement } from './statements.js'
import {
  CAPITALIZED_WORD,
  continuesName,
  isKindWord,
  isName,
  isNameWord,
  LONGEST_NAME,
  nameAt,
  textOf,
} from './thing-names.js'
import { hasCue, is, isGrammar, isInCapitals, spanOver, splitTokens, type Token, wordOf } from './tokens.js'

/** "`JobRegistry` was deleted". */
export interface Retirement extends Span {
  name: string
  successor?: string
  /** It is a plain word in backticks, which means something else outside them. */
  isCode?: true
  /** It is in backticks. */
  isMarked?: true
  /** It is on its way out, and not yet gone. */
  isDeprecated?: true
  /** A label, a cell or an item gives it, with no verb. */
  isLabel?: true
  /** Shorthand such as "removed X" or "X gone": it may be gone from one place only. */
  isWeak?: true
}

const SEPARATOR = /^[:—–(-]?[^\0-\x7f]*$/

export function retirementsIn(statement: Statement): Retirement[] {
  const { tokens } = statement
  const listed = listedRetirement(statement) ?? deniedExistence(tokens)
  if (listed) return [listed]
  const at = tokens.findIndex((token) => is(token, 'removed', 'retired', 'replaced', 'replaces', 'left'))
  const cue = tokens[at]
  if (!cue || hasCue(tokens.slice(0, at), 'hedge', 'not', 'always', 'never') || isUndone(tokens.slice(at + 1)))
    return []
  const found = is(cue, 'replaces') ? namedAsReplaced(tokens, at) : (namedBefore(tokens, at) ?? namedAfter(tokens, at))
  if (!found || isLocal(found.rest)) return []
  const { names, rest, isWeak } = found
  const successor = found.successor ?? (is(cue, 'replaced', 'left') ? nameAt(rest, is(rest[0], 'place') ? 1 : 0) : [])
  const isSucceeded =
    successor.length > 0 && (found.successor || !is(rest[0], 'place') || /^(?:to|by|with)$/.test(rest[0]?.word ?? ''))
  // Where the wording is weak, only a name in backticks is surely a thing's.
  return names
    .filter((name) => !isWeak || (name[0]?.isCode && (isSucceeded || !is(cue, 'replaced'))))
    .map((name) => ({
      ...spanOver([...name, cue, ...(isSucceeded ? successor : [])].sort((a, b) => a.start - b.start)),
      ...nameOf(name),
      ...(isSucceeded ? { successor: textOf(successor) } : {}),
      ...(isWeak ? { isWeak } : {}),
      ...(cue.word === 'deprecated' ? { isDeprecated: true as const } : {}),
      ...(cue.gap !== '' ? { isLabel: true as const } : {}),
    }))
}

/** "Removed from the sidebar", "superseded as primary" and "deleted when idle" leave the thing itself in place. */
function isLocal([next, ...rest]: Token[]): boolean {
  if (next?.gap !== '') return false
  const isDated = rest[0]?.word === 'good' || opensWithDayOrVersion(rest)
  if (/^(?:from|for|on)$/.test(next.word)) return !isDated && !hasCue(rest.slice(0, 3), 'whole')
  return is(next, 'hedge') || next.word === 'before' || (next.word === 'as' && rest.length === 1)
}

const DAY_OR_MONTH = new RegExp(`^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|${MONTH_NAME})(?:$|[-./]?\\d)`)
/** A year, a date, a version or "3rd". The numbers of "3 pages" and "2FA" are none. */
const DATE_IN_DIGITS = /^(?:(?:19|20)\d\d|\d+[-./:]\w|\d\d?(?:st|nd|rd|th)$)/

function opensWithDayOrVersion([first, second]: Token[]): boolean {
  const word = /^\d\d?$/.test(first?.word ?? '') && second?.gap === '' ? second : first
  return DAY_OR_MONTH.test(word?.word ?? '') || DATE_IN_DIGITS.test(word?.word ?? '')
}

/** "There is no X any more". */
function deniedExistence(tokens: Token[]): Retirement | undefined {
  if (tokens[0]?.word !== 'there') return undefined
  const words = tokens.map(wordOf).join(' ')
  const name = /^there is no (?:\S+ ){1,4}any ?more$/.test(words) ? nameAt(tokens, 3) : []
  return isName(name) ? { ...spanOver(tokens), ...nameOf(name) } : undefined
}

/** "Y replaces X", with nothing around it: "the plugin replaces `x` with…" tells what a program does. */
function namedAsReplaced(tokens: Token[], at: number): Named | undefined {
  const successor = nameAt(tokens, 0)
  const start = tokens.findIndex((token, index) => index > at && !is(token, 'article', 'past'))
  const name = nameAt(tokens, start)
  const rest = tokens.slice(start + name.length)
  const isAlone =
    successor.length === at &&
    ((rest[0]?.gap !== '' && !/^["“]/.test(rest[0]?.gap ?? '')) ||
      /^(?:as|since|everywhere)$/.test(rest[0]?.word ?? ''))
  return isAlone && isName(successor) && isName(name) ? { names: [name], rest, successor } : undefined
}

function isUndone(rest: Token[]): boolean {
  return rest.some(({ word }) =>
    /^(?:restored|reverted|re-?added|recreated|re-created|back|reinstated|accidentally|mistake)$/.test(word),
  )
}

interface Named {
  names: Token[][]
  successor?: Token[]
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
  if (leavesSubject(helpers, cue, rest)) return undefined
  if ((cue.gap !== '' && !isLabel) || helpers.some(({ gap }) => gap !== '')) return undefined
  if (helpers.length === 0 && !isLabel && !is(cue, 'retired', 'replaced') && end > LONGEST_NAME) return undefined

  // "The attack surface is gone" is a figure of speech.
  const isFormal = is(cue, 'retired') && !/^(?:gone|superseded)$/.test(cue.word)
  const phrase = helpers.length > 0 && isFormal ? plainPhrase(tokens.slice(0, end)) : undefined
  // "The `x` class was deleted"
  if (end > 1 && !isNameWord(tokens[end - 1]) && isKindWord(tokens[end - 1])) end--
  const names: Token[][] = []
  let lead = end
  do {
    if (names.length > 0 && tokens[lead - 1]?.word === 'and') lead--
    const last = lead
    while (isNameWord(tokens[lead - 1]) && (lead === last || continuesName(tokens[lead - 1], tokens[lead]))) lead--
    names.push(tokens.slice(lead, last))
  } while (
    isName(names.at(-1) ?? []) &&
    isJoined(tokens, lead) &&
    helpers.some(({ word }) => /^(?:were|are|have)$/.test(word))
  )
  while (tokens[lead]?.gap === '' && is(tokens[lead - 1], 'article', 'past')) lead--
  // "Note that X is gone" asserts it, and "the belief that X is gone" does not.
  const isAsserted =
    tokens[lead - 1]?.word === 'that' && /^(?:note|remember|aware|means|confirmed)$/.test(tokens[lead - 2]?.word ?? '')
  const opensClause = lead === 0 || tokens[lead]?.gap !== '' || is(tokens[lead - 1], 'and', 'reason') || isAsserted
  // A bare "X gone" or "X (replaced)" is a work note's shorthand, often about one spot. Capitals declare it.
  const isTerse =
    !isInCapitals(cue) &&
    helpers.length === 0 &&
    (!isLabel || cue.gap.startsWith('(')) &&
    (lead > 0 || !is(cue, 'retired') || is(cue, 'replaced') || !names[0]?.[0]?.isCode)
  // Any first word has a capital, so "Why superseded" and "Mark deprecated" name nothing.
  const isPlain =
    cue.word === 'renamed' ||
    /^is now/.test(cue.word) ||
    (is(cue, 'retired') && cue.word !== 'gone' && lead === 0 && !CAPITALIZED_WORD.test(textOf(names[0] ?? [])))
  if (opensClause && names.every(isName)) return { names, rest, ...(isTerse && !isPlain ? { isWeak: true } : {}) }
  return phrase && { names: [phrase], rest }
}

/** The cue tells what its subject does, not that the subject is gone. */
function leavesSubject(helpers: Token[], cue: Token, rest: Token[]): boolean {
  // "X is removed" and "X removed at exit" tell what a program does, and "X: removed the cache" what was done to X.
  const isHabit =
    !is(cue, 'retired') &&
    (helpers.length === 0
      ? /^(?:at|after|upon|between)$/.test(rest[0]?.word ?? '')
      : hasCue(helpers, 'be') && !hasCue(helpers, 'was') && !helpers.some(({ word }) => word === 'now'))
  const hasObject =
    rest[0]?.gap === '' &&
    !is(rest[0], 'place', 'and', 'reason') &&
    !opensWithDayOrVersion(rest) &&
    !/^is now| by$/.test(cue.word)
  // "X had deleted it", "X has deprecated its API" and "X has gone quiet" leave X in place.
  const isActive =
    helpers.some(({ word }) => /^ha(?:s|ve|d)$/.test(word)) &&
    !helpers.some(({ word }) => word === 'been') &&
    !/^(?:away|now|forever|last|since|\w+ly)$/.test(rest[0]?.word ?? '')
  return (
    is(cue, 'left') ||
    isHabit ||
    (isActive && (hasObject || !is(cue, 'retired'))) ||
    (hasObject && !hasCue(helpers, 'was', 'be'))
  )
}

/** A name follows "X and" or "X,". */
function isJoined(tokens: Token[], at: number): boolean {
  return tokens[at]?.gap === ','
    ? isNameWord(tokens[at - 1])
    : tokens[at - 1]?.word === 'and' && isNameWord(tokens[at - 2])
}

/** "The nightly digest mail": without capitals it takes three words to make a name. */
function plainPhrase([article, ...words]: Token[]): Token[] | undefined {
  const name = words.filter((token) => !is(token, 'past'))
  const isPlain = name.length > 2 && name.every((token) => token.gap === '' && !isGrammar(token))
  return is(article, 'article') && isPlain && isName(name) ? name : undefined
}

/** "We deleted X", "renamed X to Y", "we no longer use X". */
function namedAfter(tokens: Token[], at: number): Named | undefined {
  const cue = tokens[at] as Token
  let doer = at - 1
  while (is(tokens[doer], 'be') && cue.gap === '') doer--
  const hasDoer = cue.gap === '' && (is(tokens[doer], 'reader') || /^(?:we've|team)$/.test(tokens[doer]?.word ?? ''))
  const opensSentence = doer < 0 || cue.gap.includes(':') || (is(cue, 'removed', 'replaced') && cue.gap !== '')
  if ((!hasDoer && !opensSentence) || cue.word.endsWith(' by')) return undefined
  let start = at + 1
  while (is(tokens[start], 'article', 'past')) start++
  const name = tokens[at + 1]?.gap === '' ? nameAt(tokens, start) : []
  const names = [name]
  let end = start + name.length
  while (
    is(cue, 'removed', 'retired') &&
    name.length > 0 &&
    tokens[end]?.word === 'and' &&
    isName(nameAt(tokens, end + 1)) &&
    !is(tokens[end + 2], 'be', 'was')
  ) {
    names.push(nameAt(tokens, end + 1))
    end += 1 + nameAt(tokens, end + 1).length
  }
  if (tokens[end]?.gap === '' && isKindWord(tokens[end])) end++
  const rest = tokens.slice(end)
  const isWhole =
    rest[0]?.gap !== '' ||
    is(rest[0], 'place', 'and', 'reason', 'order') ||
    /^(?:last|entirely|completely|yesterday|today)$/.test(rest[0].word)
  if (!isName(name) || !isWhole) return undefined
  // Without a doer, "Deprecated APIs" is a title, and "Replaced X" says little unless it says by what.
  const isSaidInFull =
    is(cue, 'left') || (is(cue, 'replaced') && /^(?:to|by|with)$|→|->/.test(rest[0]?.gap || (rest[0]?.word ?? '')))
  return { names, rest, ...(hasDoer || (doer < 0 && isSaidInFull) ? {} : { isWeak: true }) }
}

/** An item or row under "Removed services" or "Decommissioned". */
function listedRetirement({ tokens, label: readLabel, form }: Statement): Retirement | undefined {
  const label = form === 'item' || form === 'cell' ? readLabel() : []
  const cue = label.find((token) => is(token, 'removed', 'retired'))
  if (!cue) return undefined
  const [title = []] = splitTokens(label, ({ gap }) => gap.includes('('))
  const isTitle = title.length <= 2 && title.includes(cue) && title.every((token) => token === cue || isKindWord(token))
  const name = isTitle ? nameAt(tokens, 0) : []
  if (!isName(name) || tokens[name.length]?.gap === '') return undefined
  return {
    ...spanOver(name),
    ...nameOf(name),
    isLabel: true,
    ...(cue.word === 'deprecated' ? { isDeprecated: true } : {}),
  }
}

function nameOf(name: Token[]): Pick<Retirement, 'name' | 'isCode' | 'isMarked'> {
  const text = textOf(name)
  if (!name[0]?.isCode) return { name: text }
  return { name: text, isMarked: true, ...(/^\p{Ll}+$/u.test(text) ? { isCode: true } : {}) }
}
