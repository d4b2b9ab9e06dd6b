import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { lint, openWorkspace } from '../../dist/index.js'
import { BAD_YAML, hook, token, toolEvent } from '../guards/support.ts'
import { config, NOW, places, sandbox } from '../support/sandbox.ts'
import { link, project, SKILL, told, withFields } from './support.ts'

const BROKEN = '---\nname: [a\n  b: "\n---\n\nText.\n'
const PASSAGE =
  'Before a release, run the smoke suite against staging, wait for the canary, and then tell the people on call.\n'

describe("the agents' files", () => {
  const NEW = [
    '.agents/skills/a/b/SKILL.md',
    '.claude/commands/a/b.md',
    '.clinerules/a.txt',
    '.cursor/rules/a.mdc',
    '.cursorrules',
    '.github/instructions/a.instructions.md',
    '.kiro/steering/a.md',
    'AGENTS.override.md',
    'web/.windsurf/rules/a.md',
  ]
  const OTHER = ['.agents/skills/a/b/notes.md', '.clinerules/workflows/a.md', '.github/ISSUE_TEMPLATE.md', 'docs/a.md']

  test('are checked with no memory folder, and only a secret in them is an error', async () => {
    const box = project(Object.fromEntries([...NEW, ...OTHER].map((path) => [path, `${BROKEN}${token()}\n`])))
    const findings = await box.findings(['secret', 'frontmatter-syntax'])
    const filesOf = (rule, level) =>
      findings.filter((one) => one.rule === rule && one.severity === level).map(({ file }) => file)
    expect(filesOf('secret', 'error')).toEqual(NEW)
    expect(filesOf('frontmatter-syntax', 'warning')).toEqual(NEW)
    expect(findings).toHaveLength(NEW.length * 2)
  })

  test('keep the errors that they had, and take those that a config sets', async () => {
    const files = { '.claude/agents/a.md': BROKEN, '.cursor/rules/a.mdc': BROKEN }
    expect(told(await project(files).findings('frontmatter-syntax')).map((one) => one.split(' ')[0])).toEqual([
      'error',
      'warning',
    ])
    const strict = project({
      ...files,
      ...config({ overrides: [{ kinds: ['rule'], rules: { 'frontmatter-syntax': 'error' } }] }),
    })
    expect((await strict.findings('frontmatter-syntax')).map(({ severity }) => severity)).toEqual(['error', 'error'])
  })

  test('in a vault of notes are linted, but take no link and need no wikilink to resolve', async () => {
    const box = sandbox({
      '.obsidian/app.json': '{}',
      'daily.md': 'See [[plan]].\n',
      'work/plan.md': 'See [[daily]].\n',
      '.claude/commands/plan.md': 'Write [[Some Note]], then read [the steps](steps.md).\n',
    })
    expect(told(await box.findings(['broken-link', 'ambiguous-link']))).toEqual(['warning .claude/commands/plan.md:1'])
  })

  test('can be named as paths', async () => {
    const box = project({ '.cursor/rules/a.mdc': 'Be brief.\n', '.cursor/rules/b.md': SKILL, 'CLAUDE.md': 'Hi.\n' })
    expect(places(await box.findings('never-loaded', { paths: ['.cursor/rules/a.mdc'] }))).toEqual([
      '.cursor/rules/a.mdc:1',
    ])
    expect(await box.findings('never-loaded', { paths: ['.cursor/rules'] })).toHaveLength(2)
  })

  test('are guarded by the write hook and by --staged', () => {
    const box = project({ '.cursor/rules/old.mdc': withFields('alwaysApply: true', '[x](../../src/app.ts)') }).commit()
    const write = (path, content) => hook(box, toolEvent(box, 'PreToolUse', path, { content }))
    for (const path of ['.cursor/rules/a.mdc', '.windsurfrules'])
      expect(write(path, token()).denial).toContain('secret')
    expect(write('.claude/commands/a.md', BAD_YAML).denial).toBeUndefined()
    box.write({ '.claude/skills/ship.md': SKILL })
    const event = toolEvent(
      box,
      'PostToolUse',
      '.claude/skills/ship.md',
      { content: SKILL },
      { tool_response: { type: 'create' } },
    )
    expect(hook(box, event).context).toContain('never-loaded')
    box.write({ '.cursor/rules/a.mdc': withFields('alwaysApply: true', token()), 'src/app.ts': null }).git('add', '-A')
    expect(box.json(['--staged']).findings.map(({ rule, severity }) => `${severity} ${rule}`)).toEqual([
      'warning never-loaded',
      'error secret',
      'warning broken-link',
    ])
  })
})

