import { expect, test } from 'vitest'
import { config, places, sandbox } from '../../support/sandbox.ts'
import { findingsOnPair, note, tied } from './support.ts'

const RULE = 'conflicting-value'
const table = (...rows) =>
  [rows[0], rows[0].replace(/[^|]+/g, '---'), ...rows.slice(1)].map((row) => `| ${row} |`).join('\n')

test.each([
  ['Grafana runs on port 3000.', 'Grafana listens on 3001.'],
  ['We run postgres 15.', 'We use postgres 16.'],
  ['Backups run at 02:00.', 'Backups run at 03:00.'],
  ['Grafana runs on 3000.', 'Grafana is on port `3001` behind nginx.'],
  ['The Grafana server is at http://localhost:3000.', 'You can reach Grafana on port 3001.'],
  ['- **Grafana**: port 3000', "Grafana's port is 3001."],
  ['- Grafana: localhost:3000', 'Grafana port: 3001'],
  ['- Grafana — :3000', 'Grafana (port 3001) shows the load.'],
  ['Port 3000 is used by Grafana.', 'Use port 3001 for Grafana.'],
  ['Port 3000: Grafana', 'The port for Grafana is 3001.'],
  ['Loki is on port 3100 and Grafana is on port 3000.', 'Connect to Grafana at `localhost:3001`.'],
  ['Grafana runs on port 3000.', 'Grafana moved from port 3000 to 3001.'],
  ['Grafana runs on port 3000.', 'Grafana now runs on port 3001 (was 3000).'],
  ['Our self-hosted monitoring is quite small, and Grafana runs on\nport 3000.', 'Grafana uses port 3001.'],
  ['The dev server runs on port 5173.', 'The development server listens on port 3000.'],
  ['The API server listens on port 8080.', 'The API is served on port 9090.'],
  ['The staging database listens on port 5433.', 'In staging, the DB is on port 5434.'],
  ['PostgreSQL runs on port 5432 in production.', '## Prod\n\nPostgres runs on port 5433.'],
  [table('Port | Service', '3000 | Grafana'), table('Name | Host | Port', 'Grafana | mon | 3001')],
  ['# Docker tips\n\nGrafana runs on port 3000.', 'Grafana runs on port 3001.'],
  ['# Billing\n\n**Port:** 8081', 'Billing runs on port 8082.'],
  ['The NAS is at 192.168.1.10.', 'NAS IP: 192.168.1.11'],
  ['The NAS has the IP address 192.168.1.10.', 'SSH to the NAS at 192.168.1.11.'],
  [table('Host | IP', 'vault01 | 10.0.0.5'), 'vault01 (10.0.0.6) holds the keys.'],
  ['The wiki is hosted at https://wiki.acme.io.', 'The wiki URL is https://docs.acme.io'],
  ['The registry host is `reg.acme.io`.', 'Registry hostname: images.acme.io'],
  ['We use Node 20.', 'Node.js version is 18.'],
  ['The project runs on Python 3.11.', 'Python is pinned to 3.12.'],
  ['We are on Postgres 15.', 'The app uses PostgreSQL 16 for storage.'],
  ['Terraform v1.5.7 is required.', table('Tool | Version', 'Terraform | 1.9')],
  ['We pin Terraform at 1.5.7.', 'Terraform is at version 1.6.0.'],
  ['The build requires Node 20 or later.', 'We use Node 18.'],
  ['The request timeout is 30 seconds.', 'Request timeout: 60s'],
  ['The API rate limit is 100 requests per minute.', 'The rate limit for the API is 200 requests per minute.'],
  ['Backups are kept for 30 days.', 'Backup retention is two weeks.'],
  ['Sessions expire after 30 minutes.', 'Sessions expire after 2 hours.'],
  ['The backup job runs at 02:00 UTC.', 'The backup job runs at 03:30 UTC.'],
  ['The API limit is 100/min.', 'The API limit is 200 requests a minute.'],
  ['The API limit is 100 rpm.', 'The API limit is 200 req/minute.'],
  ['The backup retention is 1 year.', 'The backup retention is 11 months.'],
  ['The upload limit is 1 GB.', 'The upload limit is 900 MB.'],
  ['The connection pool size is 10.', 'Connection pool size is set to 20.'],
  ['Set `MAX_RETRIES=3`.', '`MAX_RETRIES` is 5.'],
  ['`LOG_LEVEL` is set to `debug`.', table('Variable | Value', '`LOG_LEVEL` | `info`')],
  ['The default branch is `main`.', 'The default branch is master.'],
  ['- Grafana: 3000', 'Grafana listens on port 3001.'],
  ['- **Grafana** — 3000', 'Grafana on 3001.'],
  ['- Grafana: 3000', 'Grafana is at 3001.'],
  ['## Ports\n\n- Grafana: 3000\n- Loki: 3100', 'Service ports:\n\n- Grafana: 3001'],
  ['Ports: Loki 3100, Grafana 3000', 'Grafana runs on port 3001.'],
  ['- NAS: 192.168.1.10', 'The NAS at 192.168.1.11 holds the photos.'],
  ['- Node: 20', 'We use Node 22.'],
  ['## Versions\n\n- Vite: 5.2', 'Vite is pinned to 6.0.'],
  ['- Wiki: https://wiki.acme.io', 'The wiki is hosted at https://docs.acme.io.'],
  ['- Backups: 02:00', 'Backups run at 03:00.'],
  ['## Retention\n\n- Backups: 14 days', 'Backups are kept for 30 days.'],
  ['- Backup retention: 14 days', '- Backup retention: 30 days'],
  ['- Max upload: 10 MB', '- Max upload: 25 MB'],
  ['We have a timeout of 30s for exports.', 'The export timeout is 60s.'],
  ['The Merlin cluster is in eu-west-1.', '- Merlin cluster: us-east-2'],
  ['Grafana runs on port 3000.', '- 2026-03-09: moved Grafana to port 3001.'],
  ['The AWS region is eu-west-1.', 'AWS region: `us-east-1`'],
])('%j is at odds with %j', async (first, second) => {
  expect(tied(await findingsOnPair(RULE, first, second))).toEqual([['a.md', 'b.md']])
})

