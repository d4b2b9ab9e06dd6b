import { matchesOf } from '../../../base/text/matches.js'
import type { Span } from '../../../base/text/span.js'
import { type Candidate, valueSpanOf } from './candidate.js'
import { cellsUnder } from './columns.js'
import { isPlaceholder, looksRandom } from './likeness.js'
import { doubtOfName } from './token-names.js'

const URL_PASSWORD =
  /:\/\/(?<user>[^\s:/@(?]{0,100}):(?<value>[^\s/`"<>]{3,200})@(?!\.)(?<host>[\w.[\]${}<>-]{1,200})/dg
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
/** A quick first look, which must fit all that `NAME` does. */
const IN_EVERY_NAME = /pass|pwd|secret|token|key/i
/** `: `, `=`, ` is `, a table's cell border, or the space after a flag, with any quotes and emphasis around it. */
const LINK =
  '["\'`*_]{0,3}(?: {0,80}(?:=>|:=|[:=：|])|(?: (?:for|of|to)(?: [\\w.-]{1,30}){1,3})?(?: is|:)| (?=[`"\'“‘])|(?<=--[\\w-]{1,30}) )[*_]{0,2}[ \\t]{0,80}'
/** YAML's tag and anchor, as in `!!str &db`, and the bracket of a list. */
const PROPERTIES = '(?:(?:!!?|&)[\\w-]{1,30} ){0,2}(?:\\[(?=["\']))?'
const VALUE = '[*"\'`“‘]{0,3}(?<value>(?:\\\\\\||[^\\s"\'`|”’]){8,2000})'
/** From a label to the next line: a YAML block or list, or a paragraph or code block of Markdown. */
const LINE_BREAK = `["'\`*_]{0,3}:[*_]{0,2} {0,20}${PROPERTIES}(?:[|>][-+\\d]{0,2})?(?: {0,20}# [^\\n]{0,200})?\\s{0,20}?\\n(?:[ \\t]{0,80}(?:\`{3}|~{3})\\w{0,20}\\n)?[ \\t]{0,80}(?:[->] )?`
const ASSIGNMENT = new RegExp(`(?<name>${NAME})(?:${LINK}${PROPERTIES}|(?<below>${LINE_BREAK}))${VALUE}`, 'dgi')
/** A column called "Pass" holds the results of tests. */
const COLUMN_TITLE = new RegExp(`(?!^pass$)^(?:[\\w ]{0,30}[-_ ])?(?:${NAME})s?$`, 'i')
const CELL_VALUE = new RegExp(`^\\s*${VALUE}[*"'\`”’]{0,3}(?:\\s*$| \\()`, 'd')
const AUTHORIZATION =
  /(?:Bearer |Authorization: (?:Basic|[Tt]oken) |curl .{0,200}?(?:-u|--user) ["']?[\w.@-]{1,80}:)(?<value>[\w.~+/-]{12,2000}=*)/dg

/** Tokens and keys that open nothing. */
const HARMLESS_NAME =
  /(?:page|next|continuation|sync|cursor|csrf|xsrf|idempotency|design|color|public|publishable|verification|by|com|sur)[-_ ]?$/i
/** In an address these sign a link that is meant to be shared: an image, a badge, a meeting. */
const OPENS_ONE_LINK = /(?:pwd|(?<!(?:access|api|auth|private|refresh)[-_]?)token)$/i
/** An address, a path, code, a hash of a password, a contract's or a pointer's address, a date, a list of short codes, text with escaped line breaks, or prose in another script. */
const NOT_A_LITERAL =
  /:\/\/|^[~.]{0,2}\/[\w.-]+\/|^[A-Za-z_][\w.]*[a-z]{3}\d?[([<]|^\w+(?:\.[A-Za-z_]+){2}|\.[a-z]{2,4}(?::\d+)?$|^\$(?:2[aby]|argon2\w*|[156y])\$|^(?:sha\d+[:-]|pk_|arn:|ENC\[)|^0x(?:[\da-fA-F]{40}|[\da-f]{8}|7f[\da-f]{10})$|^\d{4}-\d\d-\d\d|^\w{1,3}(?:\/\w{1,3}){2,}$|[^ -~]|(?:\\n.*){3}|\]\(|\[\[/
/** How far above a name the words are read that say what it is for. */
const LONGEST_LEAD = 1000
const PASSWORD = { kind: 'password', shortest: 8, whole: 12 }
/** `whole` is the length from which a value that trails off in dots may still be all there. */
const TOKEN = { kind: 'token or key', shortest: 16, whole: 32 }

/** Random values given to a name such as `password`, `API_KEY` or `token`. */
export function* assignedValues(text: string): Generator<Candidate> {
  if (IN_EVERY_NAME.test(text)) yield* namedValues(text)
  for (const match of matchesOf(AUTHORIZATION, text)) {
    const value = beforeDots(match.groups?.value ?? '', TOKEN.whole)
    const { start } = valueSpanOf(match)
    if (looksRandom(value) && !isPlaceholder(value))
      yield { kind: 'authorization token', start, end: start + value.length }
  }
}

function* namedValues(text: string): Generator<Candidate> {
  for (const match of matchesOf(ASSIGNMENT, text)) {
    const { name = '', below } = match.groups ?? {}
    const before = text.slice(Math.max(0, match.index - 16), match.index)
    const isInQuery = /(?:[?&]|&amp;)[\w-]*$/.test(before)
    if (HARMLESS_NAME.test(before) || (isInQuery && OPENS_ONE_LINK.test(before + name))) continue
    const span = valueSpanOf(match)
    if (isVerb(text, match) || isInResourceName(text, match) || (below && !standsAlone(text, span))) continue
    for (const found of literalAt(text, span, /^p[aw]/i.test(name) ? PASSWORD : TOKEN, isInQuery)) {
      const lead = text.slice(Math.max(0, match.index - LONGEST_LEAD), match.index)
      yield { ...found, reach: doubtOfName(lead, name, text.slice(found.start, found.end)) }
    }
  }
  for (const { title, start, end } of cellsUnder(text, COLUMN_TITLE)) {
    const match = CELL_VALUE.exec(text.slice(start, end))
    if (!match || HARMLESS_NAME.test(title.replace(/(?:token|secret|api.?key)s?$/i, ''))) continue
    const span = valueSpanOf(match)
    const cell = { start: start + span.start, end: start + span.end }
    const [, lead, name = ''] = /^(.+)(tokens?)$/i.exec(title) ?? []
    for (const found of literalAt(text, cell, /pass|pwd/i.test(title) ? PASSWORD : TOKEN))
      yield { ...found, reach: lead ? doubtOfName(lead, name, text.slice(found.start, found.end)) : undefined }
  }
}

function* literalAt(text: string, { start, end }: Span, sort: typeof TOKEN, isInQuery = false): Generator<Candidate> {
  const written = beforeDots(text.slice(start, end), sort.whole)
  const value = trimmed(written, { isQuoted: /["'`“‘]/.test(text[start - 1] ?? ''), isInQuery })
  if (value.length < sort.shortest || NOT_A_LITERAL.test(value)) return
  if (looksRandom(value) && !isPlaceholder(value)) yield { kind: sort.kind, start, end: start + value.length }
}

/** Empty for a value that is cut short. The first part of a web token is long, and no secret. */
function beforeDots(value: string, whole: number): string {
  const dots = value.search(/\.{3}|…/)
  if (dots === -1) return value
  return dots < whole || value.startsWith('eyJ') ? '' : value.slice(0, dots)
}

/** "Pass `commit=ab12cd34`" and "pass `ab12cd34` to git" are orders, and "a second pass:" opens a list. */
function isVerb(text: string, match: RegExpExecArray): boolean {
  const { name = '', below, value = '' } = match.groups ?? {}
  if (name.toLowerCase() !== 'pass') return false
  const { start, end } = valueSpanOf(match)
  const before = text.slice(Math.max(0, match.index - 60), match.index)
  // In a row of test results, the cell after the verdict is a remark.
  if (name === 'PASS' && /\w[^|\n]*\| *$/.test(before) && /^ *\|/.test(text.slice(match.index + 4, start))) return true
  if (below) return /\w \**$/.test(before)
  if (!/^pass [`"'“‘]$/i.test(text.slice(match.index, start)) || /\b(?:user|login)\w*\W+\S+\W+$/i.test(before))
    return false
  return /^-|^[\w.-]+=[^=]/.test(value) || /^\S (?:to|as|into|through|instead)\b/.test(text.slice(end, end + 12))
}

/** In `arn:aws:secretsmanager:…:secret:db-Ab12Cd` the word is a type of resource, and what follows is its name. */
function isInResourceName(text: string, match: RegExpExecArray): boolean {
  const before = text.slice(Math.max(0, match.index - 200), match.index)
  return (
    /^(?:secret|token):[\w/+.@:!*-]+[,;)\]}]*$/i.test(match[0]) && /\b[acu]rn:(?:[\w.*${}<>/-]*:){2,}$/.test(before)
  )
}

/** Below its label a value has its line to itself, and is not the next key or assignment. */
function standsAlone(text: string, { start, end }: Span): boolean {
  const isLast = /^["'`”’*,]{0,4}[ \t]*(?:\n|$|# )/.test(text.slice(end, end + 40))
  return isLast && !/^[\w.-]+(?::$|=[^=])/.test(text.slice(start, end))
}

/** Without the punctuation of the sentence, query or connection string around it. */
function trimmed(value: string, { isQuoted, isInQuery }: { isQuoted: boolean; isInQuery: boolean }): string {
  if (isQuoted) return value
  return value.replace(isInQuery ? /[&#)].*/ : /;[A-Za-z]{3,}(?:=.*)?$/, '').replace(/[.,;:)\]}*\\]{1,4}$/, '')
}
