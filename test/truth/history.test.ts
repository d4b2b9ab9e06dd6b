import { execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { lines } from '../guards/support.js'
import { config, sandbox } from '../support/sandbox.js'

const code = (name, edits = 0) => lines(20 + edits, (n) => `export const ${name}${n} = ${n}`)
const memory = (...paths) => ({
  '.claude/memory/MEMORY.md': '- [Map](map.md) — where things are\n',
  '.claude/memory/map.md': paths.map((path) => `Read \`${path}\` first.\n\n`).join(''),
})
const START = { ...memory('src/a.ts'), 'src/a.ts': code('a'), 'src/keep.ts': code('keep') }
const short = (box, revision = 'HEAD') => box.git('rev-parse', '--short=7', revision).trim()
const helps = async (box, options) => (await box.findings('stale-path', options)).map(({ help }) => help)
const move = (box, from, to, text = box.read(from)) => box.commit({ [from]: null, [to]: text })

describe('a hint names the commit that made it true', () => {
  test('of a file that moved twice, and then went', async () => {
    const box = move(move(sandbox().commit(START), 'src/a.ts', 'src/b.ts'), 'src/b.ts', 'src/c.ts')
    expect(await helps(box)).toEqual([expect.stringContaining(`moved to src/c.ts in ${short(box)}`)])
    box.git('mv', 'src/c.ts', 'src/d.ts')
    expect(await helps(box)).toEqual(['It moved to src/d.ts since the last commit.'])
    box.commit().write({ 'src/d.ts': null })
    expect(await helps(box)).toEqual([expect.stringContaining('was deleted since the last commit')])
    expect(await helps(box.commit())).toEqual([expect.stringContaining(`was deleted in ${short(box)}`)])
  })

  test('of a folder, and of a linked note', async () => {
    const box = sandbox().commit({ ...START, ...memory('src/old/'), 'src/old/x.ts': code('x') })
    for (const [folders, notes] of [
      [
        ['src/old', 'src/mid'],
        ['map', 'chart'],
      ],
      [
        ['src/mid', 'src/new'],
        ['chart', 'atlas'],
      ],
    ]) {
      box.git('mv', ...folders)
      box.git('mv', ...notes.map((name) => `.claude/memory/${name}.md`))
      box.commit()
    }
    expect((await box.findings(['stale-path', 'broken-link'])).map(({ help }) => help)).toEqual([
      expect.stringContaining(`atlas.md in ${short(box)}`),
      expect.stringContaining(`src/new in ${short(box)}`),
    ])
  })
})

describe('the cache never changes an answer', () => {
  const NAMES = ['a', 'b', 'c', 'd', 'e'].map((name) => `src/${name}.ts`)
  const pick = fc.nat(NAMES.length - 1)
  const KINDS = 'move move move edit edit delete add switch switch merge merge rebase reset replace graft mend'
  const action = fc.record({ kind: fc.constantFrom(...KINDS.split(' ')), from: pick, to: pick, hour: fc.nat(9) })

  function act(box, { kind, from, to, hour }, count) {
    // Clocks run backwards, and commits share a second, as they do between real machines.
    box.env.GIT_AUTHOR_DATE = box.env.GIT_COMMITTER_DATE = `${1_767_225_600 + hour * 3600} +0000`
    const here = NAMES.filter((name) => existsSync(box.path(name)))
    const [old, next] = [here[from % here.length], NAMES.filter((name) => !here.includes(name)).at(-(to % 2))]
    const other = box.git('branch', '--show-current').trim() === 'main' ? 'side' : 'main'
    const past = box.git('rev-list', '--max-count=5', 'HEAD').trim().split('\n')
    const earlier = past[from % past.length]
    if (kind === 'move' && old && next) move(box, old, next)
    if (kind === 'edit' && old && next) move(box, old, next, `${box.read(old)}// ${count}\n`)
    if (kind === 'delete' && old) box.commit({ [old]: null })
    if (kind === 'add' && next) box.commit({ [next]: code(`new${count}`) })
    if (kind === 'switch') box.git('checkout', '-q', other)
    if (kind === 'merge') box.git('merge', '-q', '-s', 'ours', '--allow-unrelated-histories', '-m', 'merge', other)
    if (kind === 'rebase') {
      box.git('reset', '-q', '--soft', other)
      box.commit()
    }
    if (kind === 'reset') box.git('reset', '-q', '--hard', earlier)
    if (kind === 'replace' && earlier !== past.at(-1)) box.git('replace', '-f', '--graft', earlier)
    if (kind === 'graft') box.write({ '.git/info/grafts': `${earlier}\n` })
    if (kind === 'mend') {
      rmSync(box.path('.git/info/grafts'), { force: true })
      rmSync(box.path('.git/refs/replace'), { force: true, recursive: true })
    }
  }

  test('in random histories', { timeout: 3_600_000 }, async () => {
    const histories = fc.array(action, { minLength: 14, maxLength: 14 })
    await fc.assert(
      fc.asyncProperty(histories, async (actions) => {
        const box = sandbox().commit({ ...START, ...memory(...NAMES), 'src/b.ts': code('b') })
        box.git('branch', 'side')
        // The branches begin at odds, so that a merge has something to put in order.
        const opening = ['move', 'switch', 'move'].map((kind, n) => ({ ...actions[n], kind, from: 0, to: n / 2 }))
        for (const [count, one] of [...opening, ...actions.slice(3)].entries()) {
          act(box, one, count)
          expect(await helps(box, { cache: true })).toEqual(await helps(box))
        }
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 2), endOnFailure: true },
    )
  })

  test('along more edited moves than one run follows', async () => {
    const box = sandbox().commit(START)
    for (let n = 0; n < 6; n++) move(box, n ? `src/m${n}.ts` : 'src/a.ts', `src/m${n + 1}.ts`, code('a', n + 1))
    const fresh = await helps(box)
    expect(fresh).toEqual([expect.stringContaining('deleted or moved')])
    for (let run = 0; run < 3; run++) expect(await helps(box, { cache: true })).toEqual(fresh)
  })

  test('nor does a replayed verdict, when the past changes under one head', () => {
    const origin = move(sandbox().commit(START), 'src/a.ts', 'src/b.ts').commit()
    const box = sandbox()
    box.git('clone', '-q', '--depth=1', pathToFileURL(origin.root).href, '.')
    const args = ['.', '--rule', 'stale-path', '--all']
    const seesTheMove = () => {
      const fresh = box.run([...args, '--no-cache'])
      // The first run may store the history, and the second the verdict.
      for (let run = 0; run < 2; run++) expect(box.run(args)).toEqual(fresh)
      return fresh.stdout.includes('moved to src/b.ts')
    }
    const head = box.git('rev-parse', 'HEAD')
    const changes = [
      () => {},
      () => box.git('fetch', '-q', '--unshallow'),
      () => box.git('replace', '--graft', 'HEAD'),
      () => box.git('replace', '-d', head.trim()),
      () => box.write({ '.git/info/grafts': head }),
    ]
    const seen = changes.map((change) => {
      change()
      return seesTheMove()
    })
    expect(seen).toEqual([false, true, false, true, false])
  })
})

describe('git as people have it', () => {
  test('a partial clone does not call a move a deletion', async () => {
    const origin = move(sandbox().commit(START), 'src/a.ts', 'src/b.ts', code('a', 1))
    origin.git('config', 'uploadpack.allowFilter', 'true')
    const box = sandbox()
    box.git('clone', '-q', '--filter=blob:none', pathToFileURL(origin.root).href, '.')
    expect(await helps(box, { cache: true })).toEqual([expect.stringContaining('was deleted or moved in')])
    box.git('diff', 'HEAD~')
    expect(await helps(box, { cache: true })).toEqual([expect.stringContaining('moved to src/b.ts')])
  })

  test("another user's repository is named as the cause", () => {
    const box = move(sandbox().commit(START), 'src/a.ts', 'src/b.ts')
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' }
    const cause = expect.stringContaining('safe.directory')
    expect(box.run(['--since', 'HEAD~'], { env })).toMatchObject({ status: 2, stderr: cause })
    expect(box.run(['.'], { env }).stdout).toEqual(cause)
  })

  test.skipIf(process.platform === 'win32')('so is a git from before 2.24', () => {
    const box = sandbox().commit(START)
    const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
    const refusal = `case "$*" in *ls-tree*) echo "error: unknown option 'end-of-options'" >&2; exit 129;; esac`
    box.write({ '../bin/git': `#!/bin/sh\n${refusal}\nexec '${real}' "$@"\n` })
    execFileSync('chmod', ['+x', box.path('../bin/git')])
    const ran = box.run(['--staged'], { env: { PATH: `${box.path('../bin')}:${box.env.PATH}` } })
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining('2.24') })
  })

  test('log.showRoot does not hide the age of the first commit', async () => {
    const box = sandbox({ ...config({ preset: 'base', rules: { 'stale-note': ['warning', { days: 30 }] } }) })
    box.env.GIT_COMMITTER_DATE = '2020-01-01T00:00:00Z'
    box.commit({ 'a.md': 'Text.\n' }).git('config', 'log.showRoot', 'false')
    expect(await box.findings('stale-note')).toHaveLength(1)
  })
})
