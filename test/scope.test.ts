import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loneNoteAt } from '../src/jobs/guard/hook/lone-note.ts'
import { scopeOf } from '../src/jobs/setup/scope-of.ts'
import { roleByName } from '../src/reading/config/roles.ts'
import { locate } from '../src/workspace/discovery/locate.ts'
import { requestOf } from '../src/workspace/options.ts'
import { BAD_YAML, hook, toolEvent } from './guards/support.ts'
import { config, places, sandbox } from './support/sandbox.ts'

const DEAD = '[x](nowhere.md)\n'
const sources = (folder) => Object.fromEntries([...'abcdef'].map((name) => [`${folder}/${name}.py`, '']))
const CODE = { 'package.json': '{}', ...sources('src'), 'README.md': DEAD, 'docs/guide.md': DEAD }
const roots = ({ vaults }) => vaults.map(({ root, preset }) => `${root} ${preset}`)
const checked = async (files, options) =>
  (await sandbox(files).findings('broken-link', options)).map(({ file }) => file)

describe('a code repository', () => {
  const ALL = ['CLAUDE.md', 'README.md', 'docs/guide.md']

  test.each([
    ['a manifest at its top', CODE],
    ['its manifests further down', { 'api/go.mod': '', 'api/main.go': '', 'docs/guide.md': DEAD }],
    ['no manifest', { ...sources('lib'), 'PLAN.md': DEAD }],
  ])('with instruction files and %s is no vault', async (_, files) => {
    expect(await checked({ ...files, 'CLAUDE.md': DEAD })).toEqual(['CLAUDE.md'])
  })

  test('is a plain vault without them, under a config or --preset, and its folders are when named', async () => {
    const files = { ...CODE, 'CLAUDE.md': DEAD }
    expect(await checked(CODE)).toEqual(ALL.slice(1))
    expect(await checked({ ...files, ...config({}) })).toEqual(ALL)
    expect(await checked(files, { preset: 'base' })).toEqual(ALL)
    expect(await checked(files, { paths: ['docs'] })).toEqual(['docs/guide.md'])
  })

  test('is not what a folder of notes becomes by having instructions, a manifest and a script', async () => {
    const notes = { 'a.md': DEAD, 'b.md': DEAD, 'c.md': DEAD }
    const files = { ...notes, 'package.json': '{}', 'tools/sync.js': '', 'AGENTS.md': 'Keep notes short.\n' }
    expect(await checked(files)).toEqual(Object.keys(notes))
    const box = sandbox().commit(files)
    box.write({ [`../.claude/projects/${box.root.replace(/[^A-Za-z0-9]/g, '-')}/memory/MEMORY.md`]: '# Memory\n' })
    expect(roots(box.json([]))).toContain('. base')
  })

  test('lends a MEMORY.md at its top none of its documents, and init keeps it so', async () => {
    const files = { ...sources('api'), 'MEMORY.md': '- [a](memory/a.md)\n', 'memory/a.md': DEAD, 'docs/b.md': DEAD }
    expect(await checked(files)).toEqual(['memory/a.md'])
    expect(await checked(files, { preset: 'claude-memory' })).toEqual(['docs/b.md', 'memory/a.md'])
    const box = sandbox(files)
    box.run(['init'])
    expect(places(await box.findings('broken-link'))).toEqual(['memory/a.md:1'])
  })

  test.each(['.serena/memories', '.kilocode/rules/memory-bank'])('has %s for a vault', async (folder) => {
    expect(await checked({ ...CODE, [`${folder}/a.md`]: DEAD })).toEqual([`${folder}/a.md`])
  })

  test.each(['archive/2025', 'examples/shop', 'template/.claude/memory'])('has no live vault in %s', async (folder) => {
    const box = sandbox({ ...CODE, 'CLAUDE.md': 'Hello.\n', [`${folder}/MEMORY.md`]: DEAD })
    expect(roots(await box.lint())).toEqual([])
    expect(roots(await box.lint({ paths: [folder] }))).toEqual([`${folder} claude-memory`])
  })

  test.each([
    ['Before you start, read `docs/guide.md`.', ['docs/guide.md']],
    ['## Required reading\n\n1. [The guide](docs/guide.md) — how it works', ['docs/guide.md']],
    ['Always read these:\r\n\r\n- ./docs/guide.md\r\n- README.md', ['docs/guide.md']],
    ['Project memory lives in `docs/notes/`.', ['docs/notes/bugs.md']],
    ['See [the guide](docs/guide.md) and `docs/notes/`.', []],
    ['Do not read `docs/guide.md`.', []],
    ['The parser can read `docs/guide.md`.', []],
  ])('whose CLAUDE.md says %j has %j checked', async (text, files) => {
    expect(await checked({ ...CODE, 'docs/notes/bugs.md': DEAD, 'CLAUDE.md': `${text}\n` })).toEqual(files)
  })
})

