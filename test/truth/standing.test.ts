import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openWorkspace } from '../../dist/index.js'
import { config, sandbox } from '../support/sandbox.ts'

/** Reports the standing of each `x.ts`, and of each sentence between « and ». It lists no extractor. */
const PLUGIN = `export default { name: 'probe', rules: [{
  id: 'probe/standing', summary: 'Tells the standing.', why: 'It is a probe.',
  checkNote({ note, report }) {
    for (const { index, 0: found } of note.text.matchAll(/x\\.ts|(?<=«)[^»]+/g)) {
      const at = { start: index, end: index + found.length }
      const { standing, isFirm, level } = note.standingEvidenceAt(at)
      const agrees = standing === note.standingAt(found === 'x.ts' ? index : at)
      const message = standing === 'current' ? standing : [isFirm ? 'firm' : 'weak', standing, level].join(' ')
      report({ at, message: agrees ? message : 'differs by offset' })
    }
  },
}] }`
const vault = (settings = {}) => sandbox({ 'probe.mjs': PLUGIN, ...config({ plugins: ['./probe.mjs'], ...settings }) })

/** Each text is a note, or a path and a note. § stands for the name. */
async function expectStandings(wanted, box = vault()) {
  const all = Object.values(wanted).flat()
  const notes = all.map((one, at) => (Array.isArray(one) ? one : [`n${at}.md`, one]))
  box.write(Object.fromEntries(notes.map(([path, text]) => [path, `${text.replace('§', '`src/x.ts`')}\n`])))
  const findings = await box.findings('probe/standing')
  const found = {}
  for (const [at, [path]] of notes.entries()) {
    const message = findings.find(({ file }) => file === path)?.message
    found[message] = [...(found[message] ?? []), all[at]]
  }
  expect(found).toEqual(wanted)
}

test('a note hands its standing down', () =>
  expectStandings({
    current: [
      ['tasks/task-3.md', 'Status: in progress\n\n§'],
      ['explanation.md', '§'],
      ['order-history.md', '§'],
      '# Cap\n\n**Done (W1 complete 2026-05-22)**:\n- a\n\nIt is in §.',
      'Five weeks.\n\n**Done (W1 complete 2026-05-22)**:\n- a\n\n**Next**:\n- §',
      'Deprecated:\n- a\n\nIt is in §.',
      'It is in §.\n\nDeprecated: the other way.',
      ['how-audit-hooks-work.md', '# Setup for code review\n\n§'],
      '---\ndate: 2026-01-02\n---\n§',
    ],
    'firm past folder': [['tasks/Done/a.md', '§']],
    'weak past folder': [
      ['previous-work/a.md', '§'],
      ['completed_tasks/a.md', '§'],
    ],
    'weak past name': [
      ['tracker-archive.md', '§'],
      ['cache-audit.md', '§'],
      ['state-history.md', '---\ndescription: Up to 2026-04-06.\n---\n§'],
    ],
    'weak past title': [
      '# Task 4: Cache - Implementation Complete\n\n§',
      '# Task 4: Cache - Implementation Summary\n\n§',
    ],
    'weak planned name': [['CachePlan.md', '§']],
    'firm past frontmatter': ['---\nstatus: superseded\n---\n§', '---\ntype: task\nstatus: done\n---\n§'],
    'weak past frontmatter': ['---\nstatus: complete\n---\n§'],
    'firm past title': [
      '# Ticket 4\n\n**Status:** ✅ Done | **Branch:** x\n\n## Files\n\n§',
      '# Queue\n\n## Status\n\nSuperseded by 7.\n\n## Choice\n\n§',
      '> **Deprecated.** Use the other.\n\n§',
    ],
  }))

