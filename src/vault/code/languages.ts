import { lazy } from '../../base/collections.js'
import { baseName } from '../../base/paths.js'

export type DeclarationKind = 'type' | 'function' | 'component' | 'constant' | 'field' | 'variable' | 'table'

/** A language, as far as single lines show it. Each pattern's only group is the name. Locals match none. */
export interface Language {
  extensions: readonly string[]
  /** Matches a comment as its first group, and a string without, so that no comment is seen in a string. */
  comments: RegExp
  declarations: readonly (readonly [DeclarationKind, RegExp])[]
  /** A read of an environment variable, anywhere in a line. */
  environment?: RegExp
}

// What is never closed matches to the end all the same. A failed match would be tried again from each later opener.
const END = '(?![^])'
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`
const SLASHES = String.raw`(?<![:\\])//.*|(?<![^\s{(,;])/\*[^]*?(?:\*/|${END})`
const HASH = String.raw`(?<!\S)#(?![\[{]).*`
const MARKUP = `<!--[^]*?(?:-->|${END})`
const DOCSTRING = String.raw`(?:"""(?<=(?:(?<![^])|:\n|^#.*\n)\s*""")[^]*?""")`

const comments = (comment: string, strings = STRING): RegExp => new RegExp(`(${comment})|${strings}`, 'gm')
/** `NAME` stands for the name, and a space for any run of blanks. */
const line = ({ raw }: TemplateStringsArray, ...parts: string[]): RegExp =>
  new RegExp(
    `^${String.raw({ raw }, ...parts)
      .replace('NAME', '([A-Za-z_]\\w*)')
      .replaceAll(' ', '\\s+')}`,
  )

const ANNOTATIONS = String.raw`\s*(?:@\w+(?:\([^)]*\))? )*`
const ACCESS = '(?:public|private|protected|internal)'
const MODIFIERS = `${ANNOTATIONS}(?:(?:${ACCESS}|static|final|abstract|sealed|partial|readonly|override|virtual|async|open|data|enum|inner|value|annotation|suspend|inline|fileprivate|mutating|nonisolated|lateinit|lazy|record|const|class) )*`
/** A type before a name, such as `Task<List<int>>` or `byte[]`. */
const TYPE = String.raw`(?:[\w.]+(?:<[^=;()]*>)?[?\[\]]*|\([^()]*\))`
const EXPORT = '(?:export )?(?:default )?'
const RUST_ITEM = String.raw`\s*(?:pub(?:\([^)]*\))? )?`

