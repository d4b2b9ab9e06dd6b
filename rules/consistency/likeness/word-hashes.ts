/** Hashes of a text's words, in order. The arrays are shared, and hold until the next call. */
export interface WordHashes {
  count: number
  hashes: Int32Array
  /** Where each word ends. */
  ends: Int32Array
}

const UNKNOWN = 0
const BREAK = 1
/** An accent, which is no part of a word's hash. */
const MARK = 2
export const FIRST_UNSPACED = 0x3040
export const LAST_UNSPACED = 0x9fff
const SPACE = 32
const FNV_PRIME = 0x01000193

/** By code unit: `BREAK`, `MARK`, or the plain lower-case letter. It fills as characters are met. */
const folded = new Uint16Array(0x10000)
let codes = new Uint16Array(0)
let codeBytes = Buffer.from(codes.buffer)
let hashes = new Int32Array(0)
let ends = new Int32Array(0)
/** Several extractors ask for each note in turn. */
let latest: { text: string; from: number; words: WordHashes } | undefined

function learn(units: Uint16Array): void {
  for (let at = 0; at < units.length; at++) folded[units[at] as number] ||= fold(units[at] as number)
}

function fold(code: number): number {
  const character = String.fromCharCode(code)
  const isLatin = code < 0x250 || (code >= 0x1e00 && code < 0x1f00)
  const plain = (isLatin ? character.normalize('NFD') : character).toLowerCase().charCodeAt(0)
  return /\p{M}/u.test(character) && code < 0x370 ? MARK : /[\p{L}\p{M}\p{N}]/u.test(character) ? plain : BREAK
}

/**
 * No string is made of a word, which would cost more than parsing the note.
 * Chinese and Japanese have no spaces, so there each character and the one before it count as a word.
 */
export function hashWords(text: string, from = 0): WordHashes {
  if (latest?.text === text && latest.from === from) return latest.words
  if (codes.length <= text.length) {
    codes = new Uint16Array(text.length * 2 + 1)
    codeBytes = Buffer.from(codes.buffer)
    hashes = new Int32Array(codes.length)
    ends = new Int32Array(codes.length)
  }
  // A typed array is read faster than a string, which has several inner forms. A last space ends the last word.
  codeBytes.write(text, 'utf16le')
  codes[text.length] = SPACE
  const units = codes.subarray(0, text.length + 1)
  let count = fillHashes(units, from, folded, hashes, ends)
  if (count === -1) {
    learn(units)
    count = fillHashes(units, from, folded, hashes, ends)
  }
  latest = { text, from, words: { count, hashes, ends } }
  return latest.words
}

/** Gives the number of words, or -1 at a character that the table lacks: a call from this loop would halve its speed. */
function fillHashes(
  units: Uint16Array,
  from: number,
  table: Uint16Array,
  hashList: Int32Array,
  endList: Int32Array,
): number {
  let count = 0
  let hash = 0
  let previous = 0
  for (let at = from; at < units.length; at++) {
    const letter = table[units[at] as number] as number
    if (letter > MARK && (letter < FIRST_UNSPACED || letter > LAST_UNSPACED)) {
      hash = (Math.imul(hash ^ letter, FNV_PRIME) + 1) | 0
      previous = 0
      continue
    }
    if (letter === UNKNOWN) return -1
    if (letter !== MARK && hash !== 0) {
      hashList[count] = mix(hash)
      endList[count++] = at
      hash = 0
    }
    if (letter > MARK) {
      hashList[count] = mix((previous << 16) | letter)
      endList[count++] = at + 1
    }
    previous = letter > MARK ? letter : 0
  }
  return count
}

/** The place of the first word that ends after an offset. `partitionPoint` is several times slower once it has met a typed array. */
export function wordAfter({ count, ends }: WordHashes, offset: number): number {
  let low = 0
  let high = count
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((ends[middle] as number) <= offset) low = middle + 1
    else high = middle
  }
  return low
}

/** Spreads a hash's bits evenly. */
export function mix(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  return mixed ^ (mixed >>> 13)
}

/** All zeros between calls. */
const isSeen = new Uint8Array(0x10000)
const distinct = new Uint16Array(0x10000)

/**
 * The distinct words, as 16 bits each. Two words in 65,536 pass for one, which no use here minds.
 * The array is shared, and holds until the next call.
 */
export function wordSet({ count, hashes }: WordHashes): Uint16Array {
  const set = distinct
  const seen = isSeen
  let size = 0
  for (let index = 0; index < count; index++) {
    const word = (hashes[index] as number) & 0xffff
    if (seen[word] === 0) set[size++] = word
    seen[word] = 1
  }
  for (let at = 0; at < size; at++) seen[set[at] as number] = 0
  return set.subarray(0, size)
}

/** Numbers as base64, which a cache reads many times faster than a JSON list. */
export function pack(numbers: Uint16Array | Int32Array): string {
  return Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength).toString('base64')
}

export function unpackShorts(packed: string): Uint16Array {
  const { buffer, byteOffset, length } = Buffer.from(packed, 'base64')
  return new Uint16Array(buffer, byteOffset, length / 2)
}

export function unpackInts(packed: string): Int32Array {
  const { buffer, byteOffset, length } = Buffer.from(packed, 'base64')
  return new Int32Array(buffer, byteOffset, length / 4)
}
