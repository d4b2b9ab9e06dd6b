import * as fs from 'node:fs'
import { codeOf, messageOf } from '../errors.js'
import { absolutePath, baseName, childPath, isInside, relativePath, upwardsFrom } from '../paths.js'
import { diskSource } from '../source/disk.js'
import { foldCase } from '../text/fold.js'
import { hashOf } from '../text/hash.js'

export interface FileWrite {
  /** Absolute. */
  file: string
  /** The bytes that were read. Absent for a file that must not exist yet. */
  before: Uint8Array | undefined
  after: Uint8Array
}

/** Of a file or a folder. Both paths are absolute. */
export interface Move {
  from: string
  to: string
}

/** A file was left wholly as it was. `reason` is a clause: "it is read-only". */
export class WriteError extends Error {
  override name = 'WriteError'
  constructor(
    readonly file: string,
    readonly reason: string,
  ) {
    super(`${file} was not written: ${reason}.`)
  }
}

export const CHANGED_MEANWHILE = 'it changed after it was read'
export const LEAVES_VAULT = 'it lies outside the vault, or behind a link that leaves it'
const TAKEN = 'something of that name exists'
const TWIN = 'a name there differs only in letter case, which links and many disks do not tell apart'

const REASONS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  EROFS: 'its disk is read-only',
  EACCES: 'there is no permission to write there',
  EPERM: 'there is no permission to write there',
  EEXIST: TAKEN,
  EXDEV: 'it is on another disk',
  ENOTDIR: 'a part of its path is a file',
  ENAMETOOLONG: 'its name is too long',
}

export function reasonOf(error: unknown): string {
  return error instanceof WriteError ? error.reason : (REASONS[codeOf(error) ?? ''] ?? messageOf(error))
}

/** Why a file may not be written, if there is a reason. It must really lie in one of `roots`. */
export function obstacleTo(file: string, roots: readonly string[]): string | undefined {
  try {
    const real = realPathOf(file)
    if (!isWithin(real, roots)) return LEAVES_VAULT
    const stats = entryAt(real)
    if (stats && !stats.isFile()) return 'it is not a regular file'
    // A rename would get past both of these, and the superuser past any mode.
    if (stats && (stats.mode & 0o222) === 0) return 'it is read-only'
    if (stats && stats.nlink > 1) return 'it has other hard links, which would keep the old text'
    if (stats) fs.accessSync(real, fs.constants.W_OK)
    fs.accessSync(nearestExisting(parentOf(real)), fs.constants.W_OK)
    return undefined
  } catch (error) {
    return reasonOf(error)
  }
}

/**
 * Replaces or creates a file in one step, keeping its mode, its owner and any symbolic link to it.
 * Gives `false`, and does nothing, when there is no change. Throws a `WriteError`.
 */
export function writeSafely({ file, before, after }: FileWrite, roots: readonly string[]): boolean {
  if (before && areSameBytes(before, after)) return false
  const obstacle = obstacleTo(file, roots)
  if (obstacle) throw new WriteError(file, obstacle)
  const real = realPathOf(file)
  const draft = `${draftStemOf(file)}-${process.pid}.tmp`
  try {
    fs.mkdirSync(parentOf(real), { recursive: true })
    writeDurably(draft, [after], entryAt(real))
    // As late as can be, since an agent may be writing too.
    if (!areSameBytes(before, bytesOnDisk(real))) throw new WriteError(file, CHANGED_MEANWHILE)
    if (before) fs.renameSync(draft, real)
    else createFrom(draft, real)
    return true
  } catch (error) {
    throw new WriteError(file, reasonOf(error))
  } finally {
    removeQuietly(draft)
  }
}

/** Why a move may not be made, if there is a reason. */
export function obstacleToMove(move: Move, roots: readonly string[]): string | undefined {
  const folder = parentOf(move.to)
  const isTwin = (name: string): boolean =>
    foldCase(name) === foldCase(baseName(move.to)) && childPath(folder, name) !== move.from
  const hasTwin = (): boolean => fs.existsSync(folder) && fs.readdirSync(folder).some(isTwin)
  return obstacleToRename(move, roots) ?? (hasTwin() ? TWIN : undefined)
}

