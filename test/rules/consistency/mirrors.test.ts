import { describe, expect, test } from 'vitest'
import { sandbox } from '../../support/sandbox.ts'
import { note } from './support.ts'

const ANIMALS = ['fox', 'owl', 'marten', 'deer', 'otter']
const textOf = (name) => [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => letter + name).join(' ')
const tree = (pathOf, names = ANIMALS) => Object.fromEntries(names.map((name) => [pathOf(name), textOf(name)]))
const levelsOf = async (files, rule) => (await sandbox(files).findings(rule)).map(({ severity }) => severity)

describe('mirrored trees', () => {
  const original = tree((name) => `pages/wild/${name}.md`)
  const mirrored = { ...original, ...tree((name) => `site/data/${name}.md`) }

  test('are one info', async () => {
    expect(await sandbox(mirrored).findings('duplicate-note')).toMatchObject([
      { severity: 'info', message: expect.stringContaining('5 notes have a near twin') },
    ])
    expect(await levelsOf(mirrored, 'duplicate-passage')).toEqual([])
  })

  test('include a page for each skill', async () => {
    const files = { ...tree((name) => `skills/${name}/SKILL.md`), ...tree((name) => `docs/skills/${name}-skill.md`) }
    expect(await levelsOf(files, 'duplicate-note')).toEqual(['info'])
  })

  test('are not made by a few copies, and hide no duplicate within a tree', async () => {
    const strays = { ...original, ...tree((name) => `site/${name}.md`, ['fox', 'owl']) }
    expect(await levelsOf(strays, 'duplicate-note')).toEqual(['info', 'info'])
    const twice = { ...mirrored, 'pages/one.md': textOf('lynx'), 'pages/other.md': textOf('lynx') }
    expect((await levelsOf(twice, 'duplicate-note')).sort()).toEqual(['info', 'warning'])
  })

  test('make a link a warning only from outside, to copies that have drifted', async () => {
    const drifted = { ...mirrored, 'site/data/fox.md': textOf('lynx') }
    expect(await levelsOf({ ...mirrored, 'inbox.md': '[[fox]]' }, 'ambiguous-link')).not.toContain('warning')
    expect(await levelsOf({ ...drifted, 'site/more/a.md': '[[fox]]' }, 'ambiguous-link')).not.toContain('warning')
    expect(await levelsOf({ ...drifted, 'inbox.md': '[[fox]]' }, 'ambiguous-link')).toEqual(['warning'])
  })
})

test('a link to two files that say the same is an info', async () => {
  const files = { 'a/fox.md': textOf('fox'), 'b/fox.md': textOf('fox'), 'inbox.md': '[[fox]]' }
  expect(await levelsOf(files, 'ambiguous-link')).toEqual(['info'])
})

test('descriptions that each have a word of their own are an info', async () => {
  const page = (illness) =>
    note(
      { description: `Weighted yearly prevalence of diagnosed ${illness} among rural adults` },
      `Survey table. ${illness}`,
    )
  expect(await levelsOf({ 'hypev.md': page('hypertension'), 'dibev.md': page('diabetes') }, 'duplicate-note')).toEqual([
    'info',
  ])
})

describe('a memory note that repeats the instructions', () => {
  const INTRO = 'Lantern is a small and fast library for finding the printers and speakers on a local network.'

  test.each([
    ['Overview', []],
    ['Printers', ['warning']],
  ])('in one sentence under "%s" gives %j', async (heading, levels) => {
    const files = { 'CLAUDE.md': `${INTRO}\n`, '.claude/memory/lantern.md': `# ${heading}\n\n${INTRO}\n` }
    expect(await levelsOf(files, 'duplicate-passage')).toEqual(levels)
  })

  test('and adds to them is an info, however much of a block it repeats', async () => {
    const rules = ['fox', 'owl'].map(textOf)
    const reworded = rules.map(
      (rule, index) => `${rule} ${textOf(`more${'xy'[index]}`).split(' ').slice(0, 9).join(' ')}`,
    )
    const repeating = (count) => ({
      'CLAUDE.md': rules.join('\n\n'),
      '.claude/memory/stack.md': reworded.slice(0, count).join('\n\n'),
    })
    expect(await levelsOf(repeating(1), 'duplicate-passage')).toEqual(['info'])
    expect(await levelsOf(repeating(2), 'duplicate-passage')).toEqual(['info'])
  })
})
