import { applyBaseline } from '../baseline/apply.js'
import { discoverVaults } from '../discovery/discover.js'
import { type Check, type CheckRequest, check } from '../engine/check.js'
import type { Finding } from '../engine/finding.js'
import { NoNotesError, UsageError } from '../errors.js'
import { indexSource, treeSource } from '../git/snapshot.js'
import { changesSince, commitOf, headOrEmptyTree, renamesIn, type WorkTree, workTreeAt } from '../git/work-tree.js'
import { countOf } from '../text/phrases.js'
import { compareRuns, withUntoldMoves } from './compare-runs.js'
import { runEarlier } from './earlier.js'
import { raiseSeveredLinks } from './severed-links.js'

export interface ChangeOptions {
  /** Judge git's index, not the disk. */
  staged?: boolean
  /** A revision; by default `HEAD`. */
  since?: string
  baseline: boolean
}

const NOTHING: Check = { vaults: [], findings: [], failures: [], notices: [] }

/** Lints both sides of a change, and keeps the findings that it brings, in whatever file. */
export async function checkChanges(onDisk: CheckRequest, { staged, since, baseline }: ChangeOptions): Promise<Check> {
  const { machine } = onDisk
  const workTree = workTreeAt(onDisk.paths[0] ?? machine.cwd, machine)
  const bases = since === undefined ? parentsOfNextCommit(workTree) : [forkPointOf(workTree, since)]
  const source = staged ? indexSource(workTree) : onDisk.source
  // A path that only the disk has is no part of the commit.
  const isLeftOut = (path: string): boolean => !source.kind(path) && onDisk.source.kind(path) !== undefined
  const paths = onDisk.paths.filter((path) => !isLeftOut(path))
  if (paths.length === 0 && (onDisk.paths.length > 0 || isLeftOut(machine.cwd))) return NOTHING
  // Memory that lives outside the repository is in no commit.
  const env = { ...machine.env, CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1', BRAIN_PATH: undefined }
  const baseRevision = since === undefined ? undefined : workTree.ask(['rev-parse', '--short', ...bases])
  const request: CheckRequest = { ...onDisk, source, paths, machine: { ...machine, env }, baseRevision }

  const after = await check(request).catch((error) => (error instanceof NoNotesError ? NOTHING : Promise.reject(error)))
  if (after.findings.length === 0) return after
  const plans = await discoverVaults(request, source, request.machine)
  // Generated files that git ignores follow the disk, and are no part of any commit.
  const isBesideThePoint = ({ rule, file }: Finding): boolean =>
    rule === 'generated-outdated' && !workTree.ask(['ls-files', '--', `:(literal)${file}`])
  let brought = new Set(after.findings.filter((finding) => !isBesideThePoint(finding)))
  const raised = new Map<Finding, Finding>()
  for (const base of bases) {
    const told = renamesIn(changesSince(workTree, base, staged ? 'index' : 'disk'))
    const before = await runEarlier(plans, { source: treeSource(workTree, base), renames: told }, request)
    const renames = withUntoldMoves(told, before, after)
    const { fresh, grown } = compareRuns(before.findings, after.findings, renames)
    brought = new Set([...fresh, ...grown].filter((finding) => brought.has(finding)))
    for (const [finding, asError] of raiseSeveredLinks(fresh, before, renames)) raised.set(finding, asError)
  }

  const old = after.findings.filter((finding) => !brought.has(finding))
  // The old findings come first, so that they are the ones that use up the baseline's entries.
  const all = { ...after, findings: [...old, ...brought] }
  const findings = (baseline ? await applyBaseline(all, request) : all).findings
    .filter((finding) => brought.has(finding))
    .map((finding) => raised.get(finding) ?? finding)
  const olderFaults = old.filter(({ severity }) => severity !== 'info').length
  const notices = olderFaults > 0 ? [`Left out: ${countOf(olderFaults, 'finding')} from before this change.`] : []
  return { ...after, findings, notices: [...after.notices, ...notices] }
}

/** What a merge takes over from the other branch is not new either. */
function parentsOfNextCommit(workTree: WorkTree): string[] {
  const merged = commitOf(workTree, 'MERGE_HEAD')
  return [headOrEmptyTree(workTree), ...(merged ? [merged] : [])]
}

/** Where this branch left the revision, so that what has happened there since is not laid at its door. */
function forkPointOf(workTree: WorkTree, revision: string): string {
  const commit = commitOf(workTree, revision)
  if (commit) return workTree.ask(['merge-base', commit, 'HEAD']) ?? commit
  const isShallow = workTree.ask(['rev-parse', '--is-shallow-repository']) === 'true'
  const advice = isShallow ? ' This clone is shallow: fetch that commit first, or clone with full depth.' : ''
  throw new UsageError(`--since: git knows no commit "${revision}".${advice}`)
}
