import { matchesOf } from '../../text/matches.js'
import { type Candidate, valueSpanOf } from './candidate.js'
import { isPlaceholder, looksRandom } from './likeness.js'

const URL_PASSWORD = /:\/\/(?<user>[^\s:/@]{0,100}):(?<value>[^\s/`"<>]{3,200})@(?<host>[\w.[\]${}<>-]{1,200})/dg
const NOWHERE = /^(?:localhost|127\.|0\.0\.0\.0|\[|host(?:name)?$|[$<{])|(?:^|\.)example(?:\.|$)|\.(?:test|invalid)$/i

/** The password in `scheme://user:password@host`. */
export function* urlPasswords(text: string): Generator<Candidate> {
  if (!text.includes('@')) return
  for (const match of matchesOf(URL_PASSWORD, text)) {
    const { user = '', value = '', host = '' } = match.groups ?? {}
    // `https://host:8080?to=a@b.org` has a port, not a password.
    if (value === user || isPlaceholder(value) || /^\d+(?:$|[?#,;)|\]])/.test(value)) continue
    // A plain word, or any simple password to a machine that is nobody's, is how samples are written.
    const isChosen = value.length >= 6 && /[^a-z_-]/.test(value) && !/^[A-Z_]+$/.test(value) && !NOWHERE.test(host)
    if (isChosen || (value.length >= 8 && looksRandom(value)))
      yield { kind: 'password in a URL', ...valueSpanOf(match) }
  }
}

const NAME =
  'pass(?:wor[dt]|wd|phrase)?|pwd|secret(?:[-_ ]?key(?:_base)?)?|token|(?:api|access|account|auth|private|signing|encryption|master|license)[-_ ]?key'
/** `: `, `=`, ` is `, a table's cell border, or the space after a flag, with any quotes and emphasis around it. */
const LINK =
  '["\'`*_]{0,3}(?: {0,20}(?:=>|:=|[:=：|])|(?: (?:for|of|to)(?: [\\w.-]{1,30}){1,3})?(?: is|:)| (?=[`"\'])|(?<=--[\\w-]{1,30}) )[*_]{0,2}[ \\t]{0,20}[*"\'`]{0,3}'
const VALUE = '(?<value>[^\\s"\'`|]{8,2000})'
const ASSIGNMENT = new RegExp(`(?<name>${NAME})${LINK}${VALUE}`, 'dgi')
const AUTHORIZATION =
  /(?:Bearer |Authorization: (?:Basic|[Tt]oken) |curl .{0,200}?(?:-u|--user) ["']?[\w.@-]{1,80}:)(?<value>[\w.~+/-]{12,2000}=*)/dg

/** Tokens and keys that open nothing. */
const HARMLESS_NAME =
  /(?:page|next|continuation|sync|cursor|csrf|xsrf|idempotency|design|color|public|publishable|verification|by|com|sur)[-_ ]?$/i
/** In an address these sign a link that is meant to be shared: an image, a badge, a meeting. */
const OPENS_ONE_LINK = /(?:pwd|(?<!(?:access|api|auth|private|refresh)[-_]?)token)$/i
/** An address, a path, code, a hash of a password, a contract's address, a date, or prose in another script. */
const NOT_A_LITERAL =
  /:\/\/|^[~.]{0,2}\/[\w.-]+\/|^[A-Za-z_][\w.]*[a-z]{3}\d?[([<]|^\w+(?:\.[A-Za-z_]+){2}|\.[a-z]{2,4}(?::\d+)?$|^\$(?:2[aby]|argon2\w*|[156y])\$|^(?:sha\d+[:-]|pk_|arn:|ENC\[)|^0x[\da-fA-F]{40}$|^\d{4}-\d\d-\d\d|[^ -~]|\]\(|\[\[/
const SHORTEST = { password: 8, token: 16 }

/** Random values given to a name such as `password`, `API_KEY` or `token`. */
export function* assignedValues(text: string): Generator<Candidate> {
  for (const match of matchesOf(ASSIGNMENT, text)) {
    const name = match.groups?.name ?? ''
    const isPassword = /^p[aw]/i.test(name)
    const before = text.slice(Math.max(0, match.index - 16), match.index)
    const isInQuery = /[?&][\w-]*$/.test(before)
    if (HARMLESS_NAME.test(before) || (isInQuery && OPENS_ONE_LINK.test(before + name))) continue
    const { start } = valueSpanOf(match)
    const value = trimmed(match.groups?.value ?? '', { isQuoted: /["'`]/.test(text[start - 1] ?? ''), isInQuery })
    // "Pass `commit=ab12cd34`" is an order, and a value that trails off is cut short.
    const isVerb = /^pass [`"']$/i.test(text.slice(match.index, start))
    if (isVerb || text.startsWith('...', start + value.length)) continue
    if (value.length < SHORTEST[isPassword ? 'password' : 'token'] || NOT_A_LITERAL.test(value)) continue
    if (looksRandom(value) && !isPlaceholder(value))
      yield { kind: isPassword ? 'password' : 'token or key', start, end: start + value.length }
  }
  for (const match of matchesOf(AUTHORIZATION, text)) {
    const value = match.groups?.value ?? ''
    if (looksRandom(value) && !isPlaceholder(value)) yield { kind: 'authorization token', ...valueSpanOf(match) }
  }
}

/** Without the punctuation of the sentence, query or connection string around it. */
function trimmed(value: string, { isQuoted, isInQuery }: { isQuoted: boolean; isInQuery: boolean }): string {
  if (isQuoted) return value
  return value.replace(isInQuery ? /[&#)].*/ : /;[A-Za-z]{3,}(?:=.*)?$/, '').replace(/[.,;:)\]}*\\]{1,4}$/, '')
}
