import { lazy, memoize } from '../base/collections.js'
import { isMarkdown } from '../base/paths.js'
import { compareKeys } from '../base/rows.js'
import { lastCommitTimes } from '../reading/git/commit-times.js'
import { type GitOptions, type Repository, repositoryAround } from '../reading/git/repository.js'
import type { Source } from '../reading/source/source.js'
import { type Code, codeAt } from './code/code.js'
import { type Digester, digester } from './code/digests.js'
import { Derivations, noteTable } from './derived.js'
import { edgesFrom, incomingEdges, linksOf } from './edges.js'
import { linkResolver } from './links.js'
import type { Unlinted } from './listing.js'
import type { Note } from './note.js'
import {
  changedRows,
  haveSameNames,
  INSTRUCTIONS,
  isReadable,
  NOTES,
  replacedNotes,
  rowsOf,
  signalsOfEdit,
  UNREADABLE,
} from './note-changes.js'
import { projectTree } from './project-tree.js'
import { maskedTextIfAny, savedFormOf, secretsOfFile } from './read.js'
import { refResolver } from './refs.js'
import { importedFile, type Vault } from './vault.js'

type Given = 'root' | 'preset' | 'kind' | 'project' | 'settings' | 'rules' | 'now' | 'secrets' | 'files' | 'dataFiles'

export interface VaultParts extends Pick<Vault, Given | 'lookup' | 'instructions' | 'instructionsAt'> {
  source: Source
  git: GitOptions
  home: string
  outerRoot?: string
  /** Linted or not, readable or not. */
  allNotes: readonly Note[]
  unlinted: Unlinted
}

/** What has happened since the last version of a vault, under the same settings. */
export interface VaultChange {
  /** Files whose content may differ. */
  files: ReadonlySet<string>
  /** Files may have come or gone, or git may have moved on. */
  isRearranged: boolean
}

/** A vault at one moment. It never changes: `next` gives another, and hands it all that is still true. */
export interface VaultVersion {
  vault: Vault
  next(parts: VaultParts, change: VaultChange): VaultVersion
  /** Drops all that has been worked out. */
  startOver(): void
}

// What a vault's answers depend on, besides single files and the lists of notes.
const ARRANGEMENT = 'arrangement'
const NAMES = 'names'
const CODE = 'code'

/** With `isLive`, the vault records what is asked of it, so that its next version need not work it all out again. */
export function createVault(parts: VaultParts, isLive: boolean): VaultVersion {
  const arrangement = arrangementOf(parts)
  const digest = digester(parts.project ?? parts.root, parts.git.cacheFolder)
  return versionOf(parts, {
    arrangement,
    naming: namingOf(parts),
    digest,
    code: codeOf(parts, arrangement, digest),
    isLive,
  })
}

/** What stays true while only the content of files changes. */
function arrangementOf({ source, root, project, git, allNotes }: VaultParts) {
  const repositoryOf = (folder: string): Repository | undefined => repositoryAround(source, folder, git)
  return {
    positions: new Map(allNotes.map(({ file }, at) => [file, at])),
    repository: lazy(() => repositoryOf(root)),
    tree: lazy(() => (project === undefined ? undefined : projectTree(source, project, repositoryOf(project)))),
    /** The notes that were found to be as the base revision has them. */
    unchanged: new WeakSet<Note>(),
    commitTimes: lazy(() => (git.withoutGit ? undefined : lastCommitTimes(root))),
  }
}

/** What stays true while only Markdown is edited. */
function codeOf({ source }: VaultParts, { tree }: ReturnType<typeof arrangementOf>, digest: Digester) {
  return lazy(() => {
    const project = tree()
    return project && codeAt({ source, root: project.root, repository: project.repository, digest })
  })
}

/** What stays true while no note changes its names either. Its answers may hold an earlier version of a note. */
function namingOf({ root, outerRoot, project, source, files, settings, allNotes: notes, instructions }: VaultParts) {
  const scope = { root, outerRoot, project, source, files, settings: settings.links, notes, neighbours: instructions }
  return { links: lazy(() => linkResolver(scope)), resolveRef: refResolver(settings.refs, notes) }
}

interface Inherited {
  arrangement: ReturnType<typeof arrangementOf>
  naming: ReturnType<typeof namingOf>
  digest: Digester
  code: ReturnType<typeof codeOf>
  isLive: boolean
  derivations?: Derivations
  /** Given where they follow from the last version's, which spares a look at every note. */
  notes?: readonly Note[]
  unreadable?: readonly Note[]
}

const rowsByRole = noteTable.groupBy((vault, note, key) =>
  note.root === vault.root ? [[note.role, { key, note }]] : undefined,
)

