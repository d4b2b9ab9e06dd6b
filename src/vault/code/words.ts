import { lazy } from '../../base/collections.js'

// The words of a file as 32-bit hashes. They only tell which files are worth opening for a name, so a clash does no harm,
// and a cache of them holds no text.

const SHORTEST_WORD = 3
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))))
const RECENT_BITS = 14
/** All zeros between calls. */
const recent = new Int32Array(2 ** RECENT_BITS)

/** Most words once, a few more often. Anything but ASCII parts words. */
export function wordHashes(bytes: Uint8Array): Int32Array {
  const hashes: number[] = []
  let hash = 0
  let length = 0
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? (bytes[at] as number) : 0
    if (IS_WORD_BYTE[byte] === 1) {
      hash = Math.imul(hash ^ byte, 0x9e3779b1)
      length++
    } else if (length > 0) {
      const slot = hash >>> (32 - RECENT_BITS)
      if (length >= SHORTEST_WORD && recent[slot] !== hash) {
        hashes.push(hash)
        recent[slot] = hash
      }
      hash = 0
      length = 0
    }
  }
  for (let at = 0; at < hashes.length; at++) recent[(hashes[at] as number) >>> (32 - RECENT_BITS)] = 0
  return new Int32Array(hashes)
}

/** A table takes about as long to build as this many searches without one, and a check often asks for fewer words. */
const SEARCHES_WITHOUT_TABLE = 30

/** Gives the indexes, in order, of the lists that may hold a word. For a word that has no hash, that is all of them. */
export function wordFinder(lists: readonly Int32Array[]): (word: string) => number[] {
  const table = lazy(() => tableOf(lists))
  let searches = 0
  return (word) => {
    const [hash] = wordHashes(Buffer.from(word))
    if (hash === undefined) return [...lists.keys()]
    if (++searches > SEARCHES_WITHOUT_TABLE) return table()(hash)
    return [...lists.keys()].filter((at) => lists[at]?.includes(hash))
  }
}

function tableOf(lists: readonly Int32Array[]): (hash: number) => number[] {
  const total = lists.reduce((sum, { length }) => sum + length, 0)
  const shift = Math.clz32(total | 1)
  // A hash table with chains, in flat arrays, since a Map of a million words takes a second to fill. 0 ends a chain.
  const heads = new Int32Array(2 ** (32 - shift))
  const [hashes, owners, next] = [new Int32Array(total + 1), new Int32Array(total + 1), new Int32Array(total + 1)]
  let at = 0
  for (let owner = 0; owner < lists.length; owner++) {
    const list = lists[owner] as Int32Array
    hashes.set(list, at + 1)
    owners.fill(owner, at + 1, at + 1 + list.length)
    at += list.length
  }
  for (; at > 0; at--) {
    const slot = (hashes[at] as number) >>> shift
    next[at] = heads[slot] as number
    heads[slot] = at
  }
  return (hash) => {
    const found = new Set<number>()
    for (let link = heads[hash >>> shift] ?? 0; link > 0; link = next[link] ?? 0)
      if (hashes[link] === hash) found.add(owners[link] ?? 0)
    return [...found]
  }
}
