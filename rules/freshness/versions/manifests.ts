import { matchesOf } from 'brainlint/api'
import { entriesAt, jsonIn, stringsAt, tomlIn } from '../structured.js'
import { cargoRange, compatibleRange, composerRange, intervalRange } from './ranges.js'

/** What a manifest asks of one dependency, or of the language itself. */
export interface Requirement {
  name: string
  /** As the manifest has it. */
  written: string
  /** In npm's form. */
  range: string
}

/** A kind of file that sets versions. */
export interface Manifest {
  /** Patterns of file names. */
  names: readonly string[]
  read(text: string): Requirement[]
  /** The name of the package that the file itself describes. */
  ownName?(text: string): string | undefined
}

type Pair = readonly [name: string, version: unknown]

/** A longer text is no version, and is slow to compare. */
const LONGEST_RANGE = 256
const CARGO_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies', 'workspace.dependencies']
const PYTHON_LISTS = ['project.dependencies', 'project.optional-dependencies.*', 'dependency-groups.*']
const POETRY_TABLES = ['dependencies', 'dev-dependencies', 'group.*.dependencies'].map((key) => `tool.poetry.${key}`)
const PYTHON_REQUIREMENT = /^[ \t]*([A-Za-z][\w.-]*)(?:\[[^\]\n]*\])?[ (]*((?:[<>=!~]=?=? *[\w.*]+[, ]*)*)/gm

const atLeast = (version: string): string => `>=${version}`

export const MANIFESTS: readonly Manifest[] = [
  {
    names: ['package.json'],
    ownName: (text) => stringsAt(jsonIn(text), 'name')[0],
    read(text) {
      const data = jsonIn(text)
      const tables = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies', 'engines', 'volta']
      const manager = stringsAt(data, 'packageManager').flatMap((value) => pairsIn(value, /^(\w+)@([\d.]+)/g))
      return required([...entriesAt(data, ...tables), ...manager])
    },
  },
  {
    names: ['pyproject.toml', 'Pipfile'],
    ownName: (text) => stringsAt(tomlIn(text), 'project.name', 'tool.poetry.name')[0],
    read(text) {
      const data = tomlIn(text)
      const listed = stringsAt(data, ...PYTHON_LISTS.map((path) => `${path}.*`)).join('\n')
      const python = named('python', stringsAt(data, 'project.requires-python', 'requires.python_version'))
      const tables = entriesAt(data, ...POETRY_TABLES, 'packages', 'dev-packages')
      return required([...pairsIn(listed, PYTHON_REQUIREMENT), ...python, ...tables], compatibleRange)
    },
  },
  {
    names: ['*requirements*.txt', 'constraints.txt'],
    read: (text) => required(pairsIn(text, PYTHON_REQUIREMENT), compatibleRange),
  },
  {
    names: ['go.mod'],
    read: (text) => [
      ...required(pairsIn(text, /^(?:require)?[ \t]+([\w.-]+\.\w+\/\S+) (v\d\S*)/gm)),
      ...required(pairsIn(text, /^(go) (\d[\d.]*)/gm), atLeast),
    ],
  },
  {
    names: ['Cargo.toml'],
    ownName: (text) => stringsAt(tomlIn(text), 'package.name')[0],
    read(text) {
      const data = tomlIn(text)
      const rust = named('rust', stringsAt(data, 'package.rust-version', 'workspace.package.rust-version'))
      return [
        ...required(entriesAt(data, ...CARGO_TABLES, 'target.*.dependencies'), cargoRange),
        ...required(rust, atLeast),
      ]
    },
  },
  {
    names: ['*.csproj', '*.fsproj', 'Directory.*.props'],
    read(text) {
      const packages =
        /<Package(?:Reference|Version) +(?:Include|Update)="([^"]+)"(?:[^>]*?Version="|\s*>\s*<Version>)([^"<]+)/g
      const frameworks = /(net)(?<=<TargetFrameworks?>[^<]{0,200}net)(?:coreapp)?(\d+\.\d)/g
      return required([...pairsIn(text, packages), ...pairsIn(text, frameworks)], intervalRange)
    },
  },
  {
    names: ['pom.xml'],
    read(text) {
      const properties = pairsIn(text, /<([\w.-]+)\.version>([^<]+)</g)
      const artifacts = pairsIn(text, /<artifactId>([^<]+)<\/artifactId>\s*<version>([^<]+)</g).map(
        ([name, version]): Pair => [name, properties.find(([key]) => version === `\${${key}.version}`)?.[1] ?? version],
      )
      return required([...artifacts, ...properties], intervalRange)
    },
  },
  {
    names: ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
    read: (text) =>
      required(
        [
          ...pairsIn(text, /["'][\w.-]+:([\w.-]+):([^"':@\n]+)["':@]/g),
          ...pairsIn(text, /\bid[ (]+["']([\w.-]+)["']\)? +version[ (]+["']([^"']+)/g),
          ...pairsIn(text, /\b(kotlin)\("[\w.]+"\) +version +"([^"]+)/g),
        ],
        intervalRange,
      ),
  },
  { names: ['*.versions.toml'], read: (text) => required(entriesAt(tomlIn(text), 'versions'), intervalRange) },
  { names: ['gradle-wrapper.properties'], read: (text) => required(pairsIn(text, /\/(gradle)-(\d[\d.]*)/g)) },
  {
    names: ['Gemfile', '*.gemspec'],
    ownName: (text) => /^[ \t]*\w+\.name *= *["']([\w.-]+)/m.exec(text)?.[1],
    read: (text) =>
      required(
        [
          ...pairsIn(
            text,
            /^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["'](?:, *((?:["'][~<>=! ]*\d[\w.]*["'](?:, *(?=["']))?)+))?/gm,
          ),
          ...pairsIn(text, /^(ruby) +["']([^"']+)/gm),
        ],
        compatibleRange,
      ),
  },
  {
    names: ['composer.json'],
    ownName: (text) => stringsAt(jsonIn(text), 'name')[0],
    read: (text) => required(entriesAt(jsonIn(text), 'require', 'require-dev'), composerRange),
  },
  {
    names: ['Package.swift'],
    read(text) {
      const after = (rule: string): Pair[] =>
        pairsIn(text, new RegExp(`url: *"[^"]*/([\\w.-]+?)(?:\\.git)?",\\s*${rule} *"([\\d.]+)"(?!\\s*\\.\\.)`, 'g'))
      return [
        ...required(after('(?:\\.upToNextMajor\\()?from:'), (version) =>
          compatibleRange(`>=${version} ~>${version.split('.')[0]}`),
        ),
        ...required(after('\\.upToNextMinor\\(from:'), (version) => `~${version}`),
        ...required(after('\\.?exact[:(]')),
        ...required(pairsIn(text, /(swift)-tools-version: *([\d.]+)/g), atLeast),
      ]
    },
  },
  ...Object.entries({ node: ['.nvmrc', '.node-version'], python: ['.python-version'], ruby: ['.ruby-version'] }).map(
    ([name, names]): Manifest => ({ names, read: (text) => required(named(name, text.match(/\d+(?:\.\d+)*/g) ?? [])) }),
  ),
  { names: ['.tool-versions'], read: (text) => required(pairsIn(text, /^([\w-]+) +(\d[\d.]*)/gm)) },
  {
    names: ['rust-toolchain.toml'],
    read: (text) => required(named('rust', stringsAt(tomlIn(text), 'toolchain.channel'))),
  },
  {
    names: ['Dockerfile', 'Dockerfile.*', '*.Dockerfile', '*compose*.yml', '*compose*.yaml'],
    read: (text) =>
      required(pairsIn(text, /^(?:FROM(?: --\S+)?|[ \t]+image:) +["']?(?:\S+\/)?([\w.-]+):v?(\d+(?:\.\d+){0,2})/gm)),
  },
]

function pairsIn(text: string, pattern: RegExp): Pair[] {
  return matchesOf(pattern, text).map(([, name = '', version = '']) => [name, version])
}

function named(name: string, versions: readonly string[]): Pair[] {
  return versions.map((version) => [name, version])
}

/** A version is a string, or a table that may have one. */
function required(pairs: readonly Pair[], rangeOf = (written: string) => written): Requirement[] {
  return pairs.map(([name, version]) => {
    const written = (typeof version === 'string' ? version : (stringsAt(version, 'version')[0] ?? '')).trim()
    return { name, written, range: written.length > LONGEST_RANGE ? '' : rangeOf(written) }
  })
}
