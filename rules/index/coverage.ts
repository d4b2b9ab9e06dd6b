import {
  baseName,
  foldCase,
  folderOf,
  isInside,
  isRetired,
  memoize,
  type Note,
  stemOf,
  targetOf,
  type Vault,
} from 'brainlint/api'
import { conflictCopyOf } from '../files/conflict-copies.js'
import { indexEntries } from './entries.js'

export interface CoverageOptions {
  indexes?: 'any' | 'folder'
  named?: string
}

export interface Unindexed {
  note: Note
  /** The index that should list it. */
  index: Note
}

const FEWEST_HUB_ENTRIES = 5

/** Those of `notes` that the settings want in an index, and that no index reaches. */
export function unindexedNotes(vault: Vault, notes: readonly Note[]): Unindexed[] {
  const optionsOf = (note: Note): CoverageOptions => note.ruleChoices.get('index-missing-entry')?.options ?? {}
  const wanted = notes.filter((note) => optionsOf(note).indexes && note.role !== 'log' && !/^readme$/i.test(note.stem))
  const indexes = wanted.length > 0 ? vault.notesWithRole('index') : []
  if (indexes.length === 0) return []
  // Without an index of its own to ask, all of them answer.
  const reachFrom = memoize((own: Note | undefined) =>
    own ? reachOf(vault, [own], folderOf(own.file)) : reachOf(vault, indexes, vault.root),
  )
  const indexesIn = memoize((named: string | undefined) => {
    const fitting = indexes.filter(({ path }) => !named || baseName(path) === named)
    // The shortest name in a folder is its main index: MEMORY.md before MEMORY-archive.md.
    return new Map(
      fitting.toSorted((a, b) => b.path.length - a.path.length).map((index) => [folderOf(index.path), index]),
    )
  })

  return wanted.flatMap((note) => {
    if (note.isListedAsLoaded) return []
    const { indexes: scope, named } = optionsOf(note)
    const byFolder = indexesIn(named ?? undefined)
    const nearest = nearestIndex(byFolder, note)
    const index = nearest ?? (scope === 'any' && note.role === 'note' ? [...byFolder.values()].at(-1) : undefined)
    if (!index || (note.role === 'index' && folderOf(index.path) !== folderOf(note.path))) return []
    const { reached, folders, mentioned } = reachFrom(scope === 'folder' ? index : undefined)
    if (reached.has(note) || mentioned.has(foldCase(baseName(note.path)))) return []
    const isBelowIndex = folderOf(index.path) !== folderOf(note.path)
    if (isBelowIndex && folders.some((folder) => isInside(folder, note.file))) return []
    return isRetired(note) || conflictCopyOf(vault, note) ? [] : [{ note, index }]
  })
}

function nearestIndex(byFolder: ReadonlyMap<string, Note>, note: Note): Note | undefined {
  for (let folder = folderOf(note.path); ; folder = folderOf(folder)) {
    const index = byFolder.get(folder)
    if (index) return index === note ? undefined : index
    if (folder === '') return undefined
  }
}

/** What the indexes lead to, also through a note below `top` that is itself mostly a list of links. */
function reachOf(
  vault: Vault,
  indexes: Note[],
  top: string,
): { reached: Set<Note>; folders: string[]; mentioned: Set<string> } {
  const reached = new Set<Note>()
  const folders: string[] = []
  const mentioned = new Set<string>()
  const listings = new Set(indexes)
  for (const listing of listings) {
    for (const { to } of vault.edgesFrom(listing)) {
      if (!reached.has(to) && to.role !== 'index' && isInside(top, to.file) && isHub(vault, to)) listings.add(to)
      reached.add(to)
    }
    for (const { link, to } of vault.linksOf(listing)) {
      // A dead link that ends in a note's name is one fault, and `broken-link` has it.
      if (to === 'missing') mentioned.add(foldCase(`${stemOf(link.target)}.md`))
      const target = targetOf(to)
      // A folder with an index of its own answers for its notes; an ambiguous link may mean any of its rivals.
      if (target?.isFolder && target.note?.role !== 'index' && target.file !== vault.root) folders.push(target.file)
      for (const path of target?.rivals?.slice(0, 100) ?? []) mentioned.add(foldCase(baseName(path)))
    }
    // An agent can open a file that is merely named.
    for (const [name] of listing.text.matchAll(/(?<![^\s`*:])[^\s`*:()[\]/]+\.md\b/gi)) mentioned.add(foldCase(name))
    // With a space in its path it is no link to Markdown, but it is one to an agent.
    for (const [, path = ''] of listing.text.matchAll(/\]\(([^()\n]+\.md)\)/gi))
      if (path.includes(' ')) mentioned.add(foldCase(baseName(path)))
  }
  return { reached, folders, mentioned }
}

function isHub(vault: Vault, note: Note): boolean {
  if (/(?:^|[-_ ])(?:index|moc)(?:$|[-_ ])/i.test(note.stem)) return true
  if (note.links.length < Math.max(FEWEST_HUB_ENTRIES, note.size.lines / 3)) return false
  return (
    indexEntries(vault, note).length * 2 >=
    note.text
      .slice(note.bodyStart)
      .split('\n')
      .filter((line) => line.trim() !== '').length
  )
}
