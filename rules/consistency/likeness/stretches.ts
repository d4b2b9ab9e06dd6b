import { foldCase, partitionPoint } from 'brainlint/api'
import type { Passage } from './prints.js'

/** In characters, before and after a passage. */
const REACH = 1000
/** Fewer words in a row recur by chance. */
const IN_A_ROW = 4
const MARKS = /[!-/:-@[-`{-~\u2010-\u303f\ud800-\udfff\uff00-\uff0f\uff1a-\uff20]|\ufe0f/g
const WORD = /[\u3040-\u9fff]|[^\s\u3040-\u9fff]+/g
const UNSPACED = /^[\u3040-\u9fff]/

/**
 * How many words the sections around two passages have in common, in the same order. That takes in the short lines and
 * the code of a pasted block, which are no passages. A path is one word, and a Chinese or Japanese character is half.
 */
export function wordsSharedAround(a: Passage, b: Passage): number {
  const [first, second] = [wordsAround(a), wordsAround(b)]
  return Math.min(countRepeated(first, second), countRepeated(second, first))
}

function wordsAround({ note: { headings, text, bodyStart }, start, end }: Passage): string[] {
  const next = partitionPoint(headings, (heading) => heading.end <= start)
  const from = Math.max(start - REACH, headings[next - 1]?.end ?? bodyStart)
  const to = Math.min(Math.min(end, start + REACH) + REACH, headings[next]?.start ?? text.length)
  return foldCase(text.slice(from, to)).replace(MARKS, '').match(WORD) ?? []
}

function countRepeated(words: string[], other: string[]): number {
  const known = new Set(rowsOf(other))
  let count = 0
  let counted = 0
  for (const [at, row] of rowsOf(words).entries()) {
    if (!known.has(row)) continue
    for (const word of words.slice(Math.max(at, counted), at + IN_A_ROW)) count += UNSPACED.test(word) ? 0.5 : 1
    counted = at + IN_A_ROW
  }
  return count
}

function rowsOf(words: string[]): string[] {
  return words.slice(IN_A_ROW - 1).map((_, at) => words.slice(at, at + IN_A_ROW).join(' '))
}
