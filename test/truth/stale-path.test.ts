import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { config, places, sandbox } from '../support/sandbox.ts'

const MEMORY = '.claude/memory'
const NOTE = `${MEMORY}/a.md`
const code = (name, edit = '') =>
  `${Array.from({ length: 30 }, (_, line) => `${name}(${name}${line})\n`).join('')}${edit}`
const memory = (text) => ({ [`${MEMORY}/MEMORY.md`]: '- [a](a.md)\n', [NOTE]: `${text}\n` })
const project = (...commits) => commits.reduce((box, commit) => box.commit(commit), sandbox())
const findingsOf = (box, text, options) => box.write(memory(text)).findings('stale-path', options)
const fixed = (box, text, ...flags) => {
  box.write(memory(text)).run(['.', '--rule', 'stale-path', '--fix', ...flags])
  return box.read(NOTE).trimEnd()
}

/** The texts, each a note of its own, that get a finding of one level. */
async function reported(box, texts, level = 'warning') {
  box.write({
    ...memory(''),
    ...Object.fromEntries(texts.map((text, index) => [`${MEMORY}/n${index}.md`, `${text}\n`])),
  })
  const findings = (await box.findings('stale-path')).filter(({ severity }) => severity === level)
  return texts.filter((_, index) => findings.some(({ file }) => file === `${MEMORY}/n${index}.md`))
}

