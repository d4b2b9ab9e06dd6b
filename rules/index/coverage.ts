import {
  absolutePath,
  areSameLists,
  baseName,
  childPath,
  derived,
  foldCase,
  folderOf,
  isInside,
  isRetired,
  isSameData,
  type Note,
  noteTable,
  oncePer,
  stemOf,
  targetOf,
  upwardsFrom,
  type Vault,
} from 'brainlint/api'
import { conflictCopyOf } from '../files/conflict-copies.js'
import { plainPathsIn } from '../files/kinds.js'
import { indexEntries } from './entries.js'

export interface CoverageOptions {
  indexes?: 'any' | 'folder'
  named?: string
}

const FEWEST_HUB_ENTRIES = 5

type Index = Pick<Note, 'file' | 'path'>

const optionsFor = (note: Note): CoverageOptions => note.ruleChoices.get('index-missing-entry')?.options ?? {}

/** The index that should list a note, if the settings want the note in one. */
export function answeringIndex(vault: Vault, note: Note): Index | undefined {
  const { indexes: scope, named } = optionsFor(note)
  if (!scope || note.role === 'log' || note.isListedAsLoaded || /^readme$/i.test(note.stem)) return undefined
  const byFolder = mainIndexes(vault, named ?? undefined)
  const nearest = nearestIndex(byFolder, note)
  const index = nearest ?? (scope === 'any' && note.role === 'note' ? [...byFolder.values()].at(-1) : undefined)
  const isBelowIndex = index && folderOf(index.path) !== folderOf(note.path)
  return note.role === 'index' && isBelowIndex ? undefined : index
}

/** The file of that index, if no index reaches the note. */
export function indexLacking(vault: Vault, note: Note): string | undefined {
  const index = answeringIndex(vault, note)
  if (!index) return undefined
  const scope = optionsFor(note).indexes
  const isBelowIndex = folderOf(index.path) !== folderOf(note.path)
  const folders = isBelowIndex ? [...upwardsFrom(folderOf(note.file))].map((folder) => childPath(folder, '')) : []
  const isReached = [note.file, foldCase(baseName(note.path)), ...folders].some((lead) =>
    scope === 'folder' ? reachedByOwn.get(vault, `${index.file}\n${lead}`) : reachedByAny.get(vault, lead),
  )
  return isReached || isRetired(note) || conflictCopyOf(vault, note) ? undefined : index.file
}

const indexes = noteTable.map(
  (vault, { root, role, file, path }): Index | undefined =>
    root === vault.root && role === 'index' ? { file, path } : undefined,
  isSameData,
)

/** By folder. The shortest name in a folder is its main index: MEMORY.md before MEMORY-archive.md. */
const mainIndexes = derived((vault, named: string | undefined) => {
  const fitting = indexes.all(vault).filter(({ path }) => !named || baseName(path) === named)
  return new Map(fitting.sort((a, b) => b.path.length - a.path.length).map((index) => [folderOf(index.path), index]))
})

function nearestIndex(byFolder: ReadonlyMap<string, Index>, note: Note): Index | undefined {
  for (let folder = folderOf(note.path); ; folder = folderOf(folder)) {
    const index = byFolder.get(folder)
    if (index) return index.file === note.file ? undefined : index
    if (folder === '') return undefined
  }
}

const reachedByAny = indexes
  .map((vault, { file }) => reachOf(vault, file, vault.root), areSameLists)
  .groupBy((_, leads) => leads.map((lead) => [lead, true]))

const reachedByOwn = indexes
  .map((vault, { file }) => reachOf(vault, file, folderOf(file)), areSameLists)
  .groupBy((vault, leads, row) => leads.map((lead) => [`${indexes.get(vault, row)?.file}\n${lead}`, true]))

/** The leads of an index, and of each note below `top` that it reaches and that is itself mostly a list of links. */
function reachOf(vault: Vault, index: string, top: string): string[] {
  const listings = new Set([index])
  for (const listing of listings) for (const hub of hubsOf(vault, listing)) if (isInside(top, hub)) listings.add(hub)
  return [...new Set([...listings].flatMap((listing) => leadsOf(vault, listing)))]
}

const hubsOf = derived((vault, file: string) => {
  const listing = vault.noteAt(file)
  const reached = listing ? vault.edgesFrom(listing).map(({ to }) => to) : []
  return reached.filter((note) => note.role !== 'index' && isHub(vault, note)).map((note) => note.file)
}, areSameLists)

/** What a note leads to: files, folders with a closing `/`, and bare file names in folded case. */
const leadsOf = derived((vault, file: string) => {
  const listing = vault.noteAt(file)
  if (!listing) return []
  const leads = vault.edgesFrom(listing).map(({ to }) => to.file)
  for (const { link, to } of vault.linksOf(listing)) {
    // A dead link that ends in a note's name is one fault, and `broken-link` has it.
    if (to === 'missing') leads.push(foldCase(`${stemOf(link.target)}.md`))
    // A reader follows a path from the index's own folder, even where the layout finds a namesake first.
    if (link.target.includes('/')) leads.push(absolutePath(folderOf(file), `./${link.target.replace(/\.md$/, '')}.md`))
    const target = targetOf(to)
    // A folder with an index of its own answers for its notes; an ambiguous link may mean any of its rivals.
    if (target?.isFolder && target.note?.role !== 'index' && target.file !== vault.root)
      leads.push(childPath(target.file, ''))
    for (const path of target?.rivals?.slice(0, 100) ?? []) leads.push(foldCase(baseName(path)))
  }
  return [...new Set([...leads, ...namesIn(listing), ...plainPathsIn(vault, listing)])]
}, areSameLists)

const namesIn = oncePer(({ text }: Note) => {
  // An agent can open a file that is merely named.
  const named = [...text.matchAll(/(?<![^\s`*:])[^\s`*:()[\]/]+\.md\b/gi)].map(([name]) => name)
  // With a space in its path it is no link to Markdown, but it is one to an agent.
  const paths = [...text.matchAll(/\]\(([^()\n]+\.md)\)/gi)].map(([, path = '']) => path)
  // An entry may also be just the note's name, as code or as a heading.
  const stems = [...text.matchAll(/^(?:(?:\s*[-*+]|\|) +\**`([^`/\n]+)`|#{2,6} +([^\s/]+[-_][^\s/]+)$)/gm)]
  // The index of a memory often gives the paths of its notes from the folder above.
  const below = [...text.matchAll(/(?<![\w-])memory\/([^\s`*:()[\]/]+\.md)(?=`)/gi)].map(([, name = '']) => name)
  return [
    ...named,
    ...below,
    ...stems.map(([, code, heading]) => `${code ?? heading}.md`),
    ...paths.filter((path) => path.includes(' ')).map(baseName),
  ].map(foldCase)
})

function isHub(vault: Vault, note: Note): boolean {
  if (/(?:^|[-_ ])(?:index|moc)(?:$|[-_ ])/i.test(note.stem)) return true
  if (note.links.length < Math.max(FEWEST_HUB_ENTRIES, note.size.lines / 3)) return false
  return isMostlyEntries(vault, note)
}

const isMostlyEntries = derived((vault, note: Note) => {
  const lines = note.text.slice(note.bodyStart).split('\n')
  return indexEntries(vault, note).length * 2 >= lines.filter((line) => line.trim() !== '').length
})
