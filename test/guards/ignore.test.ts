import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openWorkspace } from '../../dist/index.js'
import { NOW, places, sandbox } from '../support/sandbox.js'
import { BAD_YAML, hook, memoryNote, PROJECT, token, toolEvent } from './support.js'

const FILE = '.brainlint-ignore.json'
const RULES = ['broken-link', 'unused-suppression']
const NOTES = {
  'a.md': '# A\n\nSee [[gone]].\n\nAnd [[lost]].\n\nOnce more [[gone]].\n',
  'b.md': '# B\n\nSee [[gone]] and [[lost]], and [[a]].\n',
}
const ALL = ['a.md:3', 'a.md:5', 'a.md:7', 'b.md:3', 'b.md:3']

function ignore(box, spot, ...flags) {
  const done = box.run(['ignore', spot, '--why', 'It is to be written.', ...flags])
  expect(done.stderr).toBe('')
  return done.stdout
}
const shown = async (box, options) => places(await box.findings(RULES, options))
const stored = (box) => JSON.parse(box.read(FILE)).ignores.filter(({ rule }) => rule)

test('an ignore hides one finding, edits no note, survives edits above it, and is undone', async () => {
  const box = sandbox(NOTES)
  expect(ignore(box, 'a.md:7', '--rule', 'broken-link', '--diff')).toContain(`+++ b/${FILE}`)
  expect(box.snapshot()).toEqual(NOTES)
  ignore(box, 'a.md:7', '--rule', 'broken-link')
  expect(box.snapshot()).toMatchObject(NOTES)
  expect(stored(box)).toMatchObject([{ file: 'a.md', rule: 'broken-link', why: 'It is to be written.' }])
  expect(await shown(box)).toEqual(['a.md:3', 'a.md:5', 'b.md:3', 'b.md:3'])
  box.write({ 'a.md': `\ufeff${NOTES['a.md'].replace('\n', '\n\nNew.\n').replaceAll('\n', '\r\n')}` })
  expect(await shown(box)).toEqual(['a.md:5', 'a.md:7', 'b.md:3', 'b.md:3'])
  expect(box.run(['undo']).status).toBe(0)
  expect(await shown(box)).toHaveLength(ALL.length)
})

test('--everywhere hides the subject in every vault of the project, and a second ignore gives a new reason', async () => {
  const box = sandbox().commit({ ...PROJECT, 'src/db.ts': 'export {}\n' })
  const stale = 'The pool is in `src/db.ts`.'
  box.commit({ 'CLAUDE.md': `${stale}\n`, '.claude/memory/a.md': memoryNote('a', stale) }).commit({ 'src/db.ts': null })
  expect(await box.findings('stale-path')).toHaveLength(2)
  ignore(box, 'CLAUDE.md:1', '--everywhere')
  expect(await box.findings(['stale-path', 'unused-suppression'])).toEqual([])
  ignore(box, '.claude/memory/a.md:7', '--everywhere', '--why', 'It is generated.')
  expect(stored(box)).toEqual([{ rule: 'stale-path', subjects: ['src/db.ts'], why: 'It is generated.' }])
  box.write({ 'CLAUDE.md': 'Be brief.\n' })
  expect(await box.findings('unused-suppression', { paths: ['CLAUDE.md'] })).toEqual([])
  box.write({ '.claude/memory/a.md': memoryNote('a') })
  expect(places(await box.findings('unused-suppression'))).toEqual([`${FILE}:4`])
})

test('an ignore that hides nothing is reported on its note, and --fix removes it', async () => {
  const box = sandbox(NOTES)
  ignore(box, 'a.md:5')
  ignore(box, 'b.md:3:5')
  box.write({ 'lost.md': '# Lost\n\nFound.\n' })
  const [idle, ...rest] = await box.findings('unused-suppression')
  expect(rest).toEqual([])
  expect(idle).toMatchObject({ file: 'a.md', message: expect.stringContaining('"lost"'), related: [{ file: FILE }] })
  box.write({ '.brainlintrc.json': '{ "rules": { "broken-link": "off" } }' })
  expect(await box.findings('unused-suppression')).toEqual([])
  box.write({ '.brainlintrc.json': null }).run(['--fix'])
  expect(stored(box)).toMatchObject([{ file: 'b.md' }])
  box.write({ 'b.md': null })
  expect(await box.findings('unused-suppression')).toMatchObject([
    { file: FILE, message: expect.stringContaining('b.md is gone') },
  ])
})

test('mv takes an ignore along, also where its subject is a path, and undo takes it back', async () => {
  const text = 'Open the tunnel through the bastion host, forward the dashboard, and sign in with the shared account.'
  const twin = `# Grafana access\n\n${text}\n\n${text.replace('Open', 'Then close')}\n`
  const box = sandbox({ 'n/a.md': '# A\n\n[Plan](plan.md)\n', 'n/grafana.md': twin, 'n/grafana2.md': twin }).commit({
    '.brainlintrc.json': '{}',
  })
  const rules = [...RULES, 'duplicate-note']
  const found = await box.findings(rules)
  expect(found.map(({ rule }) => rule)).toEqual(['broken-link', 'duplicate-note'])
  for (const { file, line, rule } of found) ignore(box, `${file}:${line}`, '--rule', rule)
  const before = box.snapshot()
  for (const move of [
    ['n/a.md', 'deep/er/z.md'],
    ['n/grafana.md', 'n/zebra.md'],
    ['n', 'm'],
  ]) {
    expect(box.run(['mv', ...move]).status).toBe(0)
    expect(await box.findings(rules)).toEqual([])
  }
  for (let step = 0; step < 3; step++) box.run(['undo'])
  expect(box.snapshot()).toEqual(before)
})

