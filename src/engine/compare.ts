import { addTo } from '../collections.js'

/** What identifies a finding from one run to another: never its line or its wording. */
export interface Keyed {
  rule: string
  file: string
  subjects: readonly string[]
  amount?: number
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
 * new ones. `renames` maps a file's old path to its new one.
 */
export function compareFindings<After extends Keyed>(
  before: readonly Keyed[],
  after: readonly After[],
  renames: ReadonlyMap<string, string> = new Map(),
): Comparison<After> {
  const amountsByKey = new Map<string, number[]>()
  for (const finding of before) {
    for (const key of keysOf(finding, renames.get(finding.file) ?? finding.file))
      addTo(amountsByKey, key, finding.amount ?? 0)
  }
  const comparison: Comparison<After> = { fresh: [], grown: [], unchanged: [] }
  const take = (finding: After, pick: (amounts: number[]) => number): number[] | undefined => {
    const taken: [number[], number][] = []
    for (const key of keysOf(finding, finding.file)) {
      const amounts = amountsByKey.get(key) ?? []
      const at = pick(amounts)
      if (at === -1) {
        for (const [from, amount] of taken) from.push(amount)
        return undefined
      }
      taken.push([amounts, amounts.splice(at, 1)[0] ?? 0])
    }
    return taken.map(([, amount]) => amount)
  }
  // Findings whose amount is as it was pair off first, so that the one that changed is the one named.
  const rest = after.filter((finding) => {
    const isSame = take(finding, (amounts) => amounts.lastIndexOf(finding.amount ?? 0)) !== undefined
    if (isSame) comparison.unchanged.push(finding)
    return !isSame
  })
  for (const finding of rest) {
    const amounts = take(finding, (left) => left.length - 1)
    const hasGrown = amounts?.some((amount) => (finding.amount ?? 0) > amount)
    comparison[amounts === undefined ? 'fresh' : hasGrown ? 'grown' : 'unchanged'].push(finding)
  }
  return comparison
}

function keysOf({ rule, subjects }: Keyed, file: string): string[] {
  return (subjects.length > 0 ? subjects : ['']).map((subject) => `${rule}\0${file}\0${subject}`)
}
