import { describe, expect, test } from 'vitest'
import { versionClaims } from '../../rules/freshness/versions/claims.ts'
import { LOCKFILES, lockedVersions } from '../../rules/freshness/versions/lockfiles.ts'
import { admits } from '../../rules/freshness/versions/ranges.ts'
import { requirementFinder, requirementsIn } from '../../rules/freshness/versions/requirements.ts'
import { places, sandbox } from '../support/sandbox.ts'
import { factsIn, headOf, manifest } from './support.ts'

describe('reading versions', () => {
  test.each([
    ['Built with Vite 5.4.', 'Vite 5.4'],
    ['- **Zod**: v3.22', 'Zod 3.22'],
    ['`pandas==2.1.4`', 'pandas 2.1.4'],
    ['`@scope/pkg@^1.2.3`', '@scope/pkg ^1.2.3'],
    ['"react": "~18.2.0",', 'react ~18.2.0'],
    ['React (version 18.x)', 'React 18.x'],
    ['| vite   | The 1 bundler | ^5.0.0 | 7.0.0 |', 'vite ^5.0.0'],
    ...['vite 5', 'vite 5.4+', 'vite >= 5.4', 'vite 5.4 or later', 'from vite 5.4', 'vite 5.4 → 6.0'].map((text) => [
      text,
      '',
    ]),
    ...['next 1.5 s', 'Python (58.7%)', 'Python 3.10-3.13', 'redis 10.0.0.1', 'node 4.9K'].map((text) => [text, '']),
  ])('%s', async (text, claim) => {
    const claims = await factsIn(versionClaims, text)
    expect(claims.map(({ names, version }) => `${names.at(-1)} ${version}`).join()).toBe(claim)
  })

  test.each([
    ['package.json', '{"dependencies":{"@tanstack/react-query":"^5.2.0"}}', 'React Query', '5.9', '4.36'],
    ['package.json', '{"dependencies":{"@angular/core":"17.1.0-rc.1"}}', 'Angular', '17.1', '17.2'],
    ['package.json', '{"packageManager":"pnpm@9.1.0+sha512.abc"}', 'pnpm', '9.1', '8.15'],
    ['pyproject.toml', '[project]\nrequires-python = ">=3.11,<4"\n', 'Python', '3.13', '3.10'],
    ['pyproject.toml', '[dependency-groups]\ndev = ["Py_Test[x] ~= 8.1; os_name == \'a\'"]\n', 'py-test', '8.3', '9.0'],
    ['pyproject.toml', '[tool.poetry.dependencies]\ndjango = { version = "^5.0" }\n', 'Django', '5.2', '4.2'],
    ['requirements-dev.txt', '# a\nflask~=2.3.1  # b\n', 'Flask', '2.3.9', '2.4'],
    ['go.mod', 'go 1.23\nrequire (\n\tgithub.com/gin-gonic/gin v1.10.0 // indirect\n)\n', 'Gin', '1.10', '1.9'],
    ['go.mod', 'go 1.23.4\n', 'Golang', '1.23', '1.22'],
    ['Cargo.toml', '[dependencies.axum]\nversion = "0.7"\n', 'axum', '0.7.5', '0.8'],
    ['App.csproj', '<PackageReference Include="Serilog" Version="[3.0,4.0)" />', 'Serilog', '3.1', '4.0'],
    ['App.csproj', '<TargetFrameworks>net8.0;net9.0</TargetFrameworks>', '.NET', '9.0', '7.0'],
    [
      'pom.xml',
      '<artifactId>spring-boot-starter-parent</artifactId>\n<version>3.2.1</version>',
      'Spring Boot',
      '3.2',
      '2.7',
    ],
    ['build.gradle.kts', 'kotlin("jvm") version "2.0.21"', 'Kotlin', '2.0', '1.9'],
    ['build.gradle', "implementation 'com.google.guava:guava:33.0.0-jre'", 'Guava', '33.0', '32.1'],
    ['libs.versions.toml', '[versions]\nktor = "3.0.1"\n', 'Ktor', '3.0', '2.3'],
    ['Gemfile', 'gem "rails", "~> 7.1", ">= 7.1.3", require: false\n', 'Rails', '7.2', '7.0'],
    ['composer.json', '{"require":{"laravel/framework":"~10.2|^11.0"}}', 'Laravel', '10.9', '9.52'],
    ['Package.swift', '.package(url: "https://x.org/a/vapor.git", from: "4.89.0")', 'Vapor', '4.99', '5.0'],
    ['.nvmrc', 'v22\n', 'Node.js', '22.11', '20.9'],
    ['compose.yaml', 'db:\n  image: postgres:16.4-alpine\n', 'PostgreSQL', '16.4', '15.2'],
  ])('%s: %s', (file, text, name, admitted, ruledOut) => {
    const required = requirementFinder(requirementsIn(file, text))(name)
    expect([admitted, ruledOut].map((version) => required.some(({ range }) => admits(range, version)))).toEqual([
      true,
      false,
    ])
  })

  test.each([
    ['package-lock.json', '"node_modules/@b/a": {\n "version": "9.0.0"},"node_modules/a": {\n "version": "1.2.3"'],
    ['yarn.lock', '"@b/a@^9":\n  version "9.0.0"\n"a@npm:^1.0.0":\n  version: 1.2.3\n'],
    ['pnpm-lock.yaml', "  '@b/a@9.0.0':\n  a@1.2.3:\n"],
    ['uv.lock', 'name = "ba"\nversion = "9.0"\nname = "a"\nversion = "1.2.3"\n'],
    ['Pipfile.lock', '"a": {\n "hashes": ["x"],\n "version": "==1.2.3"}'],
    ['packages.lock.json', '"A": {\n "requested": "[1.0, )",\n "resolved": "1.2.3"}'],
    ['gradle.lockfile', 'org.b:a:1.2.3=runtime\n'],
    ['Gemfile.lock', '    a (1.2.3)\n      a (>= 0.9)\n'],
    ['composer.lock', '"name": "a",\n "version": "v1.2.3"'],
    ['Package.resolved', '"identity" : "a",\n "state" : {\n "revision" : "f",\n "version" : "1.2.3" }'],
  ])('%s', (file, text) => {
    const kind = LOCKFILES.find(({ names }) => names.includes(file))
    expect(lockedVersions(kind, text, 'a')).toEqual(['1.2.3'])
  })
})

