import { describe, expect, test } from 'vitest'
import { config, sandbox } from '../support/sandbox.js'
import { BAD_YAML, lines } from './support.js'

const VAULT = {
  '.obsidian/app.json': '{}',
  'a.md': 'See [[b]] and [[long-gone]].\n',
  'b.md': '## Setup\n\nText.\n',
  'old.md': BAD_YAML,
}
const brought = (box, ...args) =>
  box
    .json(args)
    .findings.filter(({ severity }) => severity !== 'info')
    .map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`)
function stage(box, changes) {
  box.write(changes).git('add', '-A')
  return box
}

describe('--staged', () => {
  test('judges the index, not the disk, and leaves both alone', () => {
    const box = stage(sandbox().commit(VAULT), { 'b.md': '---\nstep: Deploy order: API last\n---\nB.\n' }).write({
      'b.md': 'Mended.\n',
      'c.md': BAD_YAML,
    })
    const before = [box.snapshot(), box.git('status', '--porcelain')]
    expect(brought(box, '--staged')).toEqual(['error frontmatter-syntax b.md:2'])
    expect(box.run(['--staged'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Deploy order') })
    expect([box.snapshot(), box.git('status', '--porcelain')]).toEqual(before)
  })

  test('a link that the commit cuts is an error; one that never worked is a warning; a log is let be', () => {
    const box = sandbox().commit({
      ...VAULT,
      'c.md': 'See [[d#Use]].\n',
      'd.md': '## Use\n\nIt.\n',
      '2026-01-01.md': 'Wrote [[b]].\n',
    })
    stage(box, { 'b.md': null, 'd.md': '## Usage\n\nIt.\n', 'new.md': 'See [[later]].\n' })
    expect(brought(box, '--staged')).toEqual([
      'error broken-link a.md:1',
      'error broken-anchor c.md:1',
      'warning broken-link new.md:1',
    ])
  })

  test('a link to an untracked note is dead, and to an ignored one alive', () => {
    const box = stage(sandbox().commit({ ...VAULT, '.gitignore': 'private/\n' }), { 'new.md': '[[mine]]\n[[loose]]\n' })
    expect(brought(box.write({ 'private/mine.md': 'M', 'loose.md': 'L' }), '--staged')).toEqual([
      'warning broken-link new.md:2',
    ])
  })

  test('old faults follow a note that moves, and a vault that moves', () => {
    const inFolder = (folder, pick) =>
      Object.fromEntries(Object.entries(VAULT).map(([path, text]) => [`${folder}/${path}`, pick(text)]))
    const box = sandbox().commit(inFolder('notes', (text) => text))
    expect(
      brought(stage(box, { 'notes/old.md': null, 'notes/Älter 日本.md': `${BAD_YAML}More.\n` }), '--staged'),
    ).toEqual([])
    box.git('reset', '-q', '--hard')
    box.git('mv', 'notes', 'brain')
    expect(brought(box, '--staged')).toEqual([])
  })

  test('a fault between notes stays old when one of them moves or goes, and a further note is new', () => {
    const claiming = (name) => ({ [`${name}.md`]: `---\nid: same\n---\n${lines(5, (n) => `${name} ${n}`)}` })
    const box = sandbox().commit({ ...claiming('b'), ...claiming('m'), ...claiming('z') })
    const after = (changes) => {
      box.git('reset', '-q', '--hard')
      return brought(stage(box, changes), '--staged', '--rule', 'duplicate-id')
    }
    expect(after({ 'z.md': null, 'a.md': claiming('z')['z.md'] })).toEqual([])
    expect(after({ 'z.md': null })).toEqual([])
    expect(after(claiming('c'))).toEqual(['error duplicate-id z.md:2'])
  })

  test('of two alike, the one that was added is named', () => {
    const box = stage(sandbox().commit(VAULT), { 'a.md': `First [[long-gone]].\n\n${VAULT['a.md']}` })
    expect(brought(box, '--staged')).toEqual(['warning broken-link a.md:1'])
  })

  test('a file that grows further past its cap counts, and one that shrinks does not', () => {
    const index = (count) => ({ 'MEMORY.md': lines(count, (n) => `- entry ${n}`) })
    const box = sandbox().commit(index(210))
    expect(brought(stage(box, index(205)), '--staged', '--rule', 'load-limit')).toEqual([])
    expect(brought(stage(box, index(211)), '--staged', '--rule', 'load-limit')).toEqual([
      'error load-limit MEMORY.md:201',
    ])
  })

  test('the staged config holds for both sides, so adopting one blames no old note', () => {
    const tagged = '---\ntags: [odd]\n---\nText.\n'
    const box = sandbox().commit({ '.brainlintrc.json': '{broken', 'old.md': tagged })
    const settings = {
      vocabulary: 'VOCAB.md',
      types: { all: { files: ['*.md', '!VOCAB.md'], schema: 's.json' } },
      rules: { 'unknown-tag': 'error' },
    }
    stage(box, {
      ...config(settings),
      'VOCAB.md': '## topics\n\n- ops\n',
      's.json': '{"required":["id"]}',
      'new.md': `${tagged}Else.\n`,
    })
    box.write(config({}))
    expect(brought(box, '--staged', '--rule', 'frontmatter-schema', '--rule', 'unknown-tag')).toEqual([
      'warning frontmatter-schema new.md:1',
      'error unknown-tag new.md:2',
    ])
  })

  test('what a merge takes over is not new', () => {
    const box = sandbox().commit(VAULT)
    box.git('switch', '-qc', 'side')
    box.commit({ 'theirs.md': `${BAD_YAML}Theirs.\n` }).git('switch', '-q', 'main')
    box.commit({ 'ours.md': 'Ours.\n' }).git('merge', '-q', '--no-commit', 'side')
    expect(brought(stage(box, { 'ours.md': BAD_YAML }), '--staged', '--rule', 'frontmatter-*')).toEqual([
      'error frontmatter-syntax ours.md:2',
    ])
  })

  test('a baseline accepts a new finding, but not one more of its kind', () => {
    const box = stage(sandbox().commit(VAULT), { 'new.md': 'See [[later]].\n' })
    box.run(['baseline'])
    expect(brought(stage(box, {}), '--staged')).toEqual([])
    expect(brought(stage(box, { 'a.md': `First [[long-gone]].\n\n${VAULT['a.md']}` }), '--staged')).toEqual([
      'warning broken-link a.md:1',
    ])
  })

  test('a repository without notes passes, and a folder without git is refused', () => {
    expect(sandbox().commit({ 'main.c': '' }).run(['--staged']).status).toBe(0)
    expect(sandbox(VAULT).run(['--staged'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not in a git repository'),
    })
  })
})

describe('--since', () => {
  test('counts from where the branch left the revision, up to the disk', () => {
    const box = sandbox().commit(VAULT)
    box.git('branch', 'topic')
    box.commit({ 'old.md': 'Mended on main.\n' }).git('switch', '-q', 'topic')
    box.commit({ 'b.md': null }).write({ 'old.md': null, 'moved.md': BAD_YAML, 'loose.md': '[[x]]\n' })
    expect(brought(box, '--since', 'main')).toEqual(['error broken-link a.md:1', 'warning broken-link loose.md:1'])
  })

  test.each(['nowhere', '--output=x', ''])('the revision "%s" is refused', (revision) => {
    const ran = sandbox()
      .commit(VAULT)
      .run([`--since=${revision}`])
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining('knows no commit') })
  })
})
