import { NoNotesError } from '../../base/errors.js'
import { thisHour } from '../../base/text/dates.js'
import { overviewOf } from '../../jobs/overview/overview.js'
import type { Overview } from '../../jobs/overview/types.js'
import { failureLine } from '../../jobs/report/reporter.js'
import { startRecording } from '../../reading/source/recording.js'
import { judgedPassageFacts } from '../../vault/review/verdicts.js'
import type { Vault } from '../../vault/vault.js'
import { baselineFolderOf } from '../../workspace/baseline/file.js'
import { type Check, type CheckRequest, check } from '../../workspace/check.js'
import { resume } from '../../workspace/engine/resume.js'
import { requestOf } from '../../workspace/options.js'
import { type Outcome, outcomeOf } from '../../workspace/result.js'
import { checkCommandOf, lintOptionsOf, type VaultFlags } from './flags.js'
import { complain } from './terminal.js'

export interface Looked {
  request: CheckRequest
  vaults: Vault[]
  outcome: Outcome
  overview: Overview
  /** What a check needs, besides the flags that choose vaults, to show the same findings. */
  checkFlags: string[]
}

/** The one check behind `status` and `report`. */
export async function lookAt(dir: string | undefined, flags: VaultFlags): Promise<Looked> {
  const endRecording = flags.cache ? startRecording() : undefined
  const request = requestOf({ ...lintOptionsOf([dir], flags), now: flags.now ?? new Date(thisHour()) })
  const asked = { ...request, resume: endRecording && resume, extractors: [judgedPassageFacts] }
  const checked = await check(asked).catch((error): Check => {
    if (!(error instanceof NoNotesError)) throw error
    return { vaults: [], findings: [], failures: [], notices: [error.message] }
  })
  endRecording?.()
  const { cwd } = request.machine
  const outcome = outcomeOf(checked, cwd)
  // Known findings still ail a vault, so they count here, and the commands that are offered must show them.
  const hasBaseline = checked.vaults.some(({ root }) => baselineFolderOf(request.source, root) !== undefined)
  const checkFlags = hasBaseline ? ['--no-baseline'] : []
  const checkCommand = checkCommandOf(dir === undefined ? [] : [dir], flags, checkFlags)
  const occasion = { cwd, now: request.now, checkCommand }
  return {
    request,
    vaults: checked.vaults,
    outcome,
    overview: overviewOf(checked.vaults, outcome, occasion),
    checkFlags,
  }
}

/** Findings are what was asked for, and no failure; a rule that threw is one. */
export function concludeLook({ failures }: Overview): void {
  for (const failure of failures) complain(failureLine(failure))
  if (failures.length > 0) process.exitCode = 2
}
