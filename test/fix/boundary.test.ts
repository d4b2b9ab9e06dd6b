import * as fs from 'node:fs'
import { join, posix } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { undoWithLinks } from '../../src/jobs/refactor/undo.js'
import { requestOf } from '../../src/workspace/options.js'
import { config, sandbox } from '../support/sandbox.js'
import { BAD_YAML, fixIn, GOOD_YAML, memory, moveIn, texts, withRule } from './support.js'

const onPosix = describe.skipIf(process.platform === 'win32')
const repository = (folder) => ({ [posix.join(folder, '.git/HEAD')]: 'ref: refs/heads/main\n' })
const OTHER = 'another git repository'

/** Every file by its real place, and every link as its target. */
function realTree(folder, prefix = '') {
  return Object.fromEntries(
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const [path, name] = [join(folder, entry.name), prefix + entry.name]
      if (entry.isDirectory()) return Object.entries(realTree(path, `${name}/`))
      return [[name, entry.isSymbolicLink() ? fs.readlinkSync(path) : fs.readFileSync(path, 'utf8')]]
    }),
  )
}

onPosix('in any tree of repositories, vaults and links', () => {
  const FOLDERS = ['.', 'a', 'b', 'a/in', 'b/in', 'a/in/deep']
  const MARKS = {
    none: {},
    obsidian: { '.obsidian/app.json': '{}' },
    wiki: { 'wiki/index.md': '# Wiki\n', 'wiki/log.md': '# Log\n' },
    project: {
      'package.json': '{}',
      'CLAUDE.md': BAD_YAML,
      '.claude/memory/MEMORY.md': 'X.\n',
      '.claude/memory/m.md': BAD_YAML,
    },
  }
  const anyFolder = fc.constantFrom(...FOLDERS)
  const trait = fc.record({ isRepository: fc.boolean(), mark: fc.constantFrom(...Object.keys(MARKS)) })
  const tree = fc.record({
    traits: fc.array(trait, { minLength: FOLDERS.length, maxLength: FOLDERS.length }),
    links: fc.array(fc.tuple(anyFolder, anyFolder, fc.boolean()), { maxLength: 4 }),
    here: anyFolder,
    paths: fc.constantFrom([], ['.']),
  })

  test('fix, mv and undo change nothing outside the repository or vault that the user stands in', async () => {
    let changes = 0
    const property = fc.asyncProperty(tree, async ({ traits, links, here, paths }) => {
      const box = sandbox()
      for (const [at, folder] of FOLDERS.entries()) {
        const files = {
          ...MARKS[traits[at].mark],
          [`n${at}.md`]: BAD_YAML,
          [`to${at}.md`]: `[[n${FOLDERS.indexOf(here)}]]\n`,
        }
        for (const [path, text] of Object.entries(files)) box.write({ [posix.join(folder, path)]: text })
        if (traits[at].isRepository) box.write(repository(folder))
      }
      for (const [at, [from, to, isFile]] of links.entries()) {
        const target = isFile ? `${to}/n${FOLDERS.indexOf(to)}.md` : to
        fs.symlinkSync(box.path(target), box.path(`${from}/link${at}${isFile ? '.md' : ''}`))
      }
      const holds = (folder, path) => folder === '.' || `${path}/`.startsWith(`${folder}/`)
      const traitOf = (folder) => traits[FOLDERS.indexOf(folder)]
      const around = (path) => FOLDERS.filter((folder) => holds(folder, path))
      const repositoryOf = (path) => around(path).findLast((folder) => traitOf(folder).isRepository)
      const top = repositoryOf(here) ?? around(here).find((folder) => traitOf(folder).mark === 'obsidian') ?? here

      const cwd = box.path(here)
      const before = realTree(box.root)
      const steps = [
        () => fixIn(box, { cwd, paths, unsafe: true }),
        () => moveIn(box, `n${FOLDERS.indexOf(here)}.md`, 'moved.md', { cwd }),
        ...Array(2).fill(() => undoWithLinks(cwd, requestOf({ cwd, cache: false }))),
      ]
      for (const step of steps) {
        await step().catch((error) => expect(error.name).toBe('UsageError'))
        const now = realTree(box.root)
        const changed = Object.keys({ ...before, ...now }).filter((path) => before[path] !== now[path])
        changes += changed.length
        expect(changed.filter((path) => !holds(top, path) || repositoryOf(path) !== repositoryOf(here))).toEqual([])
      }
      expect(realTree(box.root)).toEqual(before)
    })
    const numRuns = Number(process.env.FUZZ_RUNS ?? 12)
    await fc.assert(property, { numRuns })
    expect(changes).toBeGreaterThan(numRuns)
  })
})

