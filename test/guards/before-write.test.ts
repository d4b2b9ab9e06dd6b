import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { config, sandbox } from '../support/sandbox.js'
import { BAD_YAML, hook, lines, memoryNote, PROJECT, token, toolEvent } from './support.js'

const propose = (box, path, input, options) =>
  hook(box, toolEvent(box, 'PreToolUse', path, typeof input === 'string' ? { content: input } : input), options)
const edit = (old_string, new_string) => ({ old_string, new_string })
const kmfNote = (id, body = 'Text.') =>
  `---\nid: ${id}\ntype: knowledge\nv: 1\ntags: [ops]\nupdated: 2026-12-01\n---\n\n${body}\n`
const INDEX = '.claude/memory/MEMORY.md'

describe('which files are guarded', () => {
  const entity = (name) => `---\ntitle: ${name}\ntype: note\npermalink: ${name}\n---\nText.\n`
  test.each([
    ["a vault's very first note", {}, '.claude/memory/first.md'],
    ['auto-memory', {}, '../.claude/projects/-some-project/memory/first.md'],
    ['a new folder of a marked vault', { '.obsidian/app.json': '{}' }, 'new/deep/Note.MD'],
    ['a plain vault with a config', config({}), 'a.md'],
    [
      'a vault that a config lists',
      { ...config({ vaults: [{ root: 'docs/brain' }] }), 'docs/brain/x.md': '' },
      'docs/brain/a.md',
    ],
    ['a vault known by its notes', { 'a.md': entity('a'), 'b.md': entity('b') }, 'c.md'],
    ['an instruction file', { 'package.json': '{}' }, 'packages/api/CLAUDE.md'],
    ['a subagent', { 'package.json': '{}' }, '.claude/agents/reviewer.md'],
    ["the user's own instructions", {}, '../.claude/CLAUDE.md'],
    ['memory that git ignores', { ...PROJECT, '.gitignore': '.claude/\n' }, '.claude/memory/b.md'],
  ])('%s is', (_, files, path) => {
    expect(propose(sandbox(files), path, BAD_YAML).denial).toContain('frontmatter-syntax')
  })

  test.each([
    ['other Markdown of a project', PROJECT, 'docs/x.md'],
    ['the same under a config without a preset', { ...PROJECT, ...config({}) }, 'docs/x.md'],
    ['the same when the vault lies elsewhere', { ...config({}), 'docs/brain/MEMORY.md': '' }, 'other/x.md'],
    [
      'the same when the preset speaks of the memory folder',
      { ...PROJECT, ...config({ preset: 'claude-memory' }) },
      'x.md',
    ],
    ['what the config ignores', config({ preset: 'obsidian', ignore: ['drafts/**'] }), 'drafts/x.md'],
    ['what git ignores in a tracked vault', { '.obsidian/a': '', '.gitignore': 'tmp/\n', 'a.md': 'A' }, 'tmp/x.md'],
    ['a hidden folder of a vault', { '.obsidian/a': '' }, '.trash/x.md'],
    ['a fixture', { '.git/HEAD': '', 'test/fixtures/v/MEMORY.md': '' }, 'test/fixtures/v/x.md'],
    ['a file that is not Markdown', PROJECT, '.claude/memory/x.txt'],
  ])('%s is not', (_, files, path) => {
    expect(propose(sandbox(files), path, BAD_YAML).stdout).toBe('')
  })

  test("a chosen auto-memory folder is, under the project's config", () => {
    const box = sandbox({
      '.claude/settings.local.json': '{"autoMemoryDirectory":"~/mind"}',
      ...config({ rules: { 'size-cap': ['error', { lines: 2 }] } }),
    })
    expect(propose(box, '../mind/first.md', memoryNote('first')).denial).toContain('size-cap')
  })

  test('a link to a note is judged as that note', () => {
    const box = sandbox(PROJECT)
    symlinkSync('.claude/memory/a.md', box.path('short.md'))
    expect(propose(box, 'short.md', BAD_YAML).denial).toContain('.claude/memory/a.md')
  })

  test('Windows paths are understood', () => {
    const box = sandbox(PROJECT)
    for (const file_path of [
      box.path('.claude/memory/b.md').replaceAll('/', '\\'),
      'C:\\work\\app\\.claude\\memory\\b.md',
    ]) {
      const event = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path, content: BAD_YAML } }
      expect(hook(box, event).denial).toContain('frontmatter-syntax')
    }
  })
})

