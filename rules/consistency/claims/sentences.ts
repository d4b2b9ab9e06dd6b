import { matchesAt, type Span } from 'brainlint/api'

/** Longer runs of text without a full stop are data or lists, and no claim. */
const FARTHEST = 400
const STOPS = '.!?'
const WIDE_STOPS = '。！？|'
const AFTER_STOP = /[*_)"”]{0,4}(?:\s|$)/y
const ABBREVIATION = /(?<=\b(?:e\.g|i\.e|vs|etc|approx|cf)|(?:^|\n) {0,8}\d{1,3})\./iy
const BLOCK_START =
  /[ \t>]{0,40}(?:$|\n|[-*+] |\d{1,9}[.)] |#|\||```|~~~|---|===|\*\*|[^\s:]{1,30}(?: [^\s:]{1,30}){0,2}:\s)/y
const LOWER_CASE_START = /[ \t>]{0,40}\p{Ll}/uy
/** A line this long was most likely broken by an editor, in the middle of a sentence. */
const WRAPPED_LENGTH = 60

/** The sentence, list item, heading or table cell around an offset, across wrapped lines. */
export function sentenceAround(text: string, offset: number): Span & { isCut: boolean } {
  const [first, last] = [Math.max(0, offset - FARTHEST), Math.min(text.length, offset + FARTHEST)]
  let start = offset
  while (start > first && !endsSentence(text, start - 1)) start--
  let end = offset
  while (end < last && !endsSentence(text, end)) end++
  return { start, end, isCut: offset - start === FARTHEST || end - offset === FARTHEST }
}

function endsSentence(text: string, at: number): boolean {
  const code = text.charCodeAt(at)
  if (code === 32 || (code > 63 && code < 124)) return false
  const character = text.charAt(at)
  if (character === '\n') return !isWrap(text, at)
  if (STOPS.includes(character)) return matchesAt(AFTER_STOP, text, at + 1) && !matchesAt(ABBREVIATION, text, at)
  return WIDE_STOPS.includes(character)
}

function isWrap(text: string, at: number): boolean {
  if (matchesAt(BLOCK_START, text, at + 1)) return false
  const before = text.slice(Math.max(0, at - FARTHEST), at)
  const line = before.slice(before.lastIndexOf('\n') + 1)
  if (/^\s*(?:$|#|---|```)/.test(line)) return false
  return line.length >= WRAPPED_LENGTH || matchesAt(LOWER_CASE_START, text, at + 1)
}
