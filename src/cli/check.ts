import { applyBaseline } from '../baseline/apply.js'
import { type Check, type CheckRequest, check } from '../engine/check.js'
import { interruptionNotices } from '../fix/undo.js'
import { requestOf } from '../options.js'
import { REPORTERS } from '../report/index.js'
import { failureLine } from '../report/reporter.js'
import { type LintResult, outcomeOf } from '../report/result.js'
import { countOf } from '../text/phrases.js'
import type { FixFlags } from './fix.js'
import { lintOptionsOf, type VaultFlags } from './flags.js'
import { colors, complain, print, terminalWidth } from './terminal.js'

export interface CheckFlags extends VaultFlags, FixFlags {
  rule?: string[]
  format: string
  all?: boolean
  quiet?: boolean
  maxWarnings?: number
  staged?: boolean
  since?: string
  baseline: boolean
}

export async function runCheck(paths: string[], flags: CheckFlags): Promise<void> {
  const request = requestOf({ ...lintOptionsOf(paths, flags), rules: flags.rule })
  const checked = await checkAsAsked(request, flags)
  if (!checked) return
  const outcome = outcomeOf(checked, request.machine.cwd)
  const reporter = await REPORTERS[flags.format]?.()
  await print(
    reporter?.(outcome, {
      all: flags.all ?? false,
      quiet: flags.quiet ?? false,
      colors: colors(),
      width: terminalWidth(),
    }) ?? '',
  )
  process.exitCode ||= conclude(outcome.result, flags)
}

async function checkAsAsked(request: CheckRequest, flags: CheckFlags): Promise<Check | undefined> {
  const isFixing = flags.fix || flags.unsafeFixes || flags.diff
  if (!isFixing && (flags.staged || flags.since !== undefined))
    return (await import('../guards/changes.js')).checkChanges(request, flags)
  const checked = isFixing ? await (await import('./fix.js')).runFix(request, flags) : await check(request)
  if (!isFixing)
    checked?.notices.push(
      ...interruptionNotices(
        checked.vaults.map(({ root }) => root),
        request.machine.env,
      ),
    )
  return checked && flags.baseline ? applyBaseline(checked, request) : checked
}

/** Says what the findings alone do not, and gives the exit status. */
function conclude({ summary, failures }: LintResult, { maxWarnings = Infinity }: CheckFlags): number {
  for (const failure of failures) complain(failureLine(failure))
  const hasTooMany = summary.warnings > maxWarnings
  if (hasTooMany) complain(`${countOf(summary.warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`)
  return failures.length > 0 ? 2 : summary.errors > 0 || hasTooMany ? 1 : 0
}
