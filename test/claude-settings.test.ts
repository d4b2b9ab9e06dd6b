import { describe, expect, test } from 'vitest'
import { config, sandbox } from './support/sandbox.js'

const SHARED = '.claude/settings.json'
const LOCAL = '.claude/settings.local.json'
const keptIn = (folder) => JSON.stringify({ autoMemoryDirectory: folder })

describe('auto-memory', () => {
  const project = (files) => {
    const box = sandbox().commit({ 'package.json': '{}', 'app/README.md': 'Text.\n' })
    const usual = `.claude/projects/${box.root.replace(/[^A-Za-z0-9]/g, '-')}/memory`
    const folders = [`../${usual}`, '../one', '../two']
    return box.write({ ...Object.fromEntries(folders.map((at) => [`${at}/MEMORY.md`, 'Facts.\n'])), ...files })
  }
  const found = (box, options) => box.json([], options).vaults.map(({ root }) => root.split('/').at(-1))

  test('the variable switches it on over the setting', () => {
    const box = project({ [SHARED]: '{"autoMemoryEnabled": false}' })
    expect(found(box)).not.toContain('memory')
    expect(found(box, { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '0' } })).toContain('memory')
  })

  test('a relative folder is passed over', () => {
    expect(found(project({ [LOCAL]: keptIn('../one') }))).toEqual(['memory'])
  })

  test("a subfolder's shared settings replace the root's, and yield to its local ones", () => {
    const box = project({ [SHARED]: '{"autoMemoryEnabled": false}', [`app/${SHARED}`]: keptIn('~/one') })
    expect(found(box, { cwd: 'app' })).toContain('one')
    expect(found(box.write({ [LOCAL]: keptIn('~/two') }), { cwd: 'app' })).toContain('two')
  })

  test("a worktree follows the main checkout's local settings", () => {
    const box = project({ [LOCAL]: keptIn('~/one') })
    box.git('worktree', 'add', '-q', '../other')
    expect(found(box, { cwd: '../other' })).toEqual(['one'])
  })
})

describe('claudeMdExcludes', () => {
  const LONG = `[a](gone.md)\n${'Keep every change small, plain and easy to review by anyone.\n'.repeat(900)}`
  const excluding = (...claudeMdExcludes) => JSON.stringify({ claudeMdExcludes })
  const found = (box) =>
    box
      .json(['.', '--rule', 'size-cap', '--rule', 'token-budget', '--rule', 'broken-link'])
      .findings.map(({ file, rule }) => `${file} ${rule}`)

  test('of every settings file takes files out of the caps and the budget, and out of nothing else', () => {
    const box = sandbox({ 'package.json': '{}', 'CLAUDE.md': LONG, '.claude/rules/a.md': LONG })
    const links = ['.claude/rules/a.md broken-link', 'CLAUDE.md broken-link']
    box.write({ [SHARED]: excluding('CLAUDE.md', '.claude/rules/**', '', 7, '[') })
    expect(found(box)).toHaveLength(5)
    box.write({ [LOCAL]: excluding('**/rules/**'), [`../${SHARED}`]: excluding(box.path('CLAUDE.md')) })
    expect(found(box)).toEqual(links)
  })

  test('passes over a pattern that is too intricate to try, and keeps the others', () => {
    const rule = `.claude/rules/${'a'.repeat(60)}.md`
    const endless = [`**/${'*a'.repeat(25)}b`, `**/${'{a,a}'.repeat(50)}b`, '**/+(+(a))+b', 'a'.repeat(70_000)]
    const box = sandbox({ 'package.json': '{}', 'CLAUDE.md': LONG, [rule]: LONG })
    box.write({ [SHARED]: excluding(...endless, '**/{CLAUDE,other}.md') })
    expect(found(box).filter((one) => one.endsWith('size-cap'))).toEqual([`${rule} size-cap`])
  })

  test("leaves other agents' files, and a cap that the config sets", () => {
    const overrides = [{ files: ['CLAUDE.md'], rules: { 'size-cap': ['warning', { lines: 5 }] } }]
    const box = sandbox({ 'AGENTS.md': LONG, 'CLAUDE.md': LONG, [SHARED]: excluding('**'), ...config({ overrides }) })
    expect(found(box)).toEqual(expect.arrayContaining(['AGENTS.md size-cap', 'CLAUDE.md size-cap']))
  })
})
