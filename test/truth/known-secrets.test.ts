import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fix } from '../../dist/index.js'
import { KEYS, noise } from '../support/keys.ts'
import { config, sandbox } from '../support/sandbox.ts'

const PASSWORD = `${noise(14, 'db')}7x`
const BAD_YAML = '---\ndescription: Order: first\n---\n'

/** Every file below the home folder but those named: the cache, the state and what commands wrote in the vault. */
function stored({ home, root }, given) {
  const files = readdirSync(home, { recursive: true }).map((path) => join(home, path))
  const others = files.filter((file) => statSync(file).isFile() && !given.some((path) => join(root, path) === file))
  return others.map((file) => readFileSync(file, 'latin1')).join('\n')
}

function everythingSaid(box, word) {
  const commands = [['--all'], ['--format', 'json'], ['--format', 'sarif'], ['--unsafe-fixes', '--diff'], ['status']]
  commands.push(['search', word], ['report', '--out', 'page.html'], ['index'], ['baseline'])
  return commands.map((args) => Object.values(box.run(args)).join('\n')).join('\n')
}

test('a password that one note gives away is neither shown nor stored from another', () => {
  const files = {
    'db.md': `password: ${PASSWORD}\n`,
    'login.md': `${BAD_YAML}# Use ${PASSWORD}\n\nLog in with ${PASSWORD} and see [[nowhere]].\n`,
  }
  const box = sandbox(files)
  const said = everythingSaid(box, 'nowhere')
  expect(said).toContain('Log in with ▒')
  expect(said + stored(box, Object.keys(files))).not.toContain(PASSWORD)
})

test("it is masked in the API's diff", async () => {
  const box = sandbox({ 'db.md': `password: ${PASSWORD}\n`, 'login.md': `${BAD_YAML}Use ${PASSWORD}.\n` })
  const { diff } = await fix({ cwd: box.root, paths: ['.'], dryRun: true, cache: false })
  expect(diff).toContain('Use ▒')
  expect(diff).not.toContain(PASSWORD)
})

test('a note that was cached before the password was known is masked once it is, and plain again after', () => {
  const box = sandbox({ 'login.md': `# Use ${PASSWORD}\n\n[[login#nothing]]\n` })
  const help = () => box.json().findings.find(({ rule }) => rule === 'broken-anchor').help
  expect(help()).toContain(PASSWORD)
  box.write({ 'db.md': `password: ${PASSWORD}\n` })
  expect(help()).toContain('Use ▒')
  expect(stored(box, ['db.md', 'login.md'])).not.toContain(PASSWORD)
  box.write({ 'db.md': null })
  expect(help()).toContain(PASSWORD)
})

test('a masked value makes no link dead and no log rewritten', async () => {
  const box = sandbox().commit({
    ...config({ preset: 'base', rules: { 'append-only': ['error', { mode: 'append' }] } }),
    'log.md': `Used ${PASSWORD}, see [[${PASSWORD}]].\n`,
    [`${PASSWORD}.md`]: 'Text.\n',
  })
  box.write({ 'db.md': `password: ${PASSWORD}\n`, 'log.md': `${box.read('log.md')}More.\n` })
  expect(await box.findings(['append-only', 'broken-link'])).toEqual([])
})

test("a key in a file's name is an error, and is shown in no spelling", () => {
  const key = KEYS['GitHub token']('name')
  const files = {
    ...config({ preset: 'claude-memory', rules: { filename: ['warning', { style: 'kebab' }] } }),
    'MEMORY.md': '- [A](a.md)\n',
    'a.md': 'Text.\n',
    [`token ${key}.md`]: 'See [[nowhere]].\n',
  }
  const box = sandbox(files)
  expect(box.json(['--rule', 'secret']).findings).toMatchObject([
    { severity: 'error', file: expect.stringContaining('▒') },
  ])
  const said = everythingSaid(box, 'nowhere') + stored(box, Object.keys(files))
  expect(said).toContain('nowhere')
  expect(said.toLowerCase().replace(/\W/g, '')).not.toContain(key.slice(4, 20).toLowerCase())
})

test('without the cache, it is masked too, and the notes that lack it keep their standing', () => {
  const files = {
    'db.md': `password: ${PASSWORD}\n`,
    'login.md': `Log in with ${PASSWORD} and see [[nowhere]].\n`,
    'audit.md': '# Audit\n\n## Steps\n\nSend it next Thursday.\n\n## 2026-03-05\n\nSend it next Friday.\n',
  }
  const box = sandbox(files)
  const { stdout } = box.run(['--all', '--no-cache'])
  expect(stdout).toContain('Log in with ▒')
  expect(stdout).not.toContain(PASSWORD)
  expect(stdout).toContain('"next Thursday"')
  expect(stdout).not.toContain('"next Friday"')
  expect(box.run(['--all']).stdout).toBe(stdout)
})
