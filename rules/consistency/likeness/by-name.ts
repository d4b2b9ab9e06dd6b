import { compareText, derived, folderOf, type Note, nearest, type RowKey, type Vault } from 'brainlint/api'
import { type Ranked, rankOf } from '../ranks.js'
import { areKeptApart } from '../sides.js'
import { haveSameWords, meaningfulWords, nameKeys, numbersIn, spellingKey } from './names.js'
import {
  areInSeries,
  areLinked,
  areTitledApart,
  comparedNotes,
  mayBeOne,
  optionsOf,
  type Twins,
  titleOf,
  weighTexts,
} from './pairs.js'
import { wordsIn } from './prints.js'
import { isNamedAfterItsSubject } from './purposes.js'
import { hashWords, wordSet } from './word-hashes.js'
import { overlapOf } from './word-sets.js'

interface Name {
  note: Note
  kind: 'file name' | 'name' | 'title'
  text: string
}

/** A name that more notes share comes from a template or a convention. */
const MOST_NAMESAKES = 4
/** Two folders with more file names in common mirror each other on purpose. */
const MOST_SHARED_STEMS = 2
const CONVENTIONAL = /^(?:readme|index|memory|skill|license|contributing|todo|untitled.*|_.*)$/i
const NEIGHBOURS = 3
/** Two notes do not come by a name of this many words by chance. */
const DISTINCTIVE = 4

function namesOf(note: Note): Name[] {
  const { stem } = note
  const names: Name[] = CONVENTIONAL.test(stem) ? [] : [{ note, kind: 'file name', text: stem }]
  const [name, title] = [note.string('name'), titleOf(note)]
  if (name && name !== stem) names.push({ note, kind: 'name', text: name })
  if (title && title !== stem) names.push({ note, kind: 'title', text: title })
  return names
}

/** Notes whose file names, `name`s or titles are one name, however it is spelled or ordered. */
export const likeNames = comparedNotes
  .groupBy(
    (vault, note, row) => {
      const byKey = new Map<string, Name & Ranked>()
      for (const name of namesOf(note)) {
        for (const key of nameKeys(name.text, vault.settings.cues))
          if (!byKey.has(key)) byKey.set(key, { note, kind: name.kind, text: name.text, rank: rankOf(row, byKey.size) })
      }
      return [...byKey]
    },
    { fewest: 2 },
  )
  .map((vault, names) => {
    if (!names[0] || names.length > MOST_NAMESAKES) return undefined
    const twins = names.flatMap((later, index) =>
      names.slice(0, index).flatMap((earlier) => twinsOf(vault, earlier, later)),
    )
    return twins.length > 0 ? { rank: names[0].rank, twins } : undefined
  })

function twinsOf(vault: Vault, first: Name, second: Name): Twins[] {
  const [a, b] = [first.note, second.note]
  const isOneFolder = folderOf(a.path) === folderOf(b.path)
  if (
    areInSeries(a, b) ||
    areKeptApart(vault, a, b) ||
    // A skill shares its name with the command that starts it, and with the note about it.
    (a.stem === 'SKILL') !== (b.stem === 'SKILL') ||
    (!isOneFolder && (areOfTwoKinds(vault, a, b) || areMirrors(vault, a, b) || isToldApartByFolder(vault, a, b))) ||
    !mayBeOne(vault, a, b)
  )
    return []
  // A folder's own page is titled after what the whole folder is about.
  if ([first, second].some(({ kind, note }) => kind === 'title' && CONVENTIONAL.test(note.stem))) return []
  const overlap = overlapOf(wordsIn(a), wordsIn(b))
  if (!isOneFolder && overlap < 0.1) return []
  const wordCount = meaningfulWords(first.text, vault.settings.cues).length
  // Two notes headed "Overview" need more in common than that, and so do namesakes in two folders.
  const areStems = first.kind === 'file name' && second.kind === 'file name'
  const isVague =
    wordCount === 0 || (wordCount === 1 && !isOneFolder) || (wordCount === 1 && !areStems && first.kind === 'title')
  // Where the spelling differs, texts that share a template and little else are about two things.
  const isRespelled = spellingKey(first.text) !== spellingKey(second.text)
  const leastIfRespelled = isOneFolder ? (overlap > 0.4 ? overlap / 2 : 0) : 0.1
  const least = Math.max(isVague ? 0.05 : 0, isRespelled ? leastIfRespelled : 0)
  const weighsEnough = (today: Vault): boolean => least === 0 || weighTexts(today, a, b).weighted >= least
  const kind = first.kind === second.kind ? first.kind : 'name'
  const evidence =
    first.text === second.text
      ? `the same ${kind}, "${first.text}"`
      : `like ${kind}s, "${first.text}" and "${second.text}"`
  const isIdentifier = /^[a-z]+[A-Z]/.test(first.text) !== /^[a-z]+[A-Z]/.test(second.text)
  const isLoose = !haveSameWords(first.text, second.text)
  // A function and a page about a like-named thing, or namesakes that know of each other.
  if ((isIdentifier && (isLoose || !isOneFolder)) || ((isLoose || !isOneFolder) && areLinked(vault, a, b))) return []
  const by = first.kind === 'title' || second.kind === 'title' ? 'title' : 'name'
  // The same file name for a note of another type is likely chosen, where another spelling is an accident.
  const [typeA, typeB] = [a.string('type'), b.string('type')]
  const isChosen = a.stem === b.stem && typeA !== undefined && typeB !== undefined && typeA !== typeB
  const isWeak =
    by === 'title' || isLoose || (!isOneFolder && (isChosen || areTitledApart(a, b) || areInParallelTrees(a, b)))
  return [{ notes: [a, b], by, evidence, isWeak, weighsEnough }]
}

