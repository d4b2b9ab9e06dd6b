import { areSameLists, type Indexer, type Note, type RowKey } from 'brainlint/api'
import { Buckets, placeOf } from './buckets.js'
import { countWords, NO_WORDS, type WordsOf, wordsMissing } from './word-sets.js'

const RAREST = 6
/** Each note meets this many earlier ones for each pair of its rare words. */
const MOST_MET = 4
const NO_RANK = 2 ** 30

interface Member {
  key: RowKey
  /** Absent once the row is gone. */
  note?: Note
  words: Uint16Array
  /** The ranks of its rarest words, as of when it was filed under their pairs. */
  rarest: number[]
}

export interface LikelyPairs {
  later: Note
  earlier: Note[]
}

/** Finds notes that may be alike without comparing all pairs: they share two of their rarest words, and pass `isClose`. */
export function likelyPairs(
  wordsOf: WordsOf,
  isClose: (earlier: Note, later: Note) => boolean,
): Indexer<Note, LikelyPairs> {
  const members = new Map<RowKey, Member>()
  const counts = new Uint32Array(0x10000)
  const byPair = new Buckets<Member>()
  /** By word. Only a later change needs it, so a single run never makes it. */
  let holders: Member[][] | undefined

  function recount(member: Member, words: Uint16Array, byWord: Member[][], toRank: Set<Member>): void {
    for (const [some, others, step] of [
      [member.words, words, -1],
      [words, member.words, 1],
    ] as const) {
      for (const word of wordsMissing(some, others)) {
        const held = byWord[word] as Member[]
        if (step === 1) held.push(member)
        else held.splice(held.indexOf(member), 1)
        counts[word] = held.length
        const best = rankOf(word, Math.min(held.length, held.length - step))
        for (const other of held) if (best <= (other.rarest[RAREST - 1] ?? NO_RANK)) toRank.add(other)
      }
    }
  }

  function refile(member: Member, pairs: number[], move: 'add' | 'delete', toPair: Set<Member>): void {
    for (const pair of pairs) {
      const bucket = byPair[move](pair, member)
      if (!bucket) continue
      const at = placeOf(member, bucket)
      for (let next = at; next <= at + MOST_MET && next < bucket.length; next++) toPair.add(bucket[next] as Member)
    }
  }

  function rowOf(member: Member): LikelyPairs | undefined {
    const met = new Set<Note>()
    for (const pair of pairsOf(member.rarest)) {
      const bucket = byPair.get(pair)
      const at = placeOf(member, bucket)
      for (let back = 1; back <= Math.min(at, MOST_MET); back++) met.add(bucket[at - back]?.note as Note)
    }
    const later = member.note as Note
    const earlier = [...met].filter((other) => isClose(other, later))
    return earlier.length > 0 ? { later, earlier } : undefined
  }

  return (changes, set) => {
    if (members.size > 0) holders ??= holdersAmong(members.values())
    const [toRank, toPair] = [new Set<Member>(), new Set<Member>()]
    for (const { key, was, now } of changes) {
      const member = members.get(key) ?? { key, note: now, words: NO_WORDS, rarest: [] }
      const words = now ? wordsOf(now) : NO_WORDS
      refile(member, pairsOf(member.rarest), 'delete', toPair)
      if (holders) recount(member, words, holders, toRank)
      else countWords(words, counts, 1)
      member.note = now
      member.words = words
      member.rarest = []
      if (now) members.set(key, member)
      else members.delete(key)
      toRank.add(member)
      if (was) toPair.add(member)
    }
    for (const member of toRank) {
      const filed = pairsOf(member.rarest)
      member.rarest = rarestOf(member.words, counts)
      const pairs = pairsOf(member.rarest)
      if (areSameLists(filed, pairs)) continue
      refile(member, filed, 'delete', toPair)
      refile(member, pairs, 'add', toPair)
      if (filed.length > 0) toPair.add(member)
    }
    for (const member of toPair) set(member.key, rowOf(member))
  }
}

function holdersAmong(members: Iterable<Member>): Member[][] {
  const holders = Array.from({ length: 0x10000 }, (): Member[] => [])
  for (const member of members) for (const word of member.words) holders[word]?.push(member)
  return holders
}

/** A word's count above its 16 bits, so that ties break one way. */
function rankOf(word: number, count: number): number {
  return Math.min(count, 0x3fff) * 0x10000 + word
}

/** Of the words that another note has too. */
function rarestOf(words: Uint16Array, counts: Uint32Array): number[] {
  const ranks: number[] = []
  let worst = NO_RANK
  for (let at = 0; at < words.length; at++) {
    const count = counts[words[at] as number] as number
    const rank = rankOf(words[at] as number, count)
    if (count < 2 || rank >= worst) continue
    let place = Math.min(ranks.length, RAREST - 1)
    for (; place > 0 && (ranks[place - 1] as number) > rank; place--) ranks[place] = ranks[place - 1] as number
    ranks[place] = rank
    if (ranks.length === RAREST) worst = ranks[RAREST - 1] as number
  }
  return ranks
}

/** Each two words as one number. */
function pairsOf(ranks: number[]): number[] {
  const pairs: number[] = []
  for (let first = 0; first < ranks.length; first++) {
    for (let second = 0; second < first; second++)
      pairs.push(((ranks[first] as number) << 16) | ((ranks[second] as number) & 0xffff))
  }
  return pairs
}
