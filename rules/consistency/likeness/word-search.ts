import { hashWords, type WordHashes } from './word-hashes.js'

/**
 * Finds where some ASCII words may start, in any letter case, from the hashes that a note has anyway. A regular
 * expression for them would take as long as parsing the note. Now and then it also gives another word.
 */
export function wordSearch(words: readonly string[]): (text: string, from: number) => number[] {
  const isWanted = new Uint8Array(0x10000)
  const wanted = hashWords(words.join(' '))
  for (const hash of wanted.hashes.subarray(0, wanted.count)) isWanted[hash & 0xffff] = 1
  return (text, from) => wantedEnds(hashWords(text, from), isWanted).map((end) => wordStart(text, end))
}

function wantedEnds({ count, hashes, ends }: WordHashes, isWanted: Uint8Array): number[] {
  const found: number[] = []
  for (let index = 0; index < count; index++) {
    if (isWanted[(hashes[index] as number) & 0xffff] === 1) found.push(ends[index] as number)
  }
  return found
}

function wordStart(text: string, end: number): number {
  let start = end
  while (start > 0 && isLetterOrDigit(text.charCodeAt(start - 1))) start--
  return start
}

function isLetterOrDigit(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57)
}
