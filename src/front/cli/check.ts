import { UsageError } from '../../base/errors.js'
import { absolutePath } from '../../base/paths.js'
import { thisHour } from '../../base/text/dates.js'
import { countOf } from '../../base/text/phrases.js'
import { checkDisk } from '../../jobs/guard/check-disk.js'
import type { Spot } from '../../jobs/refactor/spots.js'
import { REPORTERS } from '../../jobs/report/index.js'
import { failureLine } from '../../jobs/report/reporter.js'
import { startRecording } from '../../reading/source/recording.js'
import { applyBaseline } from '../../workspace/baseline/apply.js'
import { type Check, type CheckRequest, check } from '../../workspace/check.js'
import { resume } from '../../workspace/engine/resume.js'
import { requestOf } from '../../workspace/options.js'
import { type Outcome, outcomeOf } from '../../workspace/result.js'
import type { FixFlags } from './fix.js'
import { checkCommandOf, lintOptionsOf, type VaultFlags } from './flags.js'
import { colors, terminalWidth } from './terminal.js'
import { deliver, keepVerdict, type Verdict } from './verdict.js'

export interface CheckFlags extends VaultFlags, FixFlags {
  rule?: string[]
  format: string
  all?: boolean
  quiet?: boolean
  maxWarnings?: number
  staged?: boolean
  since?: string
  baseline: boolean
  watch?: boolean
  stdinFilename?: string
}

/** `args` is the whole command line. */
export async function runCheck(typed: string[], flags: CheckFlags, args: readonly string[]): Promise<void> {
  if (flags.watch || flags.stdinFilename !== undefined) return runUnsettled(typed, flags)
  const hour = thisHour()
  const isPlain = !isFixing(flags) && !isComparing(flags)
  const endRecording = isPlain && flags.cache ? startRecording() : undefined
  const now = flags.now ?? (isFixing(flags) ? undefined : new Date(hour))
  const { paths, spots } = isFixing(flags)
    ? (await import('../../jobs/refactor/commands/fix.js')).placesOf(typed, absolutePath('.'))
    : { paths: typed, spots: undefined }
  const request = requestOf({ ...lintOptionsOf(paths, flags), rules: flags.rule, now })
  const checked = await checkAsAsked({ ...request, resume: endRecording && resume }, flags, spots)
  if (!checked) return
  const verdict = await verdictOn(outcomeOf(checked, request.machine.cwd), paths, flags)
  const answers = endRecording?.()
  if (answers && checked.failures.length === 0) keepVerdict(args, hour, { verdict, answers })
  await deliver(verdict)
}

/** A watch and a piped draft judge what is not settled on the disk, so nothing is fixed, compared or replayed. */
async function runUnsettled(typed: string[], flags: CheckFlags): Promise<void> {
  const { watch, stdinFilename: name, fix, unsafeFixes, diff, staged, since } = flags
  const given = { watch, 'stdin-filename': name, fix, 'unsafe-fixes': unsafeFixes, diff, staged, since }
  const [own, other] = Object.entries(given).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}`))
  if (other) throw new UsageError(`${own} does not go with ${other}.`)
  const named = name === undefined ? typed : typed.filter((path) => path !== '-')
  const paths = name !== undefined && named.length === 0 ? [name] : named
  const request = requestOf({ ...lintOptionsOf(paths, flags), rules: flags.rule })
  const judge = async (checked: Check, seen: CheckRequest): Promise<Verdict> =>
    verdictOn(outcomeOf(flags.baseline ? await applyBaseline(checked, seen) : checked, seen.machine.cwd), paths, flags)
  if (name === undefined) return (await import('./watch.js')).runWatch(request, flags, judge)
  const drafted = await (await import('./piped.js')).withPipedFile(request, name)
  await deliver(await judge(await check(drafted), drafted))
}

function isFixing({ fix, unsafeFixes, diff }: CheckFlags): boolean {
  return Boolean(fix || unsafeFixes || diff)
}

function isComparing({ staged, since }: CheckFlags): boolean {
  return staged === true || since !== undefined
}

async function checkAsAsked(
  request: CheckRequest,
  flags: CheckFlags,
  spots?: readonly Spot[],
): Promise<Check | undefined> {
  if (!isFixing(flags) && isComparing(flags))
    return (await import('../../jobs/guard/changes.js')).checkChanges(request, flags)
  const checked = isFixing(flags)
    ? await (await import('./fix.js')).fix(request, flags, spots)
    : await checkDisk(request)
  return checked && flags.baseline ? applyBaseline(checked, request) : checked
}

async function verdictOn(outcome: Outcome, paths: readonly string[], flags: CheckFlags): Promise<Verdict> {
  const { format, all = false, quiet = false, maxWarnings = Infinity } = flags
  const { summary, failures } = outcome.result
  const reporter = await REPORTERS[format]?.()
  const command = (rule?: string): string => checkCommandOf(paths, flags, choiceOf(flags, rule))
  const hasTooMany = summary.warnings > maxWarnings
  const tooMany = `${countOf(summary.warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`
  return {
    output: reporter?.(outcome, { all, quiet, colors: colors(), width: terminalWidth(), command }) ?? '',
    complaints: [...failures.map(failureLine), ...(hasTooMany ? [tooMany] : [])],
    status: failures.length > 0 ? 2 : summary.errors > 0 || hasTooMany ? 1 : 0,
  }
}

/** The flags that choose which findings are listed, narrowed to one rule if that is given. */
function choiceOf({ rule = [], staged, since, baseline, quiet }: CheckFlags, only: string | undefined): string[] {
  return [
    ...(staged ? ['--staged'] : []),
    ...(since === undefined ? [] : ['--since', since]),
    ...(baseline ? [] : ['--no-baseline']),
    ...(quiet ? ['--quiet'] : []),
    ...(only === undefined ? rule : [only]).flatMap((id) => ['--rule', id]),
  ]
}
