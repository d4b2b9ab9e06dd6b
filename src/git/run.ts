const OUTPUT_LIMIT = 1024 ** 3

/**
 * Asks git something about the repository around a folder; `undefined` if git is absent or fails.
 * It never fetches, and runs no program that the repository's own config names.
 */
export function askGit(folder: string, args: readonly string[], input?: string): string | undefined {
  return askGitForBytes(folder, args, input)?.toString()
}

export function askGitForBytes(folder: string, args: readonly string[], input?: string): Buffer | undefined {
  // Most runs never start git, and this module takes milliseconds to load.
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  // In a hook these describe the top of the work tree, and mislead a git started anywhere else.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env
  const settings = ['core.fsmonitor=false', 'log.showSignature=false'].flatMap((setting) => ['-c', setting])
  const { status, stdout } = spawnSync('git', [...settings, ...args], {
    cwd: folder,
    env: {
      ...env,
      GIT_ALLOW_PROTOCOL: 'none',
      GIT_NO_LAZY_FETCH: '1',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
    },
    input,
    maxBuffer: OUTPUT_LIMIT,
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  return status === 0 ? stdout : undefined
}
