import { lazy, memoize } from '../../base/collections.js'
import { NoNotesError, UsageError } from '../../base/errors.js'
import { countOf } from '../../base/text/phrases.js'
import { beforeRewritten, isPicking } from '../../reading/git/rewriting.js'
import { indexSource, treeSource } from '../../reading/git/snapshot.js'
import {
  changesSince,
  commitOf,
  type FileChange,
  headOrEmptyTree,
  renamesIn,
  type WorkTree,
  workTreeAt,
} from '../../reading/git/work-tree.js'
import { searchableBytes } from '../../vault/read.js'
import { applyBaseline } from '../../workspace/baseline/apply.js'
import { type Check, type CheckRequest, check } from '../../workspace/check.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'
import type { Finding } from '../../workspace/engine/finding.js'
import { SECRET_RULE } from '../secret-rule.js'
import { carriedFiles } from './carried-files.js'
import { compareRuns, withUntoldMoves } from './compare-runs.js'
import { runEarlier } from './earlier.js'
import { checkOutsideMemory } from './outside-memory.js'
import { undecidedAmong } from './partial-clone.js'
import { LINK_RULES, raiseSeveredLinks } from './severed-links.js'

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
  const head = lazy(() => headOrEmptyTree(workTree))
  const bases = since === undefined ? parentsOfNextCommit(workTree, head()) : [forkPointOf(workTree, since)]
  const changesFrom = memoize((base: string) => changesSince(workTree, base, staged ? 'index' : 'disk'))
  const source = staged ? indexSource(workTree, head(), changesFrom(head())) : onDisk.source
  // A path that only the disk has is no part of the commit.
  const isLeftOut = (path: string): boolean => !source.kind(path) && onDisk.source.kind(path) !== undefined
  const paths = onDisk.paths.filter((path) => !isLeftOut(path))
  if (paths.length === 0 && (onDisk.paths.length > 0 || isLeftOut(machine.cwd))) return NOTHING
  // Memory that lives outside the repository is in no commit, so it is judged apart.
  const env = { ...machine.env, CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1', BRAIN_PATH: undefined }
  const logBase = since === undefined ? beforeRewritten(workTree, machine.env) : bases[0]
  const baseRevision = logBase && workTree.ask(['rev-parse', '--short', logBase])
  const asked: CheckRequest = {
    ...onDisk,
    source,
    paths,
    machine: { ...machine, env },
    baseRevision,
    noteCaches: new Map(),
  }

  const plans = await discoverVaults(asked, source, asked.machine).catch(orWithoutNotes([]))
  const change: Change = { workTree, bases, changesFrom, since, baseline }
  const inside = plans.length === 0 ? NOTHING : await checkCommittable(asked, plans, change)
  if (paths.length > 0 || bases.every((base) => changesFrom(base).length === 0)) return inside
  const outside = await checkOutsideMemory({ ...asked, machine }, { ...change, judged: plans })
  if (!outside) return inside
  return {
    vaults: [...inside.vaults, ...outside.vaults],
    findings: [...inside.findings, ...outside.findings],
    failures: [...inside.failures, ...outside.failures],
    notices: [...new Set([...inside.notices, ...outside.notices])],
  }
}

interface Change extends ChangeOptions {
  workTree: WorkTree
  bases: readonly string[]
  changesFrom(base: string): FileChange[]
}

