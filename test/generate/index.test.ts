import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv'
import { describe, expect, test } from 'vitest'
import { CHECKOUT, sandbox } from '../support/sandbox.ts'
import { BRAIN, NAMES } from './brain.ts'

const dataOf = (box, name) => JSON.parse(box.read(name))
const indexed = (files) => {
  const box = sandbox(files)
  expect(box.run(['index'])).toMatchObject({ status: 0, stderr: '' })
  return box
}
const drift = async (box) => (await box.findings('generated-outdated')).map(({ message }) => message)

describe('a KMF vault', () => {
  const box = indexed(BRAIN)
  const generated = Object.fromEntries(NAMES.map((name) => [name, box.read(name)]))

  test('manifest.json sorts the notes into lists, and makes up missing ids', () => {
    const manifest = dataOf(box, 'manifest.json')
    expect(manifest).toMatchObject({
      kmf_version: 1,
      updated: '2026-05-02',
      counts: { agents: 1, decisions: 1, runbooks: 1, knowledge: 1, conversations: 1, stacks: 1, topics: 1, notes: 7 },
      agents: [{ id: 'agent-rena', name: 'rena', aliases: ['Rena'], tags: ['review'], refs: ['@adr:004'] }],
      decisions: [{ id: 'adr-004', title: 'ADR-004-queue', updated: '2026-05-02', path: 'Decisions/ADR-004-queue.md' }],
      runbooks: [{ id: 'runbook-restore', title: 'Restore' }],
      knowledge: [{ id: 'know-queues' }],
      conversations: [{ id: 'conv-2026-kickoff', title: '2026/kickoff' }],
      stacks: [{ id: 'stack-prod-web', env: 'Prod', name: 'web', path: 'Stacks/Prod/web' }],
      topics: [{ id: 'topic-deploys' }],
    })
    expect(box.read('manifest.json')).not.toContain('CLAUDE.local')
  })

  test('_meta.json cuts descriptions', () => {
    const { agents, clients } = dataOf(box, '_meta.json')
    expect(agents[0].description).toMatch(/^Reviews code.{137}…$/)
    expect(clients).toEqual([{ id: 'client-acme', name: 'Acme', description: '', path: 'Clients/acme.md' }])
  })

  test('the search indexes give the first words of a note, and its links both ways', () => {
    const rena = (name) => dataOf(box, name).entries.find(({ id }) => id === 'agent-rena')
    expect(rena('_search.json')).toMatchObject({
      title: 'Rena',
      headings: ['Rena', 'ROLE'],
      first_para: 'She reads every diff of the queue.',
    })
    expect(rena('_search-extended.json')).toMatchObject({
      links: ['Decisions/ADR-004-queue.md', 'Knowledge/Queues.md'],
      backlinks: ['Knowledge/Queues.md'],
      updated: '2026-03-01',
    })
  })

  test('infra.json holds the tables and lists of INDEX.md', () => {
    expect(dataOf(box, 'infra.json')).toEqual({
      brainlint_format: 1,
      updated: '2026-04-29',
      cluster: { last_upgrade: '2026-04-01' },
      nodes: [{ ip: '10.0.0.2', host: 'pve1', role: 'primary', ram: '64G', cpu: '8c' }],
      vms: [
        {
          ip: '10.0.0.10',
          name: 'Web',
          node: 'pve1',
          vmid: '100',
          os: 'Debian',
          service: 'nginx | php',
          id: 'infra-web',
        },
      ],
      domains: [{ domain: 'example.com', target: '10.0.0.10:443', notes: 'TLS' }],
      ports: {
        '10.0.0.10': [
          { port: 80, svc: 'nginx' },
          { port: 443, svc: 'nginx' },
          { port: 5432, svc: 'Postgres 16' },
        ],
        '10.0.0.20': [
          { port: 9090, svc: 'Prometheus' },
          { port: 53, svc: 'dns' },
          { port: 3000, svc: 'Grafana' },
        ],
      },
      ssh: [{ host: 'pve1', user: 'root', auth: 'key' }],
      zfs_pools: ['`tank`: 4 TB'],
      open_issues: ['Renew the certificate'],
      decommissioned: ['old-mail'],
    })
  })

  test.each(NAMES)('%s fits the schema that ships', (name) => {
    const validate = new Ajv().compile(
      JSON.parse(readFileSync(join(CHECKOUT, 'dist/schemas', name.replace('_', '')), 'utf8')),
    )
    expect(validate(dataOf(box, name)) || validate.errors).toBe(true)
    expect(validate({ brainlint_format: 1 })).toBe(false)
  })

  test('the bytes do not depend on the day, the zone, the parser or how notes were saved', () => {
    const saved = Object.entries(BRAIN).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`])
    const other = sandbox(Object.fromEntries(saved))
    other.run(['index', '--now', '2031-01-01', '--parser', 'remark', '--no-cache'], { env: { TZ: 'Pacific/Apia' } })
    for (const name of NAMES) expect(other.read(name)).toBe(generated[name])
  })

  test('a second run writes nothing', () => {
    utimesSync(box.path('manifest.json'), 1, 1)
    expect(box.run(['index']).stdout).not.toContain('wrote')
    expect(statSync(box.path('manifest.json')).mtimeMs).toBe(1000)
    expect(box.run(['index', '--check']).status).toBe(0)
  })

  test.each([
    ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['a formatter', (text) => JSON.stringify(JSON.parse(text))],
  ])('%s outdates nothing', async (_, resave) => {
    const resaved = Object.fromEntries(NAMES.map((name) => [name, resave(generated[name])]))
    expect(await drift(sandbox({ ...BRAIN, ...resaved }))).toEqual([])
  })

  test('drift is named, by the rule and by --check, which writes nothing', async () => {
    const changed = sandbox({ ...BRAIN, ...generated }).write({ 'Knowledge/New.md': 'New.\n', 'memory/topics': null })
    expect(await drift(changed)).toContain(
      'manifest.json no longer matches the notes: it lacks Knowledge/New.md; it still lists memory/topics/deploys.md.',
    )
    const before = changed.snapshot()
    const { status, stdout } = changed.run(['index', '--check'])
    expect(status).toBe(1)
    expect(stdout).toMatch(/outdated +_search.json/)
    expect(stdout).toMatch(/up to date +infra.json/)
    expect(changed.snapshot()).toEqual(before)
  })

  test('a merge conflict in a generated file is settled by generating it again', async () => {
    const text = generated['manifest.json'].replace('  "updated"', '<<<<<<< HEAD\n=======\n>>>>>>> topic\n$&')
    const merged = sandbox({ ...BRAIN, 'manifest.json': text })
    expect(await drift(merged)).toEqual(['manifest.json no longer matches the notes: it holds a merge conflict.'])
    merged.run(['index', '--existing'])
    expect(merged.read('manifest.json')).toBe(generated['manifest.json'])
    expect(existsSync(merged.path('_meta.json'))).toBe(false)
  })

  test("a manifest from KMF's own script passes while it is true, and is taken over", async () => {
    const { brainlint_format, kmf_layout, topics, notes, counts, ...shared } = JSON.parse(generated['manifest.json'])
    const theirs = { ...BRAIN, 'manifest.json': JSON.stringify({ ...shared, updated: '2026-12-24' }) }
    expect(await drift(sandbox(theirs))).toEqual([])
    expect(await drift(sandbox({ ...theirs, 'Knowledge/New.md': 'New.\n' }))).toHaveLength(1)
    expect(indexed(theirs).read('manifest.json')).toBe(generated['manifest.json'])
  })
})

test('another layout lists all under "notes", and is still that layout afterwards', async () => {
  const box = indexed({ '.obsidian/app.json': '{}', 'Decisions/a.md': '---\ntype: adr\n---\nText.\n' })
  expect(dataOf(box, 'manifest.json')).toMatchObject({ updated: '', decisions: [], notes: [{ id: 'Decisions/a' }] })
  expect(existsSync(box.path('infra.json'))).toBe(false)
  expect((await box.lint()).vaults[0].preset).toBe('obsidian')
  expect(await drift(box)).toEqual([])
})

test('--fix regenerates from the notes as its other fixes leave them, and undo takes that back', () => {
  const box = indexed({ 'a.md': 'One.\n' }).write({ 'b.md': '---\ndescription: a: b\ntags: [x, x]\n---\nTwo.\n' })
  const before = box.snapshot()
  expect(box.run(['--fix']).status).toBe(0)
  expect(dataOf(box, 'manifest.json').notes[1]).toMatchObject({ description: 'a: b', tags: ['x'] })
  expect(box.run(['index', '--check']).status).toBe(0)
  box.run(['undo'])
  expect(box.snapshot()).toEqual(before)
})

test('a vault with secrets settles too', async () => {
  const password = ['Zq7RkT2m', 'Wx9LpB4v'].join('!')
  const box = indexed({
    'a.md': `Use postgres://app:${password}@db.internal/app\n`,
    'b.md': `**password:** ${password}\n`,
  })
  expect(box.read('_search.json')).not.toContain(password)
  expect(box.run(['index']).stdout).not.toContain('wrote')
  expect(await drift(box.write({ 'a.md': `${box.read('a.md')}\nMore.\n`, '_search-extended.json': null }))).toEqual([])
  expect(await drift(box.write({ 'c.md': 'Three.\n' }))).toHaveLength(2)
  expect(box.run(['--fix', '--rule', 'generated-outdated']).status).toBe(0)
  expect(await drift(box)).toEqual([])
})

