import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { lint, openWorkspace } from '../../dist/index.js'
import { config, NOW, places, sandbox } from '../support/sandbox.ts'
import { CODE, change, notePath, noteText } from './random-changes.ts'

const optionsFor = (box) => ({ cwd: box.root, paths: ['.'], now: NOW, cache: false })
const dead = ({ findings }) => places(findings.filter(({ rule }) => rule === 'broken-link'))
// Random changes can leave no note to check; both ways must then refuse in the same words.
const outcome = (run) =>
  run.catch((error) => (error.name === 'UsageError' ? { refused: error.message } : Promise.reject(error)))

test('after any changes, a snapshot equals a fresh run', async () => {
  const start = fc.dictionary(notePath, noteText, { minKeys: 8, maxKeys: 14 })
  const home = fc.constantFrom('', '', '.claude/memory/')
  const steps = fc.array(change, { minLength: 15, maxLength: 25 })
  await fc.assert(
    fc.asyncProperty(home, start, steps, async (folder, notes, changes) => {
      const at = (path) => (path === 'CLAUDE.md' ? path : folder + path)
      const box = sandbox(Object.fromEntries(Object.entries(notes).map(([path, text]) => [at(path), text])))
      box.commit({ [at('keep.md')]: 'Stays.\n', [CODE[0]]: 'export {}\n', [CODE[1]]: 'export default 1\n' })
      const workspace = await openWorkspace(optionsFor(box))
      const overlay = {}
      const type = (path, text) => {
        if (text === null) delete overlay[path]
        else overlay[path] = text
        workspace.update({ [path]: text })
      }
      const save = (files) => {
        box.write(files)
        workspace.invalidate(Object.keys(files))
      }
      await outcome(workspace.snapshot())
      for (const { kind, pick, path, to, text, settings } of changes) {
        const saved = Object.keys(box.snapshot()).filter((name) => name.endsWith('.md') && name !== at('keep.md'))
        const note = saved[pick % saved.length] ?? at('deploy.md')
        const onDisk = existsSync(box.path(note)) ? box.read(note) : undefined
        const steps = {
          type: () => type(note, text),
          append: () => type(note, `${overlay[note] ?? onDisk ?? ''}\n${text}\n`),
          save: () => save({ [note]: text }),
          revert: () => type(Object.keys(overlay)[0] ?? note, null),
          draft: () => type(at(path), text),
          create: () => save({ [at(path)]: text }),
          rename: () => onDisk !== undefined && save({ [note]: null, [at(path)]: onDisk }),
          delete: () => onDisk !== undefined && save({ [note]: null }),
          code: () =>
            save(existsSync(box.path(path)) ? { [path]: null, ...(to && { [to]: box.read(path) }) } : { [path]: path }),
          config: () => save(config(settings)),
          ignore: () => save({ '.gitignore': text }),
          commit: () => box.commit(),
        }
        steps[kind]()
        const [live, fresh] = [
          await outcome(workspace.snapshot()),
          await outcome(lint({ ...optionsFor(box), overlay })),
        ]
        if (!isDeepStrictEqual(live, fresh)) expect(live).toEqual(fresh)
        expect(JSON.stringify(live)).toBe(JSON.stringify(fresh))
        expect(live.failures ?? []).toEqual([])
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 3), endOnFailure: true },
  )
}, 3_600_000)

describe('a workspace', () => {
  const open = async (files = {}, options = {}) => {
    const box = sandbox({ 'a.md': 'See [[b]].\n', 'b.md': 'Text.\n', ...files })
    return { box, workspace: await openWorkspace({ ...optionsFor(box), ...options }) }
  }

  test('judges unsaved text, and goes back to the disk', async () => {
    const { workspace } = await open()
    workspace.update({ 'b.md': 'See [[c]].\n' })
    expect(dead(await workspace.snapshot())).toEqual(['b.md:1'])
    workspace.update({ 'b.md': null })
    expect(dead(await workspace.snapshot())).toEqual([])
  })

  test('gives snapshots that are frozen, each of the moment at which it was asked for', async () => {
    const { workspace } = await open()
    workspace.update({ 'b.md': '[[c]]\n' })
    const first = workspace.snapshot()
    workspace.update({ 'b.md': '\n[[c]]\n' })
    const [earlier, later] = await Promise.all([first, workspace.snapshot()])
    expect([dead(earlier), dead(later)]).toEqual([['b.md:1'], ['b.md:2']])
    for (const part of [earlier, earlier.findings, earlier.findings[0], earlier.findings[0].related, earlier.summary])
      expect(Object.isFrozen(part)).toBe(true)
  })

  test('can be cancelled before or during a snapshot, and loses no change by it', async () => {
    const many = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`n${at}.md`, `Note ${at} on [[a]].\n`]))
    const { box, workspace } = await open()
    workspace.update({ 'b.md': '[[c]]\n' })
    await expect(workspace.snapshot(AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' })
    box.write(many)
    workspace.invalidate(['.'])
    const controller = new AbortController()
    setImmediate(() => controller.abort())
    await expect(workspace.snapshot({ signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' })
    expect(await workspace.snapshot()).toEqual(await lint({ ...optionsFor(box), overlay: { 'b.md': '[[c]]\n' } }))
  })

  test('rejects while its config is broken, and goes on once that is mended', async () => {
    const { workspace } = await open({ 'b.md': '[[c]]\n' })
    workspace.update({ '.brainlintrc.json': '{ "rulez": {} }' })
    await expect(workspace.snapshot()).rejects.toMatchObject({ name: 'UsageError' })
    workspace.update(config({ rules: { 'broken-link': 'error' } }))
    expect((await workspace.snapshot()).summary.errors).toBe(1)
  })

  test('honours the baseline, also one that is written later', async () => {
    const { box, workspace } = await open({ 'b.md': '[[c]]\n' })
    expect(dead(await workspace.snapshot())).toEqual(['b.md:1'])
    box.run(['baseline'])
    workspace.invalidate(['.brainlint-baseline.json'])
    workspace.update({ 'a.md': '[[b]] [[d]]\n' })
    expect(dead(await workspace.snapshot())).toEqual(['a.md:1'])
  })

  test("runs a plugin's checkNote again only where an answer has changed, and its check always", async () => {
    const { workspace } = await open({
      ...config({ plugins: ['./p.mjs'] }),
      'c.md': 'Alone.\n',
      'p.mjs': `const checkNote = ({ note, vault }) => { vault.linksOf(note); globalThis.runs.push(note.path) }
        export default { rules: [{ id: 'p/each', checkNote, check: () => { globalThis.runs.push('all') } }] }`,
    })
    globalThis.runs = []
    await workspace.snapshot()
    globalThis.runs = []
    workspace.update({ 'b.md': 'Other text.\n' })
    await workspace.snapshot()
    expect(globalThis.runs.sort()).toEqual(['a.md', 'all', 'b.md'])
  })
})
