import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { messageOf } from '../../../base/errors.js'
import type { Environment } from '../../../base/folders.js'
import { absolutePath, childPath, folderOf } from '../../../base/paths.js'
import { shorten } from '../../../base/text/phrases.js'
import { askGit } from '../../../reading/git/run.js'
import type { Vault } from '../../../vault/vault.js'

/** What `doctor` found of one guard. */
export interface Diagnosis {
  /** The file that installs the guard. */
  file: string
  blocks: boolean
  /** What was seen, or why not. */
  detail: string
}

export const PROBE_NAME = 'brainlint-doctor.md'
/** Invalid YAML and a merge conflict: errors in every layout, and either may have been switched off. */
export const BAD_NOTE = `---\ndescription: a: b\n---\n\n${'<'.repeat(7)} ours\none\n${'='.repeat(7)}\ntwo\n${'>'.repeat(7)} theirs\n`
const TIMEOUT_MS = 120_000

/** Where the bad note would go: beside a real note of each vault, so that the real config judges it. */
export function probeFiles(vaults: readonly Vault[], project: string): string[] {
  const folders = vaults.flatMap((vault) => vault.notesWithRole('note').slice(0, 1)).map(({ file }) => folderOf(file))
  // A young vault may have only its index or a log.
  const fallback = vaults.find(({ kind }) => kind === 'vault')?.root ?? childPath(project, '.claude/memory')
  return (folders.length > 0 ? folders : [fallback]).map((folder) => childPath(folder, PROBE_NAME))
}

/** Why `install` would refuse a file, without the words about a change that `doctor` never meant to make. */
export function faultOfSettings(error: unknown): string {
  return messageOf(error).replace(', so it was left alone', '')
}

export interface Shell {
  name: string
  program: string
  /** What stands before the command. */
  flags: string[]
}

export interface Ran {
  status: number | null
  stdout: string
  /** For a run that did not go as it should. */
  complaint: string
}

/** Runs a command as its host would: with `args` directly, else through the shell. */
export function runInstalled(
  { command, args }: { command: string; args?: string[] },
  options: { cwd: string; env: Environment; input?: string },
  shell = posixShell(),
): Ran {
  const [program, words] = args ? [command, args] : [shell.program, [...shell.flags, command]]
  const { status, stdout, stderr, error } = spawnSync(program, words, {
    ...options,
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  })
  const lines = (error?.message ?? stderr).split('\n').filter((line) => line.trim())
  const line = lines.find((one) => /^\w*Error\b/.test(one)) ?? lines[0]
  return {
    status,
    stdout: stdout ?? '',
    complaint: shorten(`it exited with ${status}${line ? `: ${line}` : '.'}`, 400),
  }
}

/** The shells that work here, of those in which agents run a hook. Claude Code takes the first. */
export function hookShells(options: { cwd: string; env: Environment }): Shell[] {
  const works = (shell: Shell): boolean => runInstalled({ command: 'exit 0' }, options, shell).status === 0
  const powerShell = ['pwsh', 'powershell']
    .map((program) => ({ name: 'PowerShell', program, flags: ['-NoProfile', '-NonInteractive', '-Command'] }))
    .find(works)
  if (!powerShell) return [posixShell()]
  return [...[posixShell()].filter(works), powerShell]
}

/** On Windows, both git and Claude Code use the shell of Git for Windows. */
function posixShell(): Shell {
  const core = process.platform === 'win32' && askGit('.', ['--exec-path'])?.trim()
  const bundled = core && absolutePath(core, '../../../bin/sh.exe')
  return { name: 'sh', program: bundled && existsSync(bundled) ? bundled : 'sh', flags: ['-c'] }
}