/** The findings that a change brings to the repository's own vaults. */
async function checkCommittable(asked: CheckRequest, plans: readonly VaultPlan[], change: Change): Promise<Check> {
  const { workTree, bases, changesFrom, since, baseline } = change
  const { source } = asked
  const changes = bases.slice(0, 1).flatMap(changesFrom)
  const request = { ...asked, carried: carriedFiles(changes, plans, source) }
  const after = withoutDoubles(await check(request).catch(orWithoutNotes(NOTHING)))
  if (after.findings.length === 0) return after
  const isBesideThePoint = ({ rule, file }: Finding): boolean => {
    const path = `:(literal)${file}`
    // Generated files that git ignores follow the disk, and are no part of any commit.
    if (rule === 'generated-outdated') return !workTree.ask(['ls-files', '--', path])
    // Whoever settles a conflict may put the entry that is being picked above those that it meets.
    const isSettling = rule === 'append-only' && since === undefined && isPicking(workTree)
    return (
      isSettling && /^\d+\t0\t/.test(workTree.ask(['diff-index', '--cached', '--numstat', 'HEAD', '--', path]) ?? '')
    )
  }
  let brought = new Set(after.findings.filter((finding) => !isBesideThePoint(finding)))
  const raised = new Map<Finding, Finding>()
  const notices = [...after.notices]
  const rules = after.findings.map(({ rule }) => rule)
  const wanted = new Set([...rules, ...(rules.some((rule) => LINK_RULES.has(rule)) ? LINK_RULES : [])])
  for (const base of bases) {
    const told = renamesIn(changesFrom(base))
    const before = await runEarlier(
      plans,
      { source: treeSource(workTree, base), renames: told },
      { ...request, wanted },
    )
    const renames = withUntoldMoves(told, before, after)
    const { fresh, grown } = compareRuns(before.findings, after.findings, renames)
    brought = new Set([...fresh, ...grown].filter((finding) => brought.has(finding)))
    const undecided = undecidedAmong([...brought], before, base)
    for (const finding of undecided.findings) brought.delete(finding)
    notices.push(...undecided.notices)
    for (const [finding, asError] of raiseSeveredLinks(fresh, before, renames)) raised.set(finding, asError)
  }
  // A change to a note that cannot even be searched for secrets might bring one.
  const changed = new Set(changes.map(({ file }) => file))
  for (const finding of after.findings)
    if (finding.rule === 'unreadable-file' && changed.has(finding.file) && !searchableBytes(source, finding.file))
      brought.add(finding)

  const old = after.findings.filter((finding) => !brought.has(finding))
  // The old findings come first, so that they are the ones that use up the baseline's entries.
  const all = { ...after, findings: [...old, ...brought] }
  const findings = (baseline ? await applyBaseline(all, request) : all).findings
    .filter((finding) => brought.has(finding))
    .map((finding) => raised.get(finding) ?? finding)
  const olderFaults = old.filter(({ severity }) => severity !== 'info').length
  if (olderFaults > 0) notices.push(`Left out: ${countOf(olderFaults, 'finding')} from before this change.`)
  return { ...after, findings, notices }
}

function orWithoutNotes<Value>(value: Value): (error: unknown) => Value | Promise<never> {
  return (error) => (error instanceof NoNotesError ? value : Promise.reject(error))
}

/** A folder may be a vault and a project at once, and what one of them only searches, the other may lint. */
function withoutDoubles(checked: Check): Check {
  const speakerFor = memoize(
    (file: string) =>
      checked.vaults.find(({ notes, unreadable }) => [...notes, ...unreadable].some((note) => note.file === file)) ??
      checked.findings.find((finding) => finding.rule === SECRET_RULE && finding.file === file)?.vault,
  )
  return {
    ...checked,
    findings: checked.findings.filter(({ rule, file, vault }) => rule !== SECRET_RULE || vault === speakerFor(file)),
  }
}

/** What a merge takes over from the other branch is not new either. */
function parentsOfNextCommit(workTree: WorkTree, head: string): string[] {
  const merged = commitOf(workTree, 'MERGE_HEAD')
  return [head, ...(merged ? [merged] : [])]
}

/** Where this branch left the revision, so that what has happened there since is not laid at its door. */
export function forkPointOf(workTree: WorkTree, revision: string): string {
  const commit = commitOf(workTree, revision)
  if (commit) return workTree.ask(['merge-base', commit, 'HEAD']) ?? commit
  const isShallow = workTree.ask(['rev-parse', '--is-shallow-repository']) === 'true'
  const advice = isShallow ? ' This clone is shallow: fetch that commit first, or clone with full depth.' : ''
  throw new UsageError(`--since: git knows no commit "${revision}".${advice}`)
}
