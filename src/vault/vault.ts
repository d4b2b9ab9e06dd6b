import { addTo, lazy, memoize } from '../collections.js'
import type { Settings } from '../config/settings.js'
import type { Role } from '../config/types.js'
import { lastCommitTimes } from '../git/commit-times.js'
import type { Import, Link, Ref } from '../note/types.js'
import { absolutePath, folderOf } from '../paths.js'
import type { EntryKind, Source } from '../source/source.js'
import type { DataFile } from './data-file.js'
import { type LinkAddress, linkResolver, type Resolution, type Target } from './links.js'
import type { Note } from './note.js'
import { maskedTextIfAny } from './read.js'
import { type RefResolution, refResolver } from './refs.js'

export interface ResolvedLink {
  link: Link
  to: Resolution
}

/** A link, ref or import from one note to another. */
export interface Edge {
  from: Note
  to: Note
  by: Link | Ref | Import
}

/** Notes with their settings, and all that a rule may ask about them. Paths are absolute unless said otherwise. */
export interface Vault {
  root: string
  preset: string
  /** `instructions` is a project's instruction files, which are checked like a vault of their own. */
  kind: 'vault' | 'instructions'
  /** The folder of the code that the notes talk about. */
  project: string | undefined
  settings: Settings
  /** The readable notes that are linted, by path. */
  notes: readonly Note[]
  unreadable: readonly Note[]
  /** The project's instruction files, when they lie outside this vault. */
  instructions: readonly Note[]
  /** Every file's path from the root, attachments and ignored notes too. */
  files: readonly string[]
  dataFiles: readonly DataFile[]
  notesWithRole(...roles: Role[]): Note[]
  /** Any note that was read, linted or not, here or among the instruction files. */
  noteAt(file: string): Note | undefined
  resolveLink(from: Note, link: LinkAddress): Resolution
  resolveRef(ref: Pick<Ref, 'kind' | 'key'>): RefResolution
  /** The file that `@path` in an instruction file names, whether or not it exists. */
  resolveImport(from: string, path: string): string
  /** A note's links, each with where it leads. */
  linksOf(note: Note): readonly ResolvedLink[]
  /** Links, refs and imports to other notes of this vault. */
  edgesFrom(note: Note): readonly Edge[]
  edgesTo(note: Note): readonly Edge[]
  /** It starts git, once. */
  lastCommitTime(file: string): number | undefined
  kindOf(path: string): EntryKind | undefined
  /** The text of any file, in the form of `Note.text`. */
  textOf(file: string): string | undefined
}

export interface VaultParts
  extends Pick<Vault, 'root' | 'preset' | 'kind' | 'project' | 'settings' | 'files' | 'dataFiles'> {
  source: Source
  home: string
  /** Linted or not, readable or not. */
  allNotes: readonly Note[]
  instructions: () => readonly Note[]
}

export function targetOf(resolution: Resolution): Target | undefined {
  return typeof resolution === 'string' ? undefined : resolution
}

export function importedFile(from: string, path: string, home: string): string {
  return path.startsWith('~/') ? absolutePath(home, path.slice(2)) : absolutePath(folderOf(from), path)
}

export function createVault({ source, home, allNotes, instructions, ...parts }: VaultParts): Vault {
  const { root, project, settings, files } = parts
  const notes = allNotes.filter((note) => note.isLinted && !note.unreadable)
  const byFile = lazy(() => new Map([...instructions(), ...allNotes].map((note) => [note.file, note])))
  const resolver = lazy(() =>
    linkResolver({ root, project, source, files, settings: settings.links, notes: allNotes, neighbours: instructions }),
  )
  const commitTimes = lazy(() => lastCommitTimes(root))
  const resolveRef = refResolver(settings.refs, allNotes)
  const linksOf = memoize((note: Note) => note.links.map((link) => ({ link, to: resolver()(note, link) })))
  const edgesFrom = memoize((from: Note) => {
    const edges: Edge[] = []
    for (const { link, to } of linksOf(from)) {
      const note = targetOf(to)?.note
      if (note && note !== from) edges.push({ from, to: note, by: link })
    }
    for (const ref of from.refs) {
      const found = resolveRef(ref)
      if (found.status === 'found' && found.note !== from) edges.push({ from, to: found.note, by: ref })
    }
    for (const imported of from.role === 'instruction' ? from.imports : []) {
      const note = byFile().get(importedFile(from.file, imported.path, home))
      if (note && note !== from) edges.push({ from, to: note, by: imported })
    }
    return edges
  })
  const incoming = lazy(() => {
    const edges = new Map<Note, Edge[]>()
    for (const note of notes) for (const edge of edgesFrom(note)) addTo(edges, edge.to, edge)
    return edges
  })

  return {
    ...parts,
    notes,
    unreadable: allNotes.filter((note) => note.isLinted && note.unreadable),
    get instructions() {
      return instructions()
    },
    notesWithRole: (...roles) => notes.filter((note) => roles.includes(note.role)),
    noteAt: (file) => byFile().get(file),
    resolveLink: (from, link) => resolver()(from, link),
    resolveRef,
    resolveImport: (from, path) => importedFile(from, path, home),
    linksOf,
    edgesFrom,
    edgesTo: (note) => incoming().get(note) ?? [],
    lastCommitTime: (file) => commitTimes().get(file),
    kindOf: (path) => source.kind(path),
    textOf: memoize((file) => byFile().get(file)?.text ?? maskedTextIfAny(source, file)),
  }
}
