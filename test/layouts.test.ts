import { describe, expect, test } from 'vitest'
import { builtInPresets } from '../src/presets/index.ts'
import { fixture, places, sandbox } from './support/sandbox.ts'

/** What each broken fixture must give, as `file:line severity rule`. */
const FAULTS = {
  base: [
    'README.md:3 warning broken-anchor',
    'heating.md:1 info orphan-note',
    'heating.md:3 error merge-leftover',
    'pests.md:1 info empty-note',
    'pests.md:1 info orphan-note',
    'seeds/list.md:5 warning broken-link',
    'watering.md:3 warning tag-format',
    'watering.md:6 warning malformed-link',
  ],
  'basic-memory': [
    'coffee/Pour Over.md:9 info broken-link',
    'coffee/kettle.md:1 info orphan-note',
    'coffee/kettle.md:4 error duplicate-id',
  ],
  'brain-toolkit': [
    'daily_notes/2026-12-01.md:1 warning frontmatter-schema',
    'investigations/slow-start.md:1 info empty-note',
    'investigations/slow-start.md:1 info orphan-note',
    'learnings/Broken_Wheels.md:1 info filename',
    'learnings/Broken_Wheels.md:1 warning index-missing-entry',
    'learnings/Broken_Wheels.md:6 warning frontmatter-schema',
    'learnings/import-cycles.md:13 warning malformed-link',
    'projects/invoice-parser.md:1 info orphan-note',
    'projects/invoice-parser.md:3 warning required-sections',
  ],
  'claude-memory': [
    'MEMORY.md:4 error broken-link',
    'deploy-order.md:3 error frontmatter-syntax',
    'deploy-order.md:7 warning broken-link',
    'deploy-order.md:9 info conflicting-value',
    'queue-choice.md:1 warning index-missing-entry',
  ],
  cline: [
    'memory-bank/activeContext.md:3 warning broken-anchor',
    'memory-bank/activeContext.md:3 info relative-date',
    'memory-bank/techContext.md:1 warning empty-note',
  ],
  'dot-brain': [
    '.brain/decisions/keys.md:2 error frontmatter-schema',
    '.brain/decisions/keys.md:4 error frontmatter-schema',
    '.brain/facts/orders-size.md:4 warning stale-note',
    '.brain/lessons/locks.md:5 info archive-candidate',
    '.brain/trust/trust.yml:3 error frontmatter-schema',
  ],
  kmf: [
    'Clients/harbour.md:1 info orphan-note',
    'Decisions/ADR-004-queue.md:2 error duplicate-id',
    'Decisions/ADR-004-queue.md:3 warning required-sections',
    'Decisions/ADR-004-queue.md:5 warning tag-format',
    'Decisions/ADR-004-queue.md:5 error unknown-tag',
    'Decisions/ADR-004-queue.md:5 error unknown-tag',
    'Decisions/ADR-004-queue.md:7 error frontmatter-schema',
    'Decisions/ADR-004-queue.md:20 error broken-ref',
    'Knowledge/retries.md:6 error frontmatter-schema',
    'Knowledge/retries.md:8 warning ref-alias-sync',
    'Knowledge/retries.md:21 error broken-link',
    'Knowledge/timeouts.md:1 error frontmatter-schema',
    'Knowledge/timeouts.md:1 info orphan-note',
    'memory/MEMORY.md:1 warning size-cap',
    'memory/project_move.md:1 info archive-candidate',
    'memory/project_move.md:1 warning index-missing-entry',
    'memory/project_move.md:4 warning required-sections',
    'memory/project_move.md:5 warning stale-note',
    'memory/topics/backups.md:6 warning stale-note',
  ],
  'llm-wiki': [
    'wiki/concepts/currents.md:1 warning index-missing-entry',
    'wiki/concepts/tides.md:3 warning broken-link',
    'wiki/concepts/tides.md:6 warning broken-link',
    'wiki/entities/moon.md:5 warning frontmatter-trap',
    'wiki/entities/moon.md:9 warning broken-link',
  ],
  'memory-kit': [
    '.claude/memory/MEMORY.md:7 warning undated-entry',
    '.claude/memory/MEMORY.md:10 info archive-candidate',
    'context/handoffs/notes.md:1 info filename',
    'knowledge/concepts/caching.md:1 info empty-note',
    'knowledge/concepts/caching.md:1 warning index-missing-entry',
    'knowledge/concepts/caching.md:3 warning frontmatter-schema',
  ],
  obsidian: [
    'Home.md:1 warning broken-anchor',
    'Home.md:3 warning ambiguous-link',
    'Home.md:4 warning broken-link',
    'bread/Sourdough.md:3 warning frontmatter-trap',
    'drinks/Rye.md:1 info orphan-note',
  ],
  okf: [
    'log.md:3 error undated-entry',
    'tables/customers.md:1 error frontmatter-schema',
    'tables/index.md:2 error frontmatter-schema',
    'tables/orders.md:4 warning frontmatter-schema',
    'tables/orders.md:5 warning stale-note',
    'tables/orders.md:6 warning frontmatter-schema',
    'tables/orders.md:12 warning broken-link',
    'tables/orders.md:14 warning frontmatter-schema',
    'tables/revenue.md:1 warning frontmatter-schema',
    'tables/revenue.md:1 warning index-missing-entry',
  ],
  openclaw: ['MEMORY.md:1 warning broken-link', 'MEMORY.md:1 info relative-date'],
  'project-brain': [
    'projects/exporter.md:1 warning index-missing-entry',
    'projects/exporter.md:1 warning orphan-note',
    'projects/exporter.md:3 warning stale-note',
    'projects/importer.sync-conflict-20261202-101500-ABCDEFG.md:1 error merge-leftover',
    'sessions/2026-12-01-importer.md:1 warning orphan-note',
  ],
  serena: ['.serena/memories/commands.md:3 warning broken-link', '.serena/memories/commands.md:5 warning broken-ref'],
}

