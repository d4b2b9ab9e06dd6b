import fc from 'fast-check'

// Notes are drawn from few names and sentences, so that they often link to, repeat and contradict each other.

const STEMS = [
  'grafana-access',
  'access_grafana',
  'deploy',
  'queue',
  'old-queue',
  'project_move',
  'Plan',
  'Plan 2',
  'dashboard-alerts',
  'dashbaord-alerts',
]
const FOLDERS = ['', '', '', 'ops/', 'team/', 'archive/', 'en/', 'projects/web/']
const SPECIAL = ['MEMORY.md', 'index.md', 'log.md', 'CLAUDE.md', '2026-03-01.md', 'VOCAB.md']
export const CODE = ['src/db.ts', 'src/auth/session.ts', 'lib/db.ts', 'logo.png']

const stem = fc.constantFrom(...STEMS)
export const notePath = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...FOLDERS), stem).map(([folder, name]) => `${folder}${name}.md`) },
  { weight: 1, arbitrary: fc.constantFrom(...SPECIAL) },
)

const SENTENCES = [
  'Grafana runs on port 3000.',
  'Grafana runs on port 3001.',
  'Always squash commits before merging.',
  'Never squash commits before merging.',
  '`JobRegistry` was deleted.',
  'Register each job in `JobRegistry`.',
  '**Status:** shipped in March.',
  'The panel is at 192.168.4.20.',
  'Before a release, run the smoke suite against staging, wait for the canary to settle, and then tell the people on call that it is out.',
  'Before a release, run the smoke suite against staging, wait for the canary to settle, and then tell the people on duty that it is out.',
  'Open the tunnel through the bastion host, forward the dashboard, and sign in with the shared account of the team.',
  '## Setup',
  '## Rollback',
  '- [x] copy the data',
  'Send the report next Thursday. #Ops',
  '<!-- brainlint-disable-next-line broken-link -->\nSee [[deploy]].',
  'Follow @deploy.md and @adr:queue.',
  `password: ${['Zq7', 'xT2m', 'Lp9w', 'Rv4k'].join('')}`,
  `Log in with ${['Zq7', 'xT2m', 'Lp9w', 'Rv4k'].join('')} at [[gone]].`,
]

// Texts that are nearly alike, so that one edit changes which words are rarest in other notes.
const WORDS = 'amber birch cedar delta ember fjord grove heath inlet juniper kelp larch marsh north otter pine'.split(
  ' ',
)
const words = fc.subarray(WORDS, { minLength: 11 }).map((some) => `${some.join(' ')}.`)

export const block = fc.oneof(
  words,
  { weight: 6, arbitrary: fc.constantFrom(...SENTENCES) },
  fc.constantFrom(...CODE).map((path) => `It is in \`${path}\`.`),
  fc.tuple(stem, fc.constantFrom('', '#Setup', '#Rolback')).map(([name, anchor]) => `See [[${name}${anchor}]].`),
  fc
    .tuple(notePath, fc.constantFrom('', ' — not started', ' — done'))
    .map(([path, hook]) => `- [Entry](<${path}>)${hook}`),
)

const fields = fc.record(
  {
    name: stem,
    id: fc.constantFrom('adr-1', 'adr-2'),
    aliases: stem.map((name) => `[${name}]`),
    description: fc.constantFrom(
      'Bulk import of orders, work not started',
      'How to reach the Grafana dashboards',
      'How to reach the Grafana dashboards at night',
      'Order: first',
    ),
    type: fc.constantFrom('project', 'adr', 'feedback'),
    tags: fc.constantFrom('[ops]', '[Ops]', '[db-ops]', '[dbops, dbops]'),
    superseded_by: stem.map((name) => `${name}.md`),
    supersedes: stem,
    status: fc.constantFrom('done', 'planned', 'archived'),
    updated: fc.constantFrom('2025-01-01', '2026-12-01'),
    immutable: fc.constant('true'),
  },
  { requiredKeys: [] },
)

export const noteText = fc.tuple(fields, fc.nat(2), fc.array(block, { maxLength: 6 })).map(([values, keep, blocks]) => {
  const lines = Object.entries(values)
    .filter((_, at) => (at + keep) % 3 === 0)
    .map(([key, value]) => `${key}: ${value}\n`)
  return `${lines.length > 0 ? `---\n${lines.join('')}---\n` : ''}${blocks.join('\n\n')}\n`
})

export const settings = fc.record(
  {
    preset: fc.constantFrom('base', 'claude-memory', 'kmf', 'llm-wiki', 'obsidian', 'okf', 'cline'),
    ignore: fc.constant(['team/**']),
    rules: fc.constantFrom(
      { 'topic-sprawl': 'warning', 'stale-note': ['warning', { days: 30, keptFreshByLogs: true }] },
      { 'broken-link': 'off', 'token-budget': ['warning', { tokens: 40 }] },
      { 'duplicate-note': ['warning', { wordOverlap: 0.4, nearNames: true }], 'duplicate-id': 'off' },
    ),
  },
  { requiredKeys: [] },
)

/** `pick` chooses among the files that exist by then. */
const step = (kind, more = {}) => fc.record({ kind: fc.constant(kind), pick: fc.nat(), ...more })

export const change = fc.oneof(
  { weight: 5, arbitrary: step('type', { text: noteText }) },
  { weight: 5, arbitrary: step('append', { text: block }) },
  { weight: 3, arbitrary: step('save', { text: noteText }) },
  step('revert'),
  step('draft', { path: notePath, text: noteText }),
  step('create', { path: notePath, text: noteText }),
  step('rename', { path: notePath }),
  step('delete'),
  step('code', { path: fc.constantFrom(...CODE), to: fc.constantFrom(...CODE, null) }),
  step('config', { settings }),
  step('ignore', { text: fc.constantFrom('ops/\n', '') }),
  step('commit'),
)
