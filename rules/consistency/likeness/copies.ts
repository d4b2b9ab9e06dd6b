import { areForDifferentAgents, isAlwaysLoaded, isForPeople, type Note, type Vault, wordsOf } from 'brainlint/api'
import { areKeptApart } from '../sides.js'
import { mirrorBetween, sayTheSame } from './mirrors.js'
import { type Passage, textOf } from './prints.js'
import { addressOf, areOfOneFamily, isDeclaredCopy, isMemoryNote, isReadAlone, overlapByDesign } from './purposes.js'
import { MOST_COPIES } from './repeats.js'
import { wordsSharedAround } from './stretches.js'
import { isIntroduction, isListItem, isTask, type Placing, placingOf } from './surroundings.js'

/**
 * How much two places must share before that is a fault. The better their reason to overlap, the more it takes: one
 * passage, a block of text around one, or a run of several.
 */
type Amount = 'passage' | 'block' | 'run'

/** A passage that another repeats without need, and the evidence for that. */
export interface Copy extends Passage {
  /** The passage that repeats it. */
  repeat: Passage
  kind: Exclude<Placing, 'parallel'> | 'loaded' | 'on demand'
  /** What earns a warning here, if anything does. */
  needs: Amount | undefined
  /** The repeat says the same to the same end, and no more. A checklist that tracks what another note plans does not. */
  addsNothing: boolean
  /** Too little by itself: two lists may each need a short item, a step or a lead-in. */
  isScrap: boolean
  /** Too often wrong, by itself, for a warning. */
  isWeak: boolean
  /** It may tell of finished work, which owners leave as it was written unless there is much of it. */
  mayBeRecord: boolean
}

/** Between notes that are read only on demand, a shorter passage costs too little to mention. */
const SHORTEST_IN_PLAIN_NOTES = 120
const FEWEST_WORDS_OF_AN_ITEM = 13
/** Two places do not share this many words or passages by chance. Of the very same passages, one fewer is enough. */
const BLOCK = 50
const RUN = 4
/** A memory may be longer by this factor than the instruction that it repeats, and still add nothing. */
const HARDLY_LONGER = 1.25
/** A template gives each file that is made from it the same sentence about itself. */
const ABOUT_ITS_FILE = /^\W*(?:this|\S+\.md) (?:file|document) /i

export interface Weight {
  level: 'warning' | 'info'
  /** How many words are repeated around a passage, if the finding rests on that. */
  block?: number
}

/** What all that one note repeats of another amounts to. */
export function weightOf(copies: readonly Copy[]): Weight | undefined {
  // Within one note, like sentences mostly tell of like things.
  const suspects = copies.filter((copy) => copy.needs && (copy.kind === 'loaded' || isExact(copy)))
  const plain = suspects.filter(({ needs, addsNothing }) => needs === 'passage' && addsNothing)
  if (plain.length > 1 || plain.some(({ isScrap, isWeak, mayBeRecord }) => !isScrap && !isWeak && !mayBeRecord))
    return { level: 'warning' }
  if (suspects.length >= RUN || suspects.filter(isExact).length >= RUN - 1) return { level: 'warning' }
  const blocks = suspects.flatMap((copy) =>
    copy.needs === 'run' || copy.mayBeRecord ? [] : wordsSharedAround(copy.repeat, copy),
  )
  const block = Math.round(Math.max(0, ...blocks))
  // Manuals and slides repeat whole blocks on purpose.
  if (block >= BLOCK) return { level: 'info', block }
  const costly = copies.filter(({ kind }) => kind !== 'on demand' && kind !== 'one section')
  return costly.length >= RUN || copies.some(({ isScrap }) => !isScrap) ? { level: 'info' } : undefined
}

function isExact({ hash, repeat }: Copy): boolean {
  return hash === repeat.hash
}

/** Those of the other passages that this one repeats without need, the costliest first. */
export function copiesOf(vault: Vault, here: Passage, others: readonly Passage[]): Copy[] {
  const copies = others.flatMap((other) => copyOf(vault, here, other))
  const isBoilerplate = new Set([here, ...others].map(({ note }) => note)).size > MOST_COPIES
  return isBoilerplate
    ? copies.map((copy) => ({ ...copy, needs: undefined }))
    : copies.sort((a, b) => Number(!a.needs) - Number(!b.needs))
}