describe('the same instructions for several agents', () => {
  test('are no duplicates, unless one agent loads both as its own', async () => {
    const always = withFields('alwaysApply: true', PASSAGE)
    const apart = {
      'CLAUDE.md': '@docs/a.md\n',
      'docs/a.md': PASSAGE,
      'AGENTS.md': PASSAGE,
      '.github/copilot-instructions.md': PASSAGE,
    }
    expect(await project({ ...apart, '.cursor/rules/a.mdc': always }).findings('duplicate-*')).toEqual([])
    expect(
      await project({ '.cursorrules': PASSAGE, '.cursor/rules/a.mdc': always }).findings('duplicate-*'),
    ).toHaveLength(1)
  })

  test('give one finding through symbolic links, and count for each agent', async () => {
    const box = project({
      'AGENTS.md': 'See [x](gone.md).\n',
      '.agents/skills/g/ship/SKILL.md': `${SKILL}[x](gone.md)\n`,
    })
    link(link(box, 'CLAUDE.md', 'AGENTS.md'), '.claude/skills/ship', '../../.agents/skills/g/ship')
    expect(places((await box.lint()).findings)).toEqual(['.agents/skills/g/ship/SKILL.md:7', 'AGENTS.md:1'])
    const { agents } = JSON.parse(box.run(['loads', '--format', 'json']).stdout)
    expect(agents.map(({ name, files }) => [name, ...files.map(({ file }) => file)])).toEqual([
      ['claude', 'CLAUDE.md', '.claude/skills/ship/SKILL.md'],
      ['codex', 'AGENTS.md', '.agents/skills/g/ship/SKILL.md'],
    ])
  })

  test('have links that start where the text really lies', async () => {
    const box = project({ 'skills/ship/SKILL.md': `${SKILL}[x](../../src/app.ts) [y](../../src/gone.ts)\n` })
    const findings = await link(box, '.claude/skills/ship', '../../skills/ship').findings('broken-link')
    expect(findings.map(({ message }) => message)).toEqual(['There is no file "../../src/gone.ts".'])
  })
})

test('a plugin adds an agent, whose files are found and judged like the others', async () => {
  const files = [{ kind: 'rule', folder: '.helm/rules', triggers: [{ key: 'on', when: 'glob' }], globs: { key: 'on' } }]
  const plugin = (more) => `export default { agents: [${JSON.stringify({ name: 'helm', title: 'Helm', ...more })}] }`
  const box = project({
    ...config({ plugins: ['./p.mjs'] }),
    'p.mjs': plugin({ files }),
    '.helm/rules/a.md': withFields('on: lib/**'),
    '.helm/rules/b.txt': withFields('on: src/**'),
  })
  expect((await box.lint()).findings.map(({ rule }) => rule)).toEqual(['dead-glob', 'never-loaded'])
  expect(box.run(['loads', 'lib/x.ts', '--agent', 'helm']).stdout).toContain('.helm/rules/a.md')
  expect(box.write({ 'p.mjs': plugin({ files: [{ kind: 'rule' }] }) }).run().stderr).toContain('"names" and "folder"')
})

test('a live snapshot equals a fresh run, whatever becomes of the files of agents', async () => {
  const path = fc.constantFrom(
    'CLAUDE.md',
    'AGENTS.md',
    'api/AGENTS.md',
    '.codex/config.toml',
    '.cursor/rules/a.mdc',
    '.cursor/rules/a.md',
    '.agents/skills/a/SKILL.md',
    'lib/a.ts',
  )
  const text = fc.constantFrom(
    null,
    SKILL,
    `\uFEFF${SKILL}`,
    'AGENTS.md',
    '@AGENTS.md, a.md\n',
    '@lib/a.ts\n',
    withFields('globs: lib/**'),
    'project_doc_max_bytes = 20\n',
    PASSAGE,
  )
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(path, text), { minLength: 8, maxLength: 8 }), async (changes) => {
      const box = project({ 'GEMINI.md': 'Be brief.\n' })
      const options = { cwd: box.root, paths: ['.'], now: NOW, cache: false }
      const workspace = await openWorkspace(options)
      await workspace.snapshot()
      for (const [file, content] of changes) {
        box.write({ [file]: content ?? '' }).write(content === null ? { [file]: null } : {})
        workspace.invalidate([file])
        expect((await workspace.snapshot()).findings).toEqual((await lint(options)).findings)
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 4) },
  )
})

test('plain documents in the skills folder are an info once the agent is sent to one of them', async () => {
  const box = sandbox({ 'CLAUDE.md': 'Be brief.\n', '.claude/skills/a.md': 'Tag.\n', '.claude/skills/b.md': 'Push.\n' })
  const levels = async () => (await box.findings('never-loaded')).map(({ file, severity }) => `${file} ${severity}`)
  expect(await levels()).toEqual(['.claude/skills/a.md warning', '.claude/skills/b.md warning'])
  box.write({ 'CLAUDE.md': 'To publish, follow `.claude/skills/a.md`.\n' })
  expect(await levels()).toEqual(['.claude/skills/b.md info'])
})
