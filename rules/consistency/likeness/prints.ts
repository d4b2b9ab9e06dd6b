import { defineExtractor, type ExtractInput, matchesAt, type Note, oncePer, type Span, scalarsOf } from 'brainlint/api'
import { layoutOf } from '../claims/layout.js'
import { meaningfulWords } from './names.js'
import {
  FIRST_UNSPACED,
  hashWords,
  LAST_UNSPACED,
  mix,
  pack,
  unpackInts,
  unpackShorts,
  type WordHashes,
  wordAfter,
  wordSet,
} from './word-hashes.js'

/** A paragraph or list item. Like passages most likely share one of their `marks`. */
export interface Passage extends Span {
  note: Note
  /** Of all its words in order. */
  hash: number
  marks: number[]
  /** A numbered step or a nested item, which recurs because it belongs to each of its lists. */
  isStep: boolean
}

/** Shorter runs of words recur by chance. */
const FEWEST_WORDS = 10
/** A comment, an image, or a block of fields such as date and version. */
const NO_PASSAGE = /%%|!\[|\*\*[^*\n]{1,110}\*\*[^\n]{1,30}\n\*\*/y
/** What follows the marker of a merge conflict is a branch or a commit. */
const AFTER_MARKER = /(?<=>{7} )|<{7} /y
const AFTER_STEP = /(?<=\n(?:[ \t>]{0,30}\d+[.)] +|[ \t]{1,36}(?:[-*+] +)?))/y
const LONGEST_DESCRIPTION = 1000
/** Its start, its end (negative for a step), its hash, and three marks. */
const PASSAGE_SIZE = 6
export const HASH = 2
export const MARKS = [3, 4, 5]

/** The words of a note's body, its passages, and the words of its description, all packed. */
export const prints = defineExtractor<[words: string, passages: string, description: string]>({
  id: 'prints',
  version: 2,
  roles: ['note', 'index', 'instruction'],
  extract(input) {
    // The body comes last, so that the next extractor finds its hashes still there.
    const description = pack(wordSet(hashWords(descriptionRoots(input))))
    const words = hashWords(input.text, input.note.bodyStart)
    return [pack(wordSet(words)), pack(passagePrints(input, words)), description]
  },
})

export const wordsIn = oncePer((note: Note): Uint16Array => unpackShorts(note.facts(prints)?.[0] ?? ''))

export const descriptionWordsIn = oncePer((note: Note): Uint16Array => unpackShorts(note.facts(prints)?.[2] ?? ''))

function descriptionRoots({ note, cues }: ExtractInput): string {
  const [value] = scalarsOf(note.frontmatter?.entries.find(({ key }) => key.toLowerCase() === 'description')?.value)
  return value ? meaningfulWords(value.text.slice(0, LONGEST_DESCRIPTION), cues).join(' ') : ''
}

/** `PASSAGE_SIZE` numbers a passage. Most are never looked at, so no objects are made of them. */
function passageNumbers(note: Note): Int32Array {
  return unpackInts(note.facts(prints)?.[1] ?? '')
}

/** The passages for which the number at one of `places` passes a test. */
export function passagesWith(note: Note, places: readonly number[], isWanted: (number: number) => boolean): Passage[] {
  const numbers = passageNumbers(note)
  const passages: Passage[] = []
  let at = 0
  const isWantedAt = (place: number): boolean => isWanted(numbers[at + place] as number)
  for (; at < numbers.length; at += PASSAGE_SIZE) {
    if (!places.some(isWantedAt)) continue
    const [start = 0, end = 0, hash = 0, ...marks] = numbers.subarray(at, at + PASSAGE_SIZE)
    passages.push({ note, start, end: Math.abs(end), hash, marks, isStep: end < 0 })
  }
  return passages
}

export function passageHashes(note: Note): number[] {
  const numbers = passageNumbers(note)
  const hashes: number[] = []
  for (let at = HASH; at < numbers.length; at += PASSAGE_SIZE) hashes.push(numbers[at] as number)
  return hashes
}

export function textOf({ note, start, end }: Passage): string {
  return note.text.slice(start, end)
}

function passagePrints(input: ExtractInput, words: WordHashes): Int32Array {
  const { prose } = input
  const { ends } = words
  const numbers: number[] = []
  for (const { start, end, form } of layoutOf(input).blocks) {
    if (form === 'heading' || end - start < FEWEST_WORDS) continue
    const first = wordAfter(words, start)
    const next = wordAfter(words, end)
    if (!isLongEnough(prose, ends, first, next) || matchesAt(NO_PASSAGE, prose, start)) continue
    if (matchesAt(AFTER_MARKER, input.text, start)) continue
    numbers.push(start, prose[start - 1] !== '\n' && matchesAt(AFTER_STEP, prose, start) ? -end : end)
    addHashAndMarks(numbers, words.hashes, first, next)
  }
  return new Int32Array(numbers)
}

/**
 * Words in code and link addresses tell passages apart, but do not make one long enough. A Chinese or Japanese
 * character is half a word.
 */
function isLongEnough(prose: string, ends: Int32Array, from: number, to: number): boolean {
  let lacking = FEWEST_WORDS
  for (let at = from; lacking > 0 && at + lacking <= to; at++) {
    const last = prose.charCodeAt((ends[at] as number) - 1)
    if (last !== 0) lacking -= last >= FIRST_UNSPACED && last <= LAST_UNSPACED ? 0.5 : 1
  }
  return lacking <= 0
}

/** A mark is the least hash of any three words in a row, under one of three orders. */
function addHashAndMarks(numbers: number[], hashes: Int32Array, from: number, to: number): void {
  let hash = 0
  let first = 0x7fffffff
  let second = first
  let third = first
  for (let at = from; at < to; at++) {
    hash = mix((hash + (hashes[at] as number)) | 0)
    if (at < from + 2) continue
    const earlier = Math.imul(hashes[at - 1] as number, 31) ^ Math.imul(hashes[at - 2] as number, 961)
    const triple = mix((hashes[at] as number) ^ earlier)
    first = Math.min(first, triple)
    second = Math.min(second, Math.imul(triple, 0x9e3779b1))
    third = Math.min(third, Math.imul(triple, 0x7feb352d))
  }
  numbers.push(hash, first, second, third)
}
