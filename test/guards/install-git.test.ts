import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CHECKOUT, config, sandbox } from '../support/sandbox.js'
import { BAD_YAML, tryCommit } from './support.js'

const HOOK = '.git/hooks/pre-commit'
const VAULT = {
  'package.json': '{}',
  'docs/brain/.obsidian/app.json': '{}',
  'docs/brain/a.md': 'A.\n',
  'docs/brain/Süß 日本.md': 'B.\n',
}
const [A, B] = ['docs/brain/a.md', 'docs/brain/Süß 日本.md']
function guarded(files = VAULT) {
  const box = sandbox().commit(files)
  expect(box.run(['install', 'git']).status).toBe(0)
  return box
}

describe('real commits through a plain hook', () => {
  test('a first commit is judged', () => {
    const box = sandbox({ ...VAULT, [B]: BAD_YAML })
    box.git('init', '-q')
    box.git('add', '-A')
    box.run(['install', 'git'])
    expect(tryCommit(box)).toMatchObject({ isMade: false, said: expect.stringContaining(`${B}:2`) })
    expect(tryCommit(box.write({ [B]: 'B.\n' }), ['-a']).isMade).toBe(true)
  })

  test('commit -a and commit <path> are judged by what they take, from any folder', () => {
    const box = guarded().write({ [A]: 'More.\n', [B]: BAD_YAML })
    expect(tryCommit(box, ['-a'])).toMatchObject({ isMade: false, said: expect.stringContaining('frontmatter-syntax') })
    box.git('add', B)
    expect(tryCommit(box, ['a.md'], box.path('docs/brain')).isMade).toBe(true)
    expect(tryCommit(box).isMade).toBe(false)
  })

  test('doctor proves the guard of a vault that has only a log', () => {
    const box = guarded({ ...config({ preset: 'base' }), 'log.md': '- Began.\n' })
    expect(box.run(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining('was refused') })
  })

  test('a linked worktree is judged by its own index', () => {
    const box = guarded()
    box.git('worktree', 'add', '-q', '../linked')
    box.write({ [`../linked/${A}`]: BAD_YAML })
    expect(tryCommit(box, ['-a'], box.path('../linked/docs'))).toMatchObject({
      isMade: false,
      said: expect.stringContaining(`${A}:2`),
    })
    expect(tryCommit(box.write({ [`../linked/${A}`]: 'Fine.\n' }), ['-a'], box.path('../linked')).isMade).toBe(true)
  })

  test('tracked generated files do not block a hand edit: they go into the commit', () => {
    const box = guarded()
    box.run(['index'])
    box.commit()
    expect(tryCommit(box.write({ [A]: '# Other title\n\nOther words.\n' }), ['-a']).isMade).toBe(true)
    expect(box.git('status', '--porcelain')).toBe('')
    expect(box.run(['index', '--check']).status).toBe(0)
  })
})

test('real husky runs the guard, by a path that every clone has', () => {
  const box = sandbox().commit({
    ...VAULT,
    '.gitignore': 'node_modules\n',
    '.husky/pre-commit': 'echo theirs\nexit 0\n',
  })
  mkdirSync(box.path('node_modules'))
  symlinkSync(CHECKOUT, box.path('node_modules/brainlint'))
  expect(box.run(['install', 'git']).stdout).toContain('husky is not active')
  expect(box.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining('husky is not active') })
  execFileSync(process.execPath, [join(CHECKOUT, 'node_modules/husky/bin.js')], { cwd: box.root, env: box.env })
  expect(box.read('.husky/pre-commit')).toContain('\nnode node_modules/brainlint/bin/brainlint.js --staged')
  expect(box.run(['doctor']).status).toBe(0)
  expect(tryCommit(box.write({ [A]: BAD_YAML }), ['-a']).isMade).toBe(false)
  expect(tryCommit(box.write({ [A]: 'Fine.\n' }), ['-a'])).toMatchObject({
    isMade: true,
    said: expect.stringContaining('theirs'),
  })
  box.run(['uninstall', 'git'])
  expect(box.read('.husky/pre-commit')).toBe('echo theirs\nexit 0\n')
})