describe('a name', () => {
  test.each([
    ['log', 'runs/r-20260412-0930'],
    ['log', 'meeting 30.11.2026'],
    ['log', 'standup-4th March 2026'],
    ['log', '2026年3月4日 会议'],
    ['log', 'audit-2026-05-23/findings'],
    ['log', 'SESSION_HANDOFF'],
    ['log', 'decisionLog'],
    ['log', '12-Logs/blockers'],
    ['archive', 'wiki/_raw/index'],
    ['archive', 'third_party/lib/guide'],
    ['template', 'sprints/_template/retro'],
    [undefined, 'feedback_tone_2026-04-22'],
    [undefined, 'concepts/write-ahead-log'],
    [undefined, 'backlog'],
    [undefined, 'handoff_pattern'],
    [undefined, 'port-20261399'],
    [undefined, '.claude/skills/archive/SKILL'],
  ])('gives the role %s to %s', (role, name) => {
    expect(roleByName(`${name}.md`)?.role).toBe(role)
  })

  test.each(['okf', 'claude-memory', 'kmf', 'obsidian'])('sets captures and forms aside in %s', async (preset) => {
    const files = { 'raw/index.md': DEAD, 'archive/MEMORY.md': DEAD, 'templates/a.md': DEAD, 'a.md': DEAD }
    expect(await checked(files, { preset })).toEqual(['a.md'])
    expect(await checked({ ...files, ...config({ preset, roles: { note: ['raw'] } }) })).toEqual([
      'a.md',
      'raw/index.md',
    ])
  })

  test('in a link means the page of the same wiki, and never a capture', async () => {
    const box = sandbox({
      'wiki/index.md': '[[kiln#Firing]] [[glaze#Ash]]\n[[sieve]]\n',
      'wiki/log.md': '# Log\n',
      'wiki/tools/kiln.md': '# Firing\n',
      'kiln.md': 'Outside.\n',
      'drafts/kiln.md': 'Outside.\n',
      'drafts/glaze.md': '# Ash\n',
      'raw/glaze.md': 'Captured.\n',
      'wiki/tools/sieve.md': 'One.\n',
      'wiki/steps/sieve.md': 'Two.\n',
    })
    expect(places(await box.findings(['ambiguous-link', 'broken-anchor']))).toEqual(['wiki/index.md:2'])
  })
})

test('a bundle is held to the version of OKF that it declares', async () => {
  const faultsIn = async (version) =>
    places(
      await sandbox({
        'index.md': `---\nokf_version: "${version}"\n---\n- [a](a.md)\n`,
        'a.md': '---\ntype: idea\nstatus: open\n---\nText.\n',
      }).findings('frontmatter-schema'),
    )
  expect([await faultsIn('0.1'), await faultsIn('0.2')]).toEqual([[], ['a.md:3']])
})

test("a memory bank's budget counts its core files, or those that the rules name", async () => {
  const box = sandbox({ 'memory-bank/projectbrief.md': 'Short.\n', 'memory-bank/plan.md': 'word '.repeat(60_000) })
  expect(await box.findings('token-budget')).toEqual([])
  expect(await box.write({ '.clinerules/bank.md': 'Read plan.md first.\n' }).findings('token-budget')).toHaveLength(1)
  box.write({ '.clinerules/bank.md': 'I MUST read ALL memory bank files, such as projectbrief.md.\n' })
  expect(await box.findings('token-budget')).toHaveLength(1)
})

test("a memory bank links from the project's root, and sets a log's entries between dashes", async () => {
  const box = sandbox({
    'DESIGN.md': 'Text.\n',
    'memory-bank/progress.md': `[design](DESIGN.md:1)\n${DEAD}`,
    'memory-bank/raw_reflection_log.md': BAD_YAML,
  })
  const findings = await box.findings(['broken-link', 'frontmatter-syntax'])
  expect(places(findings.filter(({ severity }) => severity !== 'info'))).toEqual(['memory-bank/progress.md:2'])
})

