import { absolutePath, isInside } from '../base/paths.js'
import { gitRootOf } from '../reading/source/gitignore.js'
import { diskWith } from '../reading/source/overlay.js'
import { type CheckRequest, check, NO_RULES } from '../workspace/check.js'
import { autoMemoryOf } from '../workspace/discovery/auto-memory.js'
import { discoverVaults } from '../workspace/discovery/discover.js'
import type { VaultPlan } from '../workspace/discovery/plan.js'
import { type Area, type Boundary, breachOf, repositoriesBetween } from './boundary.js'
import { parentOf, realPathOf } from './on-disk.js'

/**
 * Where a request may write: of the vaults that it finds, those that the user named or stands in, with their
 * project's instruction files and auto-memory. It holds even where the search for vaults has gone further.
 */
export async function boundaryOf(asked: CheckRequest, found?: readonly VaultPlan[]): Promise<Boundary> {
  // A source remembers, and the job must first see the disk once it has the lock.
  const request = { ...asked, source: diskWith(asked.unsaved) }
  const plans = found ?? (await discoverVaults(request, request.source, request.machine))
  const starts = startsOf(request)
  const anchors = [...starts, ...starts.flatMap((start) => surroundingsOf(start, plans, request))]
  const own = plans.filter((plan) => isReached(plan, anchors))
  const projects = plans.filter(
    (plan) =>
      plan.instructionFiles && own.some(({ root, instructionsAt }) => [root, instructionsAt].includes(plan.root)),
  )
  // Only the files themselves tell which others they import.
  const { vaults } = await check({ ...request, rules: NO_RULES, plans: projects })
  // Of a vault around the user's repository, the part in that repository is the user's own.
  const parts = plans.flatMap(({ root, instructionFiles }) =>
    starts
      .flatMap((start) => (instructionFiles ? [] : repositoriesBetween(root, start).slice(0, 1)))
      .filter((top) => isInside(realPathOf(root), realPathOf(top))),
  )
  return [
    ...own.flatMap(({ root, instructionFiles }) => (instructionFiles ? [] : [root])),
    ...vaults.map(({ root, notes }): Area => ({ root, files: notes.map(({ file }) => file) })),
    ...parts,
  ]
}

/** The folders that the user stands in or has named, here or in a setting. */
function startsOf({ paths, source, machine }: CheckRequest): string[] {
  const { cwd, env } = machine
  const folders = [cwd, ...paths.map((path) => (source.kind(path) === 'folder' ? path : parentOf(path)))]
  const real = folders.map(realPathOf)
  const memories = folders.flatMap((folder) => autoMemoryOf(source, machine, folder) ?? [])
  return [
    ...new Set([...folders, ...real, ...memories, ...(env.BRAIN_PATH ? [absolutePath(cwd, env.BRAIN_PATH)] : [])]),
  ]
}

/** The repository, vaults and projects that a folder lies in. Only a config makes one reach beyond the repository. */
function surroundingsOf(start: string, plans: readonly VaultPlan[], { source, machine }: CheckRequest): string[] {
  const top = gitRootOf(source, start)
  const around = plans.filter(
    ({ root, configFile }) =>
      isInside(root, start) && (configFile?.folder === root || repositoriesBetween(root, start).length === 0),
  )
  return [...(top && !isInside(top, machine.home) ? [top] : []), ...around.map(({ root }) => root)]
}

function isReached({ root, project, entryIndex, configFile }: VaultPlan, anchors: readonly string[]): boolean {
  const isAnchored = (path: string): boolean => !breachOf(path, anchors)
  if (isAnchored(realPathOf(root))) return true
  if (entryIndex !== undefined && configFile) return isAnchored(realPathOf(configFile.folder))
  // A memory folder with a repository of its own still belongs to the project around it.
  const isMemory = project !== undefined && project !== root && isInside(project, root)
  return isMemory && isAnchored(realPathOf(project)) && !breachOf(parentOf(realPathOf(root)), [project])
}
