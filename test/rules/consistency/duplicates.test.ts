import { describe, expect, test } from 'vitest'
import { config, places, sandbox } from '../../support/sandbox.ts'
import { note, tied } from './support.ts'

const TUNNEL = 'Open the tunnel to the bastion, then sign in to the dashboards with the shared team account.'
const FORWARD = 'The dashboards need a tunnel through the bastion. Single sign-on works once forwarding is up.'
const RELEASE =
  'Before any release run the smoke suite against staging, wait for the canary to stay green for thirty minutes, and only then promote the build.'

describe('duplicate-note', () => {
  const findingsIn = (files) => sandbox(files).findings('duplicate-note')
  const named = (a, b) => ({ [`${a}.md`]: TUNNEL, [`${b}.md`]: FORWARD })

  test.each([
    ['hermes_agent', 'hermes-agent'],
    ['concepts/hermes_agent', 'tools/hermes-agent'],
    ['en/vpn-access', 'docs/en/vpn_access'],
    ['GrafanaAccess', 'access grafana'],
    ['open-ai', 'openai'],
    ['café-menu', 'cafe_menu'],
    ['доступ-к-графане', 'Доступ_к_графане'],
    ['caf\u00e9-menu', 'menu-cafe\u0301'],
    ['部署 流程', '部署-流程'],
  ])('%s and %s are one name', async (a, b) => {
    expect(await findingsIn(named(a, b))).toMatchObject([{ severity: a.includes('/') ? 'info' : 'warning' }])
  })

  test.each([
    ['deploy', 'deploy-notes'],
    ['feedback_testing', 'testing'],
    ['how-to-rotate-keys', 'rotating-the-key'],
    ['db-backups', 'database_backup'],
  ])('%s and %s are an info, and a warning with one description', async (a, b) => {
    expect(await findingsIn(named(a, b))).toMatchObject([{ severity: 'info' }])
    const fields = { description: 'Reaching the Grafana dashboards from home' }
    const described = { [`${a}.md`]: note(fields, TUNNEL), [`${b}.md`]: note(fields, FORWARD) }
    expect(await findingsIn(described)).toMatchObject([{ severity: 'warning' }])
  })

  const LINKS = 'See [[x]], [[y]] and [[z]].'
  const targets = { 'x.md': 'One.', 'y.md': 'Two.', 'z.md': 'Three.' }
  const pages = (folder, text) =>
    Object.fromEntries(
      ['red-fox', 'grey-owl', 'pine-marten', 'roe-deer'].map((name) => [
        `${folder}/${name}.md`,
        `${text} ${[...'abcdefgh'].map((letter) => letter + name.replace('-', folder)).join(' ')}`,
      ]),
    )
  const sharing = (a, b) => {
    const fields = { description: 'Runs the monthly payroll of the head office' }
    return { [`${a}.md`]: note(fields, TUNNEL), [`${b}.md`]: note(fields, FORWARD) }
  }
  const clip = (source, text) => note({ source, description: 'The blog of the platform team' }, text)

  test.each([
    ['an alias', { 'tools/jump-host.md': note({ aliases: ['Bastion'] }, RELEASE), 'ops/bastion.md': TUNNEL }, ['info']],
    ['a copy in another folder', { 'a.md': `${RELEASE} ${TUNNEL}`, 'site/b.md': `${RELEASE} ${TUNNEL}` }, ['info']],
    ['a redirect', { 'open-ai.md': 'Moved to [[openai]].', 'openai.md': TUNNEL }, ['info']],
    [
      'namesakes with two titles',
      { 'clients/blue-fern.md': `# Blue Fern Ltd\n\n${TUNNEL}`, 'shops/blue-fern.md': `# Blue Fern\n\n${FORWARD}` },
      ['info'],
    ],
    ['stubs with two titles', { 'a.md': `# Cache tuning\n\n${RELEASE}`, 'b.md': `# Tuning\n\n${RELEASE}` }, ['info']],
    [
      'a reference copy',
      { 'a.md': `This page is the reference copy.\n\n${RELEASE} ${TUNNEL}`, 'b.md': `${RELEASE} ${TUNNEL}` },
      [],
    ],
    [
      'an alias and a link',
      { 'jump-host.md': note({ aliases: ['Bastion'] }, '[b](bastion.md)'), 'bastion.md': TUNNEL },
      [],
    ],
    ['an acronym', { 'sso.md': '# SSO\n\nSingle sign-on is on.', 'single-sign-on.md': TUNNEL }, ['warning']],
    ['an acronym in a title', { 'sso.md': RELEASE, 'login.md': `# Single sign-on (SSO)\n\n${TUNNEL}` }, ['warning']],
    ['initials by chance', { 'sso.md': RELEASE, 'slow-search-outage.md': TUNNEL }, []],
    [
      'initials and links',
      { ...targets, 'sso.md': `${RELEASE} ${LINKS}`, 'single-sign-on.md': `${TUNNEL} [[x]] [[y]]` },
      ['info'],
    ],
    [
      'the same links',
      { ...targets, 'postgres.md': `${RELEASE} ${LINKS}`, 'postgresql-server.md': `${TUNNEL} ${LINKS}` },
      ['info'],
    ],
    ['siblings', { ...targets, 'postgres.md': `${RELEASE} ${LINKS}`, 'redis.md': `${TUNNEL} ${LINKS}` }, []],
    [
      'two pages of a site',
      { 'a.md': clip('https://a.test/1', TUNNEL), 'b.md': clip('https://a.test/2', FORWARD) },
      [],
    ],
    [
      'one web page',
      {
        'a.md': note({ url: 'https://a.test/1' }, RELEASE),
        'b.md': note({ url: 'http://www.a.test/1/' }, `${RELEASE} ${TUNNEL}`),
      },
      ['info'],
    ],
    ['a title', { 'a.md': `# Team access\n\n${TUNNEL}`, 'b.md': `# Team access\n\n${FORWARD}` }, ['info']],
    ['a ticket and its spec', named('tickets/team-access', 'specs/team-access'), []],
    ['a page of each kind', { ...pages('concepts', TUNNEL), ...pages('products', FORWARD) }, []],
    ['a declared copy', { 'a.md': `This page mirrors b.\n\n${RELEASE} ${TUNNEL}`, 'b.md': `${RELEASE} ${TUNNEL}` }, []],
    [
      'talk of a copy',
      { 'a.md': `Keep a copy of it.\n\n${RELEASE} ${TUNNEL}`, 'b.md': `${RELEASE} ${TUNNEL}` },
      ['warning'],
    ],
    ['two people with one job', sharing('Ada Stone', 'Ben Stone'), []],
    ['two things of one kind', sharing('oak-box', 'elm-box'), ['info']],
    ['a description that names one of them', sharing('payroll', 'wages'), ['warning']],
    ['finished work', { 'done/a.md': RELEASE, 'b.md': RELEASE }, []],
  ])('weighs %s', async (_, files, levels) => {
    expect((await findingsIn(files)).map(({ severity }) => severity)).toEqual(levels)
  })

  test.each([
    ['plan-1', 'plan-2'],
    ['plan-a', 'plan-b'],
    ['plan', 'plan-a'],
    ['retro-2026-05-12', 'retro-2026-12-05'],
    ['json-to-yaml', 'yaml-to-json'],
    ['json-to-yaml', 'YAML → JSON'],
    ['tasks/grafana-access-for-the-whole-team', 'projects/grafana-access-for-the-whole-team'],
    ['c', 'c++'],
    ['deploy', 'deploy-staging'],
    ['user_role', 'project_roles'],
    ['en/access', 'de/access'],
    ['projects/shop/release-steps', 'projects/blog/release-steps'],
    ['sources/attention', 'concepts/attention'],
    ['shop/README', 'blog/README'],
    ['bastion/team-access', 'tunnel/team-access'],
  ])('%s and %s are two subjects', async (a, b) => {
    expect(await findingsIn(named(a, b))).toEqual([])
  })

  test('gives one finding for a cluster, with its evidence', async () => {
    const findings = await findingsIn({
      'a.md': `# Grafana access\n\n${TUNNEL}`,
      'b.md': `# Grafana access\n\n${FORWARD}`,
      'grafana_access.md': 'Ask for a token.',
    })
    expect(tied(findings)).toEqual([['a.md', 'b.md', 'grafana_access.md']])
    expect(findings[0].message).toContain('the same title, "Grafana access"')
  })

  test.each([
    ['How to reach the Grafana dashboards', 'Reaching Grafana dashboards', 1],
    ['User prefers short answers without summaries', 'Prefers short answers, without trailing summaries', 1],
    ['Counts users who were active in the last week', 'Counts users who were active in the last month', 0],
    ['Steps to deploy the billing service to staging', 'Steps to deploy the billing service to production', 0],
    ['Checklist for the release of version 1', 'Checklist for the release of version 2', 0],
  ])('the descriptions %j and %j give %i', async (first, second, count) => {
    const files = {
      'week.md': note({ description: first }, TUNNEL),
      'month.md': note({ description: second }, FORWARD),
    }
    expect(await findingsIn(files)).toHaveLength(count)
  })

  test.each([
    RELEASE,
    'リリースの前にステージングでスモークテストを実行し、カナリアが三十分間安定してから本番へ展開する。',
  ])('finds a copy of %j', async (text) => {
    const [finding] = await findingsIn({ 'a.md': text, 'b.md': `${text} OK`, 'c.md': TUNNEL })
    expect(finding.message).toMatch(/9\d% of their words/)
  })

  test('finds the one copy among 1,500 notes from a template', async () => {
    const entries = Array.from({ length: 1500 }, (_, index) => [
      `${index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}x-case.md`,
      `${RELEASE} ${TUNNEL} Owner o${index}, ticket t${index}, site s${index}.`,
    ])
    const findings = await findingsIn({ ...Object.fromEntries(entries), 'stray.md': entries[700][1] })
    expect(tied(findings)).toEqual([[entries[700][0], 'stray.md'].sort()])
  })

  test.each([
    [
      { wordOverlap: 0.6 },
      { 'a.md': RELEASE, 'b.md': `${RELEASE} Tell support, watch errors, close tickets, write it up.` },
    ],
    [{ nearNames: true }, named('kubernetes-upgrade', 'kuberentes-upgrade')],
  ])('the option %j finds more', async (options, files) => {
    expect(await findingsIn(files)).toEqual([])
    expect(
      await findingsIn({ ...files, ...config({ rules: { 'duplicate-note': ['warning', options] } }) }),
    ).toHaveLength(1)
  })

  test('two pages from one pattern are no copies if each is about what its name says', async () => {
    const page = (sink) =>
      `# Feed ${sink}\n\n${RELEASE} ${TUNNEL} ${FORWARD}\n\nPoint it at ${sink}, and restart ${sink}.`
    expect(await findingsIn({ 'feed-nats.md': page('NATS'), 'feed-kafka.md': page('Kafka') })).toEqual([])
    expect(await findingsIn({ 'feed-nats.md': page('NATS'), 'feed-kafka.md': page('NATS') })).toHaveLength(1)
  })

  test("two folders' own pages may have one title", async () => {
    const page = (text) => `# Team access\n\n${text}`
    expect(await findingsIn({ 'x/_README.md': page(TUNNEL), 'y/_README.md': page(FORWARD) })).toEqual([])
    expect(await findingsIn({ 'x/one.md': page(TUNNEL), 'y/two.md': page(FORWARD) })).toHaveLength(1)
  })

  test('a copy of the README is meant for other readers', async () => {
    const text = `${RELEASE}\n\n${TUNNEL}`
    const levelsWith = async (name) =>
      (await sandbox({ [name]: text, 'brief.md': text }).findings('duplicate-note')).map(({ severity }) => severity)
    expect([await levelsWith('README.md'), await levelsWith('outline.md')]).toEqual([['info'], ['warning']])
  })

  test('a skill is no twin of its command', async () => {
    const skill = note({ name: 'deep-research' }, `${TUNNEL} ${RELEASE}`)
    expect(await findingsIn({ 'skills/a/SKILL.md': skill, 'commands/deep-research.md': TUNNEL })).toEqual([])
    expect(await findingsIn({ 'skills/a/guide.md': skill, 'commands/deep-research.md': TUNNEL })).toHaveLength(1)
  })

  test('leaves a fault to the rule that is more exact', async () => {
    const rulesOn = async (files) =>
      (await sandbox(files).findings(['duplicate-*', 'merge-leftover'])).map(({ rule }) => rule)
    expect(await rulesOn({ 'a.md': note({ id: 'x' }, RELEASE), 'b.md': note({ id: 'x' }, RELEASE) })).toEqual([
      'duplicate-id',
    ])
    expect(await rulesOn({ 'a.md': RELEASE, 'a (conflicted copy).md': RELEASE })).toEqual(['merge-leftover'])
    expect(await rulesOn({ 'a.md': RELEASE, 'b.md': RELEASE })).toEqual(['duplicate-note'])
    expect(await rulesOn({ 'a.md': note({ superseded_by: 'b.md' }, RELEASE), 'b.md': RELEASE })).toEqual([])
  })
})

