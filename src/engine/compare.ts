import { addTo } from '../collections.js'

/** What identifies a finding from one run to another: never its line or its wording. */
export interface Keyed {
  rule: string
  file: string
  subjects: readonly string[]
  amount?: number
  /** The text around it. It never makes a finding new; it tells which of several alike is the new one. */
  context?: string
}

export interface Comparison<After> {
  /** Not there before. */
  fresh: After[]
  /** There before, and now further over its cap. */
  grown: After[]
  unchanged: After[]
}

/**
 * The one comparison of before and after. Keys count as a multiset, so one old finding never hides two
 * new ones; among findings that nothing tells apart, the last are the new ones. `renames` maps a file's
 * old path to its new one.
 */
export function compareFindings<After extends Keyed>(
  before: readonly Keyed[],
  after: readonly After[],
  renames: ReadonlyMap<string, string> = new Map(),
): Comparison<After> {
  let old = before.map((finding): Keyed => ({ ...finding, file: renames.get(finding.file) ?? finding.file }))
  let rest = after
  // Findings that are just as they were pair off first, so that the one that changed is the one named.
  for (const usesContext of [true, false]) {
    const signatureOf = (finding: Keyed): string =>
      [...keysOf(finding), finding.amount, usesContext && finding.context].join('\0')
    const waiting = new Map<string, Keyed[]>()
    for (const finding of old) addTo(waiting, signatureOf(finding), finding)
    rest = rest.filter((finding) => !waiting.get(signatureOf(finding))?.pop())
    old = [...waiting.values()].flat()
  }

  const amountsByKey = new Map<string, number[]>()
  for (const finding of old.toSorted(byAmount))
    for (const key of keysOf(finding)) addTo(amountsByKey, key, finding.amount ?? 0)
  const verdicts = new Map<After, keyof Comparison<After>>()
  // The largest meets the largest, so that findings which all shrank do not seem to have grown.
  for (const finding of rest.toSorted((a, b) => byAmount(b, a))) {
    const pools = keysOf(finding).map((key) => amountsByKey.get(key) ?? [])
    const amounts = pools.every((pool) => pool.length > 0) ? pools.map((pool) => pool.pop() ?? 0) : undefined
    const hasGrown = amounts?.some((amount) => (finding.amount ?? 0) > amount)
    verdicts.set(finding, amounts === undefined ? 'fresh' : hasGrown ? 'grown' : 'unchanged')
  }
  const comparison: Comparison<After> = { fresh: [], grown: [], unchanged: [] }
  for (const finding of after) comparison[verdicts.get(finding) ?? 'unchanged'].push(finding)
  return comparison
}

/** For findings that were wrapped to be compared. */
export function unwrapped<Inner>({ fresh, grown, unchanged }: Comparison<{ finding: Inner }>): Comparison<Inner> {
  const inner = (wrapped: { finding: Inner }[]): Inner[] => wrapped.map(({ finding }) => finding)
  return { fresh: inner(fresh), grown: inner(grown), unchanged: inner(unchanged) }
}

function byAmount(a: Keyed, b: Keyed): number {
  return (a.amount ?? 0) - (b.amount ?? 0)
}

function keysOf({ rule, file, subjects }: Keyed): string[] {
  return (subjects.length > 0 ? [...new Set(subjects)] : ['']).map((subject) => `${rule}\0${file}\0${subject}`)
}
