import { baseName } from '../../base/paths.js'
import { foreignFolderOf } from '../../reading/git/commit-diffs.js'
import { declarationsOn } from '../../vault/code/declarations.js'
import { isCodeFile } from '../../vault/code/files.js'
import { languageOf } from '../../vault/code/languages.js'

// Which files and lines may be evidence, and what each is worth. Paths are from the project's root.

const HOLDS_SECRETS =
  /^(?:\.env(?!.*\.(?:example|sample|template|dist)$).*|.*\.env|\.(?:npm|pypi|net)rc|\.htpasswd|\.pgpass|\.dev\.vars|id_[a-z\d]+|.*\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)|(?:.*[._-])?(?:secrets?|credentials)(?:\.(?:json|ya?ml|toml|ini|xml|properties))?)$/i
const BUILT =
  /[.-](?:min|lock|bundle)\.\w+$|^(?:go\.sum|npm-shrinkwrap\.json|bun\.lockb)$|\.(?:ipynb|tsbuildinfo|pot?)$/
/** Prompts are memory, and no witness for it. */
const FOR_AGENTS =
  /(?:^|\/)(?:\.\w+(?:rules|modes)[\w-]*|system-prompt[\w-]*|\.\w+\/(?:commands|prompts|rules)\/.*(?<!\.(?:sh|py|js|ts)))$/
/** Prose without an extension has a word for every claim. */
const PROSE = /^(?:LICEN[CS]E|COPYING|NOTICE|CHANGELOG|CHANGES|AUTHORS|README)(?:-[\w.]+)?$/
const TEST =
  /(?:^|\/)(?:_*(?:tests?|specs?|e2e|mocks?|fixtures?|examples?|samples?|testdata|archived?|generated|locales?|i18n|docs?)_*\/|test_)|[._](?:test|spec|stories|gen|d)\.\w+$|Tests?(?:\.\w+$|\/)/
const DATA = /\.(?:json|xml|html?|s?css|resx|plist|pbxproj|\w+ignore)$/
const MANIFEST = /^(?:package|composer|deno|[jt]sconfig|appsettings|manifest)\.json$|^pom\.xml$/

const COMMENT = /^\s*(?:\/[/*]|#(?![[!])|\*|--|<!--|""")/
const IMPORT = /^\s*(?:import|from \S+ import|use|using|#include)\b|\brequire\(|^\} from /
const OUTPUT = /\b(?:console\.\w+|log(?:ger)?\.\w+|print(?:ln|f)?!?|echo|info!|debug!)[( ]/
const VALUE = /[:=]\s*(?:-?\d|["'`[]|true\b|false\b)/i

/** A route as the common web frameworks declare one. */
export const ROUTE_DECLARATION =
  /^\s*(?:@\w+\.(?:route|get|post|put|patch|delete|websocket)\(|@(?:Get|Post|Put|Patch|Delete)(?:Mapping\b|\()|\[Http(?:Get|Post|Put|Patch|Delete)\b|#\[(?:Route|get|post|put|patch|delete)\(|Route::\w+\(|(?:re_path|path|route)\(\s*r?["']|(?:get|post|put|patch|delete) ["']|resources? :|export (?:async function|const) (?:GET|POST|PUT|PATCH|DELETE)\b|<Route )|(?:\b(?:app|server|fastify|\w*[rR]outer?s?)\.(?:get|post|put|patch|delete|all)|\.(?:route|Handle|HandleFunc|GET|POST|PUT|PATCH|DELETE|Map(?:Get|Post|Put|Patch|Delete)))\(\s*["'`](?:[A-Z]+ )?\//
/** What an editor or an agent keeps for itself. */
const OF_A_TOOL = /^\.(?!github\/|husky\/|circleci\/|devcontainer\/)[^/]+\/|\.(?:bak|bck|old|orig)\b/

/** 0 for a file that is never shown. */
export function worthOfFile(path: string): number {
  const name = baseName(path)
  if (HOLDS_SECRETS.test(name) && !languageOf(path)?.declarations.length) return 0
  if (BUILT.test(name) || foreignFolderOf(path)) return 0
  if (FOR_AGENTS.test(path) || PROSE.test(name)) return 0
  if (!isCodeFile(path) && !/^(?:requirements.*|CMakeLists)\.txt$/.test(name)) return 0
  if (isSample(path)) return 0.5
  return DATA.test(name) && !MANIFEST.test(name) ? 0.65 : 1
}

/** A test, an example or the like. */
export function isSample(path: string): boolean {
  return TEST.test(path)
}

/** A file's name without its folders and its extension. */
export function bareName(path: string): string {
  return baseName(path).replace(/(?<=.)\.\w+$/, '')
}

export function isOfTool(path: string): boolean {
  return OF_A_TOOL.test(path)
}

export function isComment(line: string): boolean {
  return COMMENT.test(line)
}

/** It is not searched as code is, but is shown to whoever names it. */
export function isDocument(path: string): boolean {
  return /\.(?:mdx?|mdc|rst|csv|tsv)$/i.test(path) && !/secret|credential|passw/i.test(baseName(path))
}

/** At most 1, which is for a line that gives a name its value. */
export function worthOfLine(line: string, path: string): number {
  const brevity = line.length > 160 ? 0.8 : 1
  if (isComment(line)) return 0.65 * brevity
  if (IMPORT.test(line) || OUTPUT.test(line)) return 0.5 * brevity
  return (declaredOn(line, path).length > 0 ? 1 : VALUE.test(line) ? 0.9 : 0.75) * brevity
}

export function declaredOn(line: string, path: string): string[] {
  const language = languageOf(path)
  return language ? declarationsOn(line, language).map(({ name }) => name) : []
}
