import { childPath } from '../../../base/paths.js'
import { askGit } from '../../../reading/git/run.js'
import { diskSource } from '../../../reading/source/disk.js'
import { gitRootOf } from '../../../reading/source/gitignore.js'
import { readGuardFile } from '../install/guard-file.js'
import { AS_DEPENDENCY, localLauncher, shellCommand } from '../install/launcher.js'
import { hasLockedCopy, TARBALL, WORKFLOW } from '../install/workflow.js'
import type { Examination } from '../kinds/kind.js'
import { tryBadCommit } from './git.js'
import type { Diagnosis } from './probe.js'

/** Only a plain command is run: a workflow is made for a throwaway machine, and the rest of it may do anything. */
const CHECK = /^[ \t]*node (\S+) check((?:[\w ./=-]|"\$BASE"|'[^'\n]*'|\\')*)\r?$/m

/** Reads what the workflow needs of GitHub, and runs its check here, with this copy of brainlint. */
export async function examineWorkflow({ machine, vaultsIn }: Examination): Promise<Diagnosis[]> {
  const top = gitRootOf(diskSource(), machine.cwd)
  if (!top) return []
  const file = childPath(top, WORKFLOW)
  const text = readGuardFile(file)?.replace(/^\s*#.*/gm, '') ?? ''
  const [, program, flags = ''] = CHECK.exec(text) ?? []
  if (program !== AS_DEPENDENCY) return []
  const flaw = flawOf(text, top)
  if (flaw) return [{ file, blocks: false, detail: flaw }]

  // The bad note is only staged, so HEAD is the base.
  const command = `${shellCommand(localLauncher())} check --staged${flags.replace(' --since "$BASE"', '')}`
  const { where, isRefused, complaint } = await tryBadCommit(command, top, { vaultsIn, machine })
  const detail = isRefused
    ? `Its check, run here, failed a change that brings a bad note in ${where}. Only GitHub can run all of it.`
    : complaint
      ? `The check cannot run, which fails good pull requests too: ${complaint}`
      : `A bad note in ${where} was let through.`
  return [{ file, blocks: isRefused, detail }]
}

function flawOf(text: string, top: string): string | undefined {
  if (!/\bpull_request\b/.test(text)) return 'The workflow does not run on `pull_request`.'
  if (!/\bfetch-depth: *["']?0\b/.test(text))
    return 'Without `fetch-depth: 0`, the checkout lacks the base to compare with.'
  if (/\bcontinue-on-error: *true\b/.test(text)) return 'With `continue-on-error`, a failed check blocks nothing.'
  if (!text.includes(TARBALL))
    return /\bnpm ci\b/.test(text) && !hasLockedCopy(top)
      ? 'package-lock.json takes brainlint from no git server and no tarball of the project. Run `brainlint install ci` again.'
      : undefined
  if (!diskSource().kind(childPath(top, TARBALL))) return `${TARBALL} is missing. Run \`brainlint install ci\` again.`
  return askGit(top, ['check-ignore', TARBALL]) ? `Git ignores ${TARBALL}. Add it with \`git add -f\`.` : undefined
}
