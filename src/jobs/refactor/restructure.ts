import type { Rule } from '../../api/rule.js'
import { UsageError } from '../../base/errors.js'
import { relativePath } from '../../base/paths.js'
import { editing, overtakenError } from '../../edit/apply.js'
import { type Boundary, obstacleTo } from '../../edit/boundary.js'
import { Draft } from '../../edit/draft.js'
import { lookupOf } from '../../edit/journal.js'
import { parentOf } from '../../edit/on-disk.js'
import { boundaryOf } from '../../edit/reach.js'
import { withRecordFiles } from '../../edit/records.js'
import { diskWith } from '../../reading/source/overlay.js'
import type { Source } from '../../reading/source/source.js'
import type { CheckRequest } from '../../workspace/check.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'
import { IGNORES } from '../../workspace/engine/ignore-file.js'
import { levelsOf } from '../../workspace/engine/selection.js'
import { holdToAgentLimits } from './agent-limits.js'
import { applyBatch } from './batch.js'
import { carryIgnores } from './carry-ignores.js'
import { errorsIn, newErrors } from './judged-draft.js'
import { Refusal, refuse } from './refusal.js'
import type { Relinked } from './relink.js'
import { type State, stateOf } from './state.js'
import { plansAround } from './surroundings.js'
import type { Listed } from './upkeep.js'
import { type Fixable, isRegeneration } from './vetting.js'

/** One change to the structure of a vault, such as a move or a merge. `restructure` runs it. */
export interface Job<Outcome> {
  /** For "Nothing was …"; by default `changed`. */
  verb?: string
  /** For "the … brings a new error"; by default `change`. */
  noun?: string
  /** The paths that the user has named. The first tells the vault; with none, the job is about those of a check. */
  named(source: Source, cwd: string): string[]
  /** Throws a `Refusal`. */
  plan(before: State, boundary: Boundary): Promise<Planned<Outcome>>
}

export interface Planned<Outcome> {
  after: Relinked & Partial<Listed>
  /** The words of the command, by which the journal names the run. */
  command: readonly string[]
  outcome: Outcome
  /** Which file stands for another from now on, where the moves do not tell. */
  placeOf?(file: string): string
}

export interface Restructured<Outcome> extends Pick<Relinked, 'draft' | 'rewritten' | 'unreadable'>, Listed {
  outcome: Outcome
  /** Generated files that were current, and were made again. */
  regenerated: string[]
  /** Errors that the change brings, such as a field that a note's new folder demands. */
  newErrors: { rule: string; file: string }[]
}

/** Plans a job and, unless it is a dry run, writes it as one run of the journal. `request.paths` may name the vault. */
export async function restructure<Outcome>(
  request: CheckRequest,
  job: Job<Outcome>,
  { dryRun = false, isByAgent = false } = {},
): Promise<Restructured<Outcome>> {
  const { cwd } = request.machine
  try {
    const source = diskWith(request.unsaved)
    const named = job.named(source, cwd)
    const around = await boundaryOf(
      { ...request, paths: [...request.paths, ...named.slice(0, 1).map(parentOf)] },
      await plansFor(named, { ...request, source }),
    )
    // In a project, what the user names may change as its instruction files may.
    const areas = around.map((area) =>
      typeof area === 'string' ? area : { root: area.root, files: [...area.files, ...named] },
    )
    const boundary = withRecordFiles(areas, IGNORES.name)
    if (dryRun) return await plan(job, request, boundary, isByAgent)
    return await editing(boundary, request.machine, async (writer) => {
      const planned = await plan(job, request, boundary, isByAgent)
      const overtaken = planned.draft.overtakenFiles()
      if (overtaken.length > 0) throw overtakenError(overtaken, cwd)
      writer.commit(planned.draft.plan, { command: planned.command, lookup: lookupOf(request, boundary) })
      return planned
    })
  } catch (error) {
    throw error instanceof Refusal && job.verb ? new UsageError(`Nothing was ${job.verb}: ${error.reason}.`) : error
  }
}

function plansFor([first]: readonly string[], request: CheckRequest): Promise<VaultPlan[]> {
  return first === undefined ? discoverVaults(request, request.source, request.machine) : plansAround(first, request)
}

async function plan<Outcome>(
  job: Job<Outcome>,
  asked: CheckRequest,
  boundary: Boundary,
  isByAgent: boolean,
): Promise<Restructured<Outcome> & { command: string }> {
  const { cwd } = asked.machine
  const start = Draft.ofDisk(asked.unsaved)
  const plans = await plansFor(job.named(start.source, cwd), { ...asked, source: start.source })
  // The first reading draws what the search for errors will need, so that no note is parsed twice.
  const rules = plans.flatMap(({ registry }) => registry.rules).filter(({ level }) => level === 'error')
  const extractors = [...(asked.extractors ?? []), ...rules.flatMap((rule) => rule.extractors ?? [])]
  const request: CheckRequest = { ...asked, extractors, noteCaches: new Map() }
  const before = await stateOf(start, plans, request)
  const { after, command, outcome, placeOf = after.draft.placeOf } = await job.plan(before, boundary)
  const draft = await carryIgnores(before, after, placeOf)
  if (isByAgent) await holdToAgentLimits(before, draft, after.plans)
  const { editedFiles, moves } = draft
  for (const file of editedFiles) {
    const obstacle = obstacleTo(file, boundary)
    if (obstacle) refuse(`${relativePath(cwd, file)} would have to change, but ${obstacle}`)
  }
  // Text that has gone from one note to another, and the links to it, are taken back together or not at all.
  const tied = draft.withContents([], { ties: moves.length > 0 ? [] : [editedFiles] })

  // The rules that can never be errors take most of a check's time.
  const keepsRule = ({ id, level }: Rule): boolean =>
    level === 'error' || before.vaults.some(({ settings }) => levelsOf(id, settings).includes('error'))
  const errors = await errorsIn(after.plans, { ...request, source: draft.source, keepsRule })
  const old = errors.length === 0 ? [] : await errorsIn(plans, { ...before.request, keepsRule })
  const fresh = newErrors(old, errors, placeOf)
  const outdated = fresh.filter((error): error is Fixable => error.fix !== undefined && isRegeneration(error.fix))
  return {
    draft: applyBatch(tied, outdated),
    rewritten: after.rewritten,
    listed: after.listed ?? [],
    unreadable: before.unreadable,
    outcome,
    command: command.join(' '),
    regenerated: [...new Set(outdated.flatMap(({ fix }) => (fix.writes ?? []).map(({ file }) => file)))],
    newErrors: fresh.filter(({ fix }) => !fix || !isRegeneration(fix)),
  }
}