test('a project gets its files in its vault', () => {
  const box = indexed({ 'CLAUDE.md': 'Be brief.\n', 'README.md': 'Code.\n', '.claude/memory/MEMORY.md': 'Empty.\n' })
  expect(Object.keys(box.snapshot()).filter((path) => path.endsWith('manifest.json'))).toEqual([
    join('.claude/memory/manifest.json'),
  ])
})

test('long paragraphs and many headings are cut, by whole characters', () => {
  const box = indexed({ 'a.md': `%% hidden\n\nstill hidden %%\n\nA${'😀'.repeat(400)}\n\n${'## H\n'.repeat(20)}` })
  const [{ first_para, headings }] = dataOf(box, '_search.json').entries
  expect(first_para).toBe(`A${'😀'.repeat(278)}…`)
  expect(headings).toHaveLength(12)
  expect(dataOf(box, '_search-extended.json').entries[0].headings).toHaveLength(20)
})

test("someone else's files are neither written nor reported", async () => {
  const files = {
    'INDEX.md': '# Index\n',
    'manifest.json': '{ "name": "app", "manifest_version": 3 }',
    '_meta.json': '{ "index": "Home" }',
    '_search.json': '{ "brainlint_format": 2 }',
    '_search-extended.json': Buffer.from([0xff, 0xfe]),
    'infra.json': '{ "region": "eu" }',
  }
  const box = sandbox(files)
  const before = box.snapshot()
  expect(box.run(['index']).stdout.match(/left alone/g)).toHaveLength(5)
  expect(box.snapshot()).toEqual(before)
  expect(await drift(box)).toEqual([])
})

