import { build } from '../base/build-info.js'
import { groupBy } from '../base/collections.js'
import { UsageError } from '../base/errors.js'
import { childPath, relativePath } from '../base/paths.js'
import { editing, type Writer } from '../edit/apply.js'
import { type Boundary, breachOf, rootOf } from '../edit/boundary.js'
import { bytesOnDisk, realPathOf } from '../edit/on-disk.js'
import { boundaryOf } from '../edit/reach.js'
import { foldersOver } from '../reading/records.js'
import { diskSource } from '../reading/source/disk.js'
import { gitRootOf } from '../reading/source/gitignore.js'
import { reckon } from '../workspace/baseline/apply.js'
import { BASELINE_NAME, baselineFolderOf, baselineText, readBaseline } from '../workspace/baseline/file.js'
import { joined, recordOf, sizeOf } from '../workspace/baseline/record.js'
import { type CheckRequest, check } from '../workspace/check.js'

/** A baseline that has been written. */
export interface Recorded {
  file: string
  findings: number
  /** Absent for a new baseline. */
  change?: { added: number; dropped: number }
}

export interface BaselineOptions {
  /** Only drop what has been fixed. */
  prune?: boolean
  warn(message: string): void
  /** Called after each file, since a later one may fail. */
  tell(recorded: Recorded): Promise<void>
}

/** Records today's findings in the baselines of a request's vaults. Throws a `UsageError`. */
export async function recordBaselines(request: CheckRequest, options: BaselineOptions): Promise<void> {
  const vaults = await boundaryOf(request)
  // A baseline may stand above its vault, up to the top of their repository.
  const looked = { ...request, source: diskSource() }
  const baselines = vaults
    .map(rootOf)
    .map((root) => baselineFolderOf(looked.source, root) ?? newFolderFor(root, looked))
  const boundary = baselines.map((root) => ({ root, files: [childPath(root, BASELINE_NAME)] }))
  await editing(boundary, request.machine, (writer) => recordFindings(request, vaults, writer, options))
}

async function recordFindings(
  request: CheckRequest,
  boundary: Boundary,
  writer: Writer,
  { prune, warn, tell }: BaselineOptions,
): Promise<void> {
  const { source, machine } = request
  const checked = await check(request)
  const [failure] = checked.failures
  if (failure) throw new UsageError(`Nothing was recorded, because the rule ${failure.rule} failed: ${failure.message}`)

  const folderFor = (root: string): string | undefined =>
    baselineFolderOf(source, root) ?? (prune ? undefined : newFolderFor(root, request))
  const own = checked.vaults.filter(({ root }) => {
    const breach = breachOf(realPathOf(root), boundary.map(rootOf))
    if (breach) warn(`${relativePath(machine.cwd, root)} is left out, as ${breach}.`)
    return !breach
  })
  const groups = groupBy(own, ({ root }) => folderFor(root))
  if (groups.size === 0)
    throw new UsageError(prune ? `There is no ${BASELINE_NAME} to prune.` : 'Nothing was recorded.')
  for (const [folder, vaults] of groups) {
    const file = childPath(folder, BASELINE_NAME)
    const shown = relativePath(machine.cwd, file)
    const before = bytesOnDisk(file)
    const baseline = readBaseline(source, folder, machine.cwd)
    const record = baseline?.record
    if (!record && prune) throw new UsageError(`${shown} is damaged. Restore it, or leave out --prune.`)
    const { fresh, grown, unchanged, judged, unjudged } = await reckon(
      baseline ?? { record: {} },
      folder,
      { ...checked, vaults },
      request,
    )
    // Pruning must not accept what has grown past its record, so a file with such a finding keeps its entry.
    const grownFiles = Object.keys(recordOf(folder, grown))
    const next = prune
      ? {
          ...recordOf(folder, unchanged),
          ...Object.fromEntries(Object.entries(judged).filter(([path]) => grownFiles.includes(path))),
        }
      : recordOf(folder, [...unchanged, ...grown, ...fresh])
    const all = joined(unjudged, next)
    // Entries that this run could not judge are still worded as their release had them.
    const recordedBy = sizeOf(unjudged) > 0 ? baseline?.recordedBy : build.version
    writer.write({ writes: [{ file, before, after: Buffer.from(baselineText({ record: all, recordedBy })) }] })
    const added = prune ? 0 : fresh.length
    const dropped = Math.max(0, sizeOf(record ?? {}) + added - sizeOf(all))
    await tell({ file, findings: sizeOf(all), change: record && { added, dropped } })
  }
}

/** The folder that the user is in or points at. A vault outside it, such as auto-memory, keeps its own baseline. */
function newFolderFor(root: string, { source, paths, machine: { cwd } }: CheckRequest): string {
  const wanted = paths.length > 0 ? paths : [cwd, gitRootOf(source, cwd)]
  return foldersOver(source, root).find((folder) => wanted.includes(folder)) ?? root
}
