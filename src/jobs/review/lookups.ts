import { groupBy } from '../../base/collections.js'
import { folderOf, relativePath } from '../../base/paths.js'
import { listOf, NUMBER_WORDS } from '../../base/text/phrases.js'
import type { Claim } from './claims.js'
import type { Inquiry } from './question.js'
import { isSample } from './sources.js'
import { stemsOf } from './words.js'

// Evidence that is no line of code: what the project lacks, and what its folders hold.

export interface Listing {
  /** From the project's root. */
  path: string
  entries: string[]
  text: string
}

const MOST_FOLDERS = 2
const MOST_ENTRIES = 24
/** "12 API routes": a count, and the words of which one may name a folder. */
const COUNT = new RegExp(
  String.raw`(?<![\w.#-])(?:\d{1,3}|${NUMBER_WORDS.slice(2).join('|')})\+?\** (?:[\w-]+ ){0,2}?([a-z]{3,}s)\b`,
  'gi',
)
/** Who names so many files of one folder may mean to list them all. */
const LEAST_SIBLINGS = 3

/** Stored verdicts keep a hash of this, so what it gives for a passage and a project must not change. */
export function missingIn({ mentions, names, spans, project: { code, pathsEndingIn }, search }: Inquiry): string[] {
  const paths = mentions.flatMap(({ written, paths }) => (paths.length === 0 ? [written] : []))
  const isAbsent = (name: string): boolean =>
    !paths.some((path) => path.includes(name)) &&
    pathsEndingIn(name).length === 0 &&
    !code.has(name) &&
    // It may be a product's, such as SQLite, or be spelled in another case, as a field often is.
    !code.has(name.toLowerCase()) &&
    stemsOf(name)
      .slice(-1)
      .some((stem) => !search.has(stem))
  // Notes with no code beside them lack every name.
  return search.sheets.length === 0 || !code.isWhole()
    ? []
    : [...new Set([...paths, ...[...names, ...spans].filter(isAbsent)])]
}

/** The folders that a passage names, and those whose files it may be counting. */
export function foldersFor({ text }: Claim, { mentions, partlyDrawn, project }: Inquiry): Listing[] {
  const named = (partlyDrawn ? [] : mentions).flatMap(({ paths }) => (paths.length === 1 ? paths : []))
  const counted = [...text.matchAll(COUNT)].map(([, word = '']) => project.foldersCalled(word))
  const shared = [...groupBy(named, folderOf)].flatMap(([folder, own]) =>
    folder && own.length >= LEAST_SIBLINGS ? [folder] : [],
  )
  const folders = [
    ...new Set([
      ...(partlyDrawn ?? []),
      ...named,
      ...shared,
      ...counted.flatMap((paths) => (paths.length <= MOST_FOLDERS ? paths : [])),
    ]),
  ]
    .map((path) => ({ path, entries: project.entriesOf(path) ?? [] }))
    .filter(({ entries }) => entries.length > 0)
    // A folder that only leads to another is not what the passage is about.
    .filter(
      ({ path }) =>
        shared.includes(path) || /\b(?:only|just)\b/.test(text) || !named.some((other) => other.startsWith(`${path}/`)),
    )
    .slice(0, MOST_FOLDERS)
  const most = MOST_ENTRIES / folders.length
  return folders.map(({ path, entries }) => ({
    path,
    entries,
    text: listOf(entries, { most: entries.length > most * 2 ? 6 : most }),
  }))
}

/** A test or a sample often keeps a name that the code itself has dropped. */
export function onlyInSamples({ text, context }: Claim, { names, project: { root, code } }: Inquiry): string[] {
  if (/test|spec|mock|fixture|e2e|example/i.test(`${context} ${text}`)) return []
  return names.filter((name) => {
    const places = code.placesOf(name)
    return (
      places.length > 0 &&
      // A product's name, such as TypeScript, is in the manifest in small letters.
      !(/^[A-Z]/.test(name) && /[a-z]/.test(name) && code.has(name.toLowerCase())) &&
      places.every(({ file, isDeclaration }) => !isDeclaration && isSample(relativePath(root, file)))
    )
  })
}