describe('stale-version', () => {
  test('names the commit that left the version behind, and not a later one', async () => {
    const vite = (range) => ({ 'package.json': manifest({ devDependencies: { vite: range } }) })
    const box = sandbox().commit({ 'a.md': 'We use Vite 5.4.\n', ...vite('^5.0.0') })
    const id = headOf(box.commit(vite('^6.0.0')))
    expect(await box.commit(vite('^7.0.0')).findings('stale-version')).toMatchObject([
      {
        severity: 'warning',
        message: 'The note gives Vite 5.4, but package.json has ^7.0.0.',
        help: expect.stringContaining(`package.json had ^5.0.0, which changed in ${id}`),
      },
    ])
  })

  test('a version on a line of its own is traced too', async () => {
    const pom = (version) => ({ 'pom.xml': `<artifactId>guava</artifactId>\n<version>${version}</version>\n` })
    const box = sandbox().commit({ 'a.md': 'We use Guava 32.1.\n', ...pom('32.1.0') })
    const id = headOf(box.commit(pom('33.0.0')))
    expect(await box.findings('stale-version')).toMatchObject([{ help: expect.stringContaining(id) }])
  })

  test('a version that no manifest ever had is an info, and nothing in a skill', async () => {
    const box = sandbox().commit({
      'package.json': manifest({ dependencies: { vite: '^7.0.0', 'react-native': '0.76.6' } }),
      'CLAUDE.md': '- **Stack**: Node 22, React Native 0.73 (Expo)\n\nVite 5.1 brought the runtime API.\n',
      '.claude/skills/a/SKILL.md': '---\nname: a\ndescription: A\n---\n\n- Vite 5.4\n',
    })
    expect(await box.findings('stale-version')).toMatchObject([
      { line: 1, severity: 'info' },
      { line: 3, severity: 'info' },
    ])
  })

  test('a major version alone counts only if a manifest once named it', async () => {
    const next = (range) => ({ 'package.json': manifest({ dependencies: { next: range } }) })
    const lines = [
      '- Next.js 14 (App Router)',
      '- Next.js 15',
      'Next 2 weeks: the shop.',
      '- Next.js 13',
      '- Next.js 14+',
    ]
    const box = sandbox()
      .commit({ 'a.md': `${lines.join('\n\n')}\n`, ...next('>=1.0.0') })
      .commit(next('^14.2.0'))
      .commit(next('^15.1.0'))
    expect(await box.findings('stale-version')).toMatchObject([{ line: 1, severity: 'warning' }])
  })

  test('a package that the project itself makes is not judged', async () => {
    const box = sandbox().commit({
      'a.md': '- Tides 0.2\n- Vite 5.4\n',
      'package.json': manifest({ name: 'tides' }),
      'demo/package.json': manifest({ dependencies: { tides: '^2.0.0', vite: '^7.0.0' } }),
    })
    expect(places(await box.findings('stale-version'))).toEqual(['a.md:2'])
  })

  test('a lockfile bears a version out, and decides where the manifest sets none', async () => {
    const box = sandbox().commit({
      'a.md': 'We use puma 5.6.\n\nAnd pg 1.4.\n\nAnd rack 2.2.\n',
      Gemfile: 'gem "puma", "~> 6.0"\ngem "pg"\ngem "rack"\n',
      'Gemfile.lock': '    puma (5.6.1)\n    pg (1.5.0)\n',
    })
    expect(places(await box.findings('stale-version'))).toEqual(['a.md:3'])
  })
})