test.each([
  ['Grafana runs on port 3000.', 'Grafana listens on `3000`.'],
  ['Run prompts 1–6 first.', 'Run prompts 7–10 next.'],
  ['- OMC update v4.10.1 → v4.13.0', '- OMC update v4.10.1 → v4.12.1'],
  ['- `pool_size: int`', '- `pool_size: large`'],
  ['Output: `LOG_LEVEL: debug|info`', 'Set `LOG_LEVEL=debug`.'],
  ['**LAN IP:** 192.168.1.11', '**LAN IP:** 192.168.4.28'],
  ['Live run exits 1 (FAIL).', 'Live run exits 2 (error).'],
  ['- Use case 1', '- Use case 2'],
  ['Gateway: running (pid 8643)', 'Gateway: running (pid 8808)'],
  ['It is a new cron run at 13:39.', 'It is a new cron run at 13:19.'],
  ['- dev: `APP_ENV=one`, tunnel port `5435`', '- staging: `APP_ENV=two`, tunnel port `5436`'],
  ['Set `DB_PASSWORD=one`.', 'Set `DB_PASSWORD=two`.'],
  ['A shown category has `is_active=1`.', 'A shadow account has `is_active=0`.'],
  ['Grafana runs on port 3000.', 'Loki runs on port 3100.'],
  ['The dev server runs on port 5173.', 'The prod server runs on port 3000.'],
  ['The dev server runs on port 5173.', 'The Vite dev server runs on port 3000.'],
  ['Grafana runs on port 3000.', 'The Grafana agent runs on port 12345.'],
  ['Grafana runs on port 3000.', 'Grafana used to run on port 3001.'],
  ['Grafana runs on port 3000.', 'Grafana was on port 3001.'],
  ['Grafana runs on port 3001.', 'Grafana moved from port 3000 to 3001.'],
  ['Grafana runs on port 3001.', 'Grafana was moved from port 3000.'],
  ['Grafana runs on port 3000.', '~~Grafana runs on port 3001.~~'],
  ['Grafana runs on port 3000.', '## History\n\nGrafana runs on port 3001.'],
  ['Grafana runs on port 3000.', 'If Grafana runs on port 3001, stop it.'],
  ['Grafana runs on port 3000.', 'Does Grafana run on port 3001?'],
  ['Grafana runs on port 3000.', 'Grafana does not run on port 3001.'],
  ['Grafana runs on port 3000.', 'Grafana will run on port 3001.'],
  ['Grafana runs on port 3000.', '```\nGrafana runs on port 3001.\n```'],
  ['Grafana runs on port 3000.', 'The error said "Grafana runs on port 3001".'],
  ['Grafana defaults to port 3000.', 'Grafana runs on port 3001.'],
  ['By default, Grafana runs on port 3000.', 'Grafana runs on port 3001.'],
  ['Locally, Grafana runs on port 3000.', 'Grafana runs on port 3001 in production.'],
  ['## Staging\n\nGrafana runs on port 3000.', '## Production\n\nGrafana runs on port 3001.'],
  ['Grafana runs on port 3000 on alpha.', 'Grafana runs on port 3001 on beta.'],
  ['On alpha, Grafana runs on port 3000.', 'On beta, Grafana runs on port 3001.'],
  ['Nginx listens on port 80 and 443.', 'Nginx listens on port 443.'],
  ['Nginx listens on port 80 for HTTP.', 'Nginx listens on port 443 for HTTPS.'],
  ['The server runs on port 3000.', 'The server runs on port 4000.'],
  ['It runs on port 3000.', 'It runs on port 4000.'],
  ['The dev server runs on port 3000.', 'The test server runs on port 4000.'],
  ['## Setup\n\n**Port:** 8081', '## Setup\n\n**Port:** 8082'],
  ['**Owner:** payments\n**Request timeout:** 30s', '**Owner:** search\n**Request timeout:** 60s'],
  ['`LOG_LEVEL` defaults to `"info"`.', 'Defaults: `LOG_LEVEL=info`'],
  ['Set `FILE_ENCODING=UTF-8`.', "`FILE_ENCODING` is `'utf8'`."],
  ['Set `POOL_SIZE=10`.', '`POOL_SIZE` is `"10"`.'],
  ['Set `NODE_ENV=test`.', 'Set `NODE_ENV=development`.'],
  ['- Given: Decay, `base_percent=15`', '- Given: Haste, `base_percent=20`'],
  ['Set `build_target=huzzah`, `node_type=a`.', 'Set `node_type=b`.'],
  ['1. Run Tier 1 (smoke) on the laptop\n2. Run Tier 3 (soak) overnight', 'Run Tier 4.'],
  ['- Tasks 1.x must come first', '- Tasks 3.x must come next'],
  ['- **Billing**: takes payments. Redis is on port 6379.', '- **Search**: finds things. Redis is on port 6380.'],
  ['- Billing\n  - Redis: port 6379', '- Search\n  - Redis: port 6380'],
  [table('Stack | Service | Port', 'shop | Redis | 6379'), table('Stack | Service | Port', 'blog | Redis | 6380')],
  ['## Alpha\n\nRedis runs on port 6379.\n\n## Beta\n\nRedis runs on port 6380.', 'Text.'],
  ['## 2026-01-04\n\nRedis runs on port 6379.', 'Redis runs on port 6380.'],
  ['- Rows: 3000', '- Rows: 4000'],
  ['- Score: 4.5', '- Score: 3.5'],
  ['- Mask: 255.255.255.0', '- Mask: 255.255.255.248'],
  [table('Service | Env | Port', 'Grafana | dev | 3000'), table('Service | Env | Port', 'Grafana | prod | 3001')],
  ['We use Node 20.', 'Node is pinned to 20.11.1.'],
  ['The build requires Node 18 or later.', 'We use Node 20.'],
  ['Node version: >=18', 'We use Node 20.'],
  ['Node version: 18+', 'We use Node 20.'],
  ['Node version: 18-22', 'We use Node 20.'],
  ['Billing uses Node 18.', 'Search uses Node 20.'],
  ['We use Node 18 for billing.', 'We use Node 20 for search.'],
  ['Run step 2.', 'Run step 3.'],
  ['The request timeout is 60 seconds.', 'The request timeout is 1 minute.'],
  ...[
    ['1 year', '12 months'],
    ['2 yrs', '730 days'],
    ['twelve months', '52 weeks'],
    ['3 months', '90 days'],
    ['1 quarter', '3mo'],
    ['1 hour 30 minutes', '90 minutes'],
    ['1 TB', '1000 GB'],
    ['2048 bytes', '2 KiB'],
    ['2M tokens', '2,000,000 tokens'],
    ['100 requests', '4000 tokens'],
    ['100/minute', '900/month'],
    ['100 req/s', '900 req/day'],
    ['100 requests per second', '900 requests per session'],
    ['100 calls a day', '900 calls monthly'],
    ['100 rpm', '900 rpd'],
    ['100 per 15 minutes', '900 per 10 days'],
    ['100 per user per minute', '900 per user per day'],
    ['5 MB/s', '5120 KB per second'],
  ].map((amounts) => amounts.map((amount) => `The Mapbox limit is ${amount}.`)),
  ['The read timeout is 5s.', 'The write timeout is 10s.'],
  ['The timeout is 5s.', 'The timeout is 10s.'],
  ['The bug is in `api.ts:1200`.', 'The bug is in `api.ts:1300`.'],
  ['Set `DRY_RUN=true` to preview.', 'Set `DRY_RUN=false` to apply.'],
  ['The release branch is protected.', 'The release branch is stale.'],
])('%j agrees with %j', async (first, second) => {
  expect(await findingsOnPair(RULE, first, second)).toEqual([])
})

