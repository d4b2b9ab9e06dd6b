import { describe, expect, test } from 'vitest'
import { scriptCalls } from '../../rules/freshness/commands/calls.ts'
import { SCRIPT_FILES } from '../../rules/freshness/commands/script-files.ts'
import { kindFinder } from '../../rules/freshness/file-kinds.ts'
import { places, sandbox } from '../support/sandbox.ts'
import { factsIn, headOf, manifest } from './support.ts'

describe('reading commands', () => {
  test.each([
    ['`npm run db:seed -- --force`', ['db:seed']],
    ['`npm -w api run dev` or `npm test`', ['dev', 'test']],
    ['`CI=1 pnpm --filter site storybook | tee log`', ['storybook']],
    ['`yarn workspace site build && bun run lint`', ['build', 'lint']],
    ['`make -j 4 -C api proto lint V=1`', ['proto', 'lint']],
    ['`just snapshot staging`', ['snapshot']],
    [
      '`bundle exec rake db:tidy`, `./gradlew :app:stage`, `uv run --with rich serve`',
      ['db:tidy', ':app:stage', 'serve'],
    ],
    ['```console\n$ deno task fmt   formats it\n# make sure of it\n```', ['fmt']],
    ['Then npm run seed.', ['seed']],
    ['We make docs and just bench them.', []],
    ['`pnpm install`, `npm ci`, `bun test`, `uv sync`, `npm run <name>`', []],
    ['`npm run lint --if-present`, `cd ../api && make lint`, `apt install make gcc`', []],
    ['```ts\nmake thing\n```', []],
  ])('%s', async (text, scripts) => {
    expect((await factsIn(scriptCalls, text)).map(({ script }) => script)).toEqual(scripts)
  })

  test.each([
    ['deno.jsonc', '{ // c\n "tasks": { "a": { "command": "x" }, } }', ['a']],
    ['composer.json', '{ "scripts": { "a": ["x"] }, "require": { "b": "1" } }', ['a']],
    ['pyproject.toml', '[project.scripts]\na = "m:f"\n[tool.poe.tasks]\nb = "x"\n', ['a', 'b']],
    [
      'Makefile',
      '.PHONY: z\nV := 1\nAPPS = c d\na b: z\n\techo x: y\n$(APPS):\n\tx\nrun-%:\n\tx\n%:\n\t@:\n',
      ['a', 'b', 'c', 'd', 'run-*'],
    ],
    [
      'justfile',
      'set shell := ["sh"]\nv := "1"\nalias b := a\nmod c\n@a x="1": d\n  echo e:\nd:\n',
      ['b', 'c', 'a', 'd'],
    ],
    ['Taskfile.yml', 'vars:\n  V: 1\ntasks:\n  a:\n    aliases: [b]\n    cmds:\n      - x\n', ['a', 'b']],
    ['db.rake', 'namespace :db do\n  task a: :environment do\n  end\n  task :b\nend\n', ['a', 'b']],
    [
      'build.gradle.kts',
      'tasks.register<Copy>("a") {\n}\nval b by tasks.registering {}\nval z = tasks.register("c")\n',
      ['a', 'b', 'c'],
    ],
  ])('the scripts of %s', (file, text, names) => {
    expect([...kindFinder(SCRIPT_FILES)(file).read(text).keys()]).toEqual(names)
  })
})

describe('stale-command', () => {
  test('names the commit, and the script that took its place', async () => {
    const box = sandbox().commit({
      'a.md': 'Run `npm run seed`.\n\nThen `npm run lint:css`.\n\nLast, `make ship`.\n',
      'package.json': manifest({ scripts: { seed: 'tsx seed.ts', 'lint:css': 'stylelint a' } }),
      Makefile: 'ship:\n\tscp a b\n',
    })
    const scripts = { 'db:seed': 'tsx seed.ts', 'lint:styles': 'stylelint b' }
    const id = headOf(box.commit({ 'package.json': manifest({ scripts }) }))
    box.commit({ 'package.json': manifest({ scripts, private: true }) }).write({ Makefile: null })
    expect((await box.findings('stale-command')).map(({ help }) => help)).toEqual([
      expect.stringContaining(`It was renamed to "db:seed" in package.json in ${id}`),
      expect.stringContaining(`It was probably replaced by "lint:styles" in package.json in ${id}`),
      expect.stringContaining('It was removed from Makefile since the last commit.'),
    ])
  })

  test('a key of another table, a program, a pattern rule and a note that knows are let be', async () => {
    const box = sandbox().commit({
      'a.md': 'Use `pnpm knip`, `pnpm tsc`, `npm run main` and `make test-api`.\n\nAnd `npm run old`.\n',
      'b.md': 'Run `npm run old` first.\n\n`npm run old` was removed.\n',
      'package.json': manifest({ main: 'a.js', scripts: { tsc: 'tsc -b', old: 'x' }, dependencies: { knip: '5' } }),
      Makefile: 'test-api:\n\tx\n',
    })
    box.commit({ 'package.json': manifest({}), Makefile: 'test-%:\n\tx\n' })
    expect(places(await box.findings('stale-command'))).toEqual(['a.md:3'])
  })

  test('a command that is run in another repository is let be', async () => {
    const box = sandbox().commit({
      'a.md': 'Run `make ship` in `acme/harbour`.\n\nRun `make ship` in `apps/web`.\n',
      'apps/web/Makefile': 'ship:\n\tx\n',
    })
    expect(places(await box.commit({ 'apps/web/Makefile': 'sail:\n\tx\n' }).findings('stale-command'))).toEqual([
      'a.md:3',
    ])
  })

  test('a manifest that is half written proves nothing, and one with a BOM and CRLF is read', async () => {
    const saved = (scripts) => `\ufeff${manifest({ scripts }).replaceAll('\n', '\r\n')}`
    const box = sandbox().commit({ 'a.md': 'Run `npm run seed`.\r\n', 'package.json': saved({ seed: 'x' }) })
    expect(await box.write({ 'package.json': '{ "scripts": {\n<<<<<<< HEAD\n' }).findings('stale-command')).toEqual([])
    expect(places(await box.commit({ 'package.json': saved({}) }).findings('stale-command'))).toEqual(['a.md:1'])
  })
})