test('no secret gets in, even one that only markup hid', async () => {
  const body = 'Zq7RkT2mWx9LpB4vNc8HdY3sJf6GaU1eKo5X'
  const box = indexed({ 'a.md': `---\ndescription: ghp_${body}\n---\n# ghp\\_${body}\n\nUse ghp&#95;${body}.\n` })
  for (const name of NAMES.slice(0, 4)) expect(box.read(name)).not.toContain(body)
  expect(await drift(box)).toEqual([])
})

test('a file that cannot be written is named, and the others are written', () => {
  const box = indexed({ 'a.md': 'One.\n' })
  chmodSync(box.path('manifest.json'), 0o444)
  const { status, stdout } = box.write({ 'b.md': 'Two.\n' }).run(['index'])
  expect(status).toBe(2)
  expect(stdout).toMatch(/failed +manifest.json: it is read-only/)
  expect(dataOf(box, '_search.json').entries).toHaveLength(2)
})

test('nothing is written through a link that leaves the vault', () => {
  const box = sandbox({ 'a.md': 'One.\n' })
  const outside = join(box.home, 'outside.json')
  writeFileSync(outside, '{ "entries": [] }')
  symlinkSync(outside, box.path('_search.json'))
  expect(box.run(['index']).status).toBe(2)
  expect(readFileSync(outside, 'utf8')).toBe('{ "entries": [] }')
})

test('--check counts a missing file, unless told to take only those that exist', () => {
  const box = sandbox({ 'a.md': 'One.\n' })
  expect(box.run(['index', '--check']).status).toBe(1)
  expect(box.run(['index', '--check', '--existing'])).toEqual({ status: 0, stdout: '', stderr: '' })
})

test.each([
  [['index', 'empty'], 'No Markdown notes found in empty'],
  [['index', 'a.md'], 'a.md is a file'],
  [['index', 'nowhere'], 'No such file or folder'],
  [['index', '--staged'], 'not in a git repository'],
])('%j is refused', (args, message) => {
  const { status, stderr } = sandbox({ 'a.md': 'One.\n', 'empty/a.txt': '' }).run(args)
  expect(status).toBe(2)
  expect(stderr).toContain(message)
})
