import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const MEMORY = `---
name: retries
description: "Phase 2 not started: 3 retries on port 8080"
type: project
---

# Retries

**Status:** in progress (2026-01-02)

## Rules

- \`countRetries()\` in \`src/retry.ts:2\` gives the limit, and \`src/queue.ts\` calls it.
- Run \`npm run deploy\`. We use left-pad 1.3.
- Never force-push to main, and use tabs, not spaces.
- [ ] Add \`src/backoff.ts\` (PR #12)

The staging gateway runs on port 8080, and its timeout is 30 seconds. \`JobRegistry\` was deleted. Phase 1 is done.

| Service | Port |
| --- | --- |
| gateway | 8081 |
`
const manifest = (script, version) =>
  JSON.stringify({ scripts: { [script]: 'node .' }, dependencies: { 'left-pad': version } }, null, 2)
const COMMITS = [
  {
    '.gitignore': 'dist/\n*.log\n',
    'CLAUDE.md': '# Project\n\nAlways run `npm test`. See `docs/setup.md`.\n',
    '.claude/memory/MEMORY.md': '- [Retries](retries.md) — 4 retries, done\n',
    '.claude/memory/retries.md': MEMORY,
    'package.json': manifest('deploy', '^1.3.0'),
    'src/retry.ts': 'export function countRetries() {\n  return 3\n}\n',
    'src/queue.ts': 'export const queueName = process.env.QUEUE_NAME\n',
  },
  {
    'package.json': manifest('ship', '^2.0.0'),
    'src/retry.ts': '// Retries\n\nexport function countTries() {\n  return 3\n}\n',
    'src/queue.ts': undefined,
    'src/backoff.ts': 'export const backoffMs = 5\n',
  },
]

/** Makes a repository whose memory the last commit has made false in several ways. `false` where there is no git. */
export function makeDriftedProject(root) {
  mkdirSync(root)
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' }
  const author = ['-c', 'user.name=build', '-c', 'user.email=build@example.com']
  const git = (...args) => spawnSync('git', [...author, ...args], { cwd: root, env }).status === 0
  return (
    git('init') &&
    COMMITS.every((files) => {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true })
        if (text === undefined) rmSync(join(root, path))
        else writeFileSync(join(root, path), text)
      }
      return git('add', '-A') && git('commit', '-m', 'Change the code (#12)')
    })
  )
}
