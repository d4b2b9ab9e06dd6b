import { delimiter } from 'node:path'
import type { Machine } from '../../discovery/auto-memory.js'
import { absolutePath, isInside, relativePath } from '../../paths.js'
import { diskSource } from '../../source/disk.js'
import { shellWord } from '../../text/shell.js'

const AS_DEPENDENCY = 'node_modules/brainlint/bin/brainlint.js'

/** How a guard starts brainlint. It never goes through a package runner, which might download that name. */
export interface Launcher {
  /** For a POSIX shell. */
  command: string
  /** It holds a path of this machine. */
  isLocal: boolean
}

/** This very program, by its absolute path. */
export function localLauncher(): Launcher {
  return { command: `node ${shellWord(ownFile())}`, isLocal: true }
}

/** For a file that a team shares. `prefix` is the shell's way to the project's top, with its slash. */
export function sharedLauncher(project: string, prefix: string, { env }: Machine): Launcher {
  const disk = diskSource()
  const own = ownFile()
  const top = disk.realPath(project)
  const inProject = disk.kind(absolutePath(project, AS_DEPENDENCY))
    ? AS_DEPENDENCY
    : isInside(top, own) && relativePath(top, own)
  if (inProject) return { command: `node ${prefix}${shellWord(inProject)}`, isLocal: false }
  // npm puts `node_modules/.bin` on the PATH only while it runs something.
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => folder && !folder.includes('node_modules'))
  const isOnPath = folders.some((folder) => disk.realPath(absolutePath(folder, 'brainlint')) === own)
  return isOnPath ? { command: 'brainlint', isLocal: false } : localLauncher()
}

function ownFile(): string {
  return diskSource().realPath(absolutePath(process.argv[1] ?? ''))
}