describe('which mentions are stale', () => {
  const gone = [
    'src/old/job.py',
    'docs/Style Guide.md',
    'docs/café.md',
    'app/(shop)/[id]/page.tsx',
    'src/__init__.py',
    'AGENTS.md',
    'log.md',
    'out/a.js',
    'lib/main.ts',
    'web/client/server/a.ts',
  ]
  const box = () =>
    project(
      { 'src/main.ts': code('main'), ...Object.fromEntries(gone.map((path) => [path, code(path)])) },
      { ...Object.fromEntries(gone.map((path) => [path, null])), 'src/old': null, web: null, '.gitignore': 'out/\n' },
    )

  test('however the path is written', async () => {
    const texts = [
      ...[
        '§',
        '`§`',
        '`§:12`',
        '§:12-20,',
        '`§#L4`',
        '`§::run`',
        '`§:run()`',
        '(§).',
        '**§**',
        '_§_',
        '"§"',
        '`./§`',
        '`python § --now`',
        '`--job=§`',
        '|§|',
        '任务在§里。',
      ].map((frame) => `Look: ${frame.replace('§', 'src/old/job.py')}`),
      'In `old/job.py`.',
      'In `src/old/`.',
      'In src/old today.',
      'In `src\\old\\job.py`.',
      'In `../../src/old/job.py`.',
      'In `docs/Style Guide.md`.',
      'In `docs/cafe\u0301.md`.',
      'In `app/(shop)/[id]/page.tsx`.',
      'In src/__init__.py.',
      'In `lib/main.ts`.',
      '---\ndescription: The job is src/old/job.py\n---\nText.',
      'We removed the cache. Jobs start in `src/old/job.py`.',
      'We removed the cache from `src/old/job.py`.',
      '`src/old/job.py` removed stale rows.',
      '`src/old/job.py` is missing tests.',
      'Never delete `src/old/job.py`.',
      '- The cache was removed\n- `src/old/job.py` runs nightly',
      'The old flow reads `src/old/job.py`.',
      '`src/old/job.py` is used to load rows.',
      'Jobs start in `src/old/job.py`, and the caches were removed.',
      '缓存已删除。任务在 `src/old/job.py` 里。',
    ]
    expect(await reported(box(), texts)).toEqual(texts)
  })

  test('but not when the note knows, or means something else', async () => {
    const texts = [
      ...[
        'We removed §.',
        'We deleted the unused\n§ in May.',
        'Removed `a/b.ts`, `c/d.ts` and §.',
        'Remove the Python job files (§).',
        '§ and `a/b.ts` were deleted.',
        '§ (removed in May)',
        '**Note:** §, `useJob`, and `useJobs` were removed.',
        'That is no longer true — § and the nightly cron entry have been removed.',
        '- § — the nightly job. Deleted.',
        '§ (the nightly job). It was deleted.',
        '§ no longer exists.',
        'Skip § (deleted feature).',
        'Removed the wrong §.',
        '| Change | File |\n| --- | --- |\n| Deleted | § |',
        'The job lives in the queue, not in §.',
        'Entries often get § as a dangling reference.',
        'There is no §.',
        'The job moved from § to the queue.',
        'It used to live in §.',
        '§ → `jobs/run.py`',
        '~~§~~',
        '## Removed\n\n- §',
        'Deleted files:\n- `a/b.ts`\n- §',
        'See § in the billing repo.',
        'In the upstream repo, § does this.',
        '[§](https://example.com/job.py)',
        '```\n§\n```',
        '---\nsuperseded_by: b.md\n---\n§',
      ].map((frame) => frame.replace('§', '`src/old/job.py`')),
      '`src/main.ts`, `main.ts`, `src/never.ts`, `src/old/*.py`, `src/old/<name>.py`',
      '`/srv/src/old/job.py`, `~/src/old/job.py`, https://example.com/src/old/job.py, `v1:src/old/job.py`',
      'We ran `git rm src/old/job.py`.',
      'It has a client/server design.',
      'Call `job.py()` on it.',
      '| `job.py` | `jobs/job.py` (relocated) |',
      '`out/a.js`, `AGENTS.md`, `log.md`, and job.py',
    ]
    expect(await reported(box(), texts)).toEqual([])
  })

  test('a word for "removed" in another language makes it an info', async () => {
    const texts = ['连同 § 一起删除。', '§ を削除した。', '§ 삭제', 'Файл § удалён в мае.', 'Se ha eliminado §.'].map(
      (frame) => frame.replace('§', '`src/old/job.py`'),
    )
    expect(await reported(box(), texts, 'info')).toEqual(texts)
  })

  test('a folder that its files have left is gone, though its shell is on the disk', async () => {
    const one = project({ 'jobs/a/run.py': code('run') }, { 'jobs/a/run.py': null, 'tasks/a/run.py': code('run') })
    for (const folder of ['jobs/a', 'spool/in']) mkdirSync(join(one.root, folder), { recursive: true })
    one.write(config({ rules: { 'stale-path': ['warning', { everyMissing: true }] } }))
    expect(fixed(one, '`jobs/`, `jobs/a/` and `spool/in/`')).toBe('`tasks/`, `tasks/a/` and `spool/in/`')
    expect(await one.findings('stale-path')).toEqual([])
  })

  test('a note named for a day gets an info, unless the loaded index lists it', async () => {
    const dated = (name) => ({ [`${MEMORY}/reference_${name}-2026-01-02.md`]: '`src/old/job.py`\n' })
    const index = { [`${MEMORY}/MEMORY.md`]: '- [Plan](reference_plan-2026-01-02.md)\n' }
    const findings = await box()
      .write({ ...dated('audit'), ...dated('plan'), ...index })
      .findings('stale-path')
    expect(findings.map(({ severity }) => severity)).toEqual(['info', 'warning'])
  })

  test('git decides what a weak sign leaves open', async () => {
    const text = (name) => `The ${name} is in \`src/old/job.py\`.\n`
    const one = project(
      {
        'src/old/job.py': code('job'),
        ...memory(''),
        [`${MEMORY}/early-plan.md`]: text('job'),
        [`${MEMORY}/early-audit.md`]: text('run'),
      },
      { src: null },
      { [`${MEMORY}/late-plan.md`]: text('queue'), [`${MEMORY}/late.md`]: text('worker') },
    ).write({ [`${MEMORY}/unsaved-plan.md`]: text('cron') })
    const findings = await one.findings('stale-path')
    expect(Object.fromEntries(findings.map(({ file, severity }) => [file.split('/').at(-1), severity]))).toEqual({
      'early-plan.md': 'info',
      'early-audit.md': 'info',
      'late.md': 'warning',
      'unsaved-plan.md': 'info',
    })
    expect(findings.find(({ file }) => file.endsWith('unsaved-plan.md')).help).toContain('name tells of a plan')
  })

  test('a sentence about a removal knows of it only if it was written afterwards', async () => {
    const text = (verb) => `Keep deleted files out of the docs (${verb} for \`src/old/job.py\`).\n`
    const one = project(
      { 'src/old/job.py': code('job'), ...memory(''), [`${MEMORY}/early.md`]: text('look') },
      { src: null },
      { [`${MEMORY}/late.md`]: text('search') },
    )
    expect((await one.findings('stale-path')).map(({ severity }) => severity)).toEqual(['warning', 'info'])
  })

  test('the bare name of a source file counts where its entry is about it, in any language', async () => {
    const claims = [
      '- **job.py** - 夜间任务',
      '| `job.py` | Nachtlauf |',
      '- Fichier : `job.py`',
      'The job is in `job.py`.',
    ]
    const asides = ['Der Nachtlauf hatte mit `job.py` Probleme.', '- Le lot du soir passe par job.py']
    const one = project({ 'src/job.py': code('job'), 'src/main.ts': code('main') }, { 'src/job.py': null })
    expect(await reported(one, [...claims, ...asides])).toEqual(claims)
  })

  test('a line that was first written in a merge has its date', async () => {
    const one = project({ 'src/old/job.py': code('job'), ...memory('') }, { src: null })
    one.git('checkout', '-q', '-b', 'side')
    one.commit({ 'side.txt': 'x' }).git('checkout', '-q', 'main')
    one.git('merge', '-q', '--no-ff', '--no-commit', 'side')
    one.commit({ [`${MEMORY}/late-plan.md`]: 'The job is in `src/old/job.py`.\n' })
    expect(await one.findings('stale-path')).toEqual([])
  })

  test('in a long note it takes plain wording', async () => {
    const [plain, other] = ['The job is in `src/old/job.py`.', '- Datei: `src/old/job.py` für den Nachtlauf']
    const long = (text) => `${text}\n${'\nMore.\n'.repeat(80)}`
    const texts = [plain, other, long(plain)]
    expect(await reported(box(), [...texts, long(other)])).toEqual(texts)
  })

  test('logs are left alone, and cue words can be added', async () => {
    const one = box().write({ [`${MEMORY}/session_2026-01-01.md`]: '`src/old/job.py`\n' })
    expect(places(await findingsOf(one, '`src/old/job.py` wurde entfernt.'))).toEqual([`${NOTE}:1`])
    one.write(config({ cues: { gone: ['wurde entfernt'] } }))
    expect(await one.findings('stale-path')).toEqual([])
  })
})

