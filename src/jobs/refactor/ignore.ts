import { UsageError } from '../../base/errors.js'
import { shellWord } from '../../base/text/shell.js'
import type { Draft } from '../../edit/draft.js'
import { changeRecords } from '../../edit/records.js'
import { recordFolderOf } from '../../vault/records.js'
import type { CheckRequest } from '../../workspace/check.js'
import type { Finding } from '../../workspace/engine/finding.js'
import { IGNORES, type Ignore, ignoreOf } from '../../workspace/engine/ignore-file.js'
import { Workspace } from '../../workspace/workspace.js'
import { checkedReason, storedReason } from '../reasons.js'
import { SECRET_RULE } from '../secret-rule.js'
import { findingsAt, nothingAt, type Spot, spotOfFinding, spotText } from './spots.js'

export interface IgnoreRequest {
  spot: Spot
  /** It may be left out where the spot has one finding. */
  rule?: string
  why: string
  /** For the finding's subject in any note. */
  everywhere?: boolean
  dryRun?: boolean
  /** An agent asks, and only a person may say that a secret is none. */
  isByAgent?: boolean
}

export interface IgnoreResult {
  finding: Finding
  /** Of the file that holds the ignore. */
  folder: string
  draft: Draft
}

/** Records that the user disagrees with a finding. Throws a `UsageError` unless the request fits exactly one. */
export async function ignoreFinding(asked: IgnoreRequest, request: CheckRequest): Promise<IgnoreResult> {
  const { spot, everywhere, dryRun } = asked
  const reason = checkedReason(asked.why, 'An ignore')
  // A rule that is named runs even where it is off, and an unknown one is refused.
  const rules = asked.rule === undefined ? [] : ['*', asked.rule]
  const snapshot = await new Workspace({ ...request, rules, paths: [spot.file] }).snapshot()

  const ignored = snapshot.runs.flatMap((run) => run.ignored)
  const finding = onlyFinding(asked, [...snapshot.toCheck().findings, ...ignored.map((one) => one.finding)], request)
  if (snapshot.runs.some(({ rules }) => rules.some(({ id, runsLast }) => id === finding.rule && runsLast)))
    throw new UsageError(`A finding of ${finding.rule} cannot be ignored. Mend it, or turn the rule off in the config.`)
  if (asked.isByAgent && finding.rule === SECRET_RULE)
    throw new UsageError('An agent cannot ignore a secret. Take it out of the note, or ask the user to decide.')
  const { vault } = finding
  const folder = recordFolderOf(vault, IGNORES.name)
  const why = storedReason(reason, vault)
  const record = everywhere ? { rule: finding.rule, subjects: finding.subjects, why } : ignoreOf(finding, folder, why)

  // To ignore a finding again gives it a new reason.
  const earlier = ignored.find((one) => one.finding === finding)?.by
  const isReplaced = (old: Ignore): boolean =>
    everywhere
      ? old.rule === record.rule && `${old.subjects}` === `${record.subjects}`
      : old.file !== undefined && JSON.stringify(old) === JSON.stringify(earlier)
  const update = (records: readonly Ignore[]): Ignore[] => [...records.filter((old) => !isReplaced(old)), record]
  const command = `ignore ${vault.secrets.conceal(spotText(spot, request.machine.cwd))}`
  const change = { format: IGNORES, updates: new Map([[folder, update]]), command, dryRun }
  return { finding, folder, draft: await changeRecords(change, request.machine) }
}

function onlyFinding(
  { spot, rule }: IgnoreRequest,
  all: readonly Finding[],
  { source, machine }: CheckRequest,
): Finding {
  const { cwd } = machine
  const findings = all.filter((finding) => finding.rule === (rule ?? finding.rule))
  const found = findingsAt(spot, findings, source)
  const [first] = found
  if (!first) throw nothingAt(spot, rule ? `finding of ${rule}` : 'finding', findings, source, cwd)
  const choices = new Set(found.map((one) => `${shellWord(spotText(spotOfFinding(one), cwd))} --rule ${one.rule}`))
  if (choices.size === 1) return first
  throw new UsageError(
    `${spotText(spot, cwd)} has several findings. Name one of them: ${[...choices].slice(0, 10).join(', or ')}.`,
  )
}