function areOfTwoKinds(vault: Vault, a: Note, b: Note): boolean {
  return isNamedAfterItsSubject(vault, a) || isNamedAfterItsSubject(vault, b)
}

/** `web/trackers/x.md` and `app/trackers/x.md`: a folder further up tells them apart. */
function areInParallelTrees(a: Note, b: Note): boolean {
  const [first, second] = [a.folder.split('/'), b.folder.split('/')]
  return first.length === second.length && first.at(-1) === second.at(-1)
}

const stemsByFolder = comparedNotes
  .groupBy((_, { folder, stem }) => (CONVENTIONAL.test(stem) ? undefined : [[folder, stem]]))
  .map((_, stems) => new Set(stems))

const sharedStems = derived((vault, folders: string) => {
  const [few = [], many] = folders
    .split('\n')
    .map((folder) => stemsByFolder.get(vault, folder) ?? new Set<string>())
    .sort((a, b) => a.size - b.size)
  return [...few].filter((stem) => many?.has(stem)).length
})

function areMirrors(vault: Vault, a: Note, b: Note): boolean {
  return sharedStems(vault, `${a.folder}\n${b.folder}`) > MOST_SHARED_STEMS
}

/** `bitcoin/fees.md` and `cardano/fees.md`: the folders are subjects, as the titles or texts show. */
function isToldApartByFolder(vault: Vault, a: Note, b: Note): boolean {
  const words = (text: string): string[] => meaningfulWords(text, vault.settings.cues)
  const ownFolders = (note: Note, other: Note): string[] =>
    folderOf(note.path)
      .split('/')
      .filter((folder) => folder !== '' && !other.path.split('/').includes(folder))
  const extraTitleWords = (note: Note, other: Note): string[] => {
    const known = words(`${other.stem} ${titleOf(other) ?? ''}`)
    return words(titleOf(note) ?? '').filter((word) => !known.includes(word))
  }
  const isTitledByFolder = (note: Note, other: Note): boolean =>
    words(ownFolders(note, other).join(' ')).some((word) => extraTitleWords(note, other).includes(word))
  // A folder in the plural, such as `tools`, is a kind of note and no subject.
  const speaksOfFolder = (note: Note, other: Note): boolean =>
    ownFolders(note, other).some(
      (folder) => !folder.endsWith('s') && wordSet(hashWords(folder)).every((word) => wordsIn(note).includes(word)),
    )
  return (
    isTitledByFolder(a, b) ||
    isTitledByFolder(b, a) ||
    (words(a.stem).length < DISTINCTIVE && extraTitleWords(a, b).length > 0 && extraTitleWords(b, a).length > 0) ||
    (speaksOfFolder(a, b) && speaksOfFolder(b, a))
  )
}

/** File names in one folder that are a slip apart. The names are compared again only when one of them changes. */
export const nearNames = comparedNotes
  .groupBy((_, note, row) => (optionsOf(note).nearNames ? [[note.folder, { row, stem: note.stem }]] : undefined), {
    isSame: (a, b) => a.row === b.row && a.stem === b.stem,
  })
  .map((_, files) => ({ rank: rankOf(files[0]?.row ?? '', 0), slips: slipsAmong(files) }))
  .map((vault, { rank, slips }) => {
    const twins = slips.flatMap((rows): Twins[] => {
      const [a, b] = rows.map((row) => comparedNotes.get(vault, row))
      return a && b && mayBeOne(vault, a, b)
        ? [{ notes: [a, b], by: 'name', evidence: 'nearly the same file name' }]
        : []
    })
    return twins.length > 0 ? { rank, twins } : undefined
  })

/** A slip leaves the start or the end intact, so only neighbours are compared. */
function slipsAmong(files: readonly { row: RowKey; stem: string }[]): RowKey[][] {
  const backwards = (stem: string): string => [...spellingKey(stem)].reverse().join('')
  return [spellingKey, backwards].flatMap((keyOf) => {
    const sorted = files.map((file) => ({ ...file, key: keyOf(file.stem) })).sort((a, b) => compareText(a.key, b.key))
    return sorted.flatMap((b, index) =>
      sorted
        .slice(Math.max(0, index - NEIGHBOURS), index)
        .filter((a) => isSlip(a.stem, b.stem))
        .map((a) => [a.row, b.row]),
    )
  })
}

/** `plan-a` and `plan-b`, or `api-auth` and `api-oauth`, are a letter apart but name two things. */
function isSlip(a: string, b: string): boolean {
  const [first, second] = [a.split(/[-_ ]/), b.split(/[-_ ]/)]
  const changed = [...first.filter((word) => !second.includes(word)), ...second.filter((word) => !first.includes(word))]
  return (
    changed.length > 1 &&
    changed.every((word) => word.length > 4) &&
    numbersIn(a) === numbersIn(b) &&
    nearest(a, [b]) !== undefined
  )
}
