import { chmodSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BIN, sandbox } from '../support/sandbox.ts'

const pathsIn = (text) => JSON.parse(text).entries.map(({ path }) => path)

/** A repository whose vault has its generated files committed, and a hook that refreshes them. */
function guarded() {
  const box = sandbox({ 'brain é/MEMORY.md': 'Index.\n', 'brain é/a.md': 'One.\n' })
  box.run(['index', 'brain é'])
  box
    .commit()
    .write({ '.git/hooks/pre-commit': `#!/bin/sh\n"${process.execPath}" "${BIN}" index --staged --existing\n` })
  chmodSync(box.path('.git/hooks/pre-commit'), 0o755)
  return box
}

test('only what is staged gets in', () => {
  const box = guarded().write({ 'brain é/staged.md': 'Two.\n', 'brain é/untracked.md': 'Three.\n' })
  box.git('add', 'brain é/staged.md')
  expect(box.run(['index', '--staged', '--check']).status).toBe(1)
  box.git('commit', '-qm', 'more')
  expect(pathsIn(box.git('show', 'HEAD:brain é/_search.json'))).toEqual(['MEMORY.md', 'a.md', 'staged.md'])
  expect(box.git('status', '--porcelain', '--untracked-files=no')).toBe('')
})

test.each([[['-a']], [['brain é/a.md']]])('commit %j takes the new files along, and leaves nothing behind', (args) => {
  const box = guarded().write({ 'brain é/a.md': 'Changed.\n' })
  box.git('commit', '-qm', 'edit', ...args)
  expect(box.git('show', 'HEAD:brain é/_search.json')).toContain('Changed.')
  expect(box.git('status', '--porcelain')).toBe('')
})

test('a copy on the disk that is ahead of the commit stays', () => {
  const box = guarded().write({ 'brain é/b.md': 'Two.\n', 'brain é/c.md': 'Three.\n' })
  box.run(['index', 'brain é'])
  box.git('add', 'brain é/b.md')
  box.run(['index', '--staged'])
  expect(pathsIn(box.git('show', ':brain é/_search.json'))).not.toContain('c.md')
  expect(pathsIn(box.read('brain é/_search.json'))).toContain('c.md')
})

test("before the first commit it creates the files, but for ignored ones and someone else's", () => {
  const box = sandbox({ 'a.md': 'One.\n', '.gitignore': '_search*\n', 'manifest.json': '{ "name": "app" }' })
  box.git('init', '-q')
  box.git('add', 'a.md')
  expect(box.run(['index', '--staged']).status).toBe(0)
  expect(box.git('ls-files')).toBe('_meta.json\na.md\n')
  expect(box.read('_meta.json')).toBe(box.git('show', ':_meta.json'))
})

test('--existing is silent in a repository without notes', () => {
  const box = sandbox().commit({ 'manifest.json': '{ "name": "app" }' })
  expect(box.run(['index', '--staged', '--existing'])).toEqual({ status: 0, stdout: '', stderr: '' })
})
