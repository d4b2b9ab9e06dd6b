import { memoizeRecent, NUMBER_WORDS } from 'brainlint/api'
import { isGrammar, rootOf, type Token } from './tokens.js'

/** A number with its unit, in a form that can be compared. */
export interface Amount {
  /** In the smallest usual unit: a duration is in seconds. */
  value: string
  /** What is measured, and per what. Only values of one unit are compared. */
  unit: string
  written: string
  /** Its unit, if that has no exact size, as a month or a gigabyte has not. */
  rough?: string
  /** How the noun for what is counted starts, so that `req` is `requests`. */
  counted?: string
}

interface Unit {
  name: RegExp
  measure: string
  size: number
  isRough?: true
}

const DAY = 86_400
const YEAR = 365 * DAY
const UNITS: readonly Unit[] = [
  { name: /^(?:[uµμ]s|microseconds?)$/, measure: 'time', size: 1e-6 },
  { name: /^(?:ms|msecs?|millis|milliseconds?)$/, measure: 'time', size: 0.001 },
  { name: /^(?:s|secs?|seconds?)$/, measure: 'time', size: 1 },
  { name: /^(?:m|mins?|minutes?)$/, measure: 'time', size: 60 },
  { name: /^(?:h|hrs?|hours?|hourly)$/, measure: 'time', size: 3600 },
  { name: /^(?:d|days?|daily)$/, measure: 'time', size: DAY },
  { name: /^(?:w|wks?|weeks?|weekly)$/, measure: 'time', size: 7 * DAY },
  { name: /^fortnights?$/, measure: 'time', size: 14 * DAY },
  { name: /^(?:mos?|mths?|months?|monthly)$/, measure: 'time', size: YEAR / 12, isRough: true },
  { name: /^(?:quarters?|quarterly)$/, measure: 'time', size: YEAR / 4, isRough: true },
  { name: /^(?:y|yrs?|years?|yearly|annum|annually)$/, measure: 'time', size: YEAR, isRough: true },
  { name: /^decades?$/, measure: 'time', size: 10 * YEAR, isRough: true },
  { name: /^(?:b|bytes?)$/, measure: 'bytes', size: 1 },
  { name: /^(?:ki|ki?b|kilobytes?)$/, measure: 'bytes', size: 2 ** 10, isRough: true },
  { name: /^(?:mi|mi?b|megabytes?)$/, measure: 'bytes', size: 2 ** 20, isRough: true },
  { name: /^(?:gi?b?|gigs?|gigabytes?)$/, measure: 'bytes', size: 2 ** 30, isRough: true },
  { name: /^(?:ti|ti?b|terabytes?)$/, measure: 'bytes', size: 2 ** 40, isRough: true },
  { name: /^kbps$/, measure: 'bit rate', size: 1e3 },
  { name: /^mbps$/, measure: 'bit rate', size: 1e6 },
  { name: /^gbps$/, measure: 'bit rate', size: 1e9 },
  { name: /^(?:k|thousand)$/, measure: 'count', size: 1e3 },
  { name: /^million$/, measure: 'count', size: 1e6 },
  { name: /^(?:bn|billion)$/, measure: 'count', size: 1e9 },
  { name: /^(?:%|percent)$/, measure: 'percent', size: 1 },
]
/** 1,000 MB against 1 GB, or 31 days against a month. */
const ROUGH_MARGIN = 0.025
const MAY_BE_RATE = /\/|\s|ly$|^(?:per|an?|each|every|[rqt]p.)$/
const NUMBER = /^(\d[\d,]*(?:\.\d+)?)-?([a-zµμ%/]*)$/

/** Whether a word is a number, with or without a unit. */
export function isNumber({ word }: Token): boolean {
  return NUMBER.test(word) || NUMBER_WORDS.includes(word)
}

/** Reads a number with the words after it. A range or a sum, as in "5 to 10" or "1 hour 30 minutes", is none. */
export function amountOf(value: Token, after: readonly Token[]): Amount | undefined {
  const spelled = NUMBER_WORDS.indexOf(value.word)
  const [, digits = '', suffix = ''] = NUMBER.exec(spelled === -1 ? value.word : String(spelled)) ?? []
  const next = after[0]?.gap === '' ? after[0] : undefined
  const isDigit = (at: number): boolean => /^\d/.test(after[at]?.word ?? '')
  if (isDigit(next?.word === 'to' ? 1 : 0) || (unitOf(next?.word) && isDigit(1) && after[1]?.gap === ''))
    return undefined
  const name = suffix || (next && !isGrammar(next) && !isAdverb(next.word) ? next.word : '')
  const [head = ''] = spelledOut(/\dM$/.test(value.text) ? 'million' : name).split('/')
  const unit = unitOf(head)
  const { measure = 'count', size = 1 } = unit ?? {}
  const rates = ratesIn(suffix, after)
  return {
    value: String(Number((Number(digits.replaceAll(',', '')) * size).toPrecision(12))),
    unit: [measure, ...rates].join('/'),
    written: suffix || !unit ? value.text : `${value.text} ${name}`,
    ...(unit?.isRough ? { rough: String(size) } : {}),
    ...(!unit && /^(?:req|\p{L}{3,}s$)/u.test(head) ? { counted: head.slice(0, 3) } : {}),
  }
}

/** Whether two amounts of one unit cannot both be true. */
export function amountsDiffer(a: Pick<Amount, 'value' | 'rough' | 'counted'>, b: typeof a): boolean {
  if (a.counted && b.counted && a.counted !== b.counted) return false
  if (a.rough === b.rough) return a.value !== b.value
  return Math.abs(Math.log(Number(a.value) / Number(b.value))) > ROUGH_MARGIN
}

function unitOf(word = ''): Unit | undefined {
  return unitNamed(word) ?? undefined
}

const unitNamed = memoizeRecent((word) => UNITS.find(({ name }) => name.test(word)) ?? null)

function isAdverb(word: string): boolean {
  return word.endsWith('ly') && unitOf(word) !== undefined
}

/** `rpm` is requests a minute. */
function spelledOut(word: string): string {
  return word.replace(/^[rq]p([smhd])$/, 'requests/$1').replace(/^tp([md])$/, 'tokens/$1')
}

/** What an amount is per, in one spelling and order: "/min", "per user", "a day", "every 15 minutes", "monthly". */
function ratesIn(suffix: string, after: readonly Token[]): string[] {
  if (!MAY_BE_RATE.test(suffix) && !after.some(({ word, gap }) => gap === '/' || MAY_BE_RATE.test(word))) return []
  const written = [suffix, ...after.map(({ word, gap }) => (gap === '/' ? `/${word}` : word))]
  const isPath = (word: string): boolean => after.some((token) => token.isCode && token.word === word)
  const words = written.flatMap((word) =>
    isPath(word) ? [] : (spelledOut(word).replaceAll('/', ' per ').match(/\S+/g) ?? []),
  )
  const rates = words.flatMap((word, at) => {
    if (isAdverb(word)) return [String(unitOf(word)?.size)]
    if (!/^(?:per|an?|each|every)$/.test(word)) return []
    const [, count = '', attached = ''] = /^(\d+)-?([a-z]*)$/.exec(words[at + 1] ?? '') ?? []
    const name = attached || words[at + (count ? 2 : 1)]
    const unit = unitOf(name)
    if (unit?.measure === 'time') return [String(Number(count || 1) * unit.size)]
    return word === 'per' && name ? [rootOf(name)] : []
  })
  return [...new Set(rates)].sort()
}
