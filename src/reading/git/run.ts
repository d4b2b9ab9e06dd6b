import type { SpawnSyncReturns } from 'node:child_process'
import type { Environment } from '../../base/folders.js'
import { isRefused } from '../source/fence.js'
import { abandonRecording, recordedGit } from '../source/recording.js'

const OUTPUT_LIMIT = 1024 ** 3
const SETTINGS = ['core.fsmonitor=false', 'log.showSignature=false', 'log.showRoot=true', 'log.follow=false'].flatMap(
  (setting) => ['-c', setting],
)
const OFFLINE = {
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_NO_LAZY_FETCH: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
}

/** The one place that starts git. It never fetches, and runs no program that the repository's own config names. */
export function runGit(
  folder: string,
  args: readonly string[],
  { env, input, mostBytes = OUTPUT_LIMIT }: { env: Environment; input?: string; mostBytes?: number },
): SpawnSyncReturns<Buffer> {
  if (isRefused(folder)) {
    const stderr = Buffer.from('fatal: the repository lies outside the project and its vaults')
    return { pid: 0, output: [], status: 128, signal: null, stdout: Buffer.alloc(0), stderr }
  }
  // Most runs never start git, and this module takes milliseconds to load.
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  return spawnSync('git', [...SETTINGS, ...args], {
    cwd: folder,
    // Git would otherwise write to the pipe after each commit, and wake this process each time.
    env: { ...env, ...OFFLINE, GIT_FLUSH: '0' },
    input,
    maxBuffer: mostBytes,
  })
}

/** A hook's variables describe the top of the repository being committed to, and mislead a git started anywhere else. */
export function withoutHookVariables({ GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...others }: Environment): Environment {
  return others
}

/** Asks git something about the repository around a folder; `undefined` if git is absent or fails. */
export function askGit(folder: string, args: readonly string[], input?: string): string | undefined {
  return askGitForBytes(folder, args, input)?.toString()
}

export function askGitForBytes(
  folder: string,
  args: readonly string[],
  input?: string,
  mostBytes?: number,
): Buffer | undefined {
  return recordedGit({ folder, args, input }, () => {
    const { status, stdout, error } = runGit(folder, args, { env: withoutHookVariables(process.env), input, mostBytes })
    return status === 0 && !error ? stdout : undefined
  })
}

/** What git's complaint means for the user, if no call can succeed until it is mended. The words looked for are never translated. */
export function refusalIn({ status, stderr }: SpawnSyncReturns<Buffer>): string | undefined {
  const complaint = status === 0 ? '' : String(stderr)
  if (complaint.includes('safe.directory'))
    return 'git refuses this repository, because another user owns it. If you trust it, list it in the git setting safe.directory; `git status` prints the command.'
  return complaint.includes('end-of-options') ? 'This git is too old: brainlint needs git 2.24 or later.' : undefined
}

export function refusalAt(folder: string): string | undefined {
  const question = ['rev-parse', '--git-dir']
  if (askGit(folder, question) !== undefined) return undefined
  // A recording holds that git failed, but not why.
  abandonRecording()
  return refusalIn(runGit(folder, question, { env: withoutHookVariables(process.env) }))
}
