import { cacheFile } from '../../base/cache-file.js'
import { fromHereOn } from '../source/recording.js'
import type { ChangeLog } from './change-log.js'
import type { Head } from './head.js'
import { pairRemovals, type Removal, withSimilar } from './pairing.js'
import { type CommitDiff, parseRawDiffs, RAW_DIFF } from './raw-diff.js'
import { askGit } from './run.js'

/** A commit that deleted or moved files. Without an `id`, it is the changes that are staged. */
export interface Step {
  id?: string
  /** Milliseconds since 1970. */
  time?: number
  removals: Removal[]
  /** It added files that may be these under other names, and their contents have not been compared. */
  isOpen: boolean
}

export interface RemovalLog {
  /** The newest first, and none before its descendants. */
  steps: Step[]
  /** False when the oldest commits are missing or were left out. */
  isWhole: boolean
  /** Compares the contents of some steps' files, as far as git has them. One call for all commits. */
  compareContents(steps: readonly Step[]): void
}

interface Stored {
  head: string
  /** All that add or delete a file, in the order of `steps`. */
  commits: string[]
  /** As names and blob ids alone tell them. */
  steps: Step[]
  /** By commit. They are kept apart, so that a run sees only the comparisons that it asks for. */
  compared: Record<string, Removal[]>
}

/** Of those that add or delete a file. It keeps the first run on a huge repository to seconds. */
const MOST_COMMITS = 20_000
const SIMILARITY = ['-M', '-l2000', '--diff-filter=R']

/** Every deletion and move that led to `HEAD`. With a cache, each commit is read once. */
export function readRemovalLog(
  top: string,
  { id: head, isShallow, isFixed }: Head,
  cacheFolder: string | undefined,
  changeLog: () => ChangeLog | undefined,
): RemovalLog | undefined {
  const file = cacheFolder && isFixed ? cacheFile(cacheFolder, 'history', top) : undefined
  const bytes = file?.read()
  const cached: Stored | undefined = bytes && JSON.parse(bytes.toString())
  const forgetReading = fromHereOn()
  const stored = cached?.head === head ? cached : extended(top, head, cached, changeLog)
  if (!stored) return undefined
  const save = (forget: () => void): void => {
    if (file) forget()
    file?.write([Buffer.from(JSON.stringify(stored))])
  }
  if (stored !== cached) save(forgetReading)
  return {
    steps: stored.steps.map((step) => ({ ...step })),
    isWhole: stored.commits.length < MOST_COMMITS && !isShallow,
    compareContents(steps) {
      const unknown = steps.filter(({ id = '' }) => !stored.compared[id])
      if (unknown.length > 0) {
        const input = unknown.map(({ id }) => `${id}\n`).join('')
        const forgetComparing = fromHereOn()
        const output = askGit(top, ['diff-tree', '--stdin', ...RAW_DIFF, ...SIMILARITY], input)
        // Blobs that are missing today may be fetched by tomorrow. Until then all stay open, as they would with no cache.
        if (output === undefined) return
        const renames = new Map(parseRawDiffs(output).map(({ header, changes }) => [header, changes]))
        for (const { id = '', removals } of unknown) stored.compared[id] = withSimilar(removals, renames.get(id) ?? [])
        save(forgetComparing)
      }
      for (const step of steps) Object.assign(step, { removals: stored.compared[step.id ?? ''], isOpen: false })
    },
  }
}

/** What `git mv` and `git rm` have done since the last commit. */
export function stagedStep(top: string): Step {
  const diffOf = (flags: string[]): CommitDiff =>
    parseRawDiffs(askGit(top, ['diff-index', '--cached', ...RAW_DIFF, ...flags, 'HEAD', '--']) ?? '')[0] ?? {
      header: '',
      changes: [],
    }
  const { removals, isOpen } = stepOf(diffOf(['--no-renames']))
  return { removals: isOpen ? withSimilar(removals, diffOf(SIMILARITY).changes) : removals, isOpen: false }
}

/** The same as reading the whole history, which it does unless `cached` is a part of it. */
function extended(
  top: string,
  head: string,
  cached: Stored | undefined,
  changeLog: () => ChangeLog | undefined,
): Stored | undefined {
  const isPart = cached && askGit(top, ['merge-base', '--is-ancestor', cached.head, head]) !== undefined
  const isMerged = isPart && askGit(top, ['rev-list', '--merges', '--max-count=1', `${cached.head}..${head}`]) !== ''
  // A merge changes which commits are the newest, and so which of them a history past the limit keeps.
  const base = isPart && !(isMerged && cached.commits.length === MOST_COMMITS) ? cached : undefined
  const arrivals = base ? arrivalsIn(top, `${base.head}..${head}`) : (changeLog()?.arrivals ?? arrivalsIn(top, head))
  if (!arrivals) return undefined
  const added = arrivals.map(stepOf)
  const known = new Set([...added.map(({ id = '' }) => id), ...(base?.commits ?? [])])
  // The commits of a merged branch lie among the old ones, not before them.
  const order = base && isMerged ? askGit(top, ['rev-list', '--date-order', head, '--'])?.split('\n') : [...known]
  if (!order) return undefined
  const commits = order.filter((id) => known.has(id)).slice(0, MOST_COMMITS)
  const steps = [...added, ...(base?.steps ?? [])]
  const removing = new Map(steps.filter(({ removals }) => removals.length > 0).map((step) => [step.id, step]))
  return { head, commits, steps: commits.flatMap((id) => removing.get(id) ?? []), compared: cached?.compared ?? {} }
}

function arrivalsIn(top: string, commits: string): CommitDiff[] | undefined {
  // Without `--no-renames` git opens blobs, and dies where a partial clone lacks them.
  const flags = ['--no-renames', '--diff-filter=AD', '--date-order', '--format=%H %ct', `--max-count=${MOST_COMMITS}`]
  const output = askGit(top, ['log', ...RAW_DIFF, ...flags, commits, '--'])
  return output === undefined ? undefined : parseRawDiffs(output)
}

function stepOf({ header, changes }: CommitDiff): Step {
  const [id, seconds] = header.split(' ')
  const { removals, hasUnpairedArrivals } = pairRemovals(changes)
  return { id, time: Number(seconds) * 1000, removals, isOpen: hasUnpairedArrivals }
}
