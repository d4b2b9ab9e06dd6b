import { expect, test } from 'vitest'
import { config, sandbox } from '../support/sandbox.ts'

const levels = async (box, rule) => (await box.findings(rule)).map(({ severity }) => severity)
const OPEN = '# Ferns\n\n```sh\nwater\n\nMist them daily.\n'
const SKILL = { '.claude/skills/ferns/SKILL.md': `---\nname: ferns\ndescription: Care of ferns\n---\n${OPEN}` }
const lock = (sourceType) => ({ 'skills-lock.json': JSON.stringify({ skills: { ferns: { sourceType } } }) })

test.each([
  ['an own skill', SKILL, 'warning'],
  ['a skill in the lock file', { ...SKILL, ...lock('github') }, 'info'],
  ['a local skill in the lock file', { ...SKILL, ...lock('local') }, 'warning'],
  ['a skill beside a damaged lock file', { ...SKILL, 'skills-lock.json': '{' }, 'warning'],
  [
    'a skill whose path is locked',
    { ...SKILL, 'prpm.lock': '{"installedPath": ".claude/skills/ferns/SKILL.md"}' },
    'info',
  ],
  ['a skill beside a locked one', { ...SKILL, 'prpm.lock': '{"installedPath": ".claude/skills/ferns-2"}' }, 'warning'],
  ['a skill with a receipt', { ...SKILL, '.claude/skills/ferns/_meta.json': '{}' }, 'info'],
  ['a backup', { 'Garden Backup/a.md': OPEN }, 'info'],
  ['an export', { 'Export 2026-04-30/a.md': OPEN }, 'info'],
  ['a note about backups', { 'backup-plans/db-backup.md': OPEN }, 'warning'],
  ['a draft that a config calls a note', { 'drafts/a.md': OPEN, ...config({ roles: { note: ['**'] } }) }, 'warning'],
])('a fault in %s', async (_, files, level) => {
  expect(await levels(sandbox(files), 'unclosed-block')).toEqual([level])
})

test('a secret in a draft stays an error, and a value that a manual shows at example.com is an info', async () => {
  const value = ['q7Xk2', 'Lm9Pz', '4Rt8V', 'w3Nb6', 'Hy5Jd'].join('')
  const given = `Run \`down --secret="${value}"\`.\n`
  expect(await levels(sandbox({ 'drafts/a.md': given }), 'secret')).toEqual(['error'])
  const shown = sandbox({ 'a.md': `${given}\nOpen https://example.com/${value} next.\n` })
  expect(await levels(shown, 'secret')).toEqual(['info', 'info'])
})

test('a committed index in a folder that git now ignores may point at notes that were never committed', async () => {
  const box = sandbox({ '.claude/memory/MEMORY.md': '- [Ferns](ferns.md) — care\n' })
  box.commit()
  expect(await levels(box, 'broken-link')).toEqual(['error'])
  box.write({ '.gitignore': '.claude/memory/\n' })
  expect(await levels(box, 'broken-link')).toEqual(['info'])
})

test('a memory bank passes the budget for sure only for an agent that is told of it', async () => {
  const text = 'Water the ferns every day.\n'.repeat(900)
  const files = (order) => ({ 'package.json': '{}', 'CLAUDE.md': order + text, 'memory-bank/projectbrief.md': text })
  expect(await levels(sandbox(files('')), 'token-budget')).toEqual(['info'])
  expect(await levels(sandbox(files('Read the Memory Bank first.\n')), 'token-budget')).toEqual(['warning'])
})

