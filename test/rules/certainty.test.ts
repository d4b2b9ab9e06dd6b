import { describe, expect, test } from 'vitest'
import { config, places, sandbox } from '../support/sandbox.ts'

const memory = (files) => sandbox({ ...config({ preset: 'claude-memory' }), ...files })
const FIELDS = '---\nname: ci\ndescription: When it runs\ntype: reference\n---\nOn push.\n'
const LISTED = { 'MEMORY.md': '- [CI](ci.md) — when it runs\n', 'ci.md': FIELDS }
const levels = (findings) => findings.map(({ severity }) => severity)

describe('a value that only its name gives away', () => {
  const value = ['q7Xk2', 'Lm9Pz', '4Rt8V', 'w3Nb6', 'Hy5Jd'].join('')
  const block = `\`\`\`\n{ "api_key": "${value}" }\n\`\`\`\n`
  test.each([
    [`RESPONSE:\n${block}`, 'warning'],
    [`## Example\n\n${block}`, 'warning'],
    [`partialToken=${value}\n`, 'info'],
    [`Production:\n${block}`, 'error'],
    [`For api.example.com:\n${block}`, 'error'],
    [`Example:\n\`\`\`\nx\n\`\`\`\n\napi_key: ${value}\n`, 'error'],
  ])('case %#', async (text, level) => {
    expect(levels(await sandbox({ 'a.md': text }).findings('secret'))).toEqual([level])
  })
})

describe('frontmatter', () => {
  test('a quote that closes on a later line is mended by indenting', async () => {
    const box = sandbox({ 'a.md': '---\nsummary: "one\ntwo\nthree"\nok: true\n---\nText.\n' })
    expect(await box.findings('frontmatter-syntax')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('later line') },
    ])
    box.run(['.', '--fix'])
    expect(box.read('a.md')).toBe('---\nsummary: "one\n  two\n  three"\nok: true\n---\nText.\n')
  })

  test('a line that may be a field is not drawn into the quote', async () => {
    const text = '---\nsummary: "one\nsize: 5"\n---\nText.\n'
    const box = sandbox({ 'a.md': text })
    expect(levels(await box.findings('frontmatter-syntax'))).toEqual(['error'])
    box.run(['.', '--fix'])
    expect(box.read('a.md')).toBe(text)
  })

  test('hyphens around a section of Markdown are separators', async () => {
    const box = sandbox({ 'a.md': '---\n## Monday\n- Posted: yes\n- done\n\n---\n## Sunday\n' })
    expect(levels(await box.findings('frontmatter-syntax'))).toEqual(['info'])
  })

  test('an indented block is named as the cause', async () => {
    const box = memory({ ...LISTED, 'ci.md': FIELDS.replace(/^(?=.)/gm, '  ') })
    expect(await box.findings('frontmatter-schema')).toMatchObject([{ message: expect.stringContaining('indented') }])
  })
})

describe('a memory folder', () => {
  test("another agent's instructions are no note", async () => {
    const box = memory({ ...LISTED, 'copilot-instructions.md': 'Use tabs.\n', 'qwen.md': FIELDS })
    expect(places(await box.findings(['frontmatter-schema', 'index-missing-entry']))).toEqual(['qwen.md:1'])
  })

  test("a memory's fields outweigh a date in its name", async () => {
    const box = memory({
      ...LISTED,
      'bugfix_20260321_cache.md': FIELDS,
      'session_20260321.md': FIELDS,
      'standup_20260322.md': 'We met.\n',
    })
    expect(places(await box.findings('index-missing-entry'))).toEqual(['bugfix_20260321_cache.md:1'])
  })

  test('examples and patterns of names are no content', async () => {
    const index = `${LISTED['MEMORY.md']}- \`bugfix_*.md\`: fixes\n- Postgres is at 17\n\n## Examples\n\n- A decision\n`
    expect(await memory({ ...LISTED, 'MEMORY.md': index }).findings('index-format')).toMatchObject([
      { line: 3, severity: 'warning' },
    ])
  })

  test('content in an index without pointers matters once the index is cut', async () => {
    const judge = async (lines) =>
      levels(await memory({ 'MEMORY.md': '- Postgres is at 17\n'.repeat(lines) }).findings('index-format'))
    expect([await judge(190), await judge(210)]).toEqual([['info'], ['warning']])
  })
})

test("a path from the index's folder lists a note that has a namesake at the root", async () => {
  const box = sandbox({
    ...config({ preset: 'llm-wiki' }),
    'wiki/index.md': '- [[concepts/rag]]\n',
    'wiki/concepts/rag.md': 'Retrieval.\n',
    'wiki/concepts/other.md': 'Other.\n',
    'concepts/rag.md': 'A stray copy.\n',
  })
  const found = places(await box.findings('index-missing-entry'))
  expect(found.filter((place) => place.startsWith('wiki/'))).toEqual(['wiki/concepts/other.md:1'])
})