test('a memory folder with no index and no frontmatter is not asked for any', async () => {
  const box = sandbox(Object.fromEntries([...'abc'].map((name) => [`.claude/memory/${name}.md`, 'Text.\n'])))
  expect(await box.findings('frontmatter-schema')).toEqual([])
  expect(await box.write({ '.claude/memory/MEMORY.md': '- [a](a.md)\n' }).findings('frontmatter-schema')).not.toEqual(
    [],
  )
})

describe('brainlint config FILE', () => {
  const files = {
    ...CODE,
    '.gitignore': 'draft.md\n',
    'CLAUDE.md': '@docs/style.md\n\nRead `docs/plan.md` first.\n',
    'docs/style.md': 'Tabs.\n',
    'docs/plan.md': 'Soon.\n',
    '.claude/memory/MEMORY.md': '# Memory\n',
    '.claude/memory/draft.md': 'Text.\n',
    '.claude/memory/call-2026-01-02.md': 'Text.\n',
    '.github/notes.md': 'Text.\n',
  }

  test.each([
    ['.claude/memory/call-2026-01-02.md', 'log', 'the layout claude-memory'],
    ['docs/plan.md', 'note', 'CLAUDE.md:3 tells the agent'],
    ['docs/style.md', 'instruction', 'an agent loads it'],
    ['docs/guide.md', null, 'a document of the project'],
    ['.claude/memory/draft.md', null, 'git ignores it'],
    ['.github/notes.md', null, 'not searched'],
  ])('gives %s the role %s, and says why', (file, role, reason) => {
    const box = sandbox().commit(files)
    const { status, stdout } = box.run(['config', file, '--format', 'json'])
    expect(status).toBe(0)
    expect(JSON.parse(stdout).scope).toMatchObject({ file, checked: role !== null, role })
    expect(box.run(['config', file]).stdout).toContain(reason)
  })
})

describe('the write hook and the terminal', () => {
  test('both take a note that CLAUDE.md points at, and no other document', () => {
    const box = sandbox().commit({ ...CODE, 'CLAUDE.md': 'Read `docs/plan.md` first.\n', 'docs/plan.md': 'Soon.\n' })
    const denial = (path) => hook(box, toolEvent(box, 'PreToolUse', path, { content: BAD_YAML })).denial
    expect(denial('docs/plan.md')).toContain('frontmatter-syntax')
    expect(denial('docs/guide.md')).toBeUndefined()
  })

  const folder = fc.constantFrom(
    ...['', 'docs/', 'docs/notes/', 'memory/', 'memory-bank/', 'wiki/', 'wiki/raw/', 'archive/', 'examples/a/'],
    ...['.claude/memory/', '.claude/memory/archive/', '.claude/rules/', '.serena/memories/', 'api/.claude/memory/'],
  )
  const name = fc.constantFrom('a', 'MEMORY', 'CLAUDE', 'index', 'log', 'call-2026-01-02', '_template')
  const path = fc.tuple(folder, name).map(([above, stem]) => `${above}${stem}.md`)
  const project = fc.record({
    paths: fc.uniqueArray(path, { minLength: 1, maxLength: 7 }),
    code: fc.constantFrom({}, sources('src'), { 'package.json': '{}', ...sources('src') }),
    orders: fc.constantFrom({}, { 'AGENTS.md': 'Read `docs/a.md` first.\nProject memory is in `docs/notes/`.\n' }),
    settings: fc.constantFrom({}, {}, config({}), config({ preset: 'obsidian' })),
  })

  test('agree on whether a file is memory, in which vault and in which role', async () => {
    const agree = fc.asyncProperty(project, async ({ paths, code, orders, settings }) => {
      const notes = Object.fromEntries(paths.map((one) => [one, 'Text.\n']))
      const box = sandbox({ ...notes, ...code, ...orders, ...settings, '.git/HEAD': '' })
      const request = { ...requestOf({ cwd: box.root, cache: false }), withoutGit: true }
      for (const one of paths) {
        const file = box.path(one)
        const place = locate(file, request.machine)
        const lone = place && (await loneNoteAt(place, request))
        const guarded = lone && {
          root: lone.plan.root,
          role: lone.settings.roleOf(file.slice(lone.plan.root.length + 1)),
        }
        const { root, role, reason } = await scopeOf(file, request)
        // Of a plain folder, only the instruction files are memory.
        const isMemory = root !== null && (role === 'instruction' || !reason.includes('plain folder'))
        expect({ one, guarded }).toEqual({ one, guarded: isMemory ? { root: box.path(root), role } : undefined })
      }
    })
    await fc.assert(agree, { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: Number(process.env.FUZZ_RUNS ?? 20) })
  }, 120_000)
})