test.each([
  ['no rules', {}, 'warning'],
  ['an order to read the bank', { 'AGENTS.md': 'Read the memory bank first.\n' }, 'warning'],
  ['an order to read its long file', { 'AGENTS.md': 'Lies zuerst:\n\n- `memory-bank/progress.md`\n' }, 'warning'],
  ['rules that only point at it', { 'AGENTS.md': 'Details are in `memory-bank/`.\n' }, 'info'],
  ["Cline's rules on other things", { '.clinerules/tests.md': 'Test first.\n' }, 'warning'],
  [
    'an order to read one file and write another',
    { 'AGENTS.md': 'Read `projectbrief.md`.\n\nUpdate `progress.md`.\n' },
  ],
])('a long memory bank with %s', async (_, rules, level) => {
  const bank = {
    'memory-bank/projectbrief.md': 'Ferns.\n',
    'memory-bank/progress.md': 'Water the ferns.\n'.repeat(4000),
  }
  expect(await levels(sandbox({ 'package.json': '{}', ...bank, ...rules }), 'token-budget')).toEqual(
    level ? [level] : [],
  )
})

test('a backup of an index is neither an index nor a note to list', async () => {
  const index = '- [Ferns](ferns.md) — care\n'
  const note = (name) => `---\nname: ${name}\ndescription: About ${name}\ntype: reference\n---\nText on ${name}.\n`
  const box = sandbox({
    '.claude/memory/MEMORY.md': index,
    '.claude/memory/MEMORY.md.backup.2026-04-19T21-05-07-242Z.md': `${index}- [Moss](moss.md) — gone\n`,
    '.claude/memory/ferns.md': note('ferns'),
    '.claude/memory/ferns.bak.md': note('ferns'),
    '.claude/memory/db-backup.md': note('db-backup'),
  })
  expect((await box.findings('index-missing-entry')).map(({ file }) => file)).toEqual(['.claude/memory/db-backup.md'])
  expect(await levels(box, 'broken-link')).toEqual([])
})

test('a remark is out of place among pointers, and harmless in a list of its own', async () => {
  const index = '- [Ferns](ferns.md) — care\n- Mist daily\n\n## Reminders\n\n- Shut the vents\n'
  const box = sandbox({ '.claude/memory/MEMORY.md': index, '.claude/memory/ferns.md': 'Shade.\n' })
  expect(await levels(box, 'index-format')).toEqual(['warning', 'info'])
})

test('rows that end in a link to one note do not list it twice', async () => {
  const rows = (...cells) => `| Fault | Seen |\n| - | - |\n${cells.map((cell) => `| ${cell} | 2 |\n`).join('')}`
  const box = (index) => sandbox({ '.claude/memory/MEMORY.md': index, '.claude/memory/pests.md': 'Rinse.\n' })
  const asides = rows('Mites ([more](pests.md))', 'Scale ([more](pests.md))')
  expect(await levels(box(asides), 'index-duplicate-entry')).toEqual([])
  expect(await levels(box(rows('[Mites](pests.md)', '[Scale](pests.md)')), 'index-duplicate-entry')).toEqual([
    'warning',
  ])
})

test('an import of a file that git ignores may work on another machine', async () => {
  const box = sandbox({ 'CLAUDE.md': '@./tools/rules.md\n' })
  box.commit()
  expect(await levels(box, 'broken-import')).toEqual(['warning'])
  expect(await levels(box.write({ '.gitignore': 'tools/\n' }), 'broken-import')).toEqual(['info'])
})

test('a link to a missing sibling is dead, though other folders have that name', async () => {
  const box = sandbox({
    'memory-bank/projectbrief.md': 'Ferns.\n',
    'memory-bank/beds/design.md': 'See the [steps](steps.md).\n',
    'memory-bank/pots/steps.md': 'Fill.\n',
    'memory-bank/ponds/steps.md': 'Dig.\n',
  })
  expect(await levels(box, 'broken-link')).toEqual(['warning'])
  expect(box.run(['.']).stdout).not.toContain('ambiguous-link')
})

test('a dead link that its writer has remarked on is an info', async () => {
  const box = sandbox({ 'a.md': '- [[Moss]] %%später%%\n- [[Lichen]] (TODO)\n- [[Algae]] (green)\n' })
  expect(await levels(box, 'broken-link')).toEqual(['info', 'info', 'warning'])
})

