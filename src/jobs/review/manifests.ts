import { addTo, memoize, oncePer } from '../../base/collections.js'
import { baseName } from '../../base/paths.js'
import { matchesOf } from '../../base/text/matches.js'
import type { CodeSheet, Project } from './project.js'
import { type Spot, textAt } from './whereabouts.js'

// The lines that settle what a project depends on and what it can run. They are shown and never compared, so unlike
// the rules on versions and commands this needs to understand none of them.

const MANIFEST =
  /^(?:(?:package|composer|deno|global)\.json|pyproject\.toml|Pipfile|setup\.(?:py|cfg)|.*requirements.*\.txt|go\.mod|Cargo\.toml|rust-toolchain.*|pom\.xml|.*\.gradle(?:\.kts)?|.*\.versions\.toml|gradle(?:-wrapper)?\.properties|.*\.[cf]sproj|Directory\..*\.props|Gemfile|.*\.gemspec|Podfile|Package\.swift|pubspec\.yaml|mix\.exs|\.nvmrc|\.(?:node|python|ruby|java)-version|\.tool-versions|Dockerfile.*|.*compose.*\.ya?ml)$/
const WORKFLOW = /^\.github\/workflows\//
const MOST_MANIFESTS = 60

/** A language or a platform as people call it, and the lines that set its version under another name. */
const PLATFORMS: readonly [spoken: RegExp, setting: RegExp][] = [
  [
    /\b(?:java|jdk|jvm)\b/i,
    /(?:source|target)Compatibility|jvmT(?:arget|oolchain)|JavaLanguageVersion|java[.-]version|maven\.compiler|^FROM \S*(?:jdk|temurin)|tools\.build:gradle|android\.application\W+version/,
  ],
  [/\bandroid\b|\b(?:sdk|api(?: level)?)\W{1,5}[1-4]\d\b/i, /\b(?:compile|target|min)Sdk/],
  [/\bpython\b/i, /requires-python|python[_-](?:requires|version)|^python *=|^FROM python/],
  [/\bnode(?:\.?js)?\b/i, /"node":|node-version|^FROM node/],
  [/\bGo(?:lang)?\b/, /^go \d|go-version|^FROM golang/],
  [/\brust\b/i, /^(?:rust-version|edition|channel) *=/],
  [/\bruby\b/i, /^ruby ["']|ruby[_-]version/i],
  [/\.net\b|\bc#/i, /<(?:TargetFrameworks?|LangVersion)>/],
  [/\bkotlin\b/i, /kotlin.{0,40}\d\.\d/i],
  [/\bgradle\b/i, /^distributionUrl|tools\.build:gradle/],
  [/\b(?:swift|ios)\b/i, /swift-tools-version|\.iOS\(|^platform :ios/],
  [/\b(?:dart|flutter)\b/i, /^\s+(?:sdk|flutter): ["'^>]/],
]
const VERSIONED = /(?<![\w@/.-])(@?[A-Za-z][\w@/.-]*[A-Za-z])[\s*`:|(=^~>≥@]{1,8}(?:version )?v?\d/g
const PACKAGE = /@?[A-Za-z][\w.@/-]*/g
/** `python-dotenv` says nothing of Python. */
const LANGUAGE = /^(?:python|java|node|go|golang|rust|ruby|php|android)$/i
const OF_A_STACK = /stack|technolog|dependenc|librar|framework|package|prerequisite|requirement|\btool|version/i
const MOST_REQUIRED = 6
const MOST_SETTINGS = 4

/** The lines of manifests for the dependencies and platforms that a passage names. */
export function requirementsFor(
  { text, context }: { text: string; context: string },
  named: readonly string[],
  project: Project,
): Spot[] {
  const { byKey, settingsOf } = manifestsOf(project)
  const versioned = matchesOf(VERSIONED, text).map(([, name = '']) => name)

  const isOfStack = versioned.length > 0 || OF_A_STACK.test(context) || OF_A_STACK.test(text)
  const keys = [...named, ...versioned].map(keyOf)
  // "React Router" is not about `react`, unless that has a version of its own.
  const wanted = keys.filter(
    (key, at) => at >= named.length || !keys.some((other) => other !== key && other.includes(key) && byKey.has(other)),
  )
  const required = (isOfStack ? wanted : []).flatMap((key) => byKey.get(key)?.slice(0, 1) ?? [])
  const platforms = /\d/.test(text) ? PLATFORMS.filter(([spoken]) => spoken.test(text)) : []
  const settings = platforms.flatMap(([, setting]) => settingsOf(setting).slice(0, MOST_SETTINGS / platforms.length))
  return [...new Set([...(isOfStack ? settings : []), ...required])].slice(0, MOST_REQUIRED)
}

const manifestsOf = oncePer((project: Project) => {
  const sheets = project
    .sheets()
    .filter(({ path, worth }) => worth === 1 && (MANIFEST.test(baseName(path)) || WORKFLOW.test(path)))
    .slice(0, MOST_MANIFESTS)
  const spots = sheets.flatMap(spotsIn).filter((spot) => !/^\s*(?:#|\/\/|<!--)|\/\/ indirect/.test(textAt(spot)))
  const byKey = new Map<string, Spot[]>()
  const declaring = spots.filter((spot) => !WORKFLOW.test(spot[0].path) && declaresPackage(spot))
  // A package's whole name counts before a part of another's.
  for (const partsOf of [(name: string) => [name], (name: string) => name.split(/[/.]/), endsOf])
    for (const spot of declaring)
      for (const name of textAt(spot).slice(0, 200).match(PACKAGE) ?? [])
        for (const part of partsOf(name)) if (part === name || !LANGUAGE.test(part)) addTo(byKey, keyOf(part), spot)
  for (const [sheet, at] of spots) {
    const [, platform] = /^\.(\w+)-version$/.exec(baseName(sheet.path).replace('nvmrc', 'node-version')) ?? []
    if (platform && at === 0) byKey.set(platform, [[sheet, at]])
  }
  const settingsOf = memoize((setting: RegExp) => [
    ...new Map(spots.filter((spot) => setting.test(textAt(spot))).map((spot) => [textAt(spot).trim(), spot])).values(),
  ])
  return { byKey, settingsOf }
})

function declaresPackage(spot: Spot): boolean {
  const line = textAt(spot)
  if (spot[0].path.endsWith('.json')) return /": *"(?:[\^~><= v]*\d|\*|latest|workspace:|catalog:|npm:)/.test(line)
  if (/Dockerfile|compose/.test(baseName(spot[0].path))) return /^FROM |^\s+image:/.test(line)
  return /\d\.\d|"\d+"|<artifactId>|^\s*(?:gem|pod|\w*[iI]mplementation)\b|^[\w-]+$/.test(line)
}

/** `spring-boot-starter` is Spring Boot, and `python-dotenv` is dotenv. */
function endsOf(name: string): string[] {
  const words = name.split(/[/._-]/)
  return words.flatMap((_, at) => (at === 0 ? [] : [words.slice(0, at).join(''), words.slice(at).join('')]))
}

function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/(?<=...)(?:js|css|(?<=postgres)ql)$/, '')
}

const RUN = /(?<=^|[`&;] ?|\$ )(?:(npm run|(?:pnpm|yarn|bun) run)|(pnpm|yarn|npm)|(make|just)) ([a-z][\w:-]*)/gm
const MOST_SCRIPTS = 8

/** The line of each script or target that a passage runs, and the commands for which there is none. */
export function scriptsFor(text: string, project: Project): { spots: Spot[]; absent: string[] } {
  const found = { spots: [] as Spot[], absent: [] as string[] }
  for (const [command, run, , maker, name = ''] of matchesOf(RUN, text).slice(0, MOST_SCRIPTS)) {
    const { byName, isWhole } = scriptsOf(project)(maker ?? 'npm')
    const spots = byName.get(name)
    if (spots) found.spots.push(...spots.slice(0, 1))
    // Without `run`, it may be a command of the package manager itself.
    else if (isWhole && (run || maker)) found.absent.push(command)
  }
  return found
}

const SCRIPT_FILES: Record<string, [file: RegExp, script: RegExp]> = {
  npm: [/^package\.json$/, /^\s*"([\w:-]+)": *"(?![\^~]?\d)/],
  make: [/^(?:GNU)?makefile$|\.mk$/i, /^([\w-]+) *:(?!=)/],
  just: [/^\.?justfile$|\.just$/i, /^(?:alias |@)?([\w-]+)[^:]*:/],
}

const scriptsOf = oncePer((project: Project) =>
  memoize((tool: string) => {
    const [file, script] = SCRIPT_FILES[tool] as [RegExp, RegExp]
    const sheets = project.sheets().filter(({ path }) => file.test(baseName(path)))
    const byName = new Map<string, Spot[]>()
    for (const spot of sheets.flatMap(spotsIn)) {
      const name = script.exec(textAt(spot))?.[1]
      if (name) addTo(byName, name, spot)
    }
    return { byName, isWhole: byName.size > 0 && project.code.isWhole() }
  }),
)

function spotsIn(sheet: CodeSheet): Spot[] {
  return sheet.lines.map((_, at) => [sheet, at])
}
