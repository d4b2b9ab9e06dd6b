import type { HookAnswer } from '../../../api/hook.js'
import { messageOf } from '../../../base/errors.js'
import { countOf, listOf } from '../../../base/text/phrases.js'
import { overlaySource } from '../../../reading/source/overlay.js'
import { textIfAny } from '../../../reading/source/source.js'
import { GENERATED_EXTRACTORS } from '../../../vault/generated/extractors.js'
import { hasGeneratedFiles } from '../../../vault/generated/plan.js'
import { type CheckRequest, check, type Run } from '../../../workspace/check.js'
import { planOfFile, plansAround } from '../../../workspace/discovery/memory.js'
import type { VaultPlan } from '../../../workspace/discovery/plan.js'
import type { Finding } from '../../../workspace/engine/finding.js'
import { type LintOptions, requestOf } from '../../../workspace/options.js'
import { SECRET_RULE } from '../../secret-rule.js'
import { CODE_READING_RULES } from '../code-faults.js'
import { compareRuns, plansAt } from '../compare-runs.js'
import { type Change, renamesOf, type Trail, trailsOf } from './change.js'
import { keepAsWritten } from './old-text.js'
import { type Pending, readPending } from './pending.js'
import { reverseWrites } from './predict.js'
import { newSession, readSession, saveSession, withKnown } from './session.js'
import { failureNotices, listFindings, shownPath } from './wording.js'

/** The agent waits for the hook, and gives up on it after a while. */
const LOCK_PATIENCE_MS = 15_000

/** Tells the agent what a tool's finished call has brought anywhere in the vault, and refreshes generated files. */
export async function afterWrite(change: Change, options: LintOptions): Promise<HookAnswer> {
  const request: CheckRequest = {
    ...requestOf(options),
    extractors: GENERATED_EXTRACTORS,
    keepsRule: ({ id }) => !CODE_READING_RULES.has(id),
  }
  const { cwd, env } = request.machine
  const { places } = change
  const pending = change.tellsOriginal && !change.isDeafBefore ? undefined : readPending(change, env)
  const trails = trailsOf(change.writes).filter(
    ({ origin, file, isDeleted }) =>
      (places.has(origin) || places.has(file)) && request.source.kind(file) === (isDeleted ? undefined : 'file'),
  )
  const renames = renamesOf(trails)
  const originals = new Map<string, string | null>([
    ...[...renames.values()].map((file) => [file, null] as const),
    ...trails.map((trail) => [trail.origin, textBefore(trail, pending, request)] as const),
  ])
  const source = overlaySource(request.source, originals)
  const plans = await plansOf(change, trails, request, { ...request, source })
  if (plans.length === 0) return {}
  for (const trail of trails) keepAsWritten(trail, env)
  // The earlier moment goes first, so that the cache is left as the disk is.
  const before = await check({ ...request, source, plans: plansAt(plans, source) })
  const after = await check({ ...request, plans: plansAt(plans, request.source) })
  const files = trails.flatMap(({ file, isDeleted }) => (isDeleted ? [] : file))
  // An original that was noted beforehand has its secrets masked, so that those which stay would seem new.
  const isOldSecret = ({ rule, file, vault }: Finding): boolean =>
    rule === SECRET_RULE && (vault.noteAt(file)?.secrets.length ?? 1) <= (pending?.originals[file]?.secrets ?? 0)
  remember(change, files, before, after.findings.filter(isOldSecret), request)

  const { fresh, grown } = compareRuns(before.findings, after.findings, renames)
  const brought = [...fresh, ...grown].filter((finding) => isWorthSaying(finding, files) && !isOldSecret(finding))
  const troubles = [...failureNotices(after.failures), ...(await refresh(after, plans, { ...request, paths: files }))]
  const names = listOf(trails.map(({ file }) => shownPath(cwd, file)))
  const deed =
    trails.length > 1 ? 'were changed, and bring' : `was ${files.length > 0 ? 'saved' : 'deleted'}, and brings`
  const news =
    brought.length > 0 &&
    `brainlint: ${names} ${deed} ${countOf(brought.length, 'new finding')}.\n${listFindings(brought, cwd)}`
  return {
    context: [pending?.context, news].filter(Boolean).join('\n') || undefined,
    notice: troubles.join('\n') || undefined,
  }
}

/** The vaults of the files, each once. That of a file which is gone is found as things were. */
async function plansOf(
  { places }: Change,
  trails: readonly Trail[],
  now: CheckRequest,
  then: CheckRequest,
): Promise<VaultPlan[]> {
  const plans = new Map<string, VaultPlan>()
  for (const path of new Set(trails.flatMap(({ origin, file }) => [file, origin]))) {
    const [place, request] = [places.get(path), now.source.kind(path) ? now : then]
    const own = place && (await planOfFile(place, request))
    if (!place || !own || (plans.has(own.root) && !own.instructionFiles)) continue
    for (const plan of await plansAround(place, own, request)) {
      const known = plans.get(plan.root) ?? plan
      const instructionFiles = known.instructionFiles && [
        ...new Set([...known.instructionFiles, ...(plan.instructionFiles ?? [])]),
      ]
      plans.set(plan.root, { ...known, instructionFiles })
    }
  }
  return [...plans.values()]
}

/** `null` when the file is new, or nothing tells what it held: then all that is wrong with it counts as new. */
function textBefore(
  { file, writes, isDeleted }: Trail,
  pending: Pending | undefined,
  { source }: CheckRequest,
): string | null {
  const original = writes[0]?.original
  if (original !== undefined) return original || null
  // Of a deleted file it is enough to know that it was there.
  return (
    pending?.originals[file]?.text ?? (isDeleted ? '' : reverseWrites(textIfAny(source, file) ?? '', writes) || null)
  )
}

/** A new note's index line is the agent's next write, and generated files are refreshed here. */
function isWorthSaying({ severity, rule, file }: Finding, written: readonly string[]): boolean {
  return (
    severity !== 'info' && rule !== 'generated-outdated' && !(rule === 'index-missing-entry' && written.includes(file))
  )
}

/** Of a vault that the session has not met, the state before this write is what Stop will compare with. */
function remember(
  { session: id }: Change,
  files: string[],
  before: Run,
  alsoOld: Finding[],
  { machine }: CheckRequest,
): void {
  const session = readSession(id, machine.env) ?? newSession(machine.cwd, false)
  const vaults = before.vaults.filter(({ root }) => !session.roots.includes(root))
  if (vaults.length === 0) return
  const findings = [...before.findings, ...alsoOld].filter(({ vault }) =>
    vaults.some(({ root }) => root === vault.root),
  )
  saveSession(id, withKnown({ ...session, written: [...session.written, ...files] }, { vaults, findings }), machine.env)
}

/** Gives what went wrong, for the user. */
async function refresh({ vaults }: Run, plans: readonly VaultPlan[], request: CheckRequest): Promise<string[]> {
  try {
    if (vaults.some(hasGeneratedFiles))
      await (await import('../../generate/write.js')).refreshGenerated(plans, request, LOCK_PATIENCE_MS)
    return []
  } catch (error) {
    return [`brainlint could not refresh the generated files: ${messageOf(error)}`]
  }
}
