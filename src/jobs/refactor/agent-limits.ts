import { isInside, isMarkdown, relativePath } from '../../base/paths.js'
import type { Draft } from '../../edit/draft.js'
import { basePreset } from '../../presets/index.js'
import { check } from '../../workspace/check.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'
import type { Finding } from '../../workspace/engine/finding.js'
import { SECRET_RULE } from '../secret-rule.js'
import { refuse } from './refusal.js'
import type { State } from './state.js'

/**
 * A person may move anything anywhere. An agent may not move code or settings, such as those of its own guards, nor
 * put a secret where it is no longer reported. Throws a `Refusal`.
 */
export async function holdToAgentLimits(before: State, draft: Draft, plans: readonly VaultPlan[]): Promise<void> {
  const { request } = before
  const shown = (file: string): string => relativePath(request.machine.cwd, file)
  const isInMemory = (path: string): boolean =>
    before.plans.some(
      (plan) =>
        plan.preset !== basePreset &&
        !plan.instructionFiles &&
        isInside(plan.root, path) &&
        !/(?:^|\/)\./.test(relativePath(plan.root, path)),
    )
  for (const { from, to } of draft.moves) {
    const isNote = isMarkdown(from) && isMarkdown(to) && request.source.kind(from) === 'file'
    const stray = isNote ? undefined : [from, to].find((path) => !isInMemory(path))
    if (stray)
      refuse(`${shown(stray)} is neither a note nor in a vault of a known layout, and an agent moves nothing else`)
  }

  const secretsIn = async (moment: Partial<typeof request>): Promise<Finding[]> =>
    (await check({ ...request, rules: [SECRET_RULE], ...moment })).findings
  const known = await secretsIn({})
  const left = known.length > 0 ? await secretsIn({ source: draft.source, plans }) : []
  const subjects = new Set(left.flatMap((finding) => finding.subjects))
  // A secret in a file's name goes when the file is renamed.
  const hidden = known.find(({ start, end, subjects: own }) => end > start && !own.some((one) => subjects.has(one)))
  if (hidden) refuse(`the secret in ${shown(hidden.file)} would no longer be reported. Take it out first`)
}