test('stands on the older note, names the newer, and lists every place once', async () => {
  const findings = await sandbox({
    'a.md': note({ updated: '2026-06-01' }, 'Grafana runs on port 3001.'),
    'b.md': note({ updated: '2026-01-01' }, 'Grafana runs on port 3000.'),
    'c.md': 'Grafana is on port 3001.\n',
  }).findings(RULE)
  expect(findings).toMatchObject([
    { file: 'b.md', line: 5, column: 22, message: 'The port of Grafana is 3000 here, but 3001 in a.md.' },
  ])
  expect(findings[0].help).toMatch(/^a\.md is newer \(2026-06-01 against 2026-01-01\)/)
  expect(places(findings[0].related)).toEqual(['a.md:5', 'c.md:1'])
})

test('a dated move is newer than the entry that it overtook', async () => {
  const box = sandbox({
    'a.md': note({ updated: '2026-01-04' }, 'Redis runs on port 6379.'),
    'b.md': '- [2026-03-09] We moved Redis to port 6380.\n',
  })
  expect(await box.findings(RULE)).toMatchObject([{ file: 'a.md', help: expect.stringContaining('b.md is newer') }])
})

const findingsOnEntry = (gloss, body) =>
  sandbox({ 'MEMORY.md': `- [Grafana](grafana.md) — ${gloss}\n`, 'grafana.md': `${body}\n` }).findings(RULE)

