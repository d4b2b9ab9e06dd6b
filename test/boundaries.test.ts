import { symlinkSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { config, places, sandbox } from './support/sandbox.ts'

const DEAD = '[x](nowhere.md)\n'
const roots = ({ vaults }) => vaults.map(({ root, preset }) => `${root} ${preset}`)
const rootsFrom = async (box, folder) => roots(await box.lint({ cwd: box.path(folder) }))

describe('outside a repository, a guess at a layout', () => {
  test.each([
    ['a wiki beside it', { 'wiki/index.md': '# Wiki\n', 'wiki/log.md': '# Log\n' }],
    ['a loose MEMORY.md', { 'MEMORY.md': '- Keep it short.\n' }],
    ['a loose index and log', { 'index.md': '# Index\n', 'log.md': '# Log\n' }],
    ['a copy of KMF.md', { 'KMF.md': '# KMF\n' }],
    ['a project brief', { 'projectbrief.md': 'A brief.\n' }],
  ])('stays in the current folder, though there is %s', async (_, parent) => {
    expect(await rootsFrom(sandbox({ ...parent, 'garden/a.md': DEAD }), 'garden')).toEqual(['. base'])
  })

  test('does not take all that lies beside a whole wiki for part of it', async () => {
    const box = sandbox({ 'wiki/index.md': '# Wiki\n', 'wiki/log.md': '# Log\n', 'garden/a.md': DEAD })
    expect(await rootsFrom(box, 'wiki')).toEqual(['. llm-wiki'])
    expect(await rootsFrom(box.write({ 'raw/talk.md': 'Text.\n' }), 'wiki')).toEqual(['.. llm-wiki'])
  })

  test.each([
    ['Obsidian keeps it', { '.obsidian/app.json': '{}' }, 'obsidian'],
    ['the index links into it', { 'MEMORY.md': '- [A](topics/a.md)\n' }, 'claude-memory'],
    ['the index names a note of it', { 'index.md': '- [[a]]\n', 'log.md': '# Log\n' }, 'llm-wiki'],
  ])('climbs out of a folder when %s', async (_, parent, preset) => {
    expect(await rootsFrom(sandbox({ ...parent, 'topics/a.md': DEAD }), 'topics')).toEqual([`.. ${preset}`])
  })

  test('does not climb out of a code project', async () => {
    const box = sandbox({ '.obsidian/app.json': '{}', 'shop/package.json': '{}', 'shop/a.md': DEAD })
    expect(await rootsFrom(box, 'shop')).toEqual(['. base'])
  })
})

describe('a config above a repository', () => {
  const above = (settings) => {
    const box = sandbox({ ...config(settings), 'shop/a.md': DEAD, 'other/b.md': DEAD })
    box.git('init', '-q', 'shop')
    return box.lint({ cwd: box.path('shop'), paths: [], rules: ['broken-link'] })
  }

  test('lends its settings, and not its folder', async () => {
    expect((await above({ rules: { 'broken-link': 'error' } })).findings).toMatchObject([
      { file: 'a.md', severity: 'error' },
    ])
  })

  test('is the root when it names a layout', async () => {
    expect(roots(await above({ preset: 'obsidian' }))).toEqual(['.. obsidian'])
  })
})

describe('a vault that is reached by two paths', () => {
  const linked = () => {
    const box = sandbox({ 'real/.obsidian/app.json': '{}', 'real/sub/a.md': `[[b]] ${DEAD}`, 'real/b.md': DEAD })
    symlinkSync('real', box.path('link'))
    symlinkSync('real/sub', box.path('short'))
    return box
  }

  test('is checked once, under its own name', async () => {
    const findings = await linked().findings('broken-link', { paths: ['link/b.md', 'real/sub'] })
    expect(places(findings)).toEqual(['real/b.md:1', 'real/sub/a.md:1'])
  })

  test('is found through a link to one of its folders', async () => {
    expect(places(await linked().findings('broken-link', { paths: ['short/a.md'] }))).toEqual(['real/sub/a.md:1'])
  })
})

test('a vault inside another has its own layout, and may link to the notes around it', async () => {
  const box = sandbox({
    '.obsidian/app.json': '{}',
    'people/ada.md': 'Text.\n',
    'agent/MEMORY.md': '- [A](a.md)\n',
    'agent/a.md': '[[ada]]\n\n[[nobody]]\n',
  })
  expect(roots(await box.lint())).toEqual(['. obsidian', 'agent claude-memory'])
  expect(places(await box.findings('broken-link'))).toEqual(['agent/a.md:3'])
})

test('in a repository, a note has the same findings alone as with its vault, from any folder', async () => {
  const marks = fc.constantFrom(
    {},
    { '.obsidian/app.json': '{}' },
    { 'MEMORY.md': '- [One](one.md)\n' },
    { 'index.md': '- [[one]]\n', 'log.md': '# Log\n' },
    { 'projectbrief.md': 'A brief.\n' },
    { 'SOUL.md': 'Be kind.\n', 'MEMORY.md': '- Short.\n' },
  )
  const folders = ['.', 'a', 'a/deep', 'wiki', 'b/memory']
  const tree = fc.tuple(...folders.map(() => marks))
  await fc.assert(
    fc.asyncProperty(tree, fc.constantFrom(...folders, '..'), async (chosen, standing) => {
      const box = sandbox()
      for (const [index, folder] of folders.entries()) {
        const files = { ...chosen[index], 'one.md': `[[note0]] [[note2]] [[gone]]\n`, [`note${index}.md`]: DEAD }
        box.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text])))
      }
      box.git('init', '-q')
      const said = ({ findings }, cwd, file) =>
        findings
          .filter((finding) => resolve(cwd, finding.file) === file)
          .map(({ rule, severity, line, column }) => `${rule} ${severity} ${line}:${column}`)
      const whole = await box.lint()
      const cwd = box.path(standing)
      for (const file of folders.map((folder) => box.path(`${folder}/one.md`))) {
        if (!whole.vaults.some(({ root }) => !relative(box.path(root), dirname(file)).startsWith('..'))) continue
        expect(said(await box.lint({ cwd, paths: [file] }), cwd, file)).toEqual(said(whole, box.root, file))
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 12) },
  )
})

test("a project's config keeps checking the memory of its examples, which a project without one leaves out", async () => {
  const box = sandbox({
    'package.json': '{}',
    '.claude/memory/MEMORY.md': 'Text.\n',
    'examples/a/MEMORY.md': 'Text.\n',
  })
  expect(roots(await box.lint())).toEqual(['.claude/memory claude-memory'])
  expect(roots(await box.write(config({})).lint())).toContain('examples/a claude-memory')
})
