import { chmodSync, lstatSync, readdirSync, rmdirSync, statSync, unlinkSync } from 'node:fs'
import { folderOf, isInside, upwardsFrom } from '../../../base/paths.js'
import { writeSafely } from '../../../edit/safe-write.js'
import { diskSource } from '../../../reading/source/disk.js'
import type { FileChange } from './guard-file.js'

/** A guard's file is no note, so its change takes no lock and is no step to undo. */
export function saveChange({ file, before, after, isSpent, top, isBinary, mustBeExecutable }: FileChange): void {
  const bytesOf = (text: string): Buffer => Buffer.from(text, isBinary ? 'latin1' : 'utf8')
  const write = { file, before: before === undefined ? undefined : bytesOf(before), after: bytesOf(after ?? '') }
  // Settings and hooks are often links into a folder of dotfiles, and must stay so.
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
  if (before !== after && isSpent && !isLink) remove(file, top)
  else if (before !== after) writeSafely(write, [folderOf(diskSource().realPath(file))])
  if (mustBeExecutable) chmodSync(file, statSync(file).mode | 0o111)
}

function remove(file: string, top = folderOf(file)): void {
  unlinkSync(file)
  for (const folder of upwardsFrom(folderOf(file))) {
    if (isInside(folder, top) || !lstatSync(folder).isDirectory() || readdirSync(folder).length > 0) return
    rmdirSync(folder)
  }
}
