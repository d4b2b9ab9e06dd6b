import { areForDifferentAgents, isAlwaysLoaded, isForPeople, type Note, type Vault, wordsOf } from 'brainlint/api'
import { areKeptApart } from '../sides.js'
import { mirrorBetween } from './mirrors.js'
import { type Passage, textOf } from './prints.js'
import { addressOf, isDeclaredCopy, isPageForPeople, isReadAlone, isToolsOwn, overlapByDesign } from './purposes.js'
import { isIntroduction, isListItem, isTask, type Placing, placingOf } from './surroundings.js'

/** A passage that another repeats without need, and the evidence for that. */
export interface Copy extends Passage {
  kind: Exclude<Placing, 'parallel'> | 'loaded' | 'on demand'
  /** It has the same words to the same end. A checklist that tracks what another note plans has not. */
  isExact: boolean
  /** Too little by itself: two lists may each need a short item, a step or a lead-in. */
  isScrap: boolean
  /** Too often wrong, by itself, for a warning. */
  isWeak: boolean
  /** The two files are meant to overlap, so a copy is at most an info. */
  isExpected: boolean
}

/** Between notes that are read only on demand, a shorter passage costs too little to mention. */
const SHORTEST_IN_PLAIN_NOTES = 120
const FEWEST_WORDS_OF_AN_ITEM = 13
/** Two notes do not share this many passages by chance, however short they are. */
const RUN = 4
/** A template gives each file that is made from it the same sentence about itself. */
const ABOUT_ITS_FILE = /^\W*(?:this|\S+\.md) (?:file|document) /i

/** What all that one note repeats of another amounts to. */
export function levelOf(copies: readonly Copy[]): 'warning' | 'info' | undefined {
  const costly = copies.filter(({ kind }) => kind !== 'on demand' && kind !== 'one section')
  // A rewording often has a purpose of its own, so only the very same words earn a warning.
  const exact = costly.filter(({ isExact, isExpected }) => isExact && !isExpected)
  if (exact.length > 1 || exact.some(({ isScrap, isWeak }) => !isScrap && !isWeak)) return 'warning'
  return costly.length >= RUN || copies.some(({ isScrap }) => !isScrap) ? 'info' : undefined
}

/** The other passage as a needless copy, or nothing. */
export function copyOf(vault: Vault, here: Passage, other: Passage): Copy[] {
  const both = [here, other]
  const kind = here.note === other.note ? kindInNote(vault, here, other) : kindBetweenNotes(vault, here, other)
  if (!kind) return []
  const doubts = both
    .map((passage) => passage.note.standingEvidenceAt(passage))
    .filter(({ standing }) => standing !== 'current')
  if (doubts.some(({ isFirm }) => isFirm)) return []
  const isTracked = kind === 'loaded' && isTask(here) !== isTask(other)
  const isExact = here.hash === other.hash && !isTracked
  const isShort = both.some((passage) => lengthOf(textOf(passage)) < FEWEST_WORDS_OF_AN_ITEM)
  const isItem = isListItem(here)
  const isScrap =
    (here.note !== other.note && (isIntroduction(here) || ABOUT_ITS_FILE.test(textOf(here)))) ||
    (!(kind === 'side by side' && isExact) && (here.isStep || (isShort && isItem) || /[:：]\W*$/.test(textOf(here))))
  const isExpected =
    kind === 'loaded' &&
    (overlapByDesign(here.note, other.note) ||
      isToolsOwn(here.note) ||
      (isPageForPeople(here.note) && !isAlwaysLoaded(vault, here.note)))
  const isWeak = {
    'side by side': false,
    'one section': true,
    'like sections': isShort || !isAlwaysLoaded(vault, here.note),
    'two sections': isShort || isItem,
    loaded: isShort,
    'on demand': true,
  }[kind]
  // What either side offers as a plan is no record: a schedule that is kept twice drifts like anything else.
  const mayBeRecord = doubts.length > 0 && doubts.every(({ standing }) => standing !== 'planned')
  return [{ ...other, kind, isExact, isScrap, isWeak: isWeak || mayBeRecord, isExpected }]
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
  if (placing !== 'two sections') return placing === 'parallel' ? undefined : placing
  // The chapters of instructions all speak to one reader, but those of a note each have a subject.
  const isOneSubject = note.role === 'instruction' || !isListItem(here)
  return isOneSubject && isAlwaysLoaded(vault, note) ? placing : undefined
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
