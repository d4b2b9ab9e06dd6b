import { isAbsolute } from 'node:path'
import { UsageError } from '../../../base/errors.js'
import { absolutePath, baseName, childPath, folderOf, isInside, relativePath } from '../../../base/paths.js'
import { shellWord } from '../../../base/text/shell.js'
import { type WorkTree, workTreeAt } from '../../../reading/git/work-tree.js'
import { diskSource } from '../../../reading/source/disk.js'
import type { Machine } from '../../../workspace/discovery/auto-memory.js'
import { type GuardChange, readGuardFile } from './guard-file.js'
import { localLauncher, sharedLauncher, shellCommand } from './launcher.js'

export interface PreCommitHook {
  top: string
  /** The script that holds the guard, or would. */
  file: string
  /** The file that git starts. Under husky it is a stub that starts `file`. */
  entry: string
  isHusky: boolean
  /** False while husky has not been run in this clone. */
  isReached: boolean
  /** Why a guard in `file` would not be this repository's own, or would never run. It is a whole sentence. */
  obstacle?: string
}

const OPENER = '# >>> brainlint (`brainlint uninstall git` removes these lines)'
const CLOSER = '# <<< brainlint'
const BLOCK = /^# >>> brainlint\b.*\r?\n((?:.*\r?\n)*?)# <<< brainlint\b.*(?:\r?\n|$)/m
const SHEBANG = '#!/bin/sh\n'
/** The guard goes right below these, since a script may end in `exit` or `exec`. */
const PREAMBLE = /^(?:#!.*(?:\n|$))?(?:\s*\. .*husky\.sh"?(?:\n|$))?/

export function preCommitHookOf(machine: Machine): PreCommitHook {
  const workTree = workTreeAt(machine.cwd, machine)
  const { top } = workTree
  const hooks = absolutePath(top, String(workTree.git(['rev-parse', '--git-path', 'hooks'])).trimEnd())
  const entry = childPath(hooks, 'pre-commit')
  const disk = diskSource()
  const isHuskyStubs = baseName(hooks) === '_' && (baseName(folderOf(hooks)) === '.husky' || !!disk.kind(`${hooks}/h`))
  if (isHuskyStubs)
    return { top, file: `${folderOf(hooks)}/pre-commit`, entry, isHusky: true, isReached: !!disk.kind(entry) }
  const setting = hooksPathOf(workTree)
  const isHuskyAsleep = disk.kind(`${top}/.husky`) === 'folder' && (!setting || setting.isForAll)
  return isHuskyAsleep
    ? { top, file: `${top}/.husky/pre-commit`, entry, isHusky: true, isReached: false }
    : { top, file: entry, entry, isHusky: false, isReached: true, obstacle: setting && obstacleIn(setting) }
}

interface HooksPath {
  path: string
  /** It names one folder for all repositories: the path is absolute, and is not set by this one. */
  isForAll: boolean
}

function hooksPathOf(workTree: WorkTree): HooksPath | undefined {
  // The closing NUL tells an empty value from none.
  const valueIn = (...scope: string[]): string | undefined =>
    workTree.ask(['config', ...scope, '--includes', '--path', '-z', 'core.hooksPath'])?.slice(0, -1)
  const path = valueIn()
  if (path === undefined) return undefined
  return { path, isForAll: isAbsolute(path) && path !== valueIn('--local') && path !== valueIn('--worktree') }
}

function obstacleIn({ path, isForAll }: HooksPath): string | undefined {
  if (path === '' || /^(?:\/dev\/null|nul)$/i.test(path)) return `core.hooksPath is "${path}", so git runs no hook.`
  return isForAll
    ? `core.hooksPath is ${path} for all your repositories, so a guard there would run in each of them.`
    : undefined
}

/** The lines between the guard's markers. */
export function guardLinesIn(script: string | undefined): string[] | undefined {
  return BLOCK.exec(script ?? '')?.[1]
    ?.trim()
    .split(/\r?\n/)
}

/** The end of a command that is run at the top and checks only that folder, or nothing. `folder` is absolute. */
export function folderWord(folder: string | undefined, top: string, { cwd }: Machine): string {
  if (folder && (!isInside(top, folder) || diskSource().kind(folder) !== 'folder'))
    throw new UsageError(`${relativePath(cwd, folder)} is not a folder of this repository.`)
  return folder ? ` ${shellWord(`./${relativePath(top, folder)}`)}` : ''
}

/** The folder back from such a command. */
export function folderIn(command: string, top: string): string {
  const [, quoted, bare] = / (?:'(\.\/.*)'|(\.\/\S*))(?: \|\| .*)?$/.exec(command) ?? []
  return absolutePath(top, quoted?.replaceAll("'\\''", "'") ?? bare ?? '.')
}

/** `folder` is absolute. */
export function installGit(folder: string | undefined, machine: Machine): GuardChange {
  const { top, file, isHusky, isReached, obstacle } = preCommitHookOf(machine)
  const only = folderWord(folder, top, machine)
  const isShared = isInside(top, file) && !isInside(`${top}/.git`, file)
  const launcher = isShared ? sharedLauncher(top, machine) : localLauncher()
  const command = shellCommand(launcher)
  const steps = [`${command} index --staged --existing${only}`, `${command} --staged${only}`]
  const block = [OPENER, ...steps.map((step) => `${step} || exit $?`), CLOSER, ''].join('\n')

  if (obstacle)
    throw new UsageError(
      `${obstacle} Nothing was installed. To give this repository hooks of its own instead, run \`git config core.hooksPath ${shellWord(ownHooksOf(top, machine))}\` and install again. Or have a hook of yours run: ${steps.join(' && ')}`,
    )
  const before = readGuardFile(file)
  const script = before || (isHusky ? '' : SHEBANG)
  if (!isHusky && /^#!(?!.*\b(?:ba|da|z|k|a)?sh\b)/.test(script))
    throw new UsageError(
      `${relativePath(machine.cwd, file)} is no shell script, so it was left alone. Have it run: ${steps.join(' && ')}`,
    )
  const preamble = PREAMBLE.exec(script)?.[0] ?? ''
  const after = BLOCK.test(script)
    ? script.replace(BLOCK, () => block)
    : `${preamble.replace(/(?<=[^\n])$/, '\n')}${block}${script.slice(preamble.length)}`

  const manager = /pre-commit\.com/.test(script) ? 'pre-commit' : /\blefthook\b/.test(script) && 'lefthook'
  const notes = [
    !isReached && 'husky is not active in this clone, so git does not run that file yet. `npm run prepare` starts it.',
    isShared &&
      launcher.isLocal &&
      'The command names a path on this machine. Before you commit the file, add brainlint to the project and install again.',
    manager && `${manager} owns this file and may write it anew. The manual has a lasting recipe for it.`,
  ]
  return { file, before, after, mustBeExecutable: !isHusky, notes: notes.filter((note) => note !== false) }
}

/** It is absolute, since in a linked worktree `.git/hooks` is no folder. */
function ownHooksOf(top: string, machine: Machine): string {
  return absolutePath(top, workTreeAt(top, machine).ask(['rev-parse', '--git-common-dir']) ?? '.git', 'hooks')
}

export function uninstallGit(machine: Machine): GuardChange {
  const { file: expected, entry } = preCommitHookOf(machine)
  // The guard may date from before the repository took up husky.
  const file = [expected, entry].find((path) => guardLinesIn(readGuardFile(path))) ?? expected
  const before = readGuardFile(file)
  const rest = before?.replace(BLOCK, '')
  return { file, before, after: rest, isSpent: rest === '' || rest === SHEBANG, notes: [] }
}