test.each([
  ['dashboards, port 3000', 'It listens on port 3001.', 'info'],
  ['dashboards on 3000', 'Grafana runs on port 3001.', 'info'],
  ['Grafana runs on port 3000', 'Grafana runs on port 3001.', 'info'],
  ['at localhost:3000', '**Port:** 3001', 'info'],
  ['port 3000', 'Moved from port 3000 to port 3001.', 'info'],
  ['at 10.0.0.5', 'Reach it at 10.0.0.6.', 'info'],
  ['pinned to v10.2', 'We run version 11.1.', 'info'],
  ['stores in Postgres 15', 'The data is in Postgres 16.', 'info'],
  ['backup at 02:00', 'The backup runs at 03:30.', 'info'],
  ['30s timeout', 'Queries time out after 2 minutes.', 'info'],
  ['logs kept for 14 days', 'Retention: 30 days', 'info'],
  ['keeps 14 snapshots', 'It keeps the last 30 snapshots.', 'info'],
])('the index line %j is at odds with its note %j', async (gloss, body, severity) => {
  expect(await findingsOnEntry(gloss, body)).toMatchObject([
    { file: 'MEMORY.md', severity, related: [{ file: 'grafana.md' }] },
  ])
})

test.each([
  ['port 3000', 'It listens on port 3000, and its metrics are on port 9090.'],
  ['port 3000', 'Loki listens on port 3100.'],
  ['reads Postgres on port 5432', 'Grafana listens on port 3001.'],
  ['port 3000', 'In staging it listens on port 3001.'],
  ['port 3000', 'It previously listened on port 3001.'],
  ['Postgres 15', 'The data is in Postgres 15.4.'],
  ['60s timeout', 'The timeout is 1 minute.'],
  ['phase 2, PR #12', 'Phase 3 follows PR #14.'],
  ['Urteil vom 13.10.2011', 'Es gilt das Gesetz vom 01.11.2001.'],
])('the index line %j agrees with its note %j', async (gloss, body) => {
  expect(await findingsOnEntry(gloss, body)).toEqual([])
})

test('logs, retired notes and other projects have their own say', async () => {
  const findings = await sandbox({
    'projects/shop/ops.md': 'Grafana runs on port 3000.\n',
    'projects/blog/ops.md': 'Grafana runs on port 3001.\n',
    '2026-01-01.md': 'Grafana runs on port 3002.\n',
    'first.md': note({ status: 'superseded' }, 'Grafana runs on port 3003.'),
  }).findings(RULE)
  expect(findings).toEqual([])
})