describe.each(builtInPresets.map(({ name }) => name))('%s', (name) => {
  test('is recognised, and its clean fixture has no finding at all', async () => {
    const { vaults, findings } = await fixture(`${name}/clean`).lint()
    expect(vaults.map(({ preset }) => preset)).toEqual([name])
    expect(findings).toEqual([])
  })

  test('finds the faults of its broken fixture', async () => {
    const { findings } = await fixture(`${name}/broken`).lint()
    expect(findings.map(({ file, line, severity, rule }) => `${file}:${line} ${severity} ${rule}`)).toEqual(
      FAULTS[name],
    )
  })

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['no final newline', (text) => text.trimEnd()],
  ])('gives the same findings with %s', async (_, resave) => {
    const box = fixture(`${name}/broken`)
    const clean = await box.lint()
    box.write(Object.fromEntries(Object.keys(box.snapshot()).map((path) => [path, resave(box.read(path))])))
    expect(await box.lint()).toEqual(clean)
  })
})

describe("KMF's quick start", () => {
  const memory = (name, type, body) => `---\nname: ${name}\ndescription: About ${name}\ntype: ${type}\n---\n${body}\n`
  const files = {
    'MEMORY.md': '- [Role](user_role.md)\n- [DNS](reference_dns.md)\n',
    'INDEX.md': '---\ntype: index\ntags: [lookup]\nupdated: YYYY-MM-DD\n---\n# Lookup\n',
    'user_role.md': memory('role', 'user', 'See [[name-server]], [[later]], [a](gone.md) and @agent:nobody.'),
    'reference_dns.md': memory('name_server', 'reference', 'Zones are in the panel.'),
    'Projects/plain.md': 'No fields.\n',
  }

  test("has no error that Claude Code's memory lacks, even once indexed, until the typed format is taken up", async () => {
    const box = sandbox(files)
    box.run(['index'])
    const { vaults, findings, summary } = await box.lint()
    expect([vaults[0].preset, summary.errors]).toEqual(['kmf', 0])
    expect(findings.filter(({ rule }) => rule === 'broken-link')).toHaveLength(2)
    expect((await box.write({ 'MEMORY.md': '- [A](a.md)\n' }).findings('broken-link'))[0].severity).toBe('error')
    expect((await box.write({ 'KMF.md': '# KMF\n' }).findings('broken-ref'))[0].severity).toBe('error')
  })

  test('a memory that was indexed as another layout stays that, so its manifest stays current', async () => {
    const box = sandbox(files)
    box.run(['index', '--preset', 'claude-memory'])
    const { vaults, summary } = await box.lint()
    expect([vaults[0].preset, summary.errors]).toEqual(['claude-memory', 0])
  })

  test('a second version is reported, unless the version is that of its subject, and a wrong prefix is moved', async () => {
    const box = sandbox({
      ...files,
      'reference_dns_old.md': memory('a', 'reference', 'A.'),
      'reference_dns_v2.md': memory('b', 'reference', 'The v2 resolver runs beside it.'),
      'user_ports.md': memory('c', 'reference', 'C.'),
    })
    expect(places(await box.findings('filename'))).toEqual(['reference_dns_old.md:1', 'user_ports.md:1'])
    box.run(['--fix', '--unsafe-fixes', '--rule', 'filename'])
    expect(box.read('reference_ports.md')).toContain('C.')
  })
})

test("memory-kit's fixes write links in the one form that its script knows", () => {
  const box = sandbox({
    '.claude/memory/MEMORY.md': '# Memory\n',
    'knowledge/index.md': '- [[concepts/cache]]\n',
    'knowledge/concepts/cache.md': 'Filled from [[concepts/queue]], as of [[daily/2026-04-20]].\n',
    'knowledge/concepts/queue.md': 'One job at a time.\n',
  })
  box.run(['--fix', '--unsafe-fixes', '--rule', 'missing-backlink', '--rule', 'index-missing-entry'])
  expect(box.read('knowledge/index.md')).toBe('- [[concepts/cache]]\n- [[concepts/queue]]\n')
  expect(box.read('knowledge/concepts/queue.md')).toContain('\n\n## Related Concepts\n\n- [[concepts/cache]]\n')
  expect(box.json(['--rule', 'broken-link']).findings).toEqual([])
})

test("a ref to one of Serena's memories follows it into a folder", () => {
  const box = sandbox({
    '.serena/memories/core.md': 'Read `mem:build`.\n',
    '.serena/memories/tasks/build.md': 'Make.\n',
  })
  box.run(['--fix', '--unsafe-fixes'])
  expect(box.read('.serena/memories/core.md')).toBe('Read `mem:tasks/build`.\n')
})

test.each([
  ['kmf', { 'KMF.md': '# KMF\n', 'Homelab/Projects/rack.md': 'Plain.\n', 'Homelab/rack.md': 'Plain.\n' }],
  ['dot-brain', { '.brain/facts/README.md': 'Facts go here.\n', '.brain/README.md': 'Text.\n' }],
])("a file that only %s's own tool refuses is a warning", async (_, files) => {
  expect(await sandbox(files).findings('frontmatter-schema')).toMatchObject([{ severity: 'warning' }])
})
