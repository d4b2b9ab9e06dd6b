import { isSameData } from '../base/collections.js'
import { globForm } from '../base/globs.js'
import type { Settings } from '../reading/config/settings.js'
import type { Note } from './note.js'
import type { VaultParts } from './versions.js'

// Which notes a version of a vault has, and how they differ from those of the version before.

// The lists of notes that a vault's answers may depend on. None of these can be a path.
export const NOTES = 'notes'
export const INSTRUCTIONS = 'instructions'
export const UNREADABLE = 'unreadable'

/** Beside `links.names`, the fields by which a link or a ref may find a note. */
const NAMING_FIELDS = ['id', 'name', 'aliases', 'type']

export function isReadable(note: Note): boolean {
  return note.isLinted && !note.unreadable
}

/** The rows of `noteTable`. A vault's notes are sorted by path, but instruction files stand in the order of import. */
export function rowsOf({ kind, allNotes, instructions }: VaultParts): Map<string, Note> {
  const sorted = kind === 'vault' ? allNotes.filter(isReadable) : []
  const listed = kind === 'vault' ? instructions : allNotes.filter(isReadable)
  return new Map([
    ...sorted.map((note): [string, Note] => [note.file, note]),
    ...listed.map((note, at): [string, Note] => [`\uffff${String(at).padStart(6, '0')}`, note]),
  ])
}

type Replacement = [was: Note | undefined, is: Note | undefined]

export function changedRows(old: VaultParts, fresh: VaultParts, replaced: Replacement[]): [string, Note | undefined][] {
  const isOwn = ([was, is]: Replacement): boolean => fresh.kind === 'vault' && (was ?? is)?.root === fresh.root
  const own = replaced
    .filter(isOwn)
    .map(([was, is]): [string, Note | undefined] => [(was ?? is)?.file ?? '', is && isReadable(is) ? is : undefined])
  const listedIn = (parts: VaultParts): Map<string, Note> =>
    rowsOf(parts.kind === 'vault' ? { ...parts, allNotes: [] } : parts)
  const [before, after] = [listedIn(old), listedIn(fresh)]
  return [
    ...own,
    ...[...before.keys(), ...after.keys()].map((key): [string, Note | undefined] => [key, after.get(key)]),
  ]
}

/** The notes that came, went or were read anew. */
export function replacedNotes(old: VaultParts, fresh: VaultParts): Replacement[] {
  return (['allNotes', 'instructions'] as const).flatMap((list) => {
    const [before, after] = [old[list], fresh[list]]
    const [from, fromEnd] = sharedEnds(before, after)
    const gone = new Map(before.slice(from, before.length - fromEnd).map((note) => [note.file, note]))
    const pairs = after.slice(from, after.length - fromEnd).map((note): Replacement => {
      const was = gone.get(note.file)
      gone.delete(note.file)
      return [was, note]
    })
    return [
      ...pairs.filter(([was, is]) => was !== is),
      ...[...gone.values()].map((was): Replacement => [was, undefined]),
    ]
  })
}

/** How many items two lists share at their start, and then at their end. */
function sharedEnds(a: readonly Note[], b: readonly Note[]): [number, number] {
  const most = Math.min(a.length, b.length)
  let [start, end] = [0, 0]
  while (start < most && a[start] === b[start]) start++
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++
  return [start, end]
}

export function haveSameNames({ settings }: VaultParts, was: Note | undefined, is: Note | undefined): boolean {
  const [before, after] = [was, is].map((note) => note && namesOf(note, settings))
  return before !== undefined && isSameData(before, after)
}

/** All that links and refs find a note by, besides its path. Nothing for a table of refs, where any word may count. */
export function namesOf(note: Note, settings: Settings): string[][] | undefined {
  if (Object.values(settings.refs).some(({ table }) => table === globForm(note.path))) return undefined
  return [...settings.links.names, ...NAMING_FIELDS].map((field) => note.strings(field))
}

/** The answers of the vault at `root` that change with a note. */
export function signalsOfEdit(note: Note, root: string): string[] {
  return [note.file, note.root !== root ? INSTRUCTIONS : note.unreadable ? UNREADABLE : NOTES]
}
