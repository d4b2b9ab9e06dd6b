import { accessSync, constants, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { absolutePath, folderOf, isInside, relativePath } from '../../../base/paths.js'
import { headOrEmptyTree, workTreeAt } from '../../../reading/git/work-tree.js'
import { diskSource } from '../../../reading/source/disk.js'
import { gitRootOf } from '../../../reading/source/gitignore.js'
import type { Machine } from '../../../workspace/discovery/auto-memory.js'
import { folderIn, guardLinesIn, preCommitHookOf } from '../install/git.js'
import { readGuardFile } from '../install/guard-file.js'
import type { Examination } from '../kinds/kind.js'
import { BAD_NOTE, type Diagnosis, PROBE_NAME, probeFiles, runInstalled } from './probe.js'

/** A diagnosis of the pre-commit guard, if there is one. The repository is not changed. */
export async function examineGit({ vaultsIn, machine }: Examination): Promise<Diagnosis[]> {
  if (!gitRootOf(diskSource(), machine.cwd)) return []
  const { top, file, entry, isHusky, isReached } = preCommitHookOf(machine)
  // Only the check is run: the rest of the script may do anything, and the indexing step writes files.
  const command = guardLinesIn(readGuardFile(file))?.at(-1)
  if (command === undefined) return []
  const failing = (detail: string): Diagnosis[] => [{ file, blocks: false, detail }]
  if (!isReached) return failing('husky is not active in this clone. `npm run prepare` starts it.')
  if (isHusky && machine.env.HUSKY === '0') return failing('HUSKY=0 is set, so husky runs no hook.')
  if (!isExecutable(entry))
    return failing(`git skips ${relativePath(machine.cwd, entry)}, because it is not executable.`)

  const { where, isRefused, complaint } = await tryBadCommit(command, top, { vaultsIn, machine })
  if (isRefused) return [{ file, blocks: true, detail: `A commit of a bad note in ${where} was refused.` }]
  return failing(
    complaint
      ? `The check cannot run, which stops good commits too: ${complaint}`
      : `A commit of a bad note in ${where} was let through.`,
  )
}

/** Runs a check of what is staged, at the repository's top. There is a `complaint` if it could not run. */
export async function tryBadCommit(
  command: string,
  top: string,
  { vaultsIn, machine }: Omit<Examination, 'guarded'>,
): Promise<{ where: string; isRefused: boolean; complaint?: string }> {
  const folder = folderIn(command, top)
  const vaults = (await vaultsIn(folder)).filter(({ root }) => gitRootOf(diskSource(), root) === top)
  const probes = probeFiles(vaults, folder)
  const probe = probes.find((path) => isInside(folder, path)) ?? absolutePath(folder, PROBE_NAME)
  const { status, stdout, complaint } = withProbeStaged(probe, top, machine, (env) =>
    runInstalled({ command }, { cwd: top, env }),
  )
  return {
    where: relativePath(machine.cwd, folderOf(probe)),
    isRefused: status === 1 && stdout.includes(PROBE_NAME),
    complaint: status === 0 ? undefined : complaint,
  }
}

/** Stages the bad note in an index and an object store of its own, so that the repository is not touched. */
function withProbeStaged<Result>(
  probe: string,
  top: string,
  machine: Machine,
  act: (env: Machine['env']) => Result,
): Result {
  const objects = absolutePath(top, workTreeAt(top, machine).ask(['rev-parse', '--git-path', 'objects']) ?? '')
  const scratch = mkdtempSync(absolutePath(tmpdir(), 'brainlint-doctor-'))
  try {
    mkdirSync(`${scratch}/objects`)
    const env = {
      ...machine.env,
      GIT_INDEX_FILE: `${scratch}/index`,
      GIT_OBJECT_DIRECTORY: `${scratch}/objects`,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    }
    const workTree = workTreeAt(top, { cwd: top, env })
    workTree.git(['read-tree', headOrEmptyTree(workTree)])
    const id = String(workTree.git(['hash-object', '-w', '--stdin'], BAD_NOTE)).trim()
    workTree.git(['update-index', '--add', '--cacheinfo', '100644', id, relativePath(top, probe)])
    return act(env)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK)
    return true
  } catch {
    return false
  }
}
