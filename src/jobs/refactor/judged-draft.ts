import { lazy } from '../../base/collections.js'
import { isInside } from '../../base/paths.js'
import type { Draft } from '../../edit/draft.js'
import { type Check, type CheckRequest, check } from '../../workspace/check.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'
import { compareFindings } from '../../workspace/engine/compare.js'
import type { Finding } from '../../workspace/engine/finding.js'

/** A draft with what the rules say of it. */
export interface JudgedDraft {
  draft: Draft
  /** What was asked for: the chosen rules, on the chosen paths. */
  checked: Check
  /** Of every rule in every note, since a fix may do harm where the user is not looking. */
  errors(): Promise<Finding[]>
}

export async function judgeDraft(draft: Draft, asked: CheckRequest): Promise<JudgedDraft> {
  const request = requestOn(draft, asked)
  const { paths, rules } = request
  const checked = await check(request)
  const isWhole =
    rules.length === 0 &&
    (paths.length === 0 || checked.vaults.every(({ root }) => paths.some((path) => isInside(path, root))))
  const errors = lazy(async () =>
    isWhole ? errorsAmong(checked.findings) : errorsIn(await plansOf(draft, asked), request),
  )
  return { draft, checked, errors }
}

export function requestOn({ source, placeOf }: Draft, request: CheckRequest): CheckRequest {
  return { ...request, source, paths: request.paths.map(placeOf) }
}

export function plansOf(draft: Draft, request: CheckRequest): Promise<VaultPlan[]> {
  return discoverVaults(requestOn(draft, request), draft.source, request.machine)
}

export async function errorsIn(plans: readonly VaultPlan[], request: CheckRequest): Promise<Finding[]> {
  return errorsAmong((await check({ ...request, rules: ['*', ...request.rules], plans })).findings)
}

/** `placeOf` tells where a file of the earlier state is in the later one. */
export function newErrors(
  before: readonly Finding[],
  after: readonly Finding[],
  placeOf: (file: string) => string,
): Finding[] {
  return compareFindings(before, after, new Map(before.map(({ file }) => [file, placeOf(file)]))).fresh
}

function errorsAmong(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'error')
}
