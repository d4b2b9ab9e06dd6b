import { groupBy, type Note, oncePer, type Vault, wordsOf } from 'brainlint/api'
import { type ExtraCues, phrasesOf } from '../cues.js'
import { areKeptApart, currentNotes } from '../sides.js'
import { haveSameWords, numbersIn } from './names.js'
import { wordsIn } from './prints.js'
import { isDeclaredCopy } from './purposes.js'
import { weigher } from './word-sets.js'

export interface TwinOptions {
  wordOverlap?: number
  nearNames?: boolean
}

/** The kinds of evidence, in the order in which a finding tells of them. */
export const KINDS = ['name', 'title', 'alias', 'acronym', 'address', 'links', 'description', 'text'] as const

/** Two notes on one subject. */
export interface Twins {
  notes: [Note, Note]
  by: (typeof KINDS)[number]
  /** Completes "the two have …". */
  evidence: string
  /** By itself it is too often wrong for a warning. */
  isWeak?: boolean
  /** The part of the test that weighs words, and so depends on all other notes. */
  weighsEnough?(vault: Vault): boolean
}

export const comparedNotes = currentNotes.map((_, note) => (note.role === 'note' && note.hasBody ? note : undefined))

export const weighTexts = weigher(comparedNotes, wordsIn)

const sourceWords = oncePer((cues: ExtraCues) => new Set(phrasesOf('source', cues)))

/** However alike they are, a source is not the note on it, and a record, a successor or a declared copy is meant. */
export function mayBeOne(vault: Vault, a: Note, b: Note): boolean {
  const isSource = (note: Note): boolean =>
    [...note.path.toLowerCase().split('/').slice(0, -1), ...wordsOf(note.string('type') ?? '')].some((word) =>
      sourceWords(vault.settings.cues).has(word),
    )
  const supersedes = (newer: Note, older: Note): boolean =>
    newer.strings('supersedes').some((name) => name.includes(older.stem))
  const isMeant = (note: Note): boolean => {
    const { standing, isFirm } = note.standingEvidenceAt()
    return (standing !== 'current' && isFirm) || isDeclaredCopy(note)
  }
  return (
    isSource(a) === isSource(b) &&
    !areKeptApart(vault, a, b) &&
    !supersedes(a, b) &&
    !supersedes(b, a) &&
    !isMeant(a) &&
    !isMeant(b)
  )
}

export function optionsOf(note: Note): TwinOptions {
  return note.ruleChoices.get('duplicate-note')?.options ?? {}
}

/** The same for both orders. */
export function pairKey(a: Note, b: Note): string {
  return [a.file, b.file].sort().join('\n')
}

const numbersInPath = oncePer((note: Note) => numbersIn(note.path))

/** `plan-1` and `plan-2`, two dates, or the same name in two numbered folders. */
export function areInSeries(a: Note, b: Note): boolean {
  const [first, second] = [numbersInPath(a), numbersInPath(b)]
  return first !== second && first !== '' && second !== ''
}

export function titleOf(note: Note): string | undefined {
  const first = note.headings[0]
  return note.string('title') ?? (first?.depth === 1 ? first.text : undefined)
}

/** Each states a title, and the two differ in their words. */
export function areTitledApart(a: Note, b: Note): boolean {
  const [first, second] = [titleOf(a), titleOf(b)]
  return first !== undefined && second !== undefined && !haveSameWords(first, second)
}

/** A word that a note has this often is its subject, not just in its title. */
const OFTEN = 3
const wordUses = oncePer((note: Note) => groupBy(wordsOf(note.text), (word) => word))

/** `backup-postgres` and `backup-redis` from one pattern: each text keeps naming what only its own name has. */
export function areVariants(a: Note, b: Note): boolean {
  const uses = (note: Note, word: string): number => wordUses(note).get(word)?.length ?? 0
  const hasOwnSubject = (note: Note, other: Note): boolean =>
    wordsOf(note.stem).some((word) => uses(note, word) >= OFTEN * Math.max(1, uses(other, word)))
  return hasOwnSubject(a, b) && hasOwnSubject(b, a)
}

function linksTo(vault: Vault, from: Note, note: Note): boolean {
  return vault.edgesFrom(from).some(({ to }) => to === note)
}

/** Whoever linked one to the other knew of both. */
export function areLinked(vault: Vault, a: Note, b: Note): boolean {
  return linksTo(vault, a, b) || linksTo(vault, b, a)
}

export function areLinkedBothWays(vault: Vault, a: Note, b: Note): boolean {
  return linksTo(vault, a, b) && linksTo(vault, b, a)
}

/** Joins pairs that share a note. */
export function clustersOf(pairs: readonly Twins[]): Twins[][] {
  const parents = new Map<Note, Note>()
  const rootOf = (note: Note): Note => {
    let root = note
    for (let parent = parents.get(root); parent; parent = parents.get(root)) root = parent
    if (root !== note) parents.set(note, root)
    return root
  }
  for (const { notes } of pairs) {
    const [a, b] = [rootOf(notes[0]), rootOf(notes[1])]
    if (a !== b) parents.set(b, a)
  }
  return [...groupBy(pairs, ({ notes }) => rootOf(notes[0])).values()]
}