describe('a repository inside the vault', () => {
  const FILES = {
    '.obsidian/app.json': '{}',
    'a.md': BAD_YAML,
    'shop/b.md': `${BAD_YAML}[[a]]\n`,
    ...repository('shop'),
  }

  test('is fixed only once it is named', () => {
    const box = sandbox(FILES)
    expect(box.run(['--fix']).stdout).toMatch(new RegExp(`${OTHER}.*: shop/b\\.md`))
    expect(texts(box)).toEqual({ ...FILES, 'a.md': GOOD_YAML })
    box.run(['--fix', 'shop'])
    expect(box.read('shop/b.md')).toContain(GOOD_YAML)
  })

  test.each([
    ['a.md', 'z.md'],
    ['a.md', 'shop/a.md'],
    ['shop', 'store'],
  ])('stops mv %s %s', async (from, to) => {
    const box = sandbox(FILES)
    await expect(moveIn(box, from, to)).rejects.toThrow(OTHER)
    expect(texts(box)).toEqual(FILES)
  })

  test.each([['index'], ['baseline']])('that is a vault of its own gets no file from %s', (command) => {
    const inner = { 'shop/.brainlintrc.json': '{}', 'shop/b.md': BAD_YAML, ...repository('shop') }
    const box = sandbox({ ...config({}), 'a.md': BAD_YAML, ...inner })
    const { stdout, stderr } = box.run([command])
    expect(stdout + stderr).toContain(OTHER)
    expect(Object.keys(texts(box)).filter((path) => path.startsWith('shop/'))).toEqual(Object.keys(inner).sort())
  })

  test("is no place from which to undo the outer vault's run", () => {
    const box = sandbox(FILES)
    box.run(['--fix'])
    expect(box.run(['undo'], { cwd: 'shop' }).stderr).toContain('nothing to undo here')
  })
})

test('a memory folder with a repository of its own, and the auto-memory, belong to their project', () => {
  const box = sandbox({ ...repository('.'), ...repository('.claude/memory'), 'src/x.js': '' })
  const auto = `../.claude/projects/${box.root.replace(/[^A-Za-z0-9]/g, '-')}/memory/b.md`
  const notes = ['.claude/memory/a.md', auto, '.claude/rules/c.md']
  box.write(Object.fromEntries(notes.map((path) => [path, memory('x', 'a: b')])))
  box.run(['--fix', '--rule', 'frontmatter-syntax'], { cwd: 'src' })
  expect(notes.map(box.read)).toEqual(Array(3).fill(memory('x', '"a: b"')))
})

onPosix("a plugin's fix", () => {
  const writing = (path) => `({ vault, notes: [note], report }) => note && !fs.existsSync(vault.root + '/${path}') &&
    report({ note, message: 'X.', fix: { safety: 'safe', description: 'X', writes: [{ file: vault.root + '/${path}', text: 'X.' }] } })`

  test.each(['../out/x.md', 'away/x.md', 'none/../away/x.md', '.git/hooks/pre-commit'])(
    'cannot write %s',
    async (path) => {
      const box = withRule(writing(path), { 'a.md': 'A.\n', '../out/keep': '' })
      fs.symlinkSync('../out', box.path('away'))
      const before = realTree(box.home)
      const { withheld } = await fixIn(box)
      expect([withheld.length, realTree(box.home)]).toEqual([1, before])
    },
  )

  test('to an instruction file cannot write the code beside it', async () => {
    const box = withRule(writing('main.js'), { 'CLAUDE.md': 'A.\n' }, { preset: undefined, vaults: [] })
    expect((await fixIn(box)).withheld).toHaveLength(1)
    expect(fs.existsSync(box.path('main.js'))).toBe(false)
  })
})

onPosix('a link named like a page', () => {
  test('does not let the report replace a note', () => {
    const box = sandbox({ 'a.md': 'A.\n' })
    fs.symlinkSync('a.md', box.path('report.html'))
    expect([box.run(['report', '--out', 'report.html']).status, box.read('a.md')]).toEqual([2, 'A.\n'])
  })
})
