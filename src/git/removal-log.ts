import { cacheFile } from '../cache-file.js'
import { abandonRecording } from '../source/recording.js'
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
  isWhole: boolean
  steps: Step[]
}

/** Of those that add or delete a file. It keeps the first run on a huge repository to seconds. */
const MOST_COMMITS = 20_000
const SIMILARITY = ['-M', '-l2000', '--diff-filter=R']

/** Every deletion and move that led to `head`. With a cache, each commit is read once. */
export function readRemovalLog(
  top: string,
  { head, isShallow }: { head: string; isShallow: boolean },
  cacheFolder: string | undefined,
): RemovalLog | undefined {
  // A shallow clone can be deepened while its head stays.
  const file = cacheFolder && !isShallow ? cacheFile(cacheFolder, 'history', top) : undefined
  const bytes = file?.read()
  const cached: Stored | undefined = bytes && JSON.parse(bytes.toString())
  const stored = cached?.head === head ? cached : extended(top, head, cached)
  if (!stored) return undefined
  const save = (): void => {
    // The next run will have less to ask.
    if (file) abandonRecording()
    file?.write([Buffer.from(JSON.stringify(stored))])
  }
  if (stored !== cached) save()
  return {
    steps: stored.steps,
    isWhole: stored.isWhole && !isShallow,
    compareContents(steps) {
      const input = steps.map(({ id }) => `${id}\n`).join('')
      const output = askGit(top, ['diff-tree', '--stdin', ...RAW_DIFF, ...SIMILARITY], input)
      const renames = new Map(parseRawDiffs(output ?? '').map(({ header, changes }) => [header, changes]))
      for (const step of steps) {
        step.removals = withSimilar(step.removals, renames.get(step.id ?? '') ?? [])
        // Blobs that are missing today may be fetched by tomorrow.
        step.isOpen = output === undefined
      }
      if (output !== undefined) save()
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

function extended(top: string, head: string, cached: Stored | undefined): Stored | undefined {
  const base =
    cached && askGit(top, ['merge-base', '--is-ancestor', cached.head, head]) !== undefined ? cached : undefined
  // Without `--no-renames` git opens blobs, and dies where a partial clone lacks them.
  const output = askGit(top, [
    'log',
    ...RAW_DIFF,
    '--no-renames',
    '--diff-filter=AD',
    '--date-order',
    '--format=%H %ct',
    `--max-count=${MOST_COMMITS}`,
    base ? `${base.head}..${head}` : head,
    '--',
  ])
  if (output === undefined) return undefined
  const diffs = parseRawDiffs(output)
  return {
    head,
    isWhole: diffs.length < MOST_COMMITS && (base?.isWhole ?? true),
    steps: [...diffs.map(stepOf).filter(({ removals }) => removals.length > 0), ...(base?.steps ?? [])],
  }
}

function stepOf({ header, changes }: CommitDiff): Step {
  const [id, seconds] = header.split(' ')
  const { removals, hasUnpairedArrivals } = pairRemovals(changes)
  return { id, time: Number(seconds) * 1000, removals, isOpen: hasUnpairedArrivals }
}