describe('where it went', () => {
  const chain = () =>
    project(
      { 'src/a.ts': code('a'), 'src/b.ts': code('b'), 'src/empty.ts': '' },
      { src: null, 'lib/a.ts': code('a'), 'lib/b.ts': code('b', 'edit'), 'lib/empty.ts': '' },
      { 'lib/a.ts': null, 'lib/alpha.ts': code('a', 'edit') },
      { 'lib/a.ts': code('another') },
    )

  test('through moved folders, edits, and a name that was taken again', async () => {
    const box = chain()
    const [{ help }] = await findingsOf(box, '`src/a.ts`')
    expect(help).toContain(`moved to lib/alpha.ts in ${box.git('rev-parse', '--short=7', 'HEAD~1').trim()}`)
    expect(fixed(box, '`src/a.ts:4` ./src/b.ts `src\\empty.ts` `src/` `../../src/b.ts`')).toBe(
      '`lib/alpha.ts:4` ./lib/b.ts `lib\\empty.ts` `lib/` `../../lib/b.ts`',
    )
  })

  test('into a monorepo, and within a package by its tail', () => {
    const box = project(
      { 'src/a.ts': code('a'), 'web/ui/b.ts': code('b') },
      { src: null, 'web/ui': null, 'apps/api/src/a.ts': code('a'), 'web/parts/b.ts': code('b') },
    )
    expect(fixed(box, '`src/a.ts`, then\n`ui/b.ts`, then\n`a.ts`')).toBe(
      '`apps/api/src/a.ts`, then\n`parts/b.ts`, then\n`a.ts`',
    )
  })

  test('a folder that files left one by one has not surely moved', async () => {
    const box = project(
      { 'inbox/a.txt': code('a'), 'inbox/b.txt': code('b') },
      { 'inbox/a.txt': null, 'done/a.txt': code('a') },
      { inbox: null, 'done/b.txt': code('b') },
    )
    expect(await findingsOf(box, 'Drop files in `inbox/`.')).toMatchObject([{ fix: { safety: 'unsafe' } }])
  })

  test('a namesake is only a guess', () => {
    const box = project({ 'src/a.ts': code('a') }, { src: null }, { 'lib/a.ts': code('other') })
    expect(fixed(box, '`src/a.ts`')).toBe('`src/a.ts`')
    expect(fixed(box, '`src/a.ts`', '--unsafe-fixes')).toBe('`lib/a.ts`')
  })

  test('before the change is committed', async () => {
    const box = project({ 'src/a.ts': code('a'), 'src/b.ts': code('b'), 'src/c.ts': code('c') })
    box.git('mv', 'src/a.ts', 'src/z.ts')
    const findings = await findingsOf(box.write({ 'src/b.ts': null }), '`src/a.ts`, `src/b.ts`')
    expect(findings.map(({ help }) => help.split('. ')[0])).toEqual([
      'It moved to src/z.ts since the last commit.',
      'It was deleted since the last commit',
    ])
  })

  test('without the old blobs', async () => {
    const box = chain()
    for (const file of ['src/a.ts', 'src/b.ts']) {
      const id = box.git('rev-parse', `HEAD~3:${file}`).trim()
      rmSync(box.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`), { force: true })
    }
    const findings = await findingsOf(box, '`src/a.ts`, `src/b.ts`')
    expect(findings.map(({ fix }) => fix?.safety)).toEqual(['unsafe', 'safe'])
  })

  test('a link follows a rename too', () => {
    const box = project({ 'Old Plan.md': code('plan') }, { 'Old Plan.md': null, 'work/Roadmap.md': code('plan') })
    box.write({ 'a.md': '[[old plan|it]] and [it](Old%20Plan.md)\n' }).run(['.', '--rule', 'broken-link', '--fix'])
    expect(box.read('a.md')).toBe('[[Roadmap|it]] and [it](work/Roadmap.md)\n')
  })
})

describe('with less to go on', () => {
  const TEXTS = [
    '`src/gone.ts`',
    '`vendor/x.c`',
    'src/and/or',
    '`src/a.sh/b.sh`',
    '`src/YYYY-MM-DD.json`',
    'Create `src/next.ts`.',
  ]

  test('without git, only plain paths under a folder that exists', async () => {
    const box = sandbox({ 'src/main.ts': '' })
    expect(await reported(box, TEXTS, 'info')).toEqual([TEXTS[0]])
    expect(box.run(['.', '--rule', 'stale-path']).stdout).toContain('had no git history')
  })

  test('needsHistory makes no guess', async () => {
    const box = sandbox({
      'src/main.ts': '',
      ...config({ rules: { 'stale-path': ['warning', { needsHistory: true }] } }),
    })
    expect(await findingsOf(box, TEXTS[0])).toEqual([])
  })

  test('a shallow clone says so', async () => {
    const origin = project({ 'src/gone.ts': code('a'), 'src/main.ts': '' }, { 'src/gone.ts': null })
    const box = sandbox()
    box.git('clone', '-q', '--depth=1', pathToFileURL(origin.root).href, '.')
    expect(await findingsOf(box, TEXTS[0])).toMatchObject([{ help: expect.stringContaining('Only part of') }])
  })

  test('what a sparse checkout leaves out is not gone', async () => {
    const box = project({ 'src/a.ts': code('a'), 'lib/b.ts': code('b') })
    box.git('sparse-checkout', 'set', 'lib', '.claude')
    expect(await findingsOf(box, '`src/a.ts` in `src/`')).toEqual([])
  })

  test('everyMissing needs no word from git', async () => {
    const box = project({
      'src/main.ts': '',
      ...config({ rules: { 'stale-path': ['warning', { everyMissing: true }] } }),
    })
    expect(await reported(box, TEXTS)).toEqual(TEXTS.slice(0, 2))
  })
})

describe('the calls of git', () => {
  const callsOf = (box) => {
    const trace = join(box.home, 'trace')
    rmSync(trace, { force: true })
    const { findings } = box.json(['.', '--rule', 'stale-path'], { env: { GIT_TRACE: trace } })
    const calls = readFileSync(trace, { encoding: 'utf8', flag: 'a+' }).match(/(?<=built-in: git )\S+/g) ?? []
    return { findings, calls }
  }

  test('are few however many paths there are, and history is read once', () => {
    const paths = Array.from({ length: 40 }, (_, index) => `src/f${index}.ts`)
    const box = project(Object.fromEntries(paths.map((path) => [path, code(path)])), {
      src: null,
      'lib/a.ts': code('a'),
    })
    box.write(memory(paths.join('\n\n')))
    const [first, second] = [callsOf(box), callsOf(box)]
    expect(first.findings).toHaveLength(40)
    expect(first.calls).toEqual(['ls-tree', 'rev-parse', 'log', 'diff-index', 'diff-tree'])
    expect(second).toEqual({ findings: first.findings, calls: ['ls-tree', 'rev-parse', 'diff-index'] })

    box.commit({ 'lib/a.ts': null, ...memory('`src/f1.ts`, `lib/a.ts`') })
    expect(callsOf(box).findings).toHaveLength(2)
    box.git('reset', '-q', '--hard', 'HEAD~2')
    expect(callsOf(box.write(memory('`src/f1.ts`, `lib/a.ts`'))).findings).toEqual([])
  })

  test('are none while every path exists', () => {
    expect(callsOf(project({ 'src/a.ts': '', ...memory('`src/a.ts`') })).calls).toEqual([])
  })
})

describe('how much a missing path proves', () => {
  test('a path may be written from a folder that its passage names', async () => {
    const box = project({ 'src/a.css': code('a') }, { src: null, 'web/src/a.css': code('a') })
    const stale = ['See `src/a.css`.', '## One\n\nAll in `web/`.\n\n## Two\n\nSee `src/a.css`.']
    const topic = '## Web\n\n### Styles\n\nSee `src/a.css`.'
    const short = ['See `src/a.css` and all of `web/src/`.', '## Styles\n\nAll in `web/`.\n\nSee `src/a.css`.']
    expect(await reported(box, [...stale, topic, ...short])).toEqual(stale)
    expect(await reported(box, [...stale, topic, ...short], 'info')).toEqual([topic])
  })

  test('the bare name of a deleted file is a warning only in what gives orders', async () => {
    const box = project({ 'lib/job.py': code('job'), 'b.py': code('b') }, { lib: null })
    box.write({ 'CLAUDE.md': 'Run `job.py`.\n' })
    const findings = await findingsOf(box, 'Run `job.py`.')
    expect(Object.fromEntries(findings.map(({ file, severity }) => [file, severity]))).toEqual({
      'CLAUDE.md': 'warning',
      [NOTE]: 'info',
    })
  })

  test('a folder of submodules exists without a checkout', async () => {
    const box = project({ 'repos/a.txt': 'a\n', 'b.py': code('b') }, { repos: null })
    box.write({ 'CLAUDE.md': 'Clones are in `repos/`.\n' })
    expect(await findingsOf(box, 'None.')).toHaveLength(1)
    box.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},repos/team/tool`)
    box.git('commit', '-m', 'Add a submodule')
    expect(await findingsOf(box, 'None.')).toEqual([])
  })
})

test('a deleted namesake is a warning only if something ties the path to the project of today', async () => {
  const gone = ['.claude/skills/ship/run.py', 'robot/msgs/Stop.msg', 'app/prompts/scan.txt']
  const box = project(
    { 'app/main.ts': code('main'), ...Object.fromEntries(gone.map((path) => [path, code(path)])) },
    Object.fromEntries(gone.map((path) => [path, null])),
  )
  const loose = ['Skills are in `.claude/skills/`.', 'See `msgs/Stop.msg`.']
  const tied = ['Run `.claude/skills/ship/run.py`.', 'See `robot/msgs/Stop.msg`.', 'See `prompts/scan.txt`.']
  expect(await reported(box, [...loose, ...tied])).toEqual(tied)
  expect(await reported(box, [...loose, ...tied], 'info')).toEqual(loose)
  const orders = await box.write({ 'CLAUDE.md': `${loose.join('\n\n')}\n` }).findings('stale-path')
  expect(orders.filter(({ file }) => file === 'CLAUDE.md').map(({ severity }) => severity)).toEqual([
    'warning',
    'warning',
  ])
})

test('a deleted folder is a warning only if it held source code', async () => {
  const files = ['data/shots/a.png', 'docs/specs/b.md', 'deploy/roles/c.yml', 'src/jobs/d.ts']
  const box = project(
    {
      'main.ts': code('main'),
      'docs/guide/e.md': code('e'),
      ...Object.fromEntries(files.map((path) => [path, code(path)])),
    },
    { 'docs/guide': null, 'manual/e.md': code('e'), ...Object.fromEntries(files.map((path) => [path, null])) },
  )
  const [weak, sure] = [
    ['data/shots', 'docs/specs', 'deploy/roles'],
    ['src/jobs', 'docs/guide'],
  ].map((folders) => folders.map((folder) => `See \`${folder}/\`.`))
  expect(await reported(box, [...weak, ...sure])).toEqual(sure)
  expect(await reported(box, [...weak, ...sure], 'info')).toEqual(weak)
})

test('a path that moved into a subproject may be written from there', async () => {
  const text = 'See `src/a.css`.\n'
  const scoped = (glob) => `---\nglobs: ${glob}\n---\n${text}`
  const rules = { '.cursor/rules/web.mdc': scoped('web/**'), '.cursor/rules/all.mdc': scoped('src/**') }
  const box = project({ 'src/a.css': code('a'), 'CLAUDE.md': text, 'AGENTS.md': text, ...rules })
  box.env.GIT_COMMITTER_DATE = '2090-01-01T00:00:00Z'
  box.commit({ src: null, 'web/src/a.css': code('a') })
  box.env.GIT_COMMITTER_DATE = '2090-01-02T00:00:00Z'
  const findings = await box.commit({ 'AGENTS.md': `${text}\nRun the tests.\n` }).findings('stale-path')
  expect(Object.fromEntries(findings.map(({ file, severity }) => [file, severity]))).toEqual({
    '.cursor/rules/all.mdc': 'warning',
    'CLAUDE.md': 'warning',
    'AGENTS.md': 'info',
  })
})

test('in a skill, the end of a path that was gone before the line was written may be a namesake', async () => {
  const skill = (name) => ({
    [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: A\n---\n\nFor ${name}, read \`out/hosts.ini\`.\n`,
  })
  const box = project(
    { 'app/main.ts': code('main'), 'app/out/hosts.ini': 'a\n', ...skill('early') },
    { 'app/out': null },
    skill('late'),
  )
  const findings = await box.findings('stale-path')
  expect(Object.fromEntries(findings.map(({ file, severity }) => [file.split('/')[2], severity]))).toEqual({
    early: 'warning',
    late: 'info',
  })
})

test('a folder that files only pass through may just be empty', async () => {
  const files = ['inbox/a.txt', 'jobs/b.txt', 'jobs/c.txt', 'jobs/d.txt', 'lib/e.ts', 'vendor/f.ts']
  const box = project(
    { 'main.ts': code('main'), ...Object.fromEntries(files.map((path) => [path, code(path)])) },
    { 'inbox/a.txt': null, 'jobs/b.txt': null },
    { 'jobs/c.txt': null },
    { 'jobs/d.txt': null, lib: null, vendor: null },
  )
  box.write({ 'CLAUDE.md': 'See `inbox/`.\n\nSee `jobs/`.\n\nSee `lib/`.\n\nIgnore `vendor/`.\n' })
  expect((await findingsOf(box, 'None.')).map(({ severity }) => severity)).toEqual(['info', 'info', 'warning', 'info'])
})

test('what is called obsolete, earlier, output or the log of a day is no warning', async () => {
  const box = project({ 'src/main.ts': code('main'), 'src/a.ts': code('a') }, { 'src/a.ts': null })
  const excused = [
    'Launch settings and `src/a.ts` remain obsolete.',
    '`src/a.ts` is deprecated.',
    'Check for `src/a.ts` to tell the layout.',
    'The `src/a.ts` suites were removed.',
    'Legacy parity ref `src/a.ts` sets the folder.',
    'The earlier arrangement pointed the tests at `src/a.ts`.',
    'The model outputs: "Two hits. Likely file: `src/a.ts`."',
  ]
  const claims = [
    'Legacy users are handled in `src/a.ts`.',
    'The old parser is in `src/a.ts`.',
    'It prints: "Hello." See `src/a.ts`.',
  ]
  expect(await reported(box, [...excused, ...claims])).toEqual(claims)
  const names = ['patterns-deprecated.md', 'updatelog_20260420.md']
  box.write(Object.fromEntries(names.map((name) => [`${MEMORY}/${name}`, 'See `src/a.ts`.\n'])))
  box.write({ [`${MEMORY}/MEMORY.md`]: '- [Updates](updatelog_20260420.md)\n' })
  const named = (await box.findings('stale-path')).filter(({ file }) => names.some((name) => file.endsWith(name)))
  expect(named.map(({ severity }) => severity)).toEqual(['info', 'info'])
})

test('deep in the prose of a note, a deleted path is a warning only if its sentence speaks of today', async () => {
  const box = project({ 'src/main.ts': code('main'), 'src/a.ts': code('a') }, { 'src/a.ts': null })
  const lead =
    'A flag that the parent command owns never reaches a child that parses its own arguments by hand, on any system.'
  const [story, claim] = [`${lead} Hence the gap in the suite (\`src/a.ts\`).`, `${lead} The check is in \`src/a.ts\`.`]
  expect(await reported(box, [story, claim])).toEqual([claim])
})
