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
const FIRST_UNSPACED = 0x3040
const LAST_UNSPACED = 0x9fff
const SPACE = 32
const FNV_PRIME = 0x01000193

/** By code unit: `BREAK`, `MARK`, or the plain lower-case letter. It fills as characters are met. */
const folded = new Uint16Array(0x10000)
let codes = new Uint16Array(0)
let hashes = new Int32Array(0)
let ends = new Int32Array(0)
/** Several extractors ask for each note in turn. */
let latest: { text: string; from: number; words: WordHashes } | undefined

function fold(code: number): number {
  const character = String.fromCharCode(code)
  const isLatin = code < 0x250 || (code >= 0x1e00 && code < 0x1f00)
  const plain = (isLatin ? character.normalize('NFD') : character).toLowerCase().charCodeAt(0)
  const kind = /\p{M}/u.test(character) && code < 0x370 ? MARK : /[\p{L}\p{M}\p{N}]/u.test(character) ? plain : BREAK
  folded[code] = kind
  return kind
}

/**
 * No string is made of a word, which would cost more than parsing the note.
 * Chinese and Japanese have no spaces, so there each character and the one before it count as a word.
 */
export function hashWords(text: string, from = 0): WordHashes {
  if (latest?.text === text && latest.from === from) return latest.words
  if (codes.length <= text.length) {
    codes = new Uint16Array(text.length * 2 + 1)
    hashes = new Int32Array(codes.length)
    ends = new Int32Array(codes.length)
  }
  // A typed array is read faster than a string, which has several inner forms. A last space ends the last word.
  Buffer.from(codes.buffer).write(text, 'utf16le')
  codes[text.length] = SPACE
  latest = { text, from, words: { count: fillHashes(codes, from, text.length, hashes, ends), hashes, ends } }
  return latest.words
}

/**
 * Where a word ends cannot be foreseen, and a wrong guess costs the processor more than the work. So each letter
 * is stored as if it were the last, and a mask decides in place of a branch.
 */
function fillHashes(units: Uint16Array, from: number, last: number, hashList: Int32Array, endList: Int32Array): number {
  const table = folded
  let count = 0
  let hash = 0
  for (let at = from; at <= last; at++) {
    let letter = table[units[at] as number] as number
    if (letter === UNKNOWN) letter = fold(units[at] as number)
    hashList[count] = hash
    endList[count] = at
    if (letter === MARK) continue
    if (letter >= FIRST_UNSPACED && letter <= LAST_UNSPACED) {
      const previous = at > from ? (table[units[at - 1] as number] as number) : 0
      if (hash !== 0) count++
      hashList[count] = previous >= FIRST_UNSPACED && previous <= LAST_UNSPACED ? (previous << 16) | letter : letter
      endList[count++] = at + 1
      hash = 0
    } else {
      const inWord = (BREAK - letter) >> 31
      count += ((hash | (~hash + 1)) >>> 31) & ~inWord
      hash = (Math.imul(hash ^ letter, FNV_PRIME) + 1) & inWord
    }
  }
  for (let index = 0; index < count; index++) hashList[index] = mix(hashList[index] as number)
  return count
}

/** Spreads a hash's bits evenly. */
export function mix(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  return mixed ^ (mixed >>> 13)
}

const seenIn = new Int32Array(0x10000)
const distinct = new Uint16Array(0x10001)
let round = 0

/**
 * The distinct words, as 16 bits each. Two words in 65,536 pass for one, which no use here minds.
 * The array is shared, and holds until the next call.
 */
export function wordSet({ count, hashes }: WordHashes): Uint16Array {
  const [set, seen, mark] = [distinct, seenIn, ++round]
  let size = 0
  for (let index = 0; index < count; index++) {
    const word = (hashes[index] as number) & 0xffff
    set[size] = word
    size += ((seen[word] as number) - mark) >>> 31
    seen[word] = mark
  }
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
