import { cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CHECKOUT, config, sandbox } from './support/sandbox.ts'

const rule = (id, body, more = '') =>
  `{ id: '${id}', summary: 'S.', why: 'W.', ${more} check({ notes, report }) { ${body} } }`
const plugin = (...rules) => `export default { rules: [${rules}] }`
const EACH = "for (const note of notes) report({ note, message: 'Seen.' })"
const rulesOf = ({ findings }) => findings.map((finding) => finding.rule)

describe('the example plugin', () => {
  const example = () => {
    const box = sandbox()
    cpSync(join(CHECKOUT, 'examples/plugin'), box.root, { recursive: true })
    return box
  }

  test('adds a preset that is recognised, and a rule with options, facts and a fix', () => {
    const box = example()
    const { vaults, findings } = box.json()
    expect(vaults).toMatchObject([{ preset: 'runbook-shelf' }])
    expect(findings).toMatchObject([
      { rule: 'house/unowned-todo', severity: 'error', line: 6, fix: { safety: 'unsafe' } },
    ])
    expect(box.json().findings).toEqual(findings)
    box.write(config({ plugins: ['./house-rules.js'], rules: { 'house/unowned-todo': ['info', { owner: 'ops' }] } }))
    expect(box.json().findings).toMatchObject([{ severity: 'info', help: expect.stringContaining('TODO(ops)') }])
  })

  test('is listed and explained like a built-in rule', () => {
    expect(example().run(['rules']).stdout).toContain('house/unowned-todo')
    expect(example().run(['rules', 'house/unowned-todo']).stdout).toContain('`owner`: Whom the fix names.')
  })
})

test('a plugin can be an installed package', () => {
  const manifest = { name: 'house', type: 'module', exports: { import: './main.js' } }
  const box = sandbox({ 'a.md': 'Text.\n', ...config({ plugins: ['house'] }) })
  box.write({
    'node_modules/house/package.json': JSON.stringify(manifest),
    'node_modules/house/main.js': plugin(rule('seen', EACH)),
  })
  expect(rulesOf(box.json())).toEqual(['seen'])
})

test.each([
  ['check', rule('bad', "throw new Error('boom')")],
  ['extractor', rule('bad', '', "extractors: [{ id: 'x', version: 1, extract() { throw new Error('boom') } }],")],
])('a plugin whose %s throws is named, and the other findings stand', (_, bad) => {
  const box = sandbox({
    'a.md': '[[gone]]\n',
    ...config({ plugins: ['./p.mjs'] }),
    'p.mjs': plugin(bad, rule('seen', EACH)),
  })
  const { status, stdout, stderr } = box.run(['--format', 'json', '.'])
  expect(rulesOf(JSON.parse(stdout))).toEqual(['broken-link', 'seen'])
  expect(stderr).toMatch(/the rule bad of the plugin \.\/p\.mjs failed.*boom/)
  expect(status).toBe(2)
})

test.each([
  ['./gone.mjs', '', /the plugin \.\/gone\.mjs/],
  ['absent-package', '', /is not installed/],
  ['./p.mjs', 'export default {', /could not be loaded/],
  ['./p.mjs', 'export default () => {}', /must export \{ rules/],
  ['./p.mjs', plugin(rule('broken-link', '')), /that id is taken/],
])('a plugin %s that cannot be used is named', (name, code, message) => {
  const { status, stderr } = sandbox({ 'a.md': 'Text.\n', ...config({ plugins: [name] }), 'p.mjs': code }).run(['.'])
  expect(status).toBe(2)
  expect(stderr).toMatch(message)
  expect(stderr.trimEnd().split('\n')).toHaveLength(1)
})

test("a remark-lint rule's messages become findings, which comments can hide", () => {
  const name = 'remark-lint-no-duplicate-headings'
  const text = `---\ntitle: A\n---\n# One\n\n# One\n\n<!-- brainlint-disable-next-line ${name} -->\n# One\n`
  const box = sandbox({ 'a.md': text, ...config({ remarkPlugins: [name], rules: { [name]: 'error' } }) })
  mkdirSync(box.path('node_modules'))
  symlinkSync(join(CHECKOUT, 'node_modules', name), box.path(`node_modules/${name}`))
  expect(box.json().findings).toMatchObject([{ rule: name, severity: 'error', line: 6, column: 1, endColumn: 6 }])
})
