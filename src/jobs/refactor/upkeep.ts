import type { Boundary } from '../../edit/boundary.js'
import { check } from '../../workspace/check.js'
import type { Finding } from '../../workspace/engine/finding.js'
import { filesChangedBy } from '../../workspace/engine/protection.js'
import { applyBatch } from './batch.js'
import { newErrors } from './judged-draft.js'
import type { Relinked } from './relink.js'
import { nextState, type State } from './state.js'
import { type Fixable, vetter } from './vetting.js'

export interface Listed {
  /** The lines that indexes have gained. */
  listed: { index: string; note: string }[]
}

/** Lists the notes that a job has left out of an index which should reach them, a new one above all. */
export async function keepingIndexes(before: State, after: Relinked, boundary: Boundary): Promise<Relinked & Listed> {
  const { fixes, ...state } = await mending('index-missing-entry', before, after, boundary)
  return { ...state, listed: fixes.flatMap((one) => filesChangedBy(one).map((index) => ({ index, note: one.file }))) }
}

/** Applies a rule's fixes to the findings that a job has brought. The rule knows what the layout wants. */
export async function mending(
  rule: string,
  before: State,
  after: Relinked,
  boundary: Boundary,
): Promise<Relinked & { fixes: Fixable[] }> {
  const findingsIn = async ({ request }: State): Promise<Finding[]> =>
    (await check({ ...request, rules: ['*'], keepsRule: ({ id }) => id === rule })).findings
  const now = await findingsIn(after)
  const fresh = now.some(({ fix }) => fix) ? newErrors(await findingsIn(before), now, after.draft.placeOf) : []
  const vet = vetter(after.draft, boundary, new Set())
  const fixes = fresh.filter((finding): finding is Fixable => finding.fix !== undefined).filter((one) => !vet(one))
  const state = fixes.length > 0 ? await nextState(after, applyBatch(after.draft, fixes)) : after
  return { ...state, rewritten: after.rewritten, fixes }
}