test("an empty note is a warning in an agent's memory, and an info where people leave stubs", async () => {
  expect(await levels(sandbox({ '.serena/memories/style.md': '' }), 'empty-note')).toEqual(['warning'])
  expect(await levels(sandbox({ '.obsidian/app.json': '{}', 'Kitchen.md': '' }), 'empty-note')).toEqual(['info'])
})

test('no agent reads the tags of a skill, and those in its metadata are a string', async () => {
  const skill = (fields) => sandbox({ '.claude/skills/a/SKILL.md': `---\nname: a\n${fields}\n---\nText.\n` })
  expect(await levels(skill('metadata:\n  tags: a, b'), 'tag-format')).toEqual([])
  expect(await levels(skill('tags: a, b'), 'tag-format')).toEqual(['info'])
})

test('a path into a hidden folder leads there, though the vault has a namesake', async () => {
  const skill = '---\nname: ferns\ndescription: Care of ferns\n---\nSee [light](references/light.md).\n'
  const box = sandbox({
    '.obsidian/app.json': '{}',
    '.agents/skills/ferns/SKILL.md': skill,
    '.agents/skills/ferns/references/light.md': 'Shade.\n',
    'moss/references/light.md': 'Deep shade.\n',
  })
  expect(await levels(box, 'broken-link')).toEqual([])
  expect(await levels(box.write({ '.agents/skills/ferns/references': null }), 'broken-link')).toEqual(['warning'])
})

test("a skill's templates are forms, and a skill may be called anything", async () => {
  const box = sandbox({
    '.claude/skills/templates/SKILL.md': `---\nname: templates\ndescription: Makes forms\n---\n${OPEN}`,
    '.claude/skills/templates/templates/page.md': OPEN,
  })
  const roleOf = (file) =>
    JSON.parse(box.run(['config', `.claude/skills/templates/${file}`, '--format', 'json']).stdout).scope.role
  expect([roleOf('SKILL.md'), roleOf('templates/page.md')]).toEqual(['instruction', 'template'])
})

test.each([
  ['an ignored folder', 'paper.md', { '.gitignore': 'raw/\n' }, 'info'],
  ['a folder that git would keep', 'paper.md', {}, 'warning'],
  ['an ignored kind of file', 'book.pdf', { '.gitignore': 'raw/assets/*.pdf\n', 'raw/a.md': 'A.\n' }, 'info'],
  ['a kind of file that git would keep', 'book.pdf', {}, 'warning'],
])('a missing source of %s', async (_, source, files, level) => {
  const page = `---\ntitle: Ferns\nsources: [${source}]\n---\nShade.\n`
  const box = sandbox({ 'wiki/index.md': '- [[ferns]]\n', 'wiki/log.md': '# Log\n', 'wiki/ferns.md': page, ...files })
  expect(await levels(box.commit(), 'broken-link')).toEqual([level])
})

test("a subagent's memory is cut only if the subagent loads it", async () => {
  const box = (field) =>
    sandbox({
      '.claude/agents/gardener.md': `---\nname: gardener\ndescription: Tends\n${field}---\nTend.\n`,
      '.claude/agent-memory/gardener/MEMORY.md': '- Water the ferns\n'.repeat(250),
    })
  expect(await levels(box('memory: project\n'), 'load-limit')).toEqual(['error'])
  expect(await levels(box(''), 'load-limit')).toEqual(['info'])
})

test('a key that the note calls a demo key is a warning', async () => {
  const given = `Run \`down --secret="${['q7Xk2', 'Lm9Pz', '4Rt8V', 'w3Nb6', 'Hy5Jd'].join('')}"\`.\n`
  expect(await levels(sandbox({ 'a.md': `The vendor has a demo key.\n\n${given}` }), 'secret')).toEqual(['warning'])
})

