import { matchesOf } from 'brainlint/api'
import { entriesAt, jsonIn, tomlIn } from '../structured.js'

/** What each script does, by its name. A `*` in a name stands for any text, as in a pattern rule. */
export type Scripts = Map<string, string>

/** A kind of file that declares scripts. */
export interface ScriptFile {
  id: string
  /** What its tool calls a script. */
  noun: string
  /** Patterns of file names. */
  names: readonly string[]
  /** A call may put the name of a namespace, file or subproject before the script's own. */
  isNamespaced?: boolean
  read(text: string): Scripts
}

export const SCRIPT_FILES: readonly ScriptFile[] = [
  {
    id: 'npm',
    noun: 'script',
    names: ['package.json', 'deno.json', 'deno.jsonc'],
    read: (text) => scriptsAt(jsonIn(text), 'scripts', 'tasks'),
  },
  { id: 'composer', noun: 'script', names: ['composer.json'], read: (text) => scriptsAt(jsonIn(text), 'scripts') },
  {
    id: 'python',
    noun: 'script',
    names: ['pyproject.toml'],
    read: (text) =>
      scriptsAt(tomlIn(text), 'project.scripts', 'tool.poetry.scripts', 'tool.pdm.scripts', 'tool.poe.tasks'),
  },
  {
    id: 'make',
    noun: 'target',
    names: ['Makefile', 'GNUmakefile', 'Makefile.*', '*.Makefile', '*.mk', '*.mak', '*.make'],
    read: makeTargets,
  },
  {
    id: 'just',
    noun: 'recipe',
    names: ['justfile', '.justfile', '*.just'],
    read: (text) =>
      blocks(
        text,
        /^(?:alias +|mod\?? +|@)?(?!(?:set|export|import) )([\w-]+)(?![\w-])(?:(?<=^(?:alias|mod)\b.*)|(?! *:=)[^\n]*:)/gm,
      ),
  },
  {
    id: 'task',
    noun: 'task',
    isNamespaced: true,
    names: ['Taskfile*.yml', 'Taskfile*.yaml'],
    read: taskfileTasks,
  },
  {
    id: 'rake',
    noun: 'task',
    isNamespaced: true,
    names: ['Rakefile', '*.rake'],
    read: (text) => blocks(text, /^[ \t]*(?:task|[\w:]+Task\.new)[ (]+[:'"]?([\w:-]*\w)/gm),
  },
  {
    id: 'gradle',
    noun: 'task',
    isNamespaced: true,
    names: ['*.gradle', '*.gradle.kts'],
    read: (text) =>
      blocks(
        text,
        /^[ \t]*(?:task +|val +(?=\w+ by tasks)|(?:(?:val|def) .{1,80}= *)?(?:(?:project\.)?tasks\.)?(?:register|create|task)(?:<[\w.]+>)?\(["'])(\w+)/gm,
      ),
  },
]

function scriptsAt(data: unknown, ...paths: string[]): Scripts {
  return new Map(
    entriesAt(data, ...paths).map(([name, body]) => [name, typeof body === 'string' ? body : JSON.stringify(body)]),
  )
}

/** Each line that a pattern finds, by its first group, with the lines that are indented below it. */
function blocks(text: string, head: RegExp): Scripts {
  return new Map(
    matchesOf(head, text).map(({ 1: name = '', index }) => {
      const block = text.slice(index, index + 2000)
      const indent = block.search(/\S/)
      const body: string[] = []
      for (const [line] of block.matchAll(/(?<=\n).*/g)) {
        if (line.search(/\S/) <= indent) break
        body.push(line.trim())
      }
      return [name, body.join('\n')]
    }),
  )
}

function makeTargets(written: string): Scripts {
  const text = written.replaceAll('\\\n', ' ')
  const targets: Scripts = new Map()
  // The first definition of a variable counts.
  const definitions = matchesOf(/^(\w+)[ \t]*[:?]*=([^\n#$]*)$/gm, text).toReversed()
  const values = new Map(definitions.map(([, variable, value]) => [variable, value]))
  for (const [names, recipe] of blocks(text, /^ *([^\s:=#][^\n:=#]*):(?!:?=)/gm)) {
    const spelled = names.replace(/\$[({](\w+)[)}]/g, (whole, variable: string) => values.get(variable) ?? whole)
    // A rule for any name at all only swallows arguments, and one for a computed name tells nothing.
    for (const name of spelled.replace(/\$[({][^)}]{0,200}[)}]+|%/g, '*').split(/\s+/))
      if (/\w/.test(name) && !name.startsWith('.')) targets.set(name, recipe)
  }
  return targets
}

function taskfileTasks(text: string): Scripts {
  const section = /^tasks:.*\n((?:[ #].*\n?|\n)*)/m.exec(text)?.[1] ?? ''
  const indent = /^ +(?=[\w"'])/m.exec(section)?.[0] ?? '  '
  const tasks = blocks(section, new RegExp(`^${indent}["']?([\\w:*.-]+?)["']?:(?=\\s)`, 'gm'))
  for (const [, list = ''] of section.matchAll(/aliases:\s*(\[[^\]]*\]|(?:- .*\s*)+)/g))
    for (const alias of list.match(/\w[\w:-]*/g) ?? []) tasks.set(alias, '')
  return tasks
}

/** The name under which a manifest of this kind would declare a script that is called so. */
export function declaredName({ isNamespaced }: ScriptFile, called: string): string {
  return isNamespaced ? called.slice(called.lastIndexOf(':') + 1) : called
}
