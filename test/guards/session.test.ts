import { describe, expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.js'
import { BAD_YAML, hook, lines, memoryNote, PROJECT, toolEvent } from './support.js'

const start = (box, source = 'startup') => hook(box, { hook_event_name: 'SessionStart', source })
const stop = (box, more = {}, options = {}) =>
  hook(box, { hook_event_name: 'Stop', stop_hook_active: false, ...more }, options)
const A = '.claude/memory/a.md'

/** Writes as the agent would, then sends the event. */
function written(box, path, content, originalFile = null) {
  box.write({ [path]: content })
  const tool_response = { type: originalFile === null ? 'create' : 'update', originalFile }
  return hook(box, toolEvent(box, 'PostToolUse', path, { content }, { tool_response }))
}

describe('after a write', () => {
  test('a new dead link is told, and an old one is not', () => {
    const old = memoryNote('a', 'See [[long-gone]].')
    const box = sandbox({ ...PROJECT, [A]: old })
    const { context } = written(box, A, `${old}And [[nowhere]].\n`, old)
    expect(context).toContain('"nowhere"')
    expect(context).not.toContain('long-gone')
  })

  test('without the old text, an edit is reversed to find it', () => {
    const box = sandbox({ ...PROJECT, [A]: memoryNote('a', 'See [[long-gone]] and [[nowhere]].') })
    const event = toolEvent(box, 'PostToolUse', A, { old_string: ']].', new_string: ']] and [[nowhere]].' })
    expect(hook(box, event).context).toMatch(/1 new finding\.\n.*"nowhere"/)
    expect(hook(box, { ...event, tool_response: { staged: true } }).stdout).toBe('')
  })

  test('what it breaks in other notes is told', () => {
    const box = sandbox({ '.obsidian/app.json': '{}', 'a.md': 'See [[b#Setup]].\n' })
    expect(written(box, 'b.md', '## Install\n\nText.\n', '## Setup\n\nText.\n').context).toContain(
      'a.md:1 warning broken-anchor',
    )
  })

  test('a twin is told; a note that only waits for its index line is not', () => {
    const box = sandbox(PROJECT)
    expect(written(box, '.claude/memory/b.md', memoryNote('b', 'Other words.')).stdout).toBe('')
    expect(written(box, '.claude/memory/c.md', memoryNote('a')).context).toContain('duplicate-id')
  })

  test('an instruction file is checked in a project without a vault', () => {
    const box = sandbox({ 'package.json': '{}', 'README.md': '[dead](nowhere.md)' })
    expect(written(box, 'CLAUDE.md', 'Follow @docs/style.md\n').context).toMatch(/1 new finding\.\n.*broken-import/)
  })

  test('generated files that exist are refreshed, and none is created', () => {
    const box = sandbox(PROJECT)
    written(box, A, memoryNote('a'), 'Old.')
    expect(Object.keys(box.snapshot()).sort()).toEqual(Object.keys(PROJECT).sort())
    box.run(['index'])
    expect(written(box, '.claude/memory/b.md', memoryNote('b', 'Other words.')).stdout).toBe('')
    expect(box.run(['index', '--check']).status).toBe(0)
  })
})

describe('at the start of a session', () => {
  test('a healthy project, and a folder that is no vault, get silence', () => {
    expect(start(sandbox(PROJECT)).stdout).toBe('')
    expect(start(sandbox({ 'README.md': BAD_YAML })).stdout).toBe('')
    expect(start(sandbox()).stdout).toBe('')
  })

  test('errors get a short note for both, until they are in the baseline', () => {
    const box = sandbox({ ...PROJECT, '.claude/memory/MEMORY.md': lines(250, (n) => `- [n${n}](n${n}.md) — one`) })
    const { context, toUser } = start(box)
    expect(context).toContain('load-limit')
    expect(context.length).toBeLessThan(1500)
    expect(toUser).toContain('251 errors')
    box.run(['baseline'])
    expect(start(box).stdout).toBe('')
  })
})

describe('when the agent stops', () => {
  test('what it left through the shell is raised once, and what was there before never', () => {
    const box = sandbox({ ...PROJECT, [A]: BAD_YAML })
    start(box)
    expect(stop(box).stdout).toBe('')
    box.write({ '.claude/memory/b.md': BAD_YAML })
    start(box, 'compact')
    expect(stop(box, { stop_hook_active: true }).stdout).toBe('')
    const { block } = stop(box)
    expect(block).toMatch(/b\.md:2 error frontmatter-syntax.*b\.md:1 warning index-missing-entry/s)
    expect(block).not.toContain('/a.md')
    expect(stop(box).stdout).toBe('')
  })

  test('a moved note keeps its old faults, and a fault that comes back is new', () => {
    const box = sandbox({ '.obsidian/app.json': '{}', 'a.md': BAD_YAML })
    start(box)
    expect(stop(box.write({ 'a.md': null, 'b.md': BAD_YAML })).stdout).toBe('')
    expect(stop(box.write({ 'b.md': 'Mended.\n' })).stdout).toBe('')
    expect(stop(box.write({ 'b.md': BAD_YAML })).block).toContain('b.md')
  })

  test('a vault made during the session counts, and so does one elsewhere that the agent wrote in', () => {
    const box = sandbox({ 'package.json': '{}', '../brain/.obsidian/app.json': '{}', '../brain/old.md': BAD_YAML })
    start(box)
    written(box, '../brain/new.md', BAD_YAML)
    const { block } = stop(box.write({ '.claude/memory/first.md': BAD_YAML }))
    expect(block.match(/\w+\.md(?=:\d+ error)/g).sort()).toEqual(['first.md', 'new.md'])
  })

  test('if the hook missed the start, the last commit stands in; without one it blames nothing', () => {
    const box = sandbox({ ...PROJECT, [A]: BAD_YAML })
    expect(stop(box, { session_id: 'one' }).stdout).toBe('')
    const { block } = stop(box.commit().write({ '.claude/memory/b.md': BAD_YAML }), { session_id: 'two' })
    expect(block).toContain('b.md:2')
    expect(block).not.toContain('/a.md')
  })

  test('what cannot be remembered as raised goes to the user, and does not hold the agent', () => {
    const box = sandbox(PROJECT)
      .commit()
      .write({ [A]: BAD_YAML })
    const env = { BRAINLINT_STATE_DIR: box.path('package.json/state') }
    expect(stop(box, {}, { env })).toMatchObject({ block: undefined, toUser: expect.stringContaining('a.md:2') })
  })
})