test("a file of a plugin's settings needs no entry", async () => {
  const box = (fields) => sandbox({ 'MEMORY.md': '- [a](a.md)\n', 'a.md': 'A.\n', 'b.md': `---\n${fields}\n---\n` })
  expect(await levels(box('sort-by: date'), 'index-missing-entry')).toEqual([])
  expect(await levels(box('name: b'), 'index-missing-entry')).toEqual(['warning'])
})

test("a token in a parser's message, or in a link of a captured page, is an info", async () => {
  const value = ['q7Xk2', 'Lm9Pz', '4Rt8V', 'w3Nb6', 'Hy5Jd'].join('')
  const link = `[Offer](https://api.shop.io/click?apikey=${value})\n`
  const levelsOf = (files) => levels(sandbox(files), 'secret')
  expect(await levelsOf({ 'a.md': `Unexpected token: ${value}\n` })).toEqual(['info'])
  expect(await levelsOf({ 'a.md': `Deploy token: ${value}\n` })).toEqual(['error'])
  expect(await levelsOf({ 'a.md': 'A.\n', 'raw/articles/page.md': link })).toEqual(['info'])
  expect(await levelsOf({ 'a.md': link })).toEqual(['error'])
})

test.each([
  ['a remark that touches a wikilink', '[[ferns]](光照/浇水)', 'info'],
  ['a file behind a label in brackets', '[[ferns]](light.md)', 'warning'],
  ['the word for a name', 'Cite pages with [[slug]] inline.', 'info'],
  ['the path of a folder', '[[beds/north]]', 'info'],
  ['code in finished work', '- [x] Took out [the timer](src/timer.ts:4)', 'info'],
  ['code of today', 'See [the timer](src/timer.ts:4).', 'warning'],
])('a dead link that is %s', async (_, text, level) => {
  const box = sandbox({
    '.obsidian/app.json': '{}',
    'a.md': `${text}\n`,
    'ferns.md': 'Shade.\n',
    'beds/north/moss.md': 'Damp.\n',
  })
  expect(await levels(box, 'broken-link')).toEqual([level])
})

test('a page about memory in the documentation is no index', async () => {
  const files = {
    'package.json': '{}',
    'CLAUDE.md': 'Be brief.\n',
    'docs/MEMORY.md': '- How it is stored\n'.repeat(250),
  }
  expect(await levels(sandbox({ ...files, 'docs/SETUP.md': 'Install it.\n' }), 'load-limit')).toEqual([])
  const note = '---\nname: ferns\ndescription: Care\n---\nShade.\n'
  expect(await levels(sandbox({ ...files, 'docs/ferns.md': note }), 'load-limit')).toEqual(['error'])
})

test('an index may name a note from the folder above it', async () => {
  const box = sandbox({
    '.claude/memory/MEMORY.md': '- Ferns: see `memory/ferns.md`\n',
    '.claude/memory/ferns.md': 'Shade.\n',
  })
  expect(await levels(box, 'index-missing-entry')).toEqual([])
})

test('conflict markers that a fence closes may be a sample', async () => {
  const conflict = `${'<'.repeat(7)} HEAD\nsun\n${'='.repeat(7)}\nshade\n${'>'.repeat(7)} moss\n`
  expect(await levels(sandbox({ 'a.md': `${conflict}\`\`\`\n` }), 'merge-leftover')).toEqual(['warning'])
  expect(await levels(sandbox({ 'a.md': `${conflict}\`\`\`sh\nmist\n\`\`\`\n` }), 'merge-leftover')).toEqual(['error'])
})

test('a long rule is a warning only if it loads on every turn', async () => {
  const box = (fields) =>
    sandbox({ '.claude/rules/ferns.md': `${fields}${'Mist them.\n'.repeat(260)}`, 'beds/a.ts': '' })
  expect(await levels(box(''), 'size-cap')).toEqual(['warning'])
  expect(await levels(box('---\npaths: ["beds/**"]\n---\n'), 'size-cap')).toEqual(['info'])
})