const languages = lazy((): Language[] => [
  {
    extensions: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte', 'astro'],
    comments: comments(`${SLASHES}|${MARKUP}`, `${STRING}|\`(?:[^\`\\\\]|\\\\[^])*\`?`),
    declarations: [
      ['type', line`\s*${EXPORT}(?:abstract |const )?(?:class|interface|enum) NAME\s*(?:[<{]|extends|implements|$)`],
      ['type', line`\s*${EXPORT}type NAME\s*[<=]`],
      ['component', line`${EXPORT}const (?=[A-Z][a-z])NAME(?:: (?:React\.)?FC\b| = (?:React\.)?(?:memo|forwardRef)\b)`],
      ['function', line`${EXPORT}const NAME = (?:<[^()]*>)?\(\{?$`],
      ['function', line`\s*${EXPORT}(?:async )?function[\s*]+NAME\s*[<(]`],
      [
        'function',
        line`\s{0,4}${EXPORT}const NAME(?::[^=]+)? = (?:async\b|function\b|useCallback\(|(?:\([^()]*\)|\w+)(?::[^=]+)? =>)`,
      ],
      ['constant', line`${EXPORT}(?:const|let|var) NAME\s*[:=](?!\s*(?:require|await import)\()`],
      ['function', line`(?:module\.)?exports\.NAME\s*=`],
      ['function', line`\s+(?:(?:${ACCESS}|static|async|override|abstract|get|set) )+NAME\s*[<(]`],
      ['function', line`\s+NAME(?:<[^()]*>)?\((?:[^()'"]*)\)(?::[^=;]+)?\s*\{\s*\}?$`],
      ['field', line`${ANNOTATIONS}(?:(?:${ACCESS}|static) )+(?:readonly )?NAME[?!]?\s*[:=;]`],
    ],
    environment: /\benv(?:\.get\(["']|\.|\[["'])([A-Z]\w+)/g,
  },
  {
    extensions: ['py'],
    comments: comments(`${HASH}|${DOCSTRING}`, `"""[^]*?"""|'''[^]*?'''|${STRING}`),
    declarations: [
      ['type', line`\s*class NAME\s*[(:\[]`],
      ['function', line`\s*(?:async )?def NAME\s*[(\[]`],
      ['constant', line`(?=_*[A-Z])NAME\s*(?::[^=]+)?=(?!=)`],
      ['field', line`\s+self\.(?=_)NAME\s*(?::[^=]+)?=(?!=)`],
      ['table', line`\s+(?:__tablename__|db_table) = ["']NAME["']`],
    ],
    environment: /\b(?:environ(?:\.get\(|\[)|getenv\()["'](\w+)["']/g,
  },
  {
    extensions: ['go'],
    comments: comments(SLASHES, `${STRING}|\`[^\`]*\``),
    declarations: [
      ['type', line`type NAME`],
      ['function', line`func (?:\([^)]*\)\s*)?NAME[(\[]`],
      ['constant', line`(?:const|var) NAME`],
      ['constant', line`\t(?=[A-Z])NAME(?: [\w.]+)? = `],
    ],
    environment: /\b(?:Getenv|LookupEnv)\("(\w+)"/g,
  },
  {
    extensions: ['rs'],
    comments: comments(SLASHES, String.raw`"(?:[^"\\]|\\[^])*"?|'\\?.'`),
    declarations: [
      ['type', line`${RUST_ITEM}(?:struct|enum|trait|union|type) NAME`],
      ['function', line`${RUST_ITEM}(?:(?:const|async|unsafe|extern "\w+") )*(?:fn|macro_rules!) NAME`],
      ['constant', line`${RUST_ITEM}(?:const|static)(?: mut)? NAME:`],
      ['field', line`\s+pub(?:\([^)]*\))? NAME:`],
    ],
    environment: /\b(?:env::var(?:_os)?|env!)\("(\w+)"/g,
  },
  {
    extensions: ['cs', 'java'],
    comments: comments(SLASHES),
    declarations: [
      ['type', line`${MODIFIERS}(?:class|@?interface|struct|enum|record) NAME`],
      [
        'function',
        line`(?=${ANNOTATIONS}(?:${ACCESS}|static|void)\s)${MODIFIERS}(?:<[^()]*> )?${TYPE} NAME(?:<[^()]*>)?\s*\(`,
      ],
      [
        'field',
        line`(?=${ANNOTATIONS}(?:${ACCESS}|static)\s)${MODIFIERS}(?:event |required |volatile )?${TYPE} NAME\s*(?:[=;{]|$)`,
      ],
    ],
    environment: /\b(?:GetEnvironmentVariable|getenv)\("(\w+)"/g,
  },
  {
    extensions: ['kt', 'kts'],
    comments: comments(SLASHES),
    declarations: [
      ['type', line`${MODIFIERS}(?:class|(?:fun )?interface|object|typealias) NAME`],
      ['function', line`${MODIFIERS}fun (?:<[^()]*> )?(?:[\w<>?]+\.)*NAME\(`],
      ['constant', line`(?:${MODIFIERS}const )?va[lr] NAME`],
      ['field', line`${ANNOTATIONS}${ACCESS} ${MODIFIERS}va[lr] NAME`],
    ],
    environment: /\bgetenv\("(\w+)"/g,
  },
  {
    extensions: ['swift'],
    comments: comments(SLASHES),
    declarations: [
      ['function', line`${MODIFIERS}func NAME`],
      ['constant', line`(?:${MODIFIERS}static )?(?:let|var) NAME`],
      ['field', line`${ANNOTATIONS}(?:@Published|fileprivate|${ACCESS}(?:\(set\))?) ${MODIFIERS}(?:let|var) NAME`],
      ['type', line`${MODIFIERS}(?:class|struct|enum|protocol|actor|typealias) (?=[A-Z])NAME`],
    ],
    environment: /\benvironment\["(\w+)"/g,
  },
  {
    extensions: ['rb', 'rake'],
    comments: comments(`${HASH}|^=begin[^]*?(?:^=end|${END})`),
    declarations: [
      ['type', line`\s*(?:class|module) (?:\w+::)*NAME`],
      ['function', line`\s*(?:private |protected )?(?:def (?:self\.)?|scope :)NAME`],
      ['constant', line`\s*(?=[A-Z])NAME\s*=(?![=~>])`],
    ],
    environment: /\bENV(?:\[|\.fetch\()["'](\w+)["']/g,
  },
  {
    extensions: ['php'],
    comments: comments(`${SLASHES}|${HASH}`),
    declarations: [
      ['function', line`${MODIFIERS}function &?NAME\s*\(`],
      ['type', line`${MODIFIERS}(?:class|interface|trait|enum) NAME`],
      ['constant', line`${MODIFIERS}(?:const (?:\w+ )?|define\(['"])NAME(?:\s*=|['"])`],
      ['field', line`\s*${ACCESS} ${MODIFIERS}(?:[\w?|\\]+ )?\$NAME`],
    ],
    environment: /(?:\b(?:get)?env\(|\$_ENV\[)["'](\w+)["']/g,
  },
  {
    extensions: ['prisma'],
    comments: comments(SLASHES),
    declarations: [
      ['type', line`(?:model|enum|view) NAME\s*\{`],
      ['table', line`\s+@@map\("NAME"`],
    ],
    environment: /\benv\("(\w+)"/g,
  },
  {
    extensions: ['sql'],
    comments: comments(String.raw`--.*|/\*[^]*?(?:\*/|${END})`),
    declarations: [['table', /^create (?:or replace )?(?:table|view) (?:if not exists )?(?:\S+\.)?["`[]?(\w+_\w+)/i]],
  },
  // The rest are known only by their comments.
  {
    extensions: ['c', 'h', 'cpp', 'hpp', 'dart', 'scala', 'css', 'scss'],
    comments: comments(SLASHES),
    declarations: [],
  },
  { extensions: ['sh', 'bash', 'yml', 'yaml', 'toml', 'tf', 'ex', 'exs'], comments: comments(HASH), declarations: [] },
])

const byExtension = lazy(() => new Map(languages().flatMap((one) => one.extensions.map((name) => [name, one]))))

export function extensionOrName(file: string): string {
  const name = baseName(file)
  return name.slice(name.lastIndexOf('.') + 1).toLowerCase()
}

export function languageOf(file: string): Language | undefined {
  return byExtension().get(extensionOrName(file))
}

/** The files whose declarations can be read, as a `HistoryScan` names them. */
export function sourceFileNames(): string[] {
  return languages().flatMap(({ extensions, declarations }) =>
    declarations.length > 0 ? extensions.map((one) => `*.${one}`) : [],
  )
}

const SETUP = new Set(['sh', 'bash', 'yml', 'yaml', 'toml', 'tf'])

/** Whether a file's name is that of source code, as against documents, data, settings and shell scripts. */
export function isProgramFile(file: string): boolean {
  return languageOf(file) !== undefined && !SETUP.has(extensionOrName(file))
}
