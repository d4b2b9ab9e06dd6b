import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { makeDriftedProject } from './drifted-project.js'

const CHECKS = ['kmf', 'claude-memory', 'obsidian', 'okf', 'base'].map((layout) => [`${layout}/broken`])
const BODY = `# Retries

See [[queue-choice|the queue]], [the order](deploy-order.md#steps) and <https://example.com>. #queue

**Why:** \`src/retry_policy.ts\` gave up *too* early \\* on 2026-01-02.

- [ ] One
  1. Two

> The token: none

| Name | Value |
| --- | --- |
| port | 8080 |

\`\`\`sh
RETRY_KEY=$HOME npm test
\`\`\`
`
const NOTE = `---\nid: a\ntags: [b]\n---\n\n${BODY}`
const MEMORY = `---\nname: retries\ndescription: "How often: thrice"\nmetadata:\n  type: project\n---\n\n${BODY}`

/**
 * V8 compiles a function when it is first called, so only what has run here is saved. The runs are the common ones:
 * a function that they miss is compiled at every start, and one that few people need is loaded at every start.
 */
export function saveBytecode() {
  const scratch = mkdtempSync(join(tmpdir(), 'brainlint-build-'))
  const folders = { BRAINLINT_CACHE_DIR: join(scratch, '.cache'), BRAINLINT_STATE_DIR: join(scratch, '.state') }
  const run = (commands, input = '') =>
    execFileSync(process.execPath, [resolve('scripts/warm-up.js'), JSON.stringify(commands)], {
      cwd: scratch,
      env: { ...process.env, HOME: scratch, USERPROFILE: scratch, ...folders },
      input,
      stdio: ['pipe', 'ignore', 'inherit'],
    })
  const hook = (event, folder, path, change) =>
    run(
      [['hook']],
      JSON.stringify({
        hook_event_name: event,
        cwd: join(scratch, folder),
        tool_name: change.content ? 'Write' : 'Edit',
        tool_input: { file_path: join(scratch, folder, path), ...change },
      }),
    )
  try {
    cpSync('fixtures', scratch, { recursive: true })
    writeFileSync(join(scratch, 'kmf/clean/.brainlintrc.json'), '{ "preset": "kmf", "rules": { "filename": "off" } }')
    cpSync('fixtures/claude-memory/clean', join(scratch, 'code/.claude/memory'), { recursive: true })
    cpSync('fixtures/base/clean', join(scratch, 'code/docs'), { recursive: true })
    mkdirSync(join(scratch, 'code/.git'))
    writeFileSync(join(scratch, 'code/package.json'), '{}')
    writeFileSync(join(scratch, 'code/.claude/memory/retries.md'), MEMORY)

    hook('PreToolUse', 'code', 'docs/guide.md', { content: NOTE })
    hook('PreToolUse', 'code', '.claude/memory/retries.md', { old_string: 'One', new_string: 'Three' })
    const command =
      '*** Begin Patch\n*** Update File: .claude/memory/retries.md\n@@\n-- [ ] One\n+- [x] One\n*** End Patch'
    const patch = { hook_event_name: 'PreToolUse', tool_name: 'apply_patch', tool_input: { command } }
    run([['hook', '--agent', 'codex']], JSON.stringify({ ...patch, cwd: join(scratch, 'code') }))
    const whole = { file_path: '.claude/memory/retries.md', content: `${MEMORY}More.\n` }
    const rewrite = { hook_event_name: 'BeforeTool', tool_name: 'write_file', tool_input: whole }
    run([['hook', '--agent', 'gemini']], JSON.stringify({ ...rewrite, cwd: join(scratch, 'code') }))
    hook('PreToolUse', 'kmf/clean', 'Knowledge/retries.md', { content: NOTE })
    hook('PostToolUse', 'kmf/clean', 'Knowledge/retries.md', { content: NOTE })
    const drifted = makeDriftedProject(join(scratch, 'drifted')) ? [['drifted']] : []
    // The same line again is replayed, and another reads the cached notes.
    run([
      ...CHECKS,
      ...CHECKS,
      ...CHECKS.map((paths) => [...paths, '--all']),
      ['kmf/clean'],
      ['code'],
      ...drifted,
      ['base/broken', '--format', 'json'],
    ])
    // After an edit, a check resumes.
    writeFileSync(join(scratch, 'code/.claude/memory/retries.md'), `${MEMORY}More.\n`)
    run([['code']])
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