function versionOf(parts: VaultParts, inherited: Inherited): VaultVersion {
  const { root, preset, kind, project, settings, rules, now, secrets, files, dataFiles } = parts
  const { source, home, allNotes, instructions, unlinted } = parts
  const { arrangement, naming, digest } = inherited
  let { derivations, isLive } = inherited
  const notes = inherited.notes ?? allNotes.filter(isReadable)
  const unreadable = inherited.unreadable ?? allNotes.filter((note) => note.isLinted && note.unreadable)
  const carried = new Set(unlinted.carried)
  const textOfOther = memoize((file: string) => maskedTextIfAny(source, file, secrets))
  const searched = memoize((file: string) => secretsOfFile(source, file, secrets))

  const asked = <Value>(signal: string, answer: Value): Value => {
    if (derivations?.tracer) derivations.tracer.asked(derivations, signal)
    else derivations?.signals.track(signal)
    return answer
  }
  const ownNoteAt = (file: string): Note | undefined => allNotes[arrangement.positions.get(file) ?? -1]
  const noteAt = (file: string): Note | undefined =>
    asked(file, ownNoteAt(file) ?? instructions.find((note) => note.file === file))
  const current = (note: Note): Note => (inherited.isLive ? (noteAt(note.file) ?? note) : asked(note.file, note))
  const withTodaysTexts = (repository: Repository | undefined): Repository | undefined =>
    repository && {
      ...repository,
      textsBefore(some) {
        const { unchanged } = arrangement
        const doubtful = some.filter((file) => !unchanged.has(noteAt(file) as Note))
        const texts = repository.textsBefore(doubtful, source)
        if (!texts) return undefined
        for (const note of doubtful.map(noteAt)) if (note && !texts.has(note.file)) unchanged.add(note)
        return new Map([...texts].map(([file, text]) => [file, text && secrets.mask(text)]))
      },
    }
  const repository = lazy(() => withTodaysTexts(arrangement.repository()))
  const code = lazy((): Code | undefined => {
    const read = inherited.code()
    return read && { ...read, textOf: (file) => (vault.kindOf(file) === 'file' ? vault.textOf(file) : undefined) }
  })

  const vault: Vault = {
    root,
    preset,
    kind,
    project,
    instructionsAt: parts.instructionsAt,
    lookup: parts.lookup,
    settings,
    rules,
    now,
    secrets,
    dataFiles,
    get derivations() {
      if (derivations) return derivations
      derivations = new Derivations(vault, isLive)
      for (const [key, note] of rowsOf(parts)) derivations.notes.set(key, note)
      return derivations
    },
    get notes() {
      return asked(NOTES, notes)
    },
    get unreadable() {
      return asked(UNREADABLE, unreadable)
    },
    get instructions() {
      return asked(INSTRUCTIONS, instructions)
    },
    get files() {
      return asked(ARRANGEMENT, files)
    },
    get repository() {
      return asked(ARRANGEMENT, repository())
    },
    get projectTree() {
      return asked(ARRANGEMENT, arrangement.tree())
    },
    get code() {
      return asked(CODE, code())
    },
    notesWithRole: (...roles) =>
      [...new Set(roles)]
        .flatMap((role) => rowsByRole.get(vault, role) ?? [])
        .sort((a, b) => compareKeys(a.key, b.key))
        .map(({ note }) => note),
    noteAt,
    resolveLink(from, link) {
      const to = asked(NAMES, naming.links()(from, link))
      if (typeof to === 'string' || !to.note || to.via === 'self') return to
      const note = current(to.note)
      return note === to.note ? to : { ...to, note }
    },
    resolveRef(ref) {
      const found = asked(NAMES, naming.resolveRef(ref))
      if (found.status !== 'found') return found
      return { ...found, note: current(found.note), rivals: found.rivals?.map(current) }
    },
    resolveImport: (from, path) => importedFile(from, path, home),
    linksOf: (note) => linksOf(vault, note),
    edgesFrom: (note) => edgesFrom(vault, note),
    edgesTo: (note) => incomingEdges.get(vault, note.file) ?? [],
    unlintedSecrets: () =>
      asked(ARRANGEMENT, [...new Set([...carried, ...unlinted.gitIgnored])])
        .filter((file) => !noteAt(file)?.isLinted)
        .map((file) => ({ file, secrets: (noteAt(file) ?? searched(file)).secrets }))
        .filter((one) => one.secrets.length > 0 && (carried.has(one.file) || repository()?.isTracked(one.file))),
    lastCommitTime: (file) => asked(ARRANGEMENT, arrangement.commitTimes()?.get(file)),
    kindOf: (path) => asked(ARRANGEMENT, source.kind(path)),
    savedFormOf: (file) => asked(file, savedFormOf(source, file)),
    textOf: (file) =>
      noteAt(file)?.text ?? asked(ARRANGEMENT, carried.has(file) ? searched(file).text : textOfOther(file)),
  }

  return {
    vault,
    startOver() {
      derivations = undefined
    },
    next(fresh, change) {
      const replaced = replacedNotes(parts, fresh)
      const isRenamed = change.isRearranged || replaced.some(([was, is]) => !haveSameNames(fresh, was, is))
      const heir = derivations?.graph.isBroken ? undefined : derivations
      // Whoever still holds this version works its answers out anew.
      derivations = undefined
      isLive = false
      const [[was, is] = []] = replaced
      const isOneEdit = replaced.length === 1 && was?.root === root && is && isReadable(was) && isReadable(is)
      const isCodeChanged = change.isRearranged || [...change.files].some((file) => !isMarkdown(file))
      const arranged = change.isRearranged ? arrangementOf(fresh) : arrangement
      const version = versionOf(fresh, {
        ...(isOneEdit && !change.isRearranged && { notes: notes.with(notes.indexOf(was), is), unreadable }),
        arrangement: arranged,
        digest,
        code: isCodeChanged ? codeOf(fresh, arranged, digest) : inherited.code,
        naming: isRenamed ? namingOf(fresh) : naming,
        isLive: true,
        derivations: heir,
      })
      if (!heir) return version
      heir.vault = version.vault
      const touched = replaced.flatMap((pair) => pair.flatMap((note) => note ?? []))
      const signals = [
        ...change.files,
        ...touched.flatMap((note) => signalsOfEdit(note, root)),
        ...(change.isRearranged ? [ARRANGEMENT] : []),
        ...(isRenamed ? [NAMES] : []),
        ...(isCodeChanged ? [CODE] : []),
      ]
      for (const signal of signals) heir.signals.changed(signal)
      for (const [key, note] of changedRows(parts, fresh, replaced)) heir.notes.set(key, note)
      return version
    },
  }
}
