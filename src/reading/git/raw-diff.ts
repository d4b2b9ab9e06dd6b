/** One line of git's `--raw` output. Paths are from the top of the repository. */
export interface Change {
  /** A letter such as `A` or `D`, or `R` with a score. */
  status: string
  /** After the change. */
  mode: string
  /** The content that came or, for a deletion, that went. */
  blob: string
  path: string
  renamedTo?: string
}

export interface CommitDiff {
  /** What `--format` printed; empty for a diff of the index. */
  header: string
  changes: Change[]
}

/** The flags whose output `parseRawDiffs` reads, whatever the user's git config says. */
export const RAW_DIFF = ['--raw', '-r', '-z', '--no-abbrev', '--no-color', '--no-ext-diff', '--no-textconv']

export function parseRawDiffs(output: string): CommitDiff[] {
  const diffs: CommitDiff[] = []
  const fields = output.split('\0')
  let diff: CommitDiff | undefined
  for (let at = 0; at < fields.length; at++) {
    const line = fields[at]?.trim() ?? ''
    if (line === '') continue
    const isChange = line.startsWith(':')
    if (!isChange || !diff) {
      diff = { header: isChange ? '' : line, changes: [] }
      diffs.push(diff)
    }
    if (!isChange) continue
    const { 1: mode = '', 2: before = '', 3: after = '', 4: status = '' } = line.split(' ')
    const change: Change = { status, mode, blob: status === 'D' ? before : after, path: fields[++at] ?? '' }
    if (status.startsWith('R')) change.renamedTo = fields[++at] ?? ''
    diff.changes.push(change)
  }
  return diffs
}
