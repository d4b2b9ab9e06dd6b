import { groupBy } from '../../base/collections.js'
import { isInside } from '../../base/paths.js'
import type { Finding } from '../../workspace/engine/finding.js'
import type { JudgedDraft } from './judged-draft.js'
import { findingsAt, nothingAt, type Spot } from './spots.js'

/** Tells whether the fix of a finding was asked for. */
export type Choice = (finding: Finding) => boolean

/** Chooses the findings at some spots. Throws a `UsageError` if a line has none. */
export function choiceOf(
  spots: readonly Spot[],
  { checked: { findings }, draft: { source } }: JudgedDraft,
  cwd: string,
): Choice {
  const chosen = new Set(
    spots.flatMap((spot) => {
      const found = spot.line === undefined ? [] : findingsAt(spot, findings, source)
      if (spot.line !== undefined && found.length === 0) throw nothingAt(spot, 'finding', findings, source, cwd)
      return found
    }),
  )
  const keyOf = ({ rule, file, subjects }: Finding): string => [rule, file, ...subjects].join('\0')
  // Once a fix has shifted the text, a finding is known only by its key, which one that was not chosen may share.
  const keys = new Set(
    [...groupBy(findings, keyOf)].flatMap(([key, alike]) => (alike.every((one) => chosen.has(one)) ? [key] : [])),
  )
  return (finding) =>
    chosen.has(finding) ||
    keys.has(keyOf(finding)) ||
    spots.some(({ file, line }) => line === undefined && isInside(file, finding.file))
}
