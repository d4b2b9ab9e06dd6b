import {
  areSameLists,
  derived,
  type Indexer,
  isAlwaysLoaded,
  type Note,
  type RowKey,
  type Vault,
  wordsOf,
} from 'brainlint/api'
import { hasCue, tokenize } from '../claims/tokens.js'
import { currentNotes } from '../sides.js'
import { Buckets } from './buckets.js'
import { numbersIn } from './names.js'
import { HASH, MARKS, type Passage, passageHashes, passagesWith, textOf } from './prints.js'

/** A passage in more notes than this is a template's. */
export const MOST_COPIES = 4
/** The share of its words that a reworded passage keeps. */
const ALIKE = 0.8
/** The share of its word pairs that a passage keeps inside a longer one. */
const IN_ORDER = 0.6

interface Holder {
  key: RowKey
  hashes: number[]
}

/** For each note, the hashes of its passages that stand twice in the vault. */
function repeatedHashes(): Indexer<Note, number[]> {
  const holders = new Map<RowKey, Holder>()
  const byHash = new Buckets<Holder>()
  return (changes, set) => {
    const touched = new Set<Holder>()
    for (const { key, was, now } of changes) {
      const holder = holders.get(key) ?? { key, hashes: [] }
      for (const hash of holder.hashes) {
        const left = byHash.delete(hash, holder)
        if (left?.length === 1) touched.add(left[0] as Holder)
      }
      holder.hashes = now ? passageHashes(now) : []
      for (const hash of holder.hashes) {
        const all = byHash.add(hash, holder)
        if (all) for (const one of all.length === 2 ? all : [holder]) touched.add(one)
      }
      if (was) touched.add(holder)
      if (now) holders.set(key, holder)
      else holders.delete(key)
    }
    for (const { key, hashes } of touched) {
      const repeated = hashes.filter((hash) => byHash.get(hash).length > 1)
      set(key, repeated.length > 0 ? repeated : undefined)
    }
  }
}

const loadedNotes = currentNotes.map((vault, note) => (isAlwaysLoaded(vault, note) ? note : undefined))

/** The first passage that loads on every turn and has the mark. */
const loadedByMark = derived((vault) => {
  const passages = loadedNotes.all(vault).flatMap((note) => passagesWith(note, [HASH], () => true))
  return new Map(passages.reverse().flatMap((passage) => passage.marks.map((mark) => [mark, passage] as const)))
})

interface Copy {
  passage: Passage
  /** What it rewords. */
  original?: Passage
}

const rewordings = currentNotes.map((vault, note) => {
  const loaded = loadedByMark(vault)
  if (loaded.size === 0) return undefined
  const found = passagesWith(note, MARKS, (mark) => loaded.has(mark)).flatMap((passage): Copy[] => {
    const original = passage.marks
      .map((mark) => loaded.get(mark))
      .find((other) => other && other.hash !== passage.hash && isRewording(vault, other, passage))
    return original ? [{ passage, original }] : []
  })
  return found.length > 0 ? found : undefined
})

const hashesOfRepeats = currentNotes.index(repeatedHashes).map((_, hashes) => hashes, areSameLists)

/** Passages with the same words, and the rewordings of those that load on every turn. */
export const repeatedPassages = currentNotes
  .groupBy<Copy>((vault, note, key) => {
    const reworded = rewordings.get(vault, key) ?? []
    const repeats = hashesOfRepeats.get(vault, key)
    if (!repeats && reworded.length === 0) return undefined
    const hashes = new Set(repeats)
    const starts = new Set(reworded.map(({ passage }) => passage.start))
    const exact = hashes.size === 0 ? [] : passagesWith(note, [HASH], (hash) => hashes.has(hash))
    const copies = exact.flatMap((passage): Copy[] => (starts.has(passage.start) ? [] : [{ passage }]))
    return [...copies, ...reworded].map((copy) => [(copy.original ?? copy.passage).hash, copy])
  })
  .map((vault, copies) => {
    const exact = copies.flatMap(({ passage, original }) => (original ? [] : passage))
    const reworded = copies.flatMap(({ passage, original }) => (original ? passage : []))
    const group = [...(exact.length > 0 ? exact : [copies[0]?.original as Passage]), ...reworded]
    const notes = new Set(group.map(({ note }) => note))
    return notes.size <= MOST_COPIES || [...notes].some((note) => isAlwaysLoaded(vault, note)) ? group : undefined
  })

/** Another number or a "not" makes another statement. */
function isRewording(vault: Vault, a: Passage, b: Passage): boolean {
  const [first, second] = [a, b].map((passage) =>
    textOf(passage)
      .slice(0, 5000)
      .replace(/^\W*\d{4}-\d\d-\d\d/, ''),
  ) as [string, string]
  const [known, words] = [new Set(wordsOf(first)), new Set(wordsOf(second))]
  const shared = [...words].filter((word) => known.has(word)).length
  const isNegated = (text: string): boolean => hasCue(tokenize(text, 0, vault.settings.cues), 'not', 'never')
  const codeIn = (text: string): string => (text.match(/`[^`]+`|\]\([^)]+\)|\[\[[^\]]+\]\]/g) ?? []).join()
  return (
    (shared >= ALIKE * Math.max(known.size, words.size) ||
      (a.note !== b.note && shared === Math.min(known.size, words.size) && holdsTheOther(first, second))) &&
    numbersIn(first) === numbersIn(second) &&
    isNegated(first) === isNegated(second) &&
    (a.note !== b.note || codeIn(first) === codeIn(second))
  )
}

/** A long passage has all the words of many short ones, but not in their order. */
function holdsTheOther(a: string, b: string): boolean {
  return Math.max(shareKept(a, b), shareKept(b, a)) >= IN_ORDER
}

/** The share of a text's word pairs that another has too. */
function shareKept(text: string, other: string): number {
  const pairsOf = (one: string): string[] => wordsOf(one).map((word, index, words) => `${word} ${words[index + 1]}`)
  const [own, known] = [pairsOf(text), new Set(pairsOf(other))]
  return own.filter((pair) => known.has(pair)).length / own.length
}