describe('duplicate-passage', () => {
  const findingsIn = (files) => sandbox(files).findings('duplicate-passage')

  test.each([
    [`- **${RELEASE}**`, 1],
    [RELEASE.replaceAll(', ', ',\n').toUpperCase(), 1],
    [RELEASE.replace('promote', 'push'), 1],
    [`${RELEASE} Ask Dana when in doubt about the regions or their order.`, 1],
    [RELEASE.replace('run the', 'never run the'), 0],
    [`\`\`\`\n${RELEASE}\n\`\`\``, 0],
  ])('against the instructions, %j gives %i', async (copy, count) => {
    const findings = await findingsIn({ 'CLAUDE.md': RELEASE, '.claude/memory/a.md': `${TUNNEL}\n\n${copy}` })
    expect(places(findings)).toEqual(Array(count).fill('.claude/memory/a.md:3'))
  })

  const SHORT = '- Number of members who cancel within the first three months'
  const shorts = `${SHORT}\n- Share of all visits that fall in the busiest two hours`
  const STOCK = 'This file belongs to you, so change it whenever you learn something new about your work.'
  const KOREAN = '- 배포하기 전에 반드시 스테이징에서 모든 테스트를 돌리고 결과를 팀에 알린다'
  const bank = (texts) =>
    Object.fromEntries(
      Object.entries({ projectbrief: 'A shop.', ...texts }).map(([name, text]) => [`memory-bank/${name}.md`, text]),
    )
  const memory = (text, name = 'a') => ({ [`.claude/memory/${name}.md`]: text })

  test.each([
    ['one short item', { 'CLAUDE.md': SHORT, ...memory(SHORT) }, []],
    ['a list of short items', { 'CLAUDE.md': shorts, ...memory(shorts) }, ['warning']],
    ['a rewording that adds nothing', { 'CLAUDE.md': RELEASE, ...memory(RELEASE.replace('any', 'a')) }, ['warning']],
    [
      'the full record of a rule',
      { 'CLAUDE.md': RELEASE, ...memory(`${RELEASE} Ask support when in doubt about the regions or their order.`) },
      ['info'],
    ],
    ['a checklist of a plan', { 'CLAUDE.md': `- ${RELEASE}`, ...memory(`- [ ] ${RELEASE}`) }, ['info']],
    ['a short item in Korean', { 'CLAUDE.md': KOREAN, ...memory(KOREAN) }, ['warning']],
    ["a memory bank's running file", bank({ progress: RELEASE, techContext: RELEASE }), ['info']],
    ['a memory bank and instructions', { 'CLAUDE.md': RELEASE, ...bank({ techContext: RELEASE }) }, ['info']],
    ["a memory bank's standing files", bank({ systemPatterns: RELEASE, techContext: RELEASE }), ['warning']],
    ['two items of a running file', bank({ progress: shorts, activeContext: `${TUNNEL}\n\n${shorts}` }), []],
    ["another tool's memory", { 'CLAUDE.md': RELEASE, '.serena/memories/shipping.md': RELEASE }, ['info']],
    ['a stock sentence', { 'CLAUDE.md': STOCK, ...memory(`${TUNNEL}\n\n${STOCK}`) }, []],
    ["another agent's rule", { 'CLAUDE.md': RELEASE, '.github/copilot-instructions.md': RELEASE }, []],
    ['a skill', { 'CLAUDE.md': RELEASE, '.claude/skills/ship/SKILL.md': RELEASE }, []],
    ['a subagent', { 'CLAUDE.md': RELEASE, '.claude/agents/ship.md': RELEASE }, []],
    ['a decision', { 'CLAUDE.md': RELEASE, ...memory(RELEASE, 'decisions/ship') }, []],
    ['a generated file', { 'CLAUDE.md': `<!-- Generated from the notes -->\n\n${RELEASE}`, ...memory(RELEASE) }, []],
    ['history', { 'CLAUDE.md': RELEASE, ...memory(`## History\n\n${RELEASE}`) }, []],
    ['sibling headings', { 'CLAUDE.md': `### Mail\n\n- ${RELEASE}\n\n### Doors\n\n- ${RELEASE}` }, []],
    ['two parent items', { 'CLAUDE.md': `- Mail\n  - ${RELEASE}\n- Doors\n  - ${RELEASE}` }, []],
    ['one parent item', { 'CLAUDE.md': `- Mail\n  - ${RELEASE}\n  - ${RELEASE}` }, ['warning']],
    ['two labels', { 'CLAUDE.md': `- **Mail:** ${RELEASE}\n- **Doors:** ${RELEASE}` }, []],
    ['two times', { 'a.md': `09:30\n\n${RELEASE}\n\n14:10\n\n${RELEASE}` }, []],
    ['a refrain', { 'a.md': `${RELEASE}\n\n${TUNNEL}\n\n${RELEASE}` }, ['info']],
    ['a section written twice', { 'a.md': `## Ship\n\n${RELEASE}\n\n${TUNNEL}\n\n`.repeat(2) }, ['warning']],
    ['a web page', { 'a.md': note({ source: 'https://a.test/' }, `${RELEASE}\n\n${RELEASE}`) }, []],
  ])('weighs %s', async (_, files, levels) => {
    expect((await findingsIn(files)).map(({ severity }) => severity)).toEqual(levels)
  })

  const RULES = [
    'Refunds go back to the card that paid, and never to any other account.',
    'Invoices keep their number for good, even when the order is later cancelled.',
    'Prices are stored in whole cents, and are rounded only when they are shown.',
    'Vouchers count as a way to pay, so they leave the tax on an order unchanged.',
  ]
  const listOf = (lines) => lines.map((line) => `- ${line}`).join('\n')
  const run = listOf(RULES)
  const rewordedRun = listOf(RULES.map((rule) => `${rule.slice(0, -1)} too.`))
  /** One short passage, among lines that are too short to be passages. */
  const block = [
    SHORT,
    ...['north', 'south', 'east', 'west', 'harbour', 'airport', 'station'].map(
      (gym) => `- Visits by hour at the ${gym} gym`,
    ),
  ].join('\n')
  const rules = (texts) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [`.claude/rules/${name}.md`, text]))
  const scoped = (text) => rules({ api: note({ paths: ['api/**'] }, text) })
  const pointing = (text) => ({ 'CLAUDE.md': `${text}\n\n## More\n\nThe whole story is in \`.claude/memory/a.md\`.` })

  test.each([
    ['two rules that always load', rules({ shipping: RELEASE, safety: RELEASE }), ['warning']],
    ['a rewording in two such rules', rules({ shipping: RELEASE, safety: RELEASE.replace('any', 'a') }), ['info']],
    ['two rules of one family', rules({ 'ship-web': RELEASE, 'ship-app': RELEASE }), ['info']],
    ['a run in two rules of one family', rules({ 'ship-web': run, 'ship-app': run }), ['warning']],
    ['boilerplate', rules(Object.fromEntries([...'abcde'].map((name) => [name, RELEASE]))), ['info']],
    ['a rule for some paths', { 'CLAUDE.md': RELEASE, ...scoped(RELEASE) }, ['info']],
    ['a run in a rule for some paths', { 'CLAUDE.md': run, ...scoped(run) }, ['warning']],
    [
      "a subagent's memory",
      { 'CLAUDE.md': RELEASE, '.claude/agent-memory/ship/MEMORY.md': RELEASE.replace('any', 'a') },
      ['warning'],
    ],
    ['a memory that the instructions sum up', { ...pointing(RELEASE), ...memory(RELEASE) }, ['info']],
    ['a block of such a memory', { ...pointing(block), ...memory(block) }, ['info']],
    ['a block in two files of a bank', bank({ techContext: block, systemPatterns: `${TUNNEL}\n\n${block}` }), ['info']],
    [
      'a block in a dated entry',
      bank({ techContext: `## Session 2026-03-02\n\n${block}`, systemPatterns: `${TUNNEL}\n\n${block}` }),
      [],
    ],
    ['a reworded run in running files', bank({ progress: run, activeContext: rewordedRun }), ['info']],
    ["a run in another tool's memory", { 'CLAUDE.md': run, '.serena/memories/money.md': rewordedRun }, ['info']],
    [
      'an item in two chapters of a note',
      bank({ techContext: `## Web\n\n- ${RELEASE}\n\n## App\n\n- ${RELEASE}` }),
      [],
    ],
    ['a block in two chapters of a note', bank({ techContext: `## Web\n\n${block}\n\n## App\n\n${block}` }), ['info']],
    ['a whole file that is shipped elsewhere', { 'CLAUDE.md': run, 'site/data/CLAUDE.md': run }, ['info']],
    ['part of a file in a nested one', { 'CLAUDE.md': `${run}\n\n${RELEASE}`, 'api/CLAUDE.md': RELEASE }, ['warning']],
    ["somebody else's text", { 'a.md': note({ type: 'source' }, `## Form\n\n${run}\n\n`.repeat(2)) }, ['info']],
  ])('asks for more where an overlap has more reason: %s', async (_, files, levels) => {
    expect((await findingsIn(files)).map(({ severity }) => severity)).toEqual(levels)
  })

  test('says how much of a block is repeated, in any script', async () => {
    const lines = ['北区', '南区', '东区', '西区', '港口', '机场', '车站'].map(
      (gym) => `- ${gym}门店每小时到店的会员人数`,
    )
    const text = ['- 发布之前先在预发环境跑完冒烟测试，再观察灰度三十分钟。', ...lines].join('\n')
    expect(await findingsIn({ ...pointing(text), ...memory(text) })).toMatchObject([
      { severity: 'info', message: expect.stringContaining('about 62 words of one section') },
    ])
  })

  test('an imported file loads on every turn too', async () => {
    const findings = await findingsIn({
      'CLAUDE.md': '@docs/release.md',
      'docs/release.md': RELEASE,
      '.claude/memory/a.md': RELEASE,
    })
    expect(findings).toMatchObject([{ file: '.claude/memory/a.md', severity: 'warning' }])
  })

  test('a vault that makes a habit of repeating is told only of what loads on every turn', async () => {
    const habit = Array.from({ length: 11 }, (_, index) => `${TUNNEL} ${FORWARD} ${'Again. '.repeat(index)}`).join(
      '\n\n',
    )
    const findings = await findingsIn({
      'CLAUDE.md': RELEASE,
      '.claude/memory/a.md': habit,
      '.claude/memory/b.md': habit,
      '.claude/memory/c.md': RELEASE,
    })
    expect(findings).toMatchObject([{ file: '.claude/memory/c.md', severity: 'warning' }])
  })

  test('several passages of two plain notes are one info', async () => {
    const shared = `${RELEASE}\n\n${TUNNEL} ${FORWARD}`
    const findings = await findingsIn({ 'a.md': shared, 'b.md': shared })
    expect(findings).toMatchObject([{ severity: 'info', message: expect.stringContaining('1 more passage') }])
  })

  test.each([
    [{ 'a.md': `- ${RELEASE}\n- Other.\n- ${RELEASE}` }, ['a.md:3']],
    [{ 'CLAUDE.md': `## A\n\n${TUNNEL}\n\n## B\n\n${TUNNEL}` }, ['CLAUDE.md:7']],
    [{ 'CLAUDE.md': '- Never push directly to the main branch of any repository.\n'.repeat(2) }, ['CLAUDE.md:2']],
    [{ 'a.md': `## Linux\n\n${RELEASE}\n\n## Windows\n\n${RELEASE}` }, []],
    [{ 'a.md': `1. ${RELEASE}\n\nOr:\n\n1. ${RELEASE}` }, []],
    [{ 'CLAUDE.md': RELEASE, 'AGENTS.md': RELEASE }, []],
    [{ 'CLAUDE.md': RELEASE, 'README.md': RELEASE }, []],
    [{ 'SOUL.md': RELEASE, 'MEMORY.md': 'Text.', 'scout/SOUL.md': RELEASE }, []],
    [{ 'CLAUDE.md': RELEASE, 'api/CLAUDE.md': RELEASE }, ['api/CLAUDE.md:1']],
    [{ 'CLAUDE.md': '- 文件名要清楚，避免重复。\n'.repeat(2) }, []],
    [{ 'CLAUDE.md': '- 发布之前先在预发环境跑完冒烟测试，再观察灰度三十分钟。\n'.repeat(2) }, ['CLAUDE.md:2']],
    [{ 'MEMORY.md': `- [A](a.md) — ${RELEASE}`, 'a.md': RELEASE }, []],
    [{ 'CLAUDE.md': RELEASE, '2026-01-01.md': RELEASE }, []],
    [Object.fromEntries([...'abcdef'].map((name) => [`${name}.md`, RELEASE])), []],
  ])('%j gives %j', async (files, expected) => {
    expect(places(await findingsIn(files))).toEqual(expected)
  })
})
