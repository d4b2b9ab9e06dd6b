import { compareText, lazy, memoize, oncePer, partitionPoint } from '../../base/collections.js'
import { absolutePath, baseName, childPath, folderOf, isInside, isMarkdown } from '../../base/paths.js'
import { diskSource } from '../source/disk.js'
import type { Entry, EntryKind, Source } from '../source/source.js'
import { type BlobReader, blobIdOf, blobReader } from './blobs.js'
import { SUBMODULE, SYMBOLIC_LINK, type TrackedFile } from './tree.js'
import { changesSince, filesOf, headOrEmptyTree, type WorkTree } from './work-tree.js'

const MOST_LINKS_FOLLOWED = 40
/** Notes are read in the order of their paths, so one call of git can serve many reads. */
const READ_AHEAD = 500

/** What the snapshots of one repository have in common. */
interface Shared {
  disk: Source
  readBlob: BlobReader
  /** Takes the id of a commit or tree. */
  filesIn(id: string): ReadonlyMap<string, TrackedFile>
  /** Files and whole folders. */
  ignored: string[]
}

/** The files as the next commit will have them. Whoever has asked git for the last two already may pass them. */
export function indexSource(
  workTree: WorkTree,
  head = headOrEmptyTree(workTree),
  changes = changesSince(workTree, head, 'index'),
): Source {
  const files = new Map(sharedOf(workTree).filesIn(head))
  for (const { file, renamedFrom } of changes) files.delete(renamedFrom ?? file)
  for (const { file, now } of changes) if (now) files.set(file, now)
  return snapshotSource(workTree, files)
}

/** The files of the commit or tree with this id. */
export function treeSource(workTree: WorkTree, id: string): Source {
  return snapshotSource(workTree, sharedOf(workTree).filesIn(id))
}

const sharedOf = oncePer(
  (workTree: WorkTree): Shared => ({
    disk: diskSource(),
    readBlob: blobReader(workTree),
    filesIn: memoize((id) => filesOf(workTree, id)),
    ignored: String(workTree.git(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']))
      .split('\0')
      .filter(Boolean)
      .map((path) => absolutePath(workTree.top, path)),
  }),
)

/** What git does not answer for comes from the disk: ignored files, submodules, `.git`, and all outside. */
function snapshotSource(workTree: WorkTree, tracked: ReadonlyMap<string, TrackedFile>): Source {
  const { top } = workTree
  const { disk, readBlob, ignored } = sharedOf(workTree)
  const files = new Map([...tracked].filter(([, { mode }]) => mode !== SUBMODULE))
  const submodules = [...tracked.keys()].filter((path) => !files.has(path))
  const fromDisk = new Set([childPath(top, '.git'), ...ignored, ...submodules])
  const names = namesByFolder(top, [...files.keys(), ...fromDisk])
  const isOnDisk: (path: string) => boolean = memoize(
    (path) => !isInside(top, path) || (path !== top && (fromDisk.has(path) || isOnDisk(folderOf(path)))),
  )

  const notes = lazy(() => [...files].filter(([file]) => isMarkdown(file)).sort(([a], [b]) => compareText(a, b)))
  let expected: readonly string[] = []
  const likelyFrom = (file: string): string[] => {
    const first = expected.indexOf(file)
    if (first >= 0) return expected.slice(first, first + READ_AHEAD).flatMap((other) => files.get(other)?.id ?? [])
    const at = partitionPoint(notes(), ([other]) => other < file)
    const next = isMarkdown(file) ? notes().slice(at, at + READ_AHEAD) : []
    return next.map(([, { id }]) => id)
  }

  const follow = (path: string, hops: number): string => {
    if (path === top || !isInside(top, path)) return path
    const folder = followed(folderOf(path), hops)
    const here = childPath(folder, baseName(path))
    const file = files.get(here)
    if (file?.mode !== SYMBOLIC_LINK || hops >= MOST_LINKS_FOLLOWED) return here
    return followed(absolutePath(folder, Buffer.from(readBlob(here, file.id, () => [])).toString()), hops + 1)
  }
  const known = new Map<string, string>()
  const followed = (path: string, hops = 0): string => {
    const found = known.get(path) ?? follow(path, hops)
    known.set(path, found)
    return found
  }

  const kind = (path: string): EntryKind | undefined => {
    const real = followed(path)
    const file = files.get(real)
    if (file) return file.mode === SYMBOLIC_LINK ? undefined : 'file'
    return names.has(real) ? 'folder' : isOnDisk(real) ? disk.kind(real) : undefined
  }
  const entryAt = (folder: string, name: string): Entry => {
    const path = childPath(folder, name)
    const isLink = fromDisk.has(path)
      ? disk.realPath(path) !== childPath(disk.realPath(folder), name)
      : files.get(path)?.mode === SYMBOLIC_LINK
    return { name, kind: kind(path) ?? 'other', ...(isLink && { isLink }) }
  }

  return {
    kind,
    list: memoize((path) => {
      const folder = followed(path)
      const own = names.get(folder) ?? new Set()
      const others = isOnDisk(folder) ? disk.list(folder).filter(({ name }) => !own.has(name)) : []
      return [...[...own].map((name) => entryAt(folder, name)), ...others].sort((a, b) => compareText(a.name, b.name))
    }),
    read(path, mostBytes) {
      const real = followed(path)
      const file = files.get(real)
      if (file && file.mode !== SYMBOLIC_LINK)
        return sameOnDisk(disk, real, file.id, mostBytes) ?? readBlob(real, file.id, () => likelyFrom(real), mostBytes)
      if (!file && isOnDisk(real)) return disk.read(real, mostBytes)
      throw Object.assign(new Error(`git does not have ${path}`), { code: 'ENOENT' })
    },
    expect(next) {
      expected = next
    },
    stamp(path) {
      const real = followed(path)
      return files.has(real) || !isOnDisk(real) ? { id: files.get(real)?.id } : disk.stamp(real)
    },
    realPath(path) {
      const real = followed(path)
      return !files.has(real) && isOnDisk(real) ? disk.realPath(real) : disk.realPath(top) + real.slice(top.length)
    },
  }
}

/** Most files are on the disk as git has them, and reading one there is far quicker than starting git. */
function sameOnDisk(disk: Source, file: string, id: string, mostBytes?: number): Uint8Array | undefined {
  try {
    const bytes = disk.kind(file) === 'file' ? disk.read(file, mostBytes) : undefined
    return bytes && blobIdOf(bytes, id) === id ? bytes : undefined
  } catch {
    return undefined
  }
}

function namesByFolder(top: string, paths: readonly string[]): Map<string, Set<string>> {
  const names = new Map([[top, new Set<string>()]])
  const add = (path: string): void => {
    const folder = folderOf(path) || '/'
    if (!names.has(folder)) add(folder)
    names.set(folder, (names.get(folder) ?? new Set<string>()).add(baseName(path)))
  }
  for (const path of paths) if (path !== top) add(path)
  return names
}
