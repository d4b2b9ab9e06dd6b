import { memoize } from '../../base/collections.js'
import { absolutePath, isInside, relativePath } from '../../base/paths.js'
import { hashOf } from '../../base/text/hash.js'
import { diskSource } from '../../reading/source/disk.js'
import { gitRootOf } from '../../reading/source/gitignore.js'
import type { Shown } from '../../workspace/result.js'

// What the formats of CI services have in common.

/** Turns absolute paths into what a CI service expects: from the repository's top, with links followed. */
export function repositoryPaths(): (file: string) => string {
  const disk = diskSource()
  const cwd = absolutePath('.')
  return memoize((file) => {
    const top = gitRootOf(disk, isInside(cwd, file) ? cwd : file) ?? gitRootOf(disk, file) ?? cwd
    const [realTop, real] = [disk.realPath(top), disk.realPath(file)]
    return isInside(realTop, real) ? relativePath(realTop, real) : relativePath(top, file)
  })
}

/** Gives each finding an id of its own that stays the same when its line moves. */
export function fingerprinter(): (shown: Shown, path: string) => string {
  const counts = new Map<string, number>()
  return ({ origin: { rule, subjects } }, path) => {
    const key = JSON.stringify([rule, path, subjects])
    const count = (counts.get(key) ?? 0) + 1
    counts.set(key, count)
    return hashOf(`${key}${count}`)
  }
}
