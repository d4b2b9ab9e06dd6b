import { childPath } from '../../base/paths.js'
import { editing } from '../../edit/apply.js'
import { type Boundary, breachOf } from '../../edit/boundary.js'
import type { Draft } from '../../edit/draft.js'
import { bytesOnDisk, realPathOf } from '../../edit/on-disk.js'
import type { FileWrite } from '../../edit/plan.js'
import { boundaryOf } from '../../edit/reach.js'
import { diskSource } from '../../reading/source/disk.js'
import { GENERATED_EXTRACTORS } from '../../vault/generated/extractors.js'
import { FORMATS } from '../../vault/generated/formats.js'
import { type GeneratedFile, generatedFiles } from '../../vault/generated/plan.js'
import { type CheckRequest, check, NO_RULES } from '../../workspace/check.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'

export function generatedWrite({ file, text }: { file: string; text: string }): FileWrite {
  return { file, before: bytesOnDisk(file), after: Buffer.from(text) }
}

/** Rewrites the generated files that exist and are outdated, from the notes as they are once the lock is held. */
export async function refreshGenerated(
  plans: readonly VaultPlan[],
  request: CheckRequest,
  patienceMs: number,
): Promise<void> {
  const boundary = await boundaryOf(request, plans)
  const refresh = async (): Promise<FileWrite[]> =>
    outdatedAmong(await generatedIn(plans, { ...request, source: diskSource() }, boundary))
  await editing(boundary, request.machine, async (writer) => writer.write({ writes: await refresh() }), patienceMs)
}

/** The writes that keep current those generated files that a draft would outdate. */
export async function regenerated(
  plans: readonly VaultPlan[],
  request: CheckRequest,
  { disk, source }: Draft,
  boundary: Boundary,
): Promise<FileWrite[]> {
  const before = await generatedIn(plans, { ...request, source: disk }, boundary)
  const current = new Set(before.flatMap(({ file, state }) => (state === 'current' ? [file] : [])))
  const after = current.size > 0 ? await generatedIn(plans, { ...request, source }, boundary) : []
  return outdatedAmong(after.filter(({ file }) => current.has(file)))
}

async function generatedIn(
  plans: readonly VaultPlan[],
  request: CheckRequest,
  boundary: Boundary,
): Promise<GeneratedFile[]> {
  const hasAny = ({ root }: VaultPlan): boolean =>
    FORMATS.some(({ name }) => request.source.kind(childPath(root, name)))
  if (!plans.some(hasAny)) return []
  const { vaults } = await check({ ...request, rules: NO_RULES, extractors: GENERATED_EXTRACTORS, plans })
  return vaults.filter(({ root }) => !breachOf(realPathOf(root), boundary)).flatMap((vault) => generatedFiles(vault))
}

function outdatedAmong(files: readonly GeneratedFile[]): FileWrite[] {
  return files.flatMap((generated) => (generated.state === 'outdated' ? [generatedWrite(generated)] : []))
}