test('headings, lead-ins, items and rows hand theirs down', () =>
  expectStandings({
    current: [
      '## 2026-03-01\n\nQuiet.\n\n## Layout\n\n§',
      '## Store (default since 2026-03-01)\n\n§',
      '## Complete workflow\n\n§',
      '## GET /users/{id}\n\n§',
      '## How the search history is kept on disk\n\n§',
      'Removed:\n\n- a\n\nIt starts in §.',
      '- [x] One\n- §',
      '| File | Updated |\n|-|-|\n| § | 2026-03-01 |',
      '| Before | After |\n|-|-|\n| a | § |',
    ],
    'firm past heading': [
      ...['2026-03-01', '4. März 2026', '2026年3月4日', 'March 4, 2026', '04/03/2026', 'History', 'Cache — 已删除'].map(
        (heading) => `## ${heading}\n\n### Files\n\n§`,
      ),
      '# Work\n\n## Task 4\n\n- **Status**: Completed\n- §',
    ],
    'weak past heading': [
      '## Cache (PR #12)\n\n§',
      '## ✅ Cache\n\n§',
      '## Previous: the cache and how it came to be so slow\n\n§',
      '# Map\n\n## Cache\n\nStatus: complete\n\n§',
      '## Drift 2 — RESOLVED on day 6\n\n§',
    ],
    'weak past lead-in': ['**Cache (2026-03-01)**: it took us all of the day to do.\n\n- §'],
    'firm planned lead-in': ['Files to create:\n\n- Pages\n  - §'],
    'weak past item': [
      '**Step 1 done (2026-03-01).** It builds. It is in §.',
      '- **File modified**: §',
      'RESOLVED as of 2026-04-01. It is in §.',
    ],
    'weak example heading': [
      '## Examples\n\n§',
      'Text.\n\n## Phase N: <name>\n\n§',
      'Text.\n\n## Review of {target}\n\n§',
      'Text.\n\n## Output format\n\n§',
    ],
    'weak example item': ['**Example**: A user signs in. The token is in §.'],
    'firm past item': [
      '- [x] Cache\n  - §',
      '- [2026-03-01] Cache\n  - §',
      '1. Cache\n   - **Statut :** **FAIT** - voir §',
    ],
    'firm past row': ['| Run | When | What |\n|-|-|-|\n| 1 | 2026-04-13 06:00 | § |'],
    'weak past row': ['| Before | After |\n|-|-|\n| § | b |'],
  }))

test('a sentence speaks of a name, and of itself', () =>
  expectStandings({
    current: [
      'We removed the cache from §.',
      'It was slow. It is in §.',
      '«The port is 80.» It was 81.',
      'Used by §.',
      '§ (formerly `y.ts`)',
      'If it fails, see §.',
      '§ → `Machine::boot()`',
      '§ → `y.ts` → `z.ts`',
      'The pool is in § (PR #15).',
    ],
    'firm past sentence': ['We removed `a.ts`, b/c.ts and §.', '~~See §~~', '§ → `lib/y.ts`'],
    'weak past sentence': [
      'Commit `16e0577` cut § short.',
      '- Added a test to §',
      '- Patched the loader in §',
      '§ (旧)',
      'It ships now, replacing the big Go §.',
      '«Previously the port was 80.»',
    ],
    'firm planned sentence': ['- [ ] Write §', '§ is not yet built.'],
    'weak example sentence': [
      'Put tests beside it (e.g., `a_test.ts` next to §).',
      'Name it well, e.g. §.',
      'If a copy contains §, drop it.',
      '«The port might be 80.»',
    ],
    'firm foreign sentence': ['See § in the billing repo.'],
  }))

test('a status and an open task are about today wherever they stand', () =>
  expectStandings({
    current: [
      '## 2026-03-01\n\n«Export is not yet built.»',
      '## 2026-03-01\n\n«Status: planned»',
      '## Roadmap\n\n- [ ] Speed up § (2026-03-01)',
    ],
    'weak past folder': [['done/a.md', '- [ ] Speed up §']],
  }))

test('a date that the layout demands is no sign of the past', () =>
  expectStandings(
    { current: ['- [2026-03-01] The pool is in §.'] },
    vault({ rules: { 'undated-entry': ['warning', { items: true }] } }),
  ))

