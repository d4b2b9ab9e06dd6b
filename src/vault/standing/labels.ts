import { MONTH_NAME } from '../../base/text/dates.js'
import { firm, type Hint, weak } from './evidence.js'
import { LETTER, type Words } from './words.js'

const YEAR = '(?:19|20)\\d\\d'
const DAY = `(?:${[
  `${YEAR} ?[-/._年년] ?[01]?\\d ?[-/._月월] ?[0-3]?\\d`,
  `${YEAR}(?:-[01]\\d| ?[年년] ?[01]?\\d ?[月월])`,
  '20\\d\\d[01]\\d[0-3]\\d',
  `[0-3]?\\d[-/.][0-3]?\\d[-/.]${YEAR}`,
  // Any word between a day and a year is a month.
  `[0-3]?\\d(?:st|nd|rd|th|er|\\.)?[ -](?:de |of )?[${LETTER}]{3,10}\\.?,?[ -](?:de )?${YEAR}`,
  `\\b${MONTH_NAME}\\.? (?:[0-3]?\\d(?:st|nd|rd|th)?,? )?${YEAR}`,
].join('|')})(?!\\d)`
const DATE = new RegExp(`(?<!\\d)${DAY}`)
const OPENING_DATE = new RegExp(`^[\\s*_[(>]*(?:on )?${DAY}`)
export const HAS_YEAR = /(?:19|20)\d\d/
const CHANGE = /(?<![\w/#-])(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,12}(?![\w/-])|\bpr ?#?\d|\(#\d{2,}\)|\/pull\/\d/
const RELEASE =
  /^\W*v?\d+\.\d+\.\d+\b|^\W*v\d+\.\d|^\W*release v?\d+\.\d|\b(?:changes|changed|fixes|fixed) in v?\d+\.\d/
/** "Updates completed" reports work, and "When finished" or "How it is shipped" does not. */
const ENDS_FINISHED = /^(?!.*\b(?:when|once|after|until|if|how|not|be|is|are|gets?)\b).* (?:completed|finished)\W*$/
const TELLS_STORY = /\b(?:was|were|had|did|didn't|broke|failed|caused|happened)\b|\b(?:in|during) (?:\w+ ){0,2}v\d+\.\d/
/** A gap to fill in, as in "Phase N: <name>" or "Review of {target}". It stands apart, unlike that of `/users/{id}`. */
export const HAS_GAP = /(?:^|\s)(?:\{\{[^{}]+\}\}|\{[a-z_ -]+\}|(?<=[:—–-] )<[a-z_ -]+>)(?:\s|$)/
export const TICK = /[✅✓✔☑]/
/** A label of more words than this is a sentence, in which one word does not tell what follows. */
const MOST_WORDS = 4

/** In lower case, without what is not prose: code, addresses and file names. A commit's id stays. */
export function proseOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/`(?![\da-f]{7,12}`)[^`\n]*`|\[\[[^\]\n]*\]\]|\]\([^)\n]*\)|(?<![\w./-])[\w./-]+\.[a-z]{2,5}\b/g, '§')
}

export function hasDate(text: string): boolean {
  return HAS_YEAR.test(text) && DATE.test(text)
}

export function opensWithDate(text: string): boolean {
  return HAS_YEAR.test(text) && OPENING_DATE.test(text)
}

export function withoutOpeningDate(text: string): string {
  return text.replace(OPENING_DATE, '')
}

/** A date or a commit ties a text to one moment, unless it says since when something holds. */
export function momentIn(text: string, words: Words): Hint | undefined {
  const hint = !/\d/.test(text)
    ? undefined
    : hasDate(text)
      ? weak('date')
      : CHANGE.test(text)
        ? weak('change')
        : undefined
  return hint && !words.has('today', text) ? hint : undefined
}

/** What a heading, a lead-in or a column's title says of all that stands under it. It takes the form of `proseOf`. */
export function readLabel(label: string, words: Words): Hint | undefined {
  if (opensWithDate(label)) return firm('date')
  if (HAS_GAP.test(label)) return weak('example')
  const moment = momentIn(label, words)
  const byNumber = moment ?? (RELEASE.test(label) ? weak('change') : undefined)
  if (!words.mayBeIn(label)) return byNumber
  const core = label.replace(/\([^()]*\)/g, ' ')
  const isShort = (core.match(/[^\s\d\W]\S*|[\u00c0-\u1fff]\S*|[\u3040-\ud7af]{1,3}/g)?.length ?? 0) <= MOST_WORDS
  const parts = label.split(/[:：(（[,]| [—–-]+ /)
  const hasPart = (list: 'done' | 'gone' | 'outdated'): boolean => parts.some((part) => words.is(list, part))
  if (hasPart('gone') || /^\W*(?:\w+ )?(?:files|paths|code) (?:to (?:delete|remove)|removed|deleted)\b/.test(core))
    return firm('gone')
  if (isShort && words.opens('gone', core) && !/^\W*to /.test(core)) return firm('gone')
  if (hasPart('outdated')) return firm('retired')
  if (hasPart('done') || (moment && words.has('done', label))) return { sign: 'done', isFirm: moment !== undefined }
  if (isShort && !words.opens('today', core)) {
    if (words.is('history', core) || words.is('past', core)) return firm('history')
    if (words.has('new', core)) return firm('new')
    if (words.has('history', core) || words.is('before', core)) return weak('history')
    // "Complete workflow" and "Fixed costs" are not finished work.
    if (/^\W*(?:recently )?(?:completed|finished|resolved|shipped)\b/.test(core)) return weak('done')
    if (ENDS_FINISHED.test(core)) return weak('done')
    if (words.heads('planned', core)) return weak('plan')
    if (words.has('example', core)) return weak('example')
    if (words.has('foreign', core)) return weak('foreign')
  }
  if (/^[^:(]*:/.test(label) && words.is('before', parts[0] ?? '')) return weak('history')
  if (parts.slice(1).some((part) => words.opens('done', part) && /^\W*\w+ed\b(?! by)/.test(part))) return weak('done')
  return byNumber
}

/** A reason may state a fact of today. It is a story if it has a past tense, a date, a commit or a release. */
export function isStory(reason: string, words: Words): boolean {
  return TELLS_STORY.test(reason) || words.has('past', reason) || momentIn(reason, words) !== undefined
}

/** What the value of a status field says. An open status, such as "in progress", says nothing. */
export function readStatus(value: string, words: Words): Hint | undefined {
  // A form lists every status.
  if (/^[^|]{0,20} \/ /.test(value)) return undefined
  if (words.opens('outdated', value)) return firm('retired')
  if (words.opens('done', value) || /^[\s*]*[✅✓✔☑]\W*$/.test(value)) return firm('done')
  return words.opens('planned', value) ? weak('plan') : undefined
}

/** The label and the value of a line such as `**Status:** done` or `| Status | done |`. */
export function fieldIn(line: string): [label: string, value: string] | undefined {
  const [, label, value] = /^\|?([^:：|\n]{1,40})[:：|](.*)/.exec(line) ?? []
  return label === undefined || value === undefined ? undefined : [label, value]
}
