import { spawnSync } from 'node:child_process'
import { codeOf, UsageError } from '../../errors.js'
import type { Environment } from '../../folders.js'
import { absolutePath, childPath, isInside, relativePath } from '../../paths.js'
import { diskSource } from '../disk.js'
import { gitRootOf } from '../gitignore.js'

/** A work tree, with git run at its top. Unlike `askGit`, it sees the index that a commit hook is given. */
export interface Repository {
  top: string
  /** Throws a `UsageError` with git's own words when it fails. */
  git(args: readonly string[], input?: string): Buffer
  /** Git's answer without its line end, or `undefined` when it has none. */
  ask(args: readonly string[]): string | undefined
}

export interface TrackedFile {
  mode: string
  id: string
}

export interface Change {
  /** Absolute. */
  file: string
  renamedFrom?: string
  /** Absent for a deletion. */
  now?: TrackedFile
}

const OUTPUT_LIMIT = 1024 ** 3
// Git must neither fetch nor start a program that the repository's config names.
const SETTINGS = ['-c', 'core.fsmonitor=false']
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' }

/** The repository that holds a path. Throws a `UsageError` when there is none. */
export function repositoryAt(path: string, { cwd, env }: { cwd: string; env: Environment }): Repository {
  const disk = diskSource()
  const ownTop = env.GIT_WORK_TREE ? absolutePath(cwd, env.GIT_WORK_TREE) : gitRootOf(disk, cwd)
  const nearest = gitRootOf(disk, path)
  const top = ownTop && isInside(ownTop, path) && !(nearest && isInside(ownTop, nearest)) ? ownTop : nearest
  if (!top)
    throw new UsageError(`${path === cwd ? 'The current folder' : relativePath(cwd, path)} is not in a git repository.`)

  // A hook's variables describe the repository being committed to, and would mislead git in any other.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...others } = env
  const own = { GIT_DIR: GIT_DIR && absolutePath(cwd, GIT_DIR), GIT_WORK_TREE: GIT_DIR && top, GIT_INDEX_FILE }
  const variables = { ...others, ...(top === ownTop ? own : {}), ...OFFLINE }
  const run = (args: readonly string[], input?: string) => {
    const ran = spawnSync('git', [...SETTINGS, ...args], { cwd: top, env: variables, input, maxBuffer: OUTPUT_LIMIT })
    if (codeOf(ran.error) === 'ENOENT') throw new UsageError('git is not installed, or is not on the PATH.')
    return ran
  }
  return {
    top,
    git(args, input) {
      const { status, stdout, stderr, error } = run(args, input)
      if (status === 0) return stdout
      throw new UsageError(`git ${args[0]} failed: ${String(stderr).trim().split('\n')[0] || error?.message}`)
    },
    ask(args) {
      const { status, stdout } = run(args)
      return (status === 0 && String(stdout).trimEnd()) || undefined
    },
  }
}

/** The commit that a name stands for, if any. Before the first commit, `HEAD` stands for none. */
export function commitOf(repository: Repository, revision: string): string | undefined {
  return repository.ask(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`])
}

/** `HEAD`, or before the first commit the empty tree, whose id depends on the repository's hash. */
export function headOrEmptyTree(repository: Repository): string {
  return commitOf(repository, 'HEAD') ?? String(repository.git(['hash-object', '-t', 'tree', '--stdin'], '')).trim()
}

/** The files of a commit or tree, by absolute path. */
export function filesOf(repository: Repository, revision: string): Map<string, TrackedFile> {
  const listing = String(repository.git(['ls-tree', '-r', '-z', '--full-tree', revision]))
  return new Map(
    [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].map(([, mode = '', id = '', path = '']) => [
      childPath(repository.top, path),
      { mode, id },
    ]),
  )
}

/** How the index, or the tracked files on the disk, differ from a revision. */
export function changesSince(repository: Repository, revision: string, side: 'index' | 'disk'): Change[] {
  // A file that was added with `git add -N` is in the index, but will not be in the commit.
  const flags = side === 'index' ? ['--cached', '--ita-invisible-in-index'] : []
  const fields = String(repository.git(['diff-index', '--raw', '-z', '-M', ...flags, revision, '--'])).split('\0')
  const changes: Change[] = []
  for (let at = 0; at + 1 < fields.length; ) {
    const [, mode = '', , id = '', status = ''] = (fields[at++] ?? '').split(' ')
    const renamedFrom = status.startsWith('R') ? childPath(repository.top, fields[at++] ?? '') : undefined
    const path = fields[at++] ?? ''
    if (status === 'U')
      throw new UsageError(`${path} has an unresolved merge conflict. Settle it and \`git add\` it first.`)
    changes.push({ file: childPath(repository.top, path), renamedFrom, now: status === 'D' ? undefined : { mode, id } })
  }
  return changes
}

/** From old paths to new ones. */
export function renamesIn(changes: readonly Change[]): Map<string, string> {
  return new Map(changes.flatMap(({ file, renamedFrom }) => (renamedFrom ? [[renamedFrom, file]] : [])))
}