test('installing merges, can be repeated, and is reversed', () => {
  const theirs = '#!/usr/bin/env bash\nexec true\n'
  const box = sandbox().commit(VAULT).write({ 'my hooks/pre-commit': theirs })
  box.git('config', 'core.hooksPath', 'my hooks')
  expect(box.run(['install', 'git', '--print']).stdout).toMatch(/^\+.* --staged/m)
  expect(box.read('my hooks/pre-commit')).toBe(theirs)
  box.run(['install', 'git', '.'], { cwd: 'docs/brain' })
  const once = box.read('my hooks/pre-commit')
  expect(box.run(['install', 'git', 'docs/brain']).stdout).toContain('already')
  expect(box.read('my hooks/pre-commit')).toBe(once)
  expect(box.run(['doctor']).stdout).toContain('in docs/brain was refused')
  expect(tryCommit(box.write({ [A]: BAD_YAML }), ['-a']).isMade).toBe(false)
  box.run(['uninstall', 'git'])
  expect(box.read('my hooks/pre-commit')).toBe(theirs)
})

test('a hook that it made is removed, and one in another language is refused', () => {
  const box = guarded()
  box.run(['uninstall', 'git'])
  expect(existsSync(box.path(HOOK))).toBe(false)
  const python = '#!/usr/bin/env python3\n'
  expect(box.write({ [HOOK]: python }).run(['install', 'git'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no shell script'),
  })
  expect(box.read(HOOK)).toBe(python)
})

test('doctor proves the guard without touching the repository, and finds what disarms it', () => {
  const box = guarded()
  const state = () => [box.snapshot(), box.git('count-objects'), box.git('ls-files', '-s')]
  const before = state()
  expect(box.run(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining('git: blocked') })
  expect(state()).toEqual(before)
  box.commit(config({ rules: { 'frontmatter-syntax': 'off', 'merge-leftover': 'off' } }))
  expect(box.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining('let through') })
  chmodSync(box.path(HOOK), 0o644)
  expect(box.run(['doctor']).stdout).toContain('not executable')
})

describe('core.hooksPath', () => {
  test('that is set for all repositories gets no guard, and the remedy gives one to this repository alone', () => {
    const box = sandbox().commit(VAULT)
    box.git('config', '--global', 'core.hooksPath', '~/hooks')
    const { status, stderr } = box.run(['install', 'git'])
    expect([status, existsSync(join(box.home, 'hooks')), existsSync(box.path(HOOK))]).toEqual([2, false, false])
    box.git('config', 'core.hooksPath', /`git config core\.hooksPath '?(.*?)'?`/.exec(stderr)[1])
    expect(box.run(['install', 'git']).stdout).toContain(HOOK)
    expect(tryCommit(box.write({ [A]: BAD_YAML }), ['-a']).isMade).toBe(false)
  })

  test('that is set for all repositories may be relative, yields to husky, and loses an older guard on uninstall', () => {
    const box = sandbox().commit(VAULT)
    box.git('config', '--global', 'core.hooksPath', '.githooks')
    expect(box.run(['install', 'git']).stdout).toContain('.githooks/pre-commit')
    box.git('config', '--global', 'core.hooksPath', box.path('.githooks'))
    expect(box.run(['uninstall', 'git']).stdout).toContain('Removed')
    expect(box.write({ '.husky/pre-commit': 'true\n' }).run(['install', 'git']).stdout).toContain('husky is not active')
  })

  test.each(['', '/dev/null'])('of "%s" gets no hook, since git would never run it', (path) => {
    const box = sandbox().commit(VAULT)
    box.git('config', 'core.hooksPath', path)
    expect(box.run(['install', 'git'])).toMatchObject({ status: 2, stderr: expect.stringContaining('runs no hook') })
    expect(box.git('status', '--porcelain')).toBe('')
  })
})
