import { UsageError } from '../../base/errors.js'
import { runFix } from '../../jobs/refactor/commands/fix.js'
import type { Spot } from '../../jobs/refactor/spots.js'
import { applyBaseline } from '../../workspace/baseline/apply.js'
import type { Check, CheckRequest } from '../../workspace/check.js'
import { complain } from './terminal.js'
import { printDiff } from './writing.js'

export interface FixFlags {
  fix?: boolean
  unsafeFixes?: boolean
  diff?: boolean
  staged?: boolean
  since?: string
  baseline: boolean
  format: string
}

/** Gives what is left to report, or nothing when it has said all and set the exit status itself. */
export async function fix(request: CheckRequest, flags: FixFlags, spots?: readonly Spot[]): Promise<Check | undefined> {
  if (flags.staged || flags.since !== undefined) {
    throw new UsageError(
      `Fixes change the files on disk, so they do not go with ${flags.staged ? '--staged' : '--since'}. Run \`brainlint --fix\` on the notes${flags.staged ? ', then stage them' : ''}.`,
    )
  }
  const { diff: dryRun, unsafeFixes } = flags
  const { draft, lines, warnings, checked } = await runFix({ request, dryRun, unsafeFixes, spots, warn: complain })
  if (dryRun) await printDiff(draft, request.machine.cwd)
  warnings.forEach(complain)
  if (dryRun) {
    const { findings } = flags.baseline ? await applyBaseline(checked, request) : checked
    const hasErrors = findings.some(({ severity }) => severity === 'error')
    process.exitCode = checked.failures.length > 0 ? 2 : hasErrors ? 1 : 0
    return undefined
  }
  if (warnings.length > 0) process.exitCode = 2
  return { ...checked, notices: [...checked.notices, ...lines] }
}