test('the config adds words', () =>
  expectStandings(
    { 'firm past heading': ['## Geschiedenis\n\n§'], 'firm past folder': [['afgerond/a.md', '§']] },
    vault({ cues: { history: ['Geschiedenis'], done: ['afgerond'] } }),
  ))

test('a live snapshot follows what the index says of a plan', async () => {
  const box = vault({ preset: 'claude-memory' }).write({
    'MEMORY.md': '- [Cache](cache-plan.md) — an idea\n',
    'cache-plan.md': 'It is in `src/x.ts`.\n',
  })
  const workspace = await openWorkspace({ cwd: box.root, paths: ['.'], cache: false, rules: ['probe/standing'] })
  const standings = async () => (await workspace.snapshot()).findings.map(({ message }) => message)
  expect(await standings()).toEqual(['weak planned name'])
  workspace.update({ 'MEMORY.md': '- [Cache](cache-plan.md) — shipped\n' })
  expect(await standings()).toEqual(['current'])
})

test('an id may recur among finished work', async () => {
  const note = (id) => `---\nid: ${id}\n---\nText.\n`
  const box = sandbox({
    ...config({ preset: 'obsidian' }),
    ...{ 'done/a.md': note(1), 'done/b.md': note(1), 'done/c.md': note(2) },
    ...{ 'd.md': note(2), 'e.md': note(3), 'f.md': note(3) },
  })
  const findings = await box.findings('duplicate-id')
  expect(findings.map(({ message, severity }) => `${/\d/.exec(message)} ${severity}`).sort()).toEqual([
    '2 warning',
    '3 error',
  ])
})

test('huge blocks are read to the end', async () => {
  const blocks = [
    '- [x] a\n'.repeat(5000),
    `## ${'已 '.repeat(20_000)}`,
    '`a.ts`, '.repeat(10_000),
    'a.'.repeat(50_000),
  ]
  await expectStandings({ current: blocks.map((block) => `${block}\n\nIt is in §.`) })
})

test('a closed section never reaches the next one', async () => {
  const blocks = [
    '### 2026-03-01',
    'Status: done',
    'Removed:',
    '- [x] a',
    '  - b',
    '~~c~~',
    '> d',
    '| a |\n|-|\n| done |',
  ]
  const sections = fc.sample(fc.array(fc.constantFrom(...blocks), { maxLength: 8 }), 40)
  await expectStandings({
    current: sections.map((some) => `# Map\n\n## History\n\n${some.join('\n\n')}\n\n## Layout\n\n§`),
  })
})

test('a name may be called the former one in any language, or be made at run time', () =>
  expectStandings({
    current: ['用脚本还原 §', 'Wir halten § aktuell.', '§ is generated by the build script.'],
    'weak past sentence': [
      '该端点封装了原 § 的逻辑',
      'Wie die ehemalige Datei §.',
      "Comme l'ancien §.",
      'Как старый §.',
    ],
    'weak example sentence': ['§ is generated at runtime.', '§ (written on first start)'],
  }))

test('a story behind a rule, finished work and the summary of a source are not about the project today', () =>
  expectStandings({
    current: [
      '**Why:** § is the one place that mints tokens.',
      '**Why:** The build broke twice.\n**How to apply:** Edit §.',
      '**Why:** The build broke twice.\n**How to apply:**\n- Edit §.',
      '## When finished\n\n§',
      '## Release steps\n\n§',
      ['source-maps/a.md', '§'],
    ],
    'weak past item': ['**Why:** The build broke twice. A typo in § hid the cause.'],
    'weak past lead-in': ['**Why:** The script was never run. It has two bugs:\n\n1. It skips §.'],
    'weak past heading': ['## Guide updates completed\n\n§', '## Release 1.2\n\n§', '## Changes in v1.2\n\n§'],
    'weak foreign folder': [['source-summaries/b.md', '§']],
    'weak foreign frontmatter': ['---\ntype: source\n---\n§'],
  }))
