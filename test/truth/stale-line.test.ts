import { expect, test } from 'vitest'
import { citations } from '../../rules/freshness/lines/citations.ts'
import { lines } from '../guards/support.ts'
import { places, sandbox } from '../support/sandbox.ts'
import { factsIn, headOf } from './support.ts'

const filler = (count, name = 'step') => lines(count, (n) => `const ${name}${n} = load(${n})`)
const SIGN_IN = `export function signIn(\n  user: User,\n): void\n{\n${lines(8, (n) => `  check(user, ${n})`)}}\n`

test.each([
  ['`signIn` (`src/a.ts:4-9`)', ['src/a.ts', 4, 9, ['signIn']]],
  ['[`signIn()`](src/a.ts#L4-L9)', ['src/a.ts', 4, 9, ['signIn']]],
  ['`useFile.ts` lines 4–9', ['useFile.ts', 4, 9, []]],
  ['`signIn` is slow. See line 4 of `app/(auth)/[id]/page.tsx`', ['app/(auth)/[id]/page.tsx', 4, 4, []]],
  ['`oneName` and then `other_name` (a.py:4)', ['a.py', 4, 4, ['other_name']]],
  ['https://example.com/a.ts#L4', undefined],
  ['```\nat a.ts:4\n```', undefined],
])('reads %s', async (text, wanted) => {
  const [found] = await factsIn(citations, text)
  expect(found && [found.path, found.first, found.last, found.names]).toEqual(wanted)
})

test('follows the cited line, and names the commit that moved it away', async () => {
  const box = sandbox().commit({ 'a.md': 'The user is checked at `src/a.ts:6`.\n', 'src/a.ts': SIGN_IN })
  expect(await box.commit({ 'src/a.ts': filler(2) + SIGN_IN }).findings('stale-line')).toEqual([])
  const id = headOf(box.commit({ 'src/a.ts': filler(10) + SIGN_IN }))
  expect(await box.commit({ 'src/a.ts': filler(20) + SIGN_IN }).findings('stale-line')).toMatchObject([
    { severity: 'info', help: expect.stringMatching(`now on line 26\\. .* in ${id}`) },
  ])
})

test('it is a warning only if the name has left the line too', async () => {
  const box = sandbox().commit({
    'CLAUDE.md': 'Register it at `src/a.ts:6`.\n',
    '.claude/memory/a.md': '`signIn` checks at `src/a.ts:6`.\n',
    'src/a.ts': SIGN_IN,
  })
  const findings = await box.commit({ 'src/a.ts': filler(20) + SIGN_IN }).findings('stale-line')
  expect(findings.map(({ severity }) => severity)).toEqual(['warning', 'info'])
})

test('a line that was edited in place, and a citation that was mended, are sound', async () => {
  const box = sandbox().commit({
    'a.md': 'See `src/a.ts:6`.\n\nAnd `src/b.ts:6`.\n',
    'src/a.ts': SIGN_IN,
    'src/b.ts': SIGN_IN,
  })
  box.commit({ 'src/a.ts': SIGN_IN.replace('user, 1', 'user, true'), 'src/b.ts': filler(20) + SIGN_IN })
  expect(await box.write({ 'a.md': 'See `src/a.ts:6`.\n\nAnd `src/b.ts:26`.\n' }).findings('stale-line')).toEqual([])
})

test('a note that git does not have is judged by its name, which may open the block', async () => {
  const box = sandbox().commit({ 'src/a.ts': SIGN_IN })
  box.write({ 'a.md': '`signIn` checks at `src/a.ts:11`.\n' })
  expect(await box.findings('stale-line')).toEqual([])
  expect(await box.write({ 'src/a.ts': filler(20) + SIGN_IN }).findings('stale-line')).toMatchObject([
    { severity: 'warning', help: expect.stringMatching(/on line 21\. .* since the last commit/) },
  ])
})

test('a note that was committed late is wrong if an earlier version had its name there', async () => {
  const box = sandbox().commit({ 'src/a.ts': SIGN_IN + filler(30) })
  const text = '`signIn` is at `src/a.ts:1`.\n\n`signIn` needs `src/a.ts:35`.\n'
  const id = headOf(box.commit({ 'a.md': text, 'src/a.ts': filler(9, 'one') + SIGN_IN + filler(30) }))
  box.commit({ 'src/a.ts': filler(5, 'two') + filler(9, 'one') + SIGN_IN + filler(30) })
  expect(await box.findings('stale-line')).toMatchObject([{ line: 1, help: expect.stringContaining(id) }])
})

test('a citation that was never right is an info, and one of the past is nothing', async () => {
  const box = sandbox().commit({ 'a.md': 'See `a.ts:90`.\n\n## 2026-01-05\n\nSee `a.ts:90`.\n', 'src/a.ts': SIGN_IN })
  const findings = await box.findings('stale-line')
  expect([places(findings), findings[0].severity]).toEqual([['a.md:1'], 'info'])
})
