import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CHECKOUT, fixture, places, sandbox } from './support/sandbox.ts'

const written = (box) => JSON.parse(box.read('.brainlintrc.json'))

describe('brainlint init', () => {
  test.each(readdirSync(join(CHECKOUT, 'fixtures')))('checks the same files of %s as before', async (layout) => {
    const box = fixture(`${layout}/broken`).write({ 'CLAUDE.md': '[x](gone.md)\n' })
    const before = await box.lint()
    expect(box.run(['init']).status).toBe(0)
    expect(await box.lint()).toEqual(before)
  })

  test('never overwrites, and --print writes nothing', () => {
    const box = sandbox({ 'a.md': 'Text.\n' })
    expect(JSON.parse(box.run(['init', '--print']).stdout)).toEqual({ preset: 'base' })
    expect(Object.keys(box.snapshot())).toEqual(['a.md'])
    box.write({ '.brainlintrc.json': '// mine\n{}' })
    expect(box.run(['init', '--infer'])).toMatchObject({ status: 2, stderr: expect.stringContaining('exists already') })
    expect(box.read('.brainlintrc.json')).toBe('// mine\n{}')
  })

  test('starts an empty vault with --preset', () => {
    const box = sandbox()
    box.run(['init', '--preset', 'kmf'])
    expect(written(box)).toEqual({ preset: 'kmf' })
  })

  test('keeps a project that has only auto-memory a project', () => {
    const box = sandbox({ 'README.md': '[x](gone.md)\n' })
    box.write({ [`../.claude/projects/${box.root.replace(/[^A-Za-z0-9]/g, '-')}/memory/MEMORY.md`]: 'Text.\n' })
    const before = box.json([])
    box.run(['init'])
    expect(box.json([])).toEqual(before)
  })
})

describe('--infer', () => {
  const page = (links) => `---\ntype: recipe\nserves: 2\nadded: 2026-01-05\ntags: [soup]\n---\n## Method\n\n${links}\n`
  const names = ['leek', 'pea', 'miso', 'onion', 'tomato', 'lentil']
  const wiki = () =>
    sandbox(
      Object.fromEntries(
        ['en', 'ru'].flatMap((language) =>
          names.map((name, at) => [`wiki-${language}/${name}.md`, page(`[[${language}/${names.at(at - 1)}]]`)]),
        ),
      ),
    )

  test('many links dead for one cause are one finding, which the draft mends', async () => {
    const box = wiki()
    expect(await box.findings('broken-link')).toMatchObject([
      { message: expect.stringMatching(/^12 links.*"en\/" means "wiki-en\/" and "ru\/" means "wiki-ru\/"/) },
    ])
    box.run(['init', '--infer'])
    expect(await box.findings(['broken-link', 'frontmatter-*', 'required-sections', '*tag*'])).toEqual([])
  })

  test("the draft holds tomorrow's notes to today's habits", async () => {
    const box = wiki()
    box.run(['init', '--infer'])
    box.write({ 'new.md': '---\ntype: recipe\nserves: two\nadded: 2026-01-05\ntags: [soups]\n---\nBoil.\n' })
    const findings = await box.findings(['frontmatter-schema', 'required-sections', 'unknown-tag'])
    expect(places(findings)).toEqual(['new.md:2', 'new.md:3', 'new.md:5'])
  })
})