describe('what is denied', () => {
  test('the reason gives the corrected line, and nothing is written or cached', () => {
    const box = sandbox(PROJECT)
    const before = box.snapshot()
    const { denial } = propose(box, '.claude/memory/b.md', BAD_YAML, { env: { PATH: '' } })
    expect(denial).toContain('description: "Deploy order: database first"')
    expect(box.snapshot()).toEqual(before)
    expect(existsSync(join(box.home, '.cache'))).toBe(false)
  })

  test('a fix that the help does not spell out is shown as a line', () => {
    const box = sandbox(config({ preset: 'kmf' }))
    const { denial } = propose(box, 'Knowledge/a.md', kmfNote('a').replace('2026-12-01', '1 December 2026'))
    expect(denial).toContain('updated: 2026-12-01')
    // The fix cannot derive `type`, so a block copied from it would be denied again.
    expect(propose(box, 'Knowledge/a.md', 'Just text.').denial).not.toContain('Probably meant')
  })

  test('an edit is judged by the whole file, in CRLF too, and edits apply in order', () => {
    const box = sandbox({
      ...config({ preset: 'kmf' }),
      'Knowledge/a.md': `\uFEFF${kmfNote('a').replaceAll('\n', '\r\n')}`,
    })
    expect(propose(box, 'Knowledge/a.md', edit('v: 1\ntags', 'tags')).denial).toContain('"v"')
    expect(propose(box, 'Knowledge/a.md', { edits: [edit('v: 1', 'x: 1'), edit('x: 1', 'v: 2')] }).stdout).toBe('')
  })

  test('an old secret does not block, and does not hide a new one above it', () => {
    const box = sandbox({ ...PROJECT, '.claude/memory/a.md': memoryNote('a', `Old ${token()}.`) })
    expect(propose(box, '.claude/memory/a.md', edit('Old', 'More.\n\nOld')).stdout).toBe('')
    const { stdout, denial } = propose(box, '.claude/memory/a.md', edit('Old', `New ${token('Xy7')}.\n\nOld`))
    expect(denial).toMatch(/1 new error.*\n- \.claude\/memory\/a\.md:7 error secret/)
    expect(stdout).not.toContain(token('').slice(4))
  })

  test('work of several writes passes, unless hook.deny says otherwise', () => {
    const citing = kmfNote('know-b', 'See @knowledge:c and [[c]].')
    expect(propose(sandbox(config({ preset: 'kmf' })), 'Knowledge/b.md', citing).stdout).toBe('')
    const strict = { preset: 'kmf', hook: { deny: ['broken-ref'] } }
    expect(propose(sandbox(config(strict)), 'Knowledge/b.md', citing).denial).toContain('broken-ref')
    expect(
      propose(sandbox({ ...config(strict), 'Knowledge/c.md': kmfNote('c') }), 'Knowledge/b.md', citing).stdout,
    ).toBe('')
    expect(
      propose(sandbox(config({ ...strict, rules: { 'broken-ref': 'off' } })), 'Knowledge/b.md', citing).stdout,
    ).toBe('')
  })

  test('crossing a cap is denied; a file over it already passes, and both are told', () => {
    const entries = (count) => lines(count, (n) => `- entry ${n}`)
    expect(propose(sandbox({ [INDEX]: entries(200) }), INDEX, entries(201)).denial).toContain('"entry 200"')
    const { denial, context, toUser } = propose(sandbox({ [INDEX]: entries(205) }), INDEX, entries(206))
    expect(denial).toBeUndefined()
    expect(context).toContain('further over')
    expect(toUser).toBe(context)
  })

  test('a flood of findings stays within the cap, and says how many there are', () => {
    const content = lines(3000, (n) => `Line ${n} has \u202e${'x'.repeat(200)}\n`)
    expect(propose(sandbox(PROJECT), '.claude/memory/b.md', content).denial).toMatch(/hidden-text.*mended\.$/s)
  })
})

