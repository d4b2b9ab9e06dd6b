import { NUMBER_WORDS } from 'brainlint/api'
import { type CueList, SYNONYMS } from '../cues.js'
import { type Amount, amountOf, isNumber } from './amounts.js'
import { IDENTIFIER } from './thing-names.js'
import { hasCue, is, isGrammar, type Token } from './tokens.js'

export interface Reading extends Partial<Amount> {
  /** `port`, `address`, `host`, `version`, `value` for a named setting, or a setting's words such as `timeout`. */
  attribute: string
  /** In one spelling: a lowest version ends in `+`. */
  value: string
  /** Only its shape says what it is, as in "Grafana: 3000". */
  isGuess?: true
}

/** What stands before a value, in the order "before, subject, attribute, links". */
export interface Phrase {
  before: Token[]
  subject: Token[]
  attribute: Token[]
  links: Token[]
}

/** A possible value in its clause. */
interface Candidate extends Phrase {
  value: Token
  after: Token[]
  clause: Token[]
  isNamedSetting: boolean
  isLabel: boolean
}

const ADDRESS = /^(?:[a-z]+:\/\/)?(?:[^@/]*@)?((?:[a-z\d-]+\.)*[a-z\d-]+)?(?::(\d{2,5}))?(\/.*)?$/
/** Four or five digits that do not start as a year does. */
export const LIKELY_PORT = /^(?!19|20)\d{4,5}$/
export const IP_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)$/
export const THIS_MACHINE = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0)$/
const REGION = /^[a-z]{2}-[a-z]{4,9}-\d$/
const VERSION = /^v?(\d{1,4}(?:\.\d+){0,2})(?:\.x)?(\+)?$/
/** What a setting may be, not what it is. */
const TYPE_OR_CHOICES =
  /^(?:bool(?:ean)?|int(?:eger)?|number|float|str(?:ing)?|text|varchar|uuid|date|list|array|object)$|[|({< ]|^\w+(?:\/\w+){3,}$/

const VALUE_WORD = new RegExp(`\\d|[a-z][./][a-z]|^(?:${NUMBER_WORDS.join('|')})$`)

const SAME_CHOICES = new Map([
  ...['on', 'yes', 'enabled'].map((word) => [word, 'true'] as const),
  ...['off', 'no', 'disabled'].map((word) => [word, 'false'] as const),
  ['warning', 'warn'],
])

/** The noun for a setting that a verb names. */
const NOUNS: readonly (readonly [RegExp, string])[] = [
  [/^(?:kept|retained) /, 'retention'],
  [/^times? out/, 'timeout'],
  [/^(?:expires? |valid |lifetime$)/, 'expiry'],
  [/ every$/, 'interval'],
  [/^(?:limited |capped |cap$)/, 'limit'],
]

export function settingNoun(word: string): string {
  return NOUNS.find(([pattern]) => pattern.test(word))?.[1] ?? word
}

export function mayBeValue(token: Token): boolean {
  return token.isCode || VALUE_WORD.test(token.word) || is(token, 'choice')
}

/** What a value says of its subject, going by its shape and the words before it. A URL gives a host and a port. */
export function readingsAt(candidate: Candidate): Reading[] {
  const { subject, attribute, links, isLabel, isNamedSetting, value } = candidate
  const isStated = isLabel || links.length > 0 || attribute.length > 0
  if (isNamedSetting && attribute.length === 0 && (isLabel || hasCue(links, 'be', 'link', 'qualifier'))) {
    const isPlain = links.every((link) => !is(link, 'place') || link.word === 'to')
    if (isPlain && !IP_ADDRESS.test(value.word)) return settingReading('value', candidate)
  }
  const address = isStated || value.gap.includes('(') ? addressReadings(candidate) : []
  if (address.length > 0) return address
  if (hasCue(attribute, 'setting')) {
    const words = attribute.map(({ word }) => settingNoun(word)).join(' ')
    const isLinked =
      isLabel ||
      attribute.some(({ word }) => word.includes(' ')) ||
      hasCue(links, 'be', 'change', 'qualifier', 'link') ||
      /^(?:of|to|at)$/.test(links.at(-1)?.word ?? '')
    const isNamed = subject.length > 0 || candidate.after.slice(0, 2).some(({ word }) => word === 'for')
    return isNamed && isLinked ? settingReading(words, candidate) : []
  }
  // "A cron run at 13:39" is one event, and no schedule.
  const isSchedule = hasCue(links, 'link') && (links[0]?.word !== 'run' || subject.at(-1)?.word.endsWith('s'))
  if (/^\d\d?:\d\d$/.test(value.word) && links.at(-1)?.word === 'at' && isSchedule) {
    return timeReading(candidate)
  }
  return versionReading(candidate)
}

/**
 * Reads a value that only a colon or a preposition ties to its name. `readListed` gives what the list says that its values are.
 * Without that, the value's shape gives a guess.
 */
export function looseReadings(candidate: Candidate, readListed: () => Token | undefined): Reading[] {
  const { subject, attribute, links, before, after, value, isLabel } = candidate
  const isTied = isLabel || (links.length > 0 && links.every(({ word }) => /^(?:is|on|at|in)$/.test(word)))
  if (subject.length === 0 || attribute.length > 0 || (!isTied && links.length > 0)) return []
  const listed = readListed()
  if (!isTied && !listed) return []
  const readAs = (word: string, cue: CueList): Reading[] =>
    readingsAt({ ...candidate, isLabel: true, attribute: [{ ...value, word, cues: [cue] }] })
  if (REGION.test(value.word)) return readAs('region', 'setting')
  const endsThere = after[0]?.gap !== '' || isGrammar(after[0])
  if (listed && (endsThere || is(listed, 'setting')))
    return readingsAt({ ...candidate, isLabel: true, attribute: [listed] }).filter(
      ({ unit }) => unit !== 'word' && unit !== 'count',
    )
  if (!isTied || before.some((token) => !is(token, 'article', 'and', 'verb'))) return []
  if (isLabel && subject.length > 1 && subject[0]?.word === 'max') return readAs('limit', 'setting')
  if (/^\d\d?:\d\d$/.test(value.word)) return guessed(timeReading(candidate))
  if (!endsThere) return []
  if (subject.length === 1 && is(subject[0], 'product') && /^v?\d\d?(?:\.|$)/.test(value.word))
    return readAs('version', 'version')
  if (LIKELY_PORT.test(value.word)) return guessed(readAs('port', 'port'))
  if (value.word.includes('://')) return guessed(readAs('url', 'address'))
  return /^v?\d+\.\d/.test(value.word) ? guessed(readAs('version', 'version')) : []
}

function guessed(readings: Reading[]): Reading[] {
  return readings.map((reading) => ({ ...reading, isGuess: true }))
}

function timeReading({ value, after }: Candidate): Reading[] {
  const zone = after.find(({ text }) => /^(?:[A-Z]{3,4}|[ap]m|[AP]M)$/.test(text))?.word
  return [{ attribute: 'time', value: value.word.padStart(5, '0'), unit: zone ?? 'clock' }]
}

function addressReadings({ value, after, attribute, links }: Candidate): Reading[] {
  const isPort = hasCue(attribute, 'port') || /.:$/.test(value.gap) || (value.gap === ':' && hasCue(links, 'place'))
  if (/^\d{2,5}$/.test(value.word)) {
    const isBarePort = value.word.length > 3 && !/^(?:19|20)\d\d$/.test(value.word) && links.at(-1)?.word === 'on'
    const isMapped = /^[→>-]+$/.test(after[0]?.gap ?? '') && /^\d/.test(after[0]?.word ?? '')
    const isCounted = after[0]?.gap === '' && !isGrammar(after[0])
    return !isMapped && (isPort || (isBarePort && !isCounted)) ? [{ attribute: 'port', value: value.word }] : []
  }
  const [, host = '', port, path = '/'] = ADDRESS.exec(value.word) ?? []
  const isLocated = hasCue(attribute, 'address') || /^(?:at|on)$/.test(links.at(-1)?.word ?? '')
  const isUrl = value.word.includes('://')
  const readings: Reading[] = []
  // `app.ts:120` is a line of a file, and `10:30` a time.
  const isHost =
    isUrl ||
    host === '' ||
    IP_ADDRESS.test(host) ||
    THIS_MACHINE.test(host) ||
    (isLocated && /^[a-z]/.test(host) && (port?.length ?? 0) > 3)
  if (port && isHost) readings.push({ attribute: 'port', value: port })
  // A netmask is no address, and neither is the first of a range.
  const opensRange = /^(?:…|\.\.+|[–-])$/.test(after[0]?.gap ?? '') && /^\d/.test(after[0]?.word ?? '')
  if (THIS_MACHINE.test(host) || host.startsWith('255.') || opensRange) return readings
  if (IP_ADDRESS.test(host) && !/^\/\d+$/.test(path)) readings.push({ attribute: 'address', value: host })
  else if (/\.[a-z]{2,}$/.test(host) && path === '/' && (hasCue(attribute, 'address') || (isLocated && isUrl))) {
    readings.push({ attribute: 'host', value: host.replace(/^www\./, '') })
  }
  return readings
}

function versionReading({ value, after, clause, before, subject, attribute, links, isLabel }: Candidate): Reading[] {
  const [, number, plus] = VERSION.exec(value.word) ?? []
  const next = after[0]
  const isCounted =
    next?.gap === '' &&
    !isGrammar(next) &&
    !is(next, 'at-least', 'always', 'qualifier') &&
    !/^(?:lts|everywhere|throughout)$/.test(next.word)
  // "1–6" is a range, and in "v1.2 → v1.3" the first is no name.
  const isOneOfTwo =
    (/^[–-]$/.test(next?.gap ?? '') && /^\d/.test(next?.word ?? '')) ||
    subject.some(({ word }) => /^v?\d+\.\d/.test(word))
  if (!number || isCounted || isOneOfTwo || value.gap.includes('<') || hasCue(attribute, 'port', 'address')) return []
  const isVersionShaped = /^v|\..*\./.test(value.word)
  const isUsed =
    links.length === 0 &&
    !isLabel &&
    subject.length <= 2 &&
    value.gap !== '(' &&
    // "Use case 1" and "running (pid 8643)" name no product.
    (number.includes('.') ||
      subject.some((token) => token.isCode || /^\p{Lu}/u.test(token.text) || is(token, 'product'))) &&
    (is(before.at(-1), 'uses', 'at-least', 'version') ||
      (before.at(-1)?.word === 'on' && is(before.at(-2), 'uses', 'be')) ||
      (before.length === 0 && is(next, 'always')))
  const isStated = hasCue(attribute, 'version') || (isVersionShaped && (isLabel || hasCue(links, 'be', 'uses')))
  if (!isUsed && !isStated) return []
  const isLowest = plus !== undefined || /[>≥^]/.test(value.gap.replace('->', '')) || hasCue(clause, 'at-least')
  const readings = [{ attribute: 'version', value: isLowest ? `${number}+` : number }]
  // The numbers of "Tier 1" and "Run Stage 2.1" tell siblings apart.
  const mayBeSibling = !number.includes('.') || (before.length === 1 && before[0]?.word === 'run')
  const isProduct = subject.some((token) => is(token, 'product') || token.isCode || IDENTIFIER.test(token.text))
  return !isStated && mayBeSibling && !isProduct ? guessed(readings) : readings
}

function settingReading(attribute: string, { value, after }: Candidate): Reading[] {
  if (/[<>~≥]/.test(value.gap.replace('->', ''))) return []
  const word = value.word.replace(/^["'“‘](.+)["'”’]$/, '$1')
  if (isNumber({ ...value, word })) {
    const amount = amountOf({ ...value, word }, after)
    return amount ? [{ attribute, ...amount }] : []
  }
  const next = after[0]?.gap === '' ? after[0] : undefined
  const isChoice = is(value, 'choice') || value.isCode || /^[a-z].*[\d/]/.test(value.word)
  return isChoice && !TYPE_OR_CHOICES.test(value.word) && (!next || isGrammar(next))
    ? [{ attribute, value: inOneSpelling(word), written: word, unit: 'word' }]
    : []
}

/** `UTF-8` is `utf8`, `./dist/` is `dist`, and `enabled` is `true`. */
function inOneSpelling(word: string): string {
  return SAME_CHOICES.get(word) ?? SYNONYMS.get(word) ?? word.replace(/^\.\/|(?<=.)[-_ ]|(?<=.)\/$/g, '')
}
