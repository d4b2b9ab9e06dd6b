import { isEnglishWord } from '../../base/text/english.js'
import { wordsOf } from '../../base/text/fold.js'
import { lineAround, type Span } from '../../base/text/span.js'
import { headingsAbove } from '../headings-above.js'
import type { Note } from '../note.js'

/**
 * How sure it is that a passage tells of today. `stated` has evidence for it, and `assumed` is English with no sign
 * either way. A `record` stands in something that is kept as it was written. All else is `doubtful`, so a wording
 * or a language that is not known here costs a safe fix and never a meaning.
 */
export type Assurance = 'stated' | 'assumed' | 'doubtful' | 'record'

/** Stand for the name that is asked about, and for any other code or link. */
const NAME = '\ue000'
const OTHER = '\ue001'
const CODE_OR_LINK = /`[^`\n]*`|\[\[[^\]\n]*\]\]|\]\([^)\n]*\)|[\w.:-]*\/[\w./-]*[./][\w./-]*/g
const REACH = 3000
const OPENS_BLOCK = /^[\s>]*(?:[-*+] |\d+[.)] |#+ |\||$)/

/** A date, a version, a commit, a ticket or a ticked box ties a passage to one moment. */
const MOMENT =
  /(?<!\d)(?:19|20)\d\d(?:\d{4})?(?!\d)|\b\d\d?[/.]\d\d?\b|\bv\d|#\d|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b|\[x\]|[✅✓✔]|\b(?:(?:jan|febr)uary|march|april|june|july|august|(?:septem|octo|novem|decem)ber|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \d+|(?:mon|tues|wednes|thurs|fri|satur|sun|yester)day|(?:phase|sprint|session|day|week|round|version|release|pr|q)[ -]?\d+)\b/i
/** Words that set one time, place or version against another. The last two would pass for English. */
const CONTRAST =
  /\b(?:was|were|had|did|been|went|came|took|made|got|kept|held|wrote|ran|sat|lay|left|built|broke|found|began|became|said|ago|once|until|since|earlier|back then|last|prior|no longer|old(?:er)?|former(?:ly)?|previous(?:ly)?|original(?:ly)?|initially|legacy|obsolete|deprecated|histor\w+|instead|(?:re)?mov(?:e[ds]?|ing)|renam\w+|delet\w+|replac\w+|split|upstream|fork|branch|wrong|typo|examples?|antes|alt)\b|(?:^|[^\w\s] ?)(?:before|after|from)\b\W*(?:[:|]|$)|→|[-=]>/i
const DIARY = /\d{4}[-/.年]\d\d?[-/.月]\d|\d\.\d\d?\.\d{4}|#\d|\b(?:(?:change|work|dev)?logs?|history|journal|diary)\b/i
/** Titles of what is written once and then kept as a record. */
const RECORD =
  /\b(?:past|before|done|changes|timeline|progress|recent|plans?|proposals?|specs?|adrs?|decisions?|migrations?|refactor\w*|incidents?|post-?mortems?|retro\w*|reports?|reviews?|audits?|handoffs?|background|lessons?)\b/i
/** A participle after "is" is in the present, and so are these, whatever comes before them. */
const PAST_FORM =
  /(?<!\b(?:is|are|be|gets?|stays?)(?: \w+ly| all| also| only)? |-)\b(?!(?:shared|related|required|based|embed|advanced|detailed|\w*eed)\b)[a-z]{2,}ed\b/i
/** "Never import from x" may be a warning against the old place. */
const NEGATION = /\b(?:not?|never|avoid|without)\b|n['’]t\b/i

const PRESENT_VERB =
  /\b(?:is|are|has|have|must|should|can|always|lives?|sits?|goes|go|comes?|uses?|holds?|keeps?|reads?|runs?|see|contains?|defines?|handles?|belongs?)\b/i
const ORDER = /(?:^[\W\d]*|[,:] )(?:edit|check|open|look|start|add|put|update|import|follow|call|refer|consult|find) /i
/** The name opens its sentence, item or cell, or follows a short label, as in a list of files. */
const ENTRY = new RegExp(
  `(?:^(?:[\\W\\d]|and|or|then){0,40}(?:[\\w ]{1,30}\\W{0,4}[:—–]\\W{0,40})?|\\|[^\\w|]*)${NAME}`,
)

/** A passage is `current` when nothing speaks against it, which is too little for a safe fix. Such a fix asks here. */
export function assuranceAt(note: Note, at: Span): Assurance {
  const { standing, level, isFirm } = note.standingEvidenceAt(at)
  if (standing === 'past' && isFirm && level !== 'sentence') return 'record'
  const { block, leadIns } = surroundingsOf(note, at)
  const headings = headingsAbove(note.headings, at.start).map(({ text }) => text)
  const titles = [note.path.replace(/[_/]/g, ' '), note.title, ...note.strings('type'), ...headings]
  const frames = [...titles, ...leadIns].map((frame) => frame.replace(CODE_OR_LINK, OTHER))
  if (frames.some((frame) => DIARY.test(frame)) || DIARY.test(/^\W*\S*/.exec(block)?.[0] ?? '')) return 'record'
  const sentences = block.split(/(?<=[.!?])\s+(?![a-z])/)
  const own = sentences.findIndex((sentence) => sentence.includes(NAME))
  const sentence = sentences[own] ?? ''
  const isQuoted = (sentence.slice(0, sentence.indexOf(NAME)).match(/["“”]/g)?.length ?? 0) % 2 === 1
  const isDoubtful =
    standing !== 'current' ||
    (isQuoted && at.start >= note.bodyStart) ||
    [...frames, block].some((text) => MOMENT.test(text) || CONTRAST.test(text)) ||
    [...frames, ...sentences.slice(0, own + 1)].some((text) => PAST_FORM.test(text)) ||
    frames.some((frame) => RECORD.test(frame)) ||
    [sentence, ...leadIns].some((text) => NEGATION.test(text)) ||
    ![sentence, [...headings, ...leadIns, block].join(' ')].every(isEnglish)
  if (isDoubtful) return 'doubtful'
  return [PRESENT_VERB, ORDER, ENTRY].some((evidence) => evidence.test(sentence)) ? 'stated' : 'assumed'
}

function isEnglish(text: string): boolean {
  const words = wordsOf(text.replace(CODE_OR_LINK, ' ').replace(/\b\w*[A-Z\d]\w*[A-Z\d]\w*\b/g, ' '))
  const spelled = words.filter((word) => !/^\d+$/.test(word))
  return !/[^\0-\x7f]/.test(spelled.join('')) && spelled.filter(isEnglishWord).length >= spelled.length * 0.6
}

/** The paragraph, item or row around a name, and what leads into it: outer items, a table's head, the line above. */
function surroundingsOf({ text, bodyStart }: Note, at: Span): { block: string; leadIns: string[] } {
  const isField = at.start < bodyStart
  const { start, end } = isField ? lineAround(text, at.start) : { start: bodyStart, end: text.length }
  const above = text.slice(Math.max(start, at.start - REACH), at.start).split('\n')
  const below = text.slice(at.end, Math.min(end, at.end + REACH)).split('\n')
  const lines = [`${above.pop()}${NAME}${below.shift()}`]
  while (!OPENS_BLOCK.test(lines[0] ?? '') && /^\s*[^\s#]/.test(above.at(-1) ?? '')) lines.unshift(above.pop() ?? '')
  for (const line of below) {
    if (OPENS_BLOCK.test(line)) break
    lines.push(line)
  }
  const leadIns: string[] = []
  const isListed = OPENS_BLOCK.test(lines[0] ?? '')
  let indent = lines[0]?.search(/\S/) ?? 0
  for (const [index, line] of [...above.entries()].reverse()) {
    const depth = line.search(/\S/)
    if (depth === -1) continue
    if (line.startsWith('#')) break
    const isProse = depth === 0 && !OPENS_BLOCK.test(line)
    const isHead = /^[\s|:-]*-\s*:?\s*\|[\s|:-]*$/.test(above[index + 1] ?? '')
    if (depth < indent || isHead || (isProse && (isListed || /[:*]\s*$/.test(line)))) leadIns.push(line)
    if (isProse) break
    indent = Math.min(indent, depth)
  }
  const block = lines
    .join(' ')
    .replace(/\s+/g, ' ')
    .replace(CODE_OR_LINK, (found) => (found.includes(NAME) ? NAME : OTHER))
  return { block, leadIns }
}