function copyOf(vault: Vault, here: Passage, other: Passage): Copy[] {
  const both = [here, other]
  const kind = here.note === other.note ? kindInNote(vault, here, other) : kindBetweenNotes(vault, here, other)
  if (!kind) return []
  const doubts = both
    .map((passage) => passage.note.standingEvidenceAt(passage))
    .filter(({ standing }) => standing !== 'current')
  if (doubts.some(({ isFirm }) => isFirm)) return []
  const [length = 0, otherLength = 0] = both.map((passage) => lengthOf(textOf(passage)))
  const isSame = here.hash === other.hash
  const isRemembered = kind === 'loaded' && isMemoryOf(vault, here.note, other.note)
  const isTracked = kind === 'loaded' && isTask(here) !== isTask(other)
  const addsNothing = !isTracked && (isSame || (isRemembered && length <= HARDLY_LONGER * otherLength))
  const isShort = Math.min(length, otherLength) < FEWEST_WORDS_OF_AN_ITEM
  const isItem = isListItem(here)
  // The chapters of instructions all speak to one reader, but those of a note each have a subject.
  const isOfOwnSubject = kind === 'two sections' && isItem && here.note.role !== 'instruction'
  const isScrap =
    isOfOwnSubject ||
    (here.note !== other.note && (isIntroduction(here) || ABOUT_ITS_FILE.test(textOf(here)))) ||
    (!(kind === 'side by side' && isSame) && (here.isStep || (isShort && isItem) || /[:：]\W*$/.test(textOf(here))))
  const isWeak =
    (isShort && kind !== 'side by side') ||
    (kind === 'like sections' && !isAlwaysLoaded(vault, here.note)) ||
    (kind === 'two sections' && isItem)
  // A schedule that is kept twice drifts like anything else, and a sentence's own tense says nothing of why it is repeated.
  const around = doubts.filter(({ level }) => level !== 'sentence')
  const mayBeRecord = around.length > 0 && around.every(({ standing }) => standing !== 'planned')
  const isQuoted = doubts.some(({ standing }) => standing === 'foreign')
  const needs =
    isQuoted || kind === 'on demand' || kind === 'one section'
      ? undefined
      : kind === 'loaded'
        ? amountBetween(vault, here.note, other.note)
        : isOfOwnSubject
          ? 'block'
          : 'passage'
  return [{ ...other, repeat: here, kind, needs, addsNothing, isScrap, isWeak, mayBeRecord }]
}

/** An agent has written into its memory what it is told on every turn anyway. */
function isMemoryOf(vault: Vault, note: Note, other: Note): boolean {
  return isMemoryNote(note) && other.role !== 'index' && isAlwaysLoaded(vault, other)
}

/** For two notes of which at least one loads on every turn. */
function amountBetween(vault: Vault, note: Note, other: Note): Amount | undefined {
  const notes = [note, other]
  // A whole file under its own name elsewhere was put there to be read there, and people read a README by itself.
  if ((note.stem === other.stem && sayTheSame(note, other)) || notes.some(({ stem }) => isForPeople(stem)))
    return undefined
  if (overlapByDesign(note, other)) return undefined
  if (areOfOneFamily(note, other) || note.standingEvidenceAt().standing === 'past') return 'run'
  if (notes.every((one) => isAlwaysLoaded(vault, one))) return 'passage'
  // Instructions that name a note are its summary.
  if (isMemoryOf(vault, note, other)) return other.text.includes(`${note.stem}.md`) ? 'block' : 'passage'
  // A nested `CLAUDE.md` loads on top of the first. Any other file has readers or occasions of its own.
  return note.stem === other.stem ? 'passage' : 'run'
}

/** In words, of which a Chinese or Japanese character is half. A Korean word holds its particles, so it is half more. */
function lengthOf(text: string): number {
  return wordsOf(text).length + (text.match(/[\u3040-\u9fff]|[\uac00-\ud7a3]+/g)?.length ?? 0) / 2
}

/** An index repeats what its notes say of themselves, and two entries for one note are `index-duplicate-entry`'s. */
function isIndexEntry({ note, start, end }: Passage): boolean {
  return note.role === 'index' && note.links.some((link) => link.start >= start && link.start < end)
}

function kindInNote(vault: Vault, here: Passage, other: Passage): Copy['kind'] | undefined {
  const { note } = here
  // What a web page repeats is not the writer's doing.
  if (isIndexEntry(here) || addressOf(note)) return undefined
  const placing = placingOf(here, other)
  return placing === 'parallel' || (placing === 'two sections' && !isAlwaysLoaded(vault, note)) ? undefined : placing
}

function kindBetweenNotes(vault: Vault, here: Passage, other: Passage): Copy['kind'] | undefined {
  const notes = [here.note, other.note] as const
  if (haveDifferentReaders(vault, ...notes) || isIndexEntry(here) || isIndexEntry(other)) return undefined
  const isLoaded = notes.some((note) => isAlwaysLoaded(vault, note))
  const isWorthMentioning =
    here.end - here.start >= SHORTEST_IN_PLAIN_NOTES && notes.every(({ role }) => role !== 'instruction')
  if (!isLoaded && (!isWorthMentioning || areKeptApart(vault, ...notes))) return undefined
  // Last, since a declaration opens the file.
  if (mirrorBetween(vault, ...notes) || notes.some((note) => isReadAlone(vault, note) || isDeclaredCopy(note)))
    return undefined
  return isLoaded ? 'loaded' : 'on demand'
}

function haveDifferentReaders(vault: Vault, a: Note, b: Note): boolean {
  if (areForDifferentAgents(vault, a, b)) return true
  if (a.role !== 'instruction' && b.role !== 'instruction') return false
  // A second `SOUL.md` is another agent's, but a nested `CLAUDE.md` loads on top of the first.
  return (
    (a.stem === b.stem && a.readers[0]?.files.kind !== 'instructions') || isForPeople(a.stem) || isForPeople(b.stem)
  )
}
