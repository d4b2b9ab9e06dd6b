import type { Span } from 'brainlint/api'
import { type Amount, amountOf, amountsDiffer } from './amounts.js'
import { qualifiersIn } from './statements.js'
import { hasCue, is, isGrammar, rootOf, splitTokens, type Token } from './tokens.js'
import { IP_ADDRESS, LIKELY_PORT, settingNoun } from './value-shapes.js'

/** A number in running text, with what the words beside it say that it is. */
export interface Figure extends Span, Pick<Amount, 'value' | 'rough' | 'written'> {
  /** `port`, `address`, `version`, `clock`, or an amount's unit. */
  unit: string
  /** The roots of the words that say what it measures or counts: the "timeout" of "timeout: 30s", the "snapshot" of "14 snapshots". */
  measures: string[]
  /** The words before it in its clause that name something. */
  subject: Token[]
  qualifiers: string
}

const ROUNDING = 0.1
const DOTTED_DATE = /^\d\d?\.\d\d?\.(?:19|20)\d\d$/
const CLAUSE_GAP = /[,;|·]/
/** A number after such a mark is an issue's, a bound, an estimate, or the end of a range. */
const NO_PLAIN_FIGURE = /[#§<>~≈≥≤+/→]$|^[–-]$/

/** Whether figures of this unit are amounts, which take the longest to read. */
export function isAmount({ unit }: Figure): boolean {
  return !/^(?:port|address|version|clock)$/.test(unit)
}

export function figuresIn(tokens: readonly Token[], { withAmounts } = { withAmounts: true }): Figure[] {
  const figures: Figure[] = []
  for (const clause of splitTokens(tokens, (token) => CLAUSE_GAP.test(token.gap) || is(token, 'and', 'reason'))) {
    if (hasCue(clause, 'hedge', 'not')) continue
    for (let at = 0; at < clause.length; at++) {
      const figure = figureAt(clause, at, withAmounts)
      if (figure) figures.push(figure)
    }
  }
  return figures
}

function figureAt(clause: Token[], at: number, withAmounts: boolean): Figure | undefined {
  const token = clause[at] as Token
  if (!/\d/.test(token.word)) return undefined
  const [before, after] = [clause.slice(0, at), clause.slice(at + 1)]
  const isOneOfTwo = /^(?:[–/→-]|->)$/.test(after[0]?.gap ?? '') && /^v?\d/.test(after[0]?.word ?? '')
  if (isOneOfTwo || (at > 0 && NO_PLAIN_FIGURE.test(token.gap))) return undefined
  const lead = before.slice(before.findLastIndex(({ word }) => /^v?\d/.test(word)) + 1)
  const reading = readingOf(token, lead, after, withAmounts)
  if (!reading) return undefined
  const subject = lead.filter(
    (word) =>
      !isGrammar(word) &&
      !is(
        word,
        'port',
        'address',
        'version',
        'setting',
        'link',
        'uses',
        'change',
        'verb',
        'generic',
        'qualifier',
        'remark',
      ),
  )
  const { start, end, text } = token
  return { start, end, written: text, measures: [], ...reading, subject, qualifiers: qualifiersIn(clause).join(' ') }
}

type Reading = Pick<Figure, 'value' | 'unit'> & Partial<Figure>

function readingOf(token: Token, lead: Token[], after: Token[], withAmounts: boolean): Reading | undefined {
  const { word } = token
  if (DOTTED_DATE.test(word)) return undefined
  const near = lead.slice(-3)
  const next = after[0]?.gap === '' && !isGrammar(after[0]) ? after[0] : undefined
  const [, host = '', port] = /^(?:\w+:\/\/)?([\w.-]+)(?::(\d{4,5}))?\/?$/.exec(word) ?? []
  if (IP_ADDRESS.test(host)) return { unit: 'address', value: host, written: host }
  if (port && !/\.[a-z]{1,3}$/.test(host)) return { unit: 'port', value: port, written: port }
  const isOnPort =
    LIKELY_PORT.test(word) && !next && (/^(?:on|at)$/.test(near.at(-1)?.word ?? '') || /.:$/.test(token.gap))
  if (/^\d{2,5}$/.test(word) && (hasCue(near, 'port') || isOnPort)) return { unit: 'port', value: word }
  if (/^\d\d?:\d\d$/.test(word))
    return near.at(-1)?.word === 'at' ? { unit: 'clock', value: word.padStart(5, '0') } : undefined

  const name = near.findLast((one) => !isGrammar(one) && !is(one, 'link', 'change', 'version'))
  const [, version] = /^v?(\d{1,3}(?:\.\d+){0,2})$/.exec(word) ?? []
  const isVersion =
    hasCue(near, 'version') ||
    is(name, 'product') ||
    /^v\d+\.|\..*\./.test(word) ||
    (word.includes('.') && !next && /^\p{Lu}/u.test(near.at(-1)?.text ?? ''))
  if (version && isVersion) return is(name, 'nameless') ? undefined : { unit: 'version', value: version }

  if (!withAmounts || !/^\d[\d,.]*-?[a-z%/]*$/.test(word) || /^(?:19|20)\d\d$/.test(word)) return undefined
  const settings = near.concat(after.slice(0, 2)).filter((one) => is(one, 'setting'))
  const isBeforePlural = next?.word.endsWith('s')
  const amount = settings.length > 0 || isBeforePlural || name ? amountOf(token, after) : undefined
  if (!amount) return undefined
  const counted = amount.unit.startsWith('count') && next && isBeforePlural ? [next] : []
  // A bare number after a word, as in "Tier 2", is a name.
  const named = name && amount.unit !== 'count' ? [name] : []
  const measures = [...settings, ...counted, ...named].map((one) => rootOf(settingNoun(one.word)))
  return measures.length > 0 ? { ...amount, measures } : undefined
}

export function figuresDiffer(a: Figure, b: Figure): boolean {
  // 134K is 134,900, cut short.
  if ([a, b].some(({ written }) => /\d[km]$/i.test(written)) && a.unit.startsWith('count'))
    return Math.abs(Math.log(Number(a.value) / Number(b.value))) > ROUNDING
  if (a.unit !== 'version') return amountsDiffer(a, b)
  return !`${a.value}.`.startsWith(`${b.value}.`) && !`${b.value}.`.startsWith(`${a.value}.`)
}