function obstacleToRename({ from, to }: Move, roots: readonly string[]): string | undefined {
  try {
    const folders = [from, to].map((path) => realPathOf(parentOf(path)))
    if (!folders.every((folder) => isWithin(folder, roots))) return LEAVES_VAULT
    // A disk that ignores letter case finds the old name under the new one.
    const isRespelling = entryAt(to)?.ino === entryAt(from)?.ino && !isListed(to)
    if (entryAt(to) && !isRespelling) return TAKEN
    for (const folder of folders) fs.accessSync(nearestExisting(folder), fs.constants.W_OK)
    return undefined
  } catch (error) {
    return reasonOf(error)
  }
}

/** Renames in one step, and never over anything. Throws a `WriteError`. */
export function moveSafely(move: Move, roots: readonly string[]): void {
  const obstacle = obstacleToRename(move, roots)
  if (obstacle) throw new WriteError(move.to, obstacle)
  try {
    fs.mkdirSync(parentOf(move.to), { recursive: true })
    fs.renameSync(move.from, move.to)
  } catch (error) {
    throw new WriteError(move.to, reasonOf(error))
  }
}

/** Makes a new file whose bytes are on the disk when this returns. */
export function writeDurably(
  file: string,
  parts: readonly Uint8Array[],
  like?: { mode: number; uid?: number; gid?: number },
): void {
  const handle = fs.openSync(file, 'wx', like ? 0o600 : 0o666)
  try {
    // Unlike one `writeSync`, this does not take a short write on a full disk for success.
    for (const part of parts) fs.writeFileSync(handle, part)
    if (like) {
      wherePermitted(() => fs.fchownSync(handle, like.uid ?? -1, like.gid ?? -1))
      wherePermitted(() => fs.fchmodSync(handle, like.mode))
    }
    fs.fsyncSync(handle)
  } finally {
    fs.closeSync(handle)
  }
}

/** Where a file's new text is drafted, but for the ending: hidden, and beside it, since a rename cannot cross disks. */
function draftStemOf(file: string): string {
  const real = realPathOf(file)
  return childPath(parentOf(real), `.brainlint-${hashOf(baseName(real), 8)}`)
}

/** Clears away what killed processes left of their drafts of some files. */
export function removeDrafts(files: readonly string[]): void {
  const stems = new Set(files.map(draftStemOf))
  for (const folder of new Set([...stems].map(parentOf))) {
    const paths = diskSource()
      .list(folder)
      .map(({ name }) => childPath(folder, name))
    for (const path of paths) if (stems.has(path.replace(/-\d+\.tmp$/, ''))) removeQuietly(path)
  }
}

/** `undefined` when there is no such file. */
export function bytesOnDisk(file: string): Uint8Array | undefined {
  return entryAt(realPathOf(file))?.isFile() ? fs.readFileSync(file) : undefined
}

export function areSameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b
}

/** Its folder holds exactly this name. */
export function isListed(path: string): boolean {
  return entryAt(path) !== undefined && fs.readdirSync(parentOf(path)).includes(baseName(path))
}

/** The folders that would have to be made for a path, deepest first. */
export function missingFoldersOf(path: string): string[] {
  return [...upwardsFrom(parentOf(path))].filter((folder) => !fs.existsSync(folder))
}

export function removeQuietly(file: string): void {
  try {
    fs.unlinkSync(file)
  } catch {
    // It was never made, or is gone already.
  }
}

/** A hard link fails where a rename would overwrite. */
function createFrom(draft: string, file: string): void {
  try {
    fs.linkSync(draft, file)
  } catch (error) {
    if (codeOf(error) === 'EEXIST') throw error
    // FAT and some network disks have no hard links.
    fs.renameSync(draft, file)
  }
}

/** Only the superuser may give a file away, and some disks have no modes. */
function wherePermitted(act: () => void): void {
  try {
    act()
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(codeOf(error) ?? '')) throw error
  }
}

function isWithin(real: string, roots: readonly string[]): boolean {
  return roots.some((root) => isInside(realPathOf(root), real))
}

/** With links followed, also for a path that does not exist yet. */
function realPathOf(path: string): string {
  const existing = nearestExisting(path)
  return absolutePath(fs.realpathSync.native(existing), relativePath(existing, path))
}

function nearestExisting(path: string): string {
  for (const candidate of upwardsFrom(path)) if (fs.existsSync(candidate)) return candidate
  return path
}

function entryAt(path: string): fs.Stats | undefined {
  return fs.lstatSync(path, { throwIfNoEntry: false })
}

function parentOf(path: string): string {
  return absolutePath(path, '..')
}
