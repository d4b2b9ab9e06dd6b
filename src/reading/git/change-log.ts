import { type CommitDiff, parseRawDiffs, RAW_DIFF } from './raw-diff.js'
import { askGitForBytes } from './run.js'

/** What the last commits changed. Merges are left out. */
export interface ChangeLog {
  /** The paths that each commit edited or deleted. The newest is first, and none is before its descendants. */
  touched: Map<string, string[]>
  /** The commits that added or deleted a file, with just those changes. Absent unless the log reaches the first commit. */
  arrivals?: CommitDiff[]
}

/** It bounds the time that a history of any size takes. */
export const MOST_SCANNED_COMMITS = 10_000
const MOST_BYTES = 48 * 2 ** 20

/**
 * All that a first run needs of the history's trees, in one walk. If it is too large for that, or a clone lacks some trees,
 * each reader asks for its own part.
 */
export function readChangeLog(top: string, head: string): ChangeLog | undefined {
  const commits = ['--no-merges', '--date-order', `--max-count=${MOST_SCANNED_COMMITS}`, head, '--']
  // Without `--no-renames` git opens blobs, and dies where a partial clone lacks them.
  const args = ['log', ...RAW_DIFF, '--no-renames', '--format=%H %ct', ...commits]
  const output = askGitForBytes(top, args, undefined, MOST_BYTES)
  if (!output) return undefined
  const touched = new Map<string, string[]>()
  const arrivals: CommitDiff[] = []
  for (const { header, changes } of parseRawDiffs(output.toString())) {
    const paths = changes.filter(({ status }) => status === 'M' || status === 'D').map(({ path }) => path)
    touched.set(header.slice(0, header.indexOf(' ')), paths)
    const moves = changes.filter(({ status }) => status === 'A' || status === 'D')
    if (moves.length > 0) arrivals.push({ header, changes: moves })
  }
  return { touched, arrivals: touched.size < MOST_SCANNED_COMMITS ? arrivals : undefined }
}