test('a note that is moved by hand is found again, and a copy of it is not covered', async () => {
  const box = sandbox({ 'a.md': 'Text.\n\nSee [[gone]].\n' })
  ignore(box, 'a.md:3')
  box.write({ 'copy.md': box.read('a.md') })
  expect(await shown(box)).toEqual(['copy.md:3'])
  box.write({ 'a.md': null })
  expect(await shown(box)).toEqual([])
})

test('two branches that each add ignores merge, also when both ignore one finding', async () => {
  const box = sandbox().commit(NOTES)
  box.git('checkout', '-qb', 'other')
  ignore(box, 'a.md:3', '--why', 'Theirs.')
  ignore(box, 'a.md:5')
  box.commit().git('checkout', '-q', 'main')
  ignore(box, 'a.md:3', '--why', 'Ours.')
  ignore(box, 'b.md:3:5')
  box.commit().git('merge', '-q', '--no-edit', 'other')
  expect(await shown(box)).toEqual(['a.md:7', 'b.md:3'])
})

test.each([
  [['a.md:4'], /no finding at a\.md:4\. The file has one on line 3, 5 and 7/],
  [['a.md:3', '--rule', 'secret'], /no finding of secret at a\.md:3/],
  [['a.md:3', '--rule', 'broken-lnk'], /broken-link/],
  [['b.md:3'], /b\.md:3:5 --rule broken-link, or b\.md:3:18 --rule broken-link/],
  [['none.md:3'], /none\.md/],
  [['a.md:3', '--why', ' '], /needs a reason/],
  [['a.md:3', '--why', 'x'.repeat(1001)], /limit of 1,000/],
])('ignore is refused: %#', (args, said) => {
  const box = sandbox(NOTES)
  expect(box.run(['ignore', '--why', 'No.', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(said) })
  expect(box.snapshot()).toEqual(NOTES)
})

test.each(['{"version": 1', '{"version": 2, "ignores": []}', '{"version": 1, "ignores": [{"rule": 3}]}'])(
  'the file %s is named and kept, and the hook goes on guarding',
  (text) => {
    const box = sandbox({ ...PROJECT, [FILE]: text, '.claude/memory/b.md': BAD_YAML })
    for (const args of [['.'], ['ignore', '.claude/memory/b.md:2', '--why', 'No.']])
      expect(box.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(FILE) })
    expect(box.read(FILE)).toBe(text)
    const write = toolEvent(box, 'PreToolUse', '.claude/memory/c.md', { content: memoryNote('c', token()) })
    expect(hook(box, write).denial).toContain('secret')
  },
)

test('an ignored key is stored nowhere, passes the commit, and lets no other key through', () => {
  const box = sandbox().commit({ 'a.md': 'Text.\n' })
  box.write({ 'a.md': `Text.\n\nUse ${token()}\n` })
  const why = `${token()} is a sample, unlike ${token('Xy1')} and ${['pwd', '"swordfish"'].join(' = ')}`
  const said = ignore(box, 'a.md:3', '--rule', 'secret', '--why', why)
  expect(box.read(FILE)).not.toContain('swordfish')
  expect(said + box.read(FILE)).not.toContain(token().slice(8, -3))
  box.git('add', '-A')
  expect(box.run(['--staged']).status).toBe(0)
  box.write({ 'a.md': `Text.\n\nUse ${token('Xy1')}\n` }).git('add', '-A')
  expect(box.run(['--staged']).status).toBe(1)
})

test('whatever is typed around ignored findings, a live workspace hides just those', async () => {
  const box = sandbox(NOTES)
  const workspace = await openWorkspace({ cwd: box.root, paths: ['.'], rules: RULES, now: NOW, cache: false })
  expect(places((await workspace.snapshot()).findings)).toEqual(ALL)
  for (const spot of ['a.md:7', 'b.md:3:18']) {
    ignore(box, spot)
    workspace.invalidate([FILE])
  }
  const blocks = ['# A', 'See [[gone]].', 'And [[lost]].', 'Once more [[gone]].', 'Text.', 'Also [[other]].']
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(blocks, { minLength: 1 }), async (some) => {
      const text = `Start.\n\n${[...new Set([...some, blocks[3]])].join('\n\n')}\n`
      workspace.update({ 'a.md': text })
      const wanted = text.split('\n').flatMap((line, at) => (/^(See|And|Also)/.test(line) ? [`a.md:${at + 1}`] : []))
      expect(places((await workspace.snapshot()).findings)).toEqual([...wanted, 'b.md:3'])
    }),
    { numRuns: 40 },
  )
})
