import { cacheFile } from '../../base/cache-file.js'
import { memoize, oncePer } from '../../base/collections.js'
import { formatNumber } from '../../base/text/phrases.js'
import { abandonRecording, fromHereOn } from '../source/recording.js'
import { type ChangeLog, MOST_SCANNED_COMMITS } from './change-log.js'
import { type Commit, type DiffPlace, readCommits } from './commit-diffs.js'
import type { Head } from './head.js'
import type { FileDiff } from './patch.js'
import { askGit } from './run.js'

export type { Commit }

/**
 * Draws facts from the lines that each change removed, and those that it put in their place. The facts are cached by
 * commit, so they must be plain JSON data that depends on the diffs alone and holds no secret. Declare it at the top of a module.
 */
export interface HistoryScan<Fact> {
  id: string
  /** Names of files in any folder and letter case, where `*` stands for any text: `package.json`, `*.mk`. */
  files: readonly string[]
  /** Gets the files that one change edited or deleted. A file that moved counts as deleted. */
  extract(diffs: readonly FileDiff[]): Fact[]
}

export interface ScannedChange<Fact> {
  /** Absent for the change that is not committed yet. */
  commit?: Commit
  facts: Fact[]
}

/** Why some of the past is unknown: no history, a shallow clone, contents that the clone lacks, or too many commits. */
export type HistoryGap = 'none' | 'shallow' | 'partial' | 'long'

export interface ScannedHistory<Fact> {
  /** Those that gave a fact, the newest first. */
  changes: ScannedChange<Fact>[]
  gap?: HistoryGap
}

export interface ScanPlace extends DiffPlace {
  head: Head
  cacheFolder: string | undefined
  touched: Map<string, string[]>
  changeLog(): ChangeLog | undefined
}

const GAPS: Record<HistoryGap, (what: string) => string> = {
  none: (what) => `had no git history, so it could not check ${what}.`,
  shallow: (what) =>
    `had only the history of a shallow clone, so it could not check ${what} that went earlier. Try \`git fetch --unshallow\`.`,
  partial: (what) =>
    `could not read some commits, as in a partial clone, so it could not check ${what} that went in them. Clone without --filter.`,
  long: (what) =>
    `read the last ${formatNumber(MOST_SCANNED_COMMITS)} commits, so it did not check ${what} that went earlier.`,
}

/** Says what a rule could not check. `what` is a plural, such as "scripts". */
export function gapNotice(rule: string, what: string, gap: HistoryGap): string {
  return `${rule} ${GAPS[gap](what)}`
}

interface Stored<Fact> {
  head: string
  /** The newest first, and none before its descendants. Merges are left out. */
  commits: string[]
  /** Those of `commits` that git could not show, or was not asked for. */
  unread: string[]
  changes: Required<ScannedChange<Fact>>[]
}

/** The facts of the commits that led to `HEAD`. With a cache, each commit is read once. */
export function scanHistory<Fact>(scan: HistoryScan<Fact>, place: ScanPlace): ScannedHistory<Fact> {
  const { top, folder, head, cacheFolder } = place
  const key = JSON.stringify([top, folder, scan.id, scan.files, String(scan.extract)])
  const file = cacheFolder && head.isFixed ? cacheFile(cacheFolder, 'lines', key) : undefined
  const bytes = file?.read()
  const cached: Stored<Fact> | undefined = bytes && JSON.parse(bytes.toString())
  const forgetReading = fromHereOn()
  const commits = commitsUpTo(place, cached)
  if (!commits) return { changes: [], gap: 'none' }

  const known = new Set(cached?.commits)
  for (const id of cached?.unread ?? []) known.delete(id)
  const found = new Map(cached?.changes.map((change) => [change.commit.id, change]))
  const wanted = commits.filter((id) => !known.has(id))
  const { lacking, givenUpAt } = readCommits(wanted, scan, place, (commit, diffs) => {
    const facts = scan.extract(diffs)
    // A copy, because a slice of git's output would keep all of that in memory.
    if (facts.length > 0) found.set(commit.id, structuredClone({ commit, facts }))
  })
  const reached = givenUpAt === undefined ? commits.length : commits.indexOf(givenUpAt)
  const unread = [...lacking, ...commits.slice(reached)]
  const changes = commits.slice(0, reached).flatMap((id) => found.get(id) ?? [])
  if (cached?.head !== head.id || cached.unread.length !== unread.length)
    file?.write([Buffer.from(JSON.stringify({ head: head.id, commits, unread, changes } satisfies Stored<Fact>))])
  // What is missing today may be fetched by tomorrow.
  if (unread.length > 0) abandonRecording()
  if (file) forgetReading()
  const isLong = commits.length === MOST_SCANNED_COMMITS
  return { changes, gap: head.isShallow ? 'shallow' : unread.length > 0 ? 'partial' : isLong ? 'long' : undefined }
}

function commitsUpTo(place: ScanPlace, cached: Stored<unknown> | undefined): string[] | undefined {
  const { head } = place
  if (cached?.head === head.id) return cached.commits
  const log = cached ? undefined : place.changeLog()
  if (log) {
    for (const [id, paths] of log.touched) place.touched.set(id, paths)
    return [...log.touched.keys()]
  }
  const list = listerOf(place)
  const added = (cached && list(`--parents ${cached.head}..${head.id}`)?.map((line) => line.split(' '))) ?? []
  // The commits of a merged branch lie among the old ones, so only a straight line can be put before them.
  const isStraight = added.every(({ length }) => length === 2) && added.at(-1)?.[1] === cached?.head
  if (!cached || !isStraight) return list(`--no-merges ${head.id}`)
  return [...added.map(([id = '']) => id), ...cached.commits].slice(0, MOST_SCANNED_COMMITS)
}

/** The scans of one place share git's lists of commits. */
const listerOf = oncePer(({ top }: ScanPlace) =>
  memoize((args: string) =>
    askGit(top, ['rev-list', '--date-order', `--max-count=${MOST_SCANNED_COMMITS}`, ...args.split(' '), '--'])
      ?.split('\n')
      .slice(0, -1),
  ),
)
