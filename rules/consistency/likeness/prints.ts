import { defineExtractor, type ExtractInput, type Note, type Span, scalarsOf, spanOf, walk } from 'brainlint/api'
import { oncePer } from '../cues.js'
import { meaningfulWords } from './names.js'
import { hashWords, mix, pack, unpackInts, unpackShorts, type WordHashes, wordSet } from './word-hashes.js'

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
const NO_PASSAGE = /^(?:%%|!\[|\*\*[^*\n]+\*\*[^\n]{1,30}\n\*\*)/
const STEP = /\n(?:[ \t>]*\d+[.)] +|[ \t]+(?:[-*+] +)?)$/
const LONGEST_DESCRIPTION = 1000
/** Its start, its end (negative for a step), its hash, and three marks. */
export const PASSAGE_SIZE = 6

/** The words of a note's body, its passages, and the words of its description, all packed. */
export const prints = defineExtractor<[words: string, passages: string, description: string]>({
  id: 'prints',
  version: 1,
  roles: ['note', 'index', 'instruction'],
  extract(input) {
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
export function passageNumbers(note: Note): Int32Array {
  return unpackInts(note.facts(prints)?.[1] ?? '')
}

export function passageAt(note: Note, numbers: Int32Array, at: number): Passage {
  const [start = 0, end = 0, hash = 0, ...marks] = numbers.subarray(at, at + PASSAGE_SIZE)
  return { note, start, end: Math.abs(end), hash, marks, isStep: end < 0 }
}

function passagePrints({ tree, prose }: ExtractInput, { count, hashes, ends }: WordHashes): Int32Array {
  const numbers: number[] = []
  let word = 0
  walk(tree, (node) => {
    if (node.type !== 'paragraph') return node.type !== 'table' && node.type !== 'heading'
    const { start, end } = spanOf(node)
    while (word < count && (ends[word] as number) <= start) word++
    let [hash, plainWords, last, beforeLast] = [0, 0, 0, 0]
    let [first, second, third] = [2 ** 31 - 1, 2 ** 31 - 1, 2 ** 31 - 1]
    for (let length = 1; word < count && (ends[word] as number) <= end; word++, length++) {
      const current = hashes[word] as number
      hash = mix(hash + current)
      // Words in code and link addresses tell passages apart, but do not make one long enough.
      if (prose.charCodeAt((ends[word] as number) - 1) !== 0) plainWords++
      const triple = mix(current + Math.imul(last, 31) + Math.imul(beforeLast, 961))
      beforeLast = last
      last = current
      if (length < 3) continue
      first = Math.min(first, triple)
      second = Math.min(second, Math.imul(triple, 0x9e3779b1))
      third = Math.min(third, Math.imul(triple, 0x7feb352d))
    }
    if (plainWords >= FEWEST_WORDS && !NO_PASSAGE.test(prose.slice(start, start + 120)))
      numbers.push(
        start,
        STEP.test(prose.slice(Math.max(0, start - 40), start)) ? -end : end,
        hash,
        first,
        second,
        third,
      )
    return false
  })
  return Int32Array.from(numbers)
}
