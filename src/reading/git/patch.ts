/** Lines that went, and those that came in their place. */
export interface Hunk {
  removed: string[]
  added: string[]
}

/** What one change did to one file. */
export interface FileDiff {
  /** From the top of the repository. */
  path: string
  isDeleted?: boolean
  hunks: Hunk[]
}

/** The flags whose output `parsePatch` reads, whatever the user's git config says. */
export const PATCH = ['-r', '-p', '-U0', '--no-color', '--no-ext-diff', '--no-textconv', '--no-prefix', '--full-index']

/** Git quotes a path that holds a quote or a control character, and ends one that holds a space with a tab. */
const PATH_LINE = /^(?:---|\+\+\+) "?(.*?)"?\t?$/

export function parsePatch(patch: string): FileDiff[] {
  const diffs: FileDiff[] = []
  let diff: FileDiff | undefined
  let hunk: Hunk | undefined
  const lines = patch.split('\n')
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string
    const mark = line[0]
    if (hunk && (mark === '-' || mark === '+')) {
      const side = mark === '-' ? hunk.removed : hunk.added
      side.push(line.slice(line[1] === '\ufeff' ? 2 : 1, line[line.length - 1] === '\r' ? -1 : line.length))
    } else if (mark === '@') {
      hunk = { removed: [], added: [] }
      diff?.hunks.push(hunk)
    } else if (mark === 'd' && line.startsWith('diff ')) {
      diff = undefined
      hunk = undefined
    } else if (diff && line === '+++ /dev/null') {
      diff.isDeleted = true
    } else if (!diff && (mark === '-' || mark === '+')) {
      const path = PATH_LINE.exec(line)?.[1]
      if (path === undefined || path === '/dev/null') continue
      diff = { path, hunks: [] }
      diffs.push(diff)
    }
  }
  return diffs
}

/**
 * The hunks between two texts, in time that grows only with their length. A line counts as removed if the new text has
 * it fewer times, so one that only moved is in no hunk.
 */
export function hunksBetween(before: string, after: string): Hunk[] {
  const [old, fresh] = [before, after].map((text) => (text === '' ? [] : text.split('\n'))) as [string[], string[]]
  const surplus = new Map<string, number>()
  const count = (line: string, by: number): unknown => surplus.set(line, (surplus.get(line) ?? 0) + by)
  for (const line of old) count(line, 1)
  for (const line of fresh) count(line, -1)
  const hunks: Hunk[] = []
  for (let [from, to] = [0, 0]; from < old.length || to < fresh.length; from++, to++) {
    if (old[from] === fresh[to]) continue
    const takeWhile = (lines: string[], start: number, sign: number): string[] => {
      let end = start
      for (; end < lines.length && (surplus.get(lines[end] ?? '') ?? 0) * sign > 0; end++)
        count(lines[end] ?? '', -sign)
      return lines.slice(start, end)
    }
    const hunk = { removed: takeWhile(old, from, 1), added: takeWhile(fresh, to, -1) }
    if (hunk.removed.length + hunk.added.length === 0) continue
    hunks.push(hunk)
    from += hunk.removed.length - 1
    to += hunk.added.length - 1
  }
  return hunks
}