test("a memory is held against the project's instructions", async () => {
  const box = sandbox({ 'CLAUDE.md': 'We use Node 22.\n', '.claude/memory/tools.md': 'We use Node 20.\n' })
  expect(tied(await box.findings(RULE))).toEqual([['.claude/memory/tools.md', 'CLAUDE.md']])
})

test.each([
  ['- **API endpoint:** https://a.example.net', '- **API endpoint:** https://b.example.net'],
  ['Set `log_level=debug`.', 'Set `log_level=warn`.'],
  ['- `DRY_RUN=0`', '- `DRY_RUN=1`'],
  ['Kanba uses Next.js 13.', 'We use Next.js 15.'],
  ['Set `max_connections=15`.', 'Set `max_connections=20`.'],
])('%j against %j is an info that names its doubt', async (first, second) => {
  expect(await findingsOnPair(RULE, first, second)).toMatchObject([
    { severity: 'info', help: expect.stringContaining('one name may stand for two things') },
  ])
})

test.each([
  [{ link: ['läuft'], place: ['auf'] }, 'Grafana läuft auf Port 3000.', 'Grafana auf Port 3001.'],
  [{ port: ['порту'], link: ['работает'], place: ['на'] }, 'Графана работает на порту 3000.', 'Графана на порту 3001.'],
  [{ port: ['端口'], be: ['是'], place: ['的'] }, 'Grafana 的端口是 3000。', 'Grafana 端口：3001'],
])('learns another language from the cues %j', async (cues, first, second) => {
  expect(await findingsOnPair(RULE, first, second)).toEqual([])
  expect(await findingsOnPair(RULE, first, second, config({ cues }))).toHaveLength(1)
})

test('CRLF, a byte-order mark and the other parser change nothing', async () => {
  const files = {
    'a.md': `${table('Service | Port', 'Grafana | 3000')}\n`,
    'b.md': '# B\n\nGrafana is on\nport 3001.\n',
  }
  const saved = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]),
  )
  const clean = await sandbox(files).findings(RULE)
  expect(clean).toHaveLength(1)
  expect(await sandbox(saved).findings(RULE, { parser: 'remark' })).toEqual(clean)
})

test('a report gives an info, and a translation nothing', async () => {
  const [here, there] = ['Grafana runs on port 3000.\n', 'Grafana runs on port 3001.\n']
  const levels = async (files) => (await sandbox(files).findings(RULE)).map(({ severity }) => severity)
  expect(await levels({ 'audit.md': here, 'ops.md': there })).toEqual(['info'])
  expect(await levels({ 'zh-CN/ops.md': here, 'ops.md': there })).toEqual([])
  expect(await levels({ 'ops.de.md': here, 'ops.md': there })).toEqual([])
  expect(await levels({ 'it/monitoring.md': here, 'ops.md': there })).toEqual(['info'])
})

test.each([
  [['de-dupe.md', 'it-ops.md'], [], true],
  [['it/grafana.md', 'cs/tools.md'], ['it/README.md', 'cs/README.md'], true],
  [['it.md', 'pl.md'], [], true],
  [['wiki-en/grafana.md', 'ops.md'], [], true],
  [['wiki-en/grafana.md', 'wiki/grafana.md'], [], false],
  [['wiki-en/grafana.md', 'wiki-ru/monitoring.md'], [], false],
  [['it/grafana.md', 'de/tools.md'], ['it/setup.md', 'de/setup.md'], false],
  [['README.it.md', 'README.pt-BR.md'], [], false],
])('whether %j, beside %j, are compared: %s', async ([first, second], others, areCompared) => {
  const box = sandbox({
    [first]: 'Grafana runs on port 3000.\n',
    [second]: 'Grafana runs on port 3001.\n',
    ...Object.fromEntries(others.map((path) => [path, 'Text.\n'])),
  })
  expect(await box.findings(RULE)).toHaveLength(Number(areCompared))
})

test('a fourth value does not end the conflict', async () => {
  const files = Object.fromEntries([0, 1, 2, 3].map((at) => [`n${at}.md`, `Grafana runs on port 300${at}.\n`]))
  const findings = await sandbox(files).findings(RULE)
  expect(findings).toMatchObject([{ severity: 'info' }])
  expect(tied(findings)).toEqual([Object.keys(files)])
})

test('many notes may each have a label of their own', async () => {
  const files = Object.fromEntries([1, 2, 3, 4].map((at) => [`n${at}.md`, `**Revisión**: v${at}.0\n`]))
  expect(await sandbox(files).findings(RULE)).toEqual([])
})