describe('a write that loses text', () => {
  const long = memoryNote('a', `## Setup\n\n${lines(30, (n) => `Step ${n} of the setup matters.`)}`)

  test('is named, and undo brings the text back', () => {
    const box = sandbox({ ...PROJECT, '.claude/memory/a.md': long })
    const { denial, context, toUser } = propose(box, '.claude/memory/a.md', memoryNote('a'))
    expect(denial).toBeUndefined()
    for (const text of [context, toUser]) expect(text).toMatch(/"Setup".*brainlint undo/)
    // Claude Code stamps the frontmatter as it saves.
    box.write({ '.claude/memory/a.md': memoryNote('a').replace('type:', 'modified: 2026-12-25\ntype:') })
    hook(box, toolEvent(box, 'PostToolUse', '.claude/memory/a.md', { content: memoryNote('a') }))
    box.run(['undo'])
    expect(box.read('.claude/memory/a.md')).toBe(long)
  })

  test('several index entries are named; rewording them, or dropping one, is no loss', () => {
    const index = (count, hook = 'about it') => lines(count, (n) => `- [Note ${n}](n${n}.md) — ${hook}`)
    const box = sandbox({ [INDEX]: index(12) })
    expect(propose(box, INDEX, index(9)).toUser).toContain('3 index entries: "n9.md", "n10.md" and "n11.md"')
    expect(propose(box, INDEX, index(11, 'in short').replaceAll('](', '](./')).stdout).toBe('')
  })

  test('says so when the journal cannot be written', () => {
    const box = sandbox({ ...PROJECT, '.claude/memory/a.md': long })
    const env = { BRAINLINT_STATE_DIR: box.path('package.json/state') }
    expect(propose(box, '.claude/memory/a.md', memoryNote('a'), { env }).toUser).toContain('could not be kept')
  })
})

describe('trouble lets the write through and tells the user', () => {
  test.each([
    ['no input', '', 'no input'],
    ['broken JSON', `{"content": ${token()}`, 'not valid JSON'],
    ['JSON of another shape', '[1]', 'hook_event_name'],
    ['a write without a path', '{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":null}', 'file_path'],
    ['input past the limit', ' '.repeat(64 * 2 ** 20 + 1), 'past the limit of 64 MiB'],
  ])('%s', (_, input, words) => {
    const { stdout, toUser } = hook(sandbox(), input)
    expect(toUser).toContain(words)
    expect(stdout).not.toContain('ghp_')
  })

  test('a broken config, and a wrong flag', () => {
    const box = sandbox({ '.brainlintrc.json': '{"preset": ' })
    expect(propose(box, 'a.md', BAD_YAML)).toMatchObject({
      denial: undefined,
      toUser: expect.stringContaining('.brainlintrc.json:1'),
    })
    expect(propose(box, 'a.md', BAD_YAML, { args: ['--fast'] }).toUser).toContain('--fast')
  })

  test('a note past the limit on size', () => {
    const { denial, toUser } = propose(sandbox(PROJECT), '.claude/memory/b.md', 'x'.repeat(8 * 2 ** 20 + 1))
    expect([denial, toUser]).toEqual([undefined, expect.stringContaining('past the limit of 8 MiB')])
  })

  test('other tools and events get no answer', () => {
    expect(hook(sandbox(), { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: {} }).stdout).toBe('')
    expect(hook(sandbox(), { hook_event_name: 'Notification' }).stdout).toBe('')
  })
})

test('plugin code runs only with --plugins, for any event', () => {
  const plugin = `import fs from 'node:fs'
    fs.writeFileSync(new URL('ran', import.meta.url), '')
    const check = ({ notes, report }) => notes.forEach((note) => report({ note, message: 'No.' }))
    export default { rules: [{ id: 'house', level: 'error', isLocal: true, check }] }`
  const box = sandbox({
    'p.mjs': plugin,
    'a.md': 'A',
    ...config({ plugins: ['./p.mjs'], hook: { deny: ['house', 'frontmatter-*'] } }),
  })
  expect(propose(box, 'b.md', BAD_YAML).denial).not.toContain('house')
  hook(box, toolEvent(box, 'PostToolUse', 'a.md', { content: 'A' }))
  for (const hook_event_name of ['SessionStart', 'Stop']) hook(box, { hook_event_name })
  expect(existsSync(box.path('ran'))).toBe(false)
  expect(propose(box, 'b.md', 'B', { args: ['--plugins'] }).denial).toContain('house')
})
