import { memoize } from '../../base/collections.js'
import { codeOf } from '../../base/errors.js'
import { wildcardTest } from '../../base/globs.js'
import { baseName } from '../../base/paths.js'
import { reportProgress } from '../../base/progress.js'
import { type FileDiff, PATCH, parsePatch } from './patch.js'
import { runGit, withoutHookVariables } from './run.js'

export interface Commit {
  id: string
  /** Milliseconds since 1970. */
  time: number
}

export interface DiffPlace {
  top: string
  /** The folder to look in, from `top`. */
  folder: string
  /** The paths that each commit edited or deleted, as far as they are known. Readers of one repository share it. */
  touched?: Map<string, string[]>
}

/** What git could not show, as in a partial clone. */
export interface Unread {
  lacking: string[]
  /** After too many of those, this commit and all that follow were not asked for. */
  givenUpAt?: string
}

/** Other people's code and what a build made. Neither says what the project declares. */
const FOREIGN_FOLDERS = ['node_modules', 'vendor', 'third_party', 'site-packages', 'dist', 'Pods', '.next', '.obsidian']
const IN_FOREIGN_FOLDER = new RegExp(`^(?:.*?/)??(?:${FOREIGN_FOLDERS.join('|').replaceAll('.', '\\.')})/`)

/** These bound the memory that a history of any size takes. */
const COMMITS_A_CALL = 2000
const BYTES_A_CALL = 48 * 2 ** 20
/** Git takes a larger file for binary, and does not compare it. Such a file is generated. */
const LARGEST_FILE = '512k'
/** Each costs a call of git. A clone without contents fails at every commit. */
const MOST_UNREADABLE_COMMITS = 8
/** Git echoes a line of input that is no commit, which shows that the commit before it is whole. */
const END_MARK = '\n\x01\n'

/** The start of a path, up to the end of its first foreign folder. */
export function foreignFolderOf(path: string): string | undefined {
  return IN_FOREIGN_FOLDER.exec(path)?.[0]
}

/**
 * Hands over, in turn, the diffs of each commit that edited or deleted a file with one of some names. Git tries every
 * pathspec on every entry of a folder, which can take longer than the diffs. So a first pass, which opens no file, finds the
 * commits that matter and the few pathspecs that they need.
 */
export function readCommits(
  ids: readonly string[],
  { files }: { files: readonly string[] },
  { top, folder, touched = new Map() }: DiffPlace,
  take: (commit: Commit, diffs: FileDiff[]) => void,
): Unread {
  const unknown = ids.filter((id) => !touched.has(id))
  const listing = showCommits(top, unknown, ['-r', '--name-only'], 'Listing commits', ({ id }, names) =>
    touched.set(id, names.split('\n').filter(Boolean)),
  )
  const within = folder === '.' ? '' : `${folder}/`
  const fits = wildcardTest(files)
  // Most paths recur in many commits.
  const isNamed = memoize((path: string) => path.startsWith(within) && fits(baseName(path)))
  const isWanted = memoize((path: string) => isNamed(path) && !foreignFolderOf(path.slice(within.length)))
  const listed = listing.givenUpAt === undefined ? ids : ids.slice(0, ids.indexOf(listing.givenUpAt))
  const wanted = listed.filter((id) => touched.get(id)?.some(isWanted))
  const paths = [...new Set(wanted.flatMap((id) => touched.get(id) ?? []))].filter(isNamed)
  const flags = [...PATCH, '--', ...new Set(paths.map((path) => pathspecFor(within, path.slice(within.length), files)))]
  const reading = showCommits(top, wanted, flags, 'Reading the history of the code', (commit, patch) =>
    take(
      commit,
      parsePatch(patch).filter(({ path }) => isWanted(path)),
    ),
  )
  return { lacking: [...listing.lacking, ...reading.lacking], givenUpAt: reading.givenUpAt ?? listing.givenUpAt }
}

/** One that lets a path and its like through, or else keeps its foreign folder out. */
function pathspecFor(within: string, path: string, files: readonly string[]): string {
  const escaped = (text: string): string => text.replace(/[*?[\\]/g, '\\$&')
  const foreign = foreignFolderOf(path)
  if (foreign) return `:(exclude,literal)${within}${foreign}`
  const name = baseName(path)
  const extension = name.slice(name.lastIndexOf('.'))
  return `:(top)${escaped(within)}*${escaped(files.includes(`*${extension.toLowerCase()}`) ? extension : name)}`
}

/** Commits never change, so no recording holds these calls. */
function showCommits(
  top: string,
  ids: readonly string[],
  flags: readonly string[],
  task: string,
  take: (commit: Commit, output: string) => void,
): Unread {
  const args = [
    ...['-c', `core.bigFileThreshold=${LARGEST_FILE}`, '-c', 'core.quotePath=false'],
    ...['diff-tree', '--stdin', '--always', '--format=%H %ct', '--no-renames', '--diff-filter=MD', ...flags],
  ]
  const env = { ...withoutHookVariables(process.env), GIT_LITERAL_PATHSPECS: undefined }
  const lacking: string[] = []
  for (let done = 0; done < ids.length; ) {
    if (lacking.length === MOST_UNREADABLE_COMMITS) return { lacking, givenUpAt: ids[done] }
    reportProgress(task, done, ids.length)
    const batch = ids.slice(done, done + COMMITS_A_CALL)
    const input = batch.map((id) => id + END_MARK).join('')
    const { stdout, error } = runGit(top, args, { env, input, mostBytes: BYTES_A_CALL })
    let whole = 0
    for (let start = 0, end = stdout?.indexOf(END_MARK) ?? -1; end >= 0; end = stdout.indexOf(END_MARK, start)) {
      const output = stdout.toString('utf8', start, end)
      const [header = '', id = '', seconds] = /^(\w+) (\d*)/.exec(output) ?? []
      take({ id, time: Number(seconds) * 1000 }, output.slice(header.length))
      start = end + END_MARK.length
      whole++
    }
    // A commit that alone overflows a call brings or drops whole libraries, and is skipped.
    if (whole === 0 && codeOf(error) !== 'ENOBUFS') lacking.push(batch[0] ?? '')
    done += Math.max(whole, 1)
  }
  return { lacking }
}
