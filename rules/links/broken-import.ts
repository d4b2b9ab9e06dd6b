import {
  type AgentModel,
  agentsInUse,
  defineRule,
  folderOf,
  hasMarks,
  type Import,
  type ImportSyntax,
  isInReach,
  lineAround,
  loadingOrder,
  type Note,
  type Reader,
  relativePath,
  type Span,
  type Statement,
  type Vault,
} from 'brainlint/api'
import { importOpenings, spoiltImports } from './spoilt-imports.js'

const FILE_EXTENSION = /\.(?:md|mdc|mdx|txt|json|ya?ml|toml)$/i
const USUAL_FOLDER = /^(?:\..+|docs?|src|memory|context|rules|guides?|notes|specs?|instructions|prompts|standards)$/i

export default defineRule({
  id: 'broken-import',
  summary:
    'An `@path` import in an instruction file is missing, circular or too deep, fails because of punctuation, a space or quotes, or is meant for an agent that has no imports.',
  why: 'The agent skips it silently, and works without those instructions.',
  fixes: 'safe: escape a space in the path, or take its quotes away; unsafe: set the import off from a mark',
  extractors: [importOpenings],
  examples: {
    bad: { 'CLAUDE.md': 'Follow @docs/styles.md\n', 'docs/style.md': 'Short lines.\n' },
    good: { 'CLAUDE.md': 'Follow @docs/style.md and test with @playwright/test.\n', 'docs/style.md': 'Short lines.\n' },
  },
  check({ vault, report }) {
    const judged = vault.notesWithRole('instruction').filter((note) => vault.rules.judges('broken-import', note))
    const starts = judged.flatMap((note) => startOf(vault, note) ?? [])
    const faults = [
      ...circles(vault, starts),
      ...starts.flatMap((start) => unloaded(vault, start)),
      ...judged.flatMap((note) => unexpanded(vault, note)),
    ]
    const said = new Set<string>()
    for (const { path, ...fault } of faults) {
      const place = `${fault.at.start} ${fault.note.file}`
      if (!said.has(place)) report({ ...fault, subject: path })
      said.add(place)
    }
  },
})

interface Fault extends Statement {
  note: Note
  at: Span
  path: string
}

/** A file from which imports are followed. */
interface Start {
  note: Note
  syntax: ImportSyntax
  /** The agent in use that follows them. Without one, the imports only show what their writer expects. */
  agent?: AgentModel
}

function startOf(vault: Vault, note: Note): Start | undefined {
  const importing = note.readers.filter(({ files, fault }) => files.imports && !fault)
  const isUsed = (reader: Reader): boolean =>
    agentsInUse(vault).includes(reader.agent) && isInReach(vault, note, reader)
  const used = importing.find(isUsed)
  const syntax = (used ?? importing[0])?.files.imports
  return syntax ? { note, syntax, agent: used?.agent } : undefined
}

const filesLoadedBy = (vault: Vault, agent: AgentModel): Set<string> =>
  new Set(loadingOrder(vault, agent).map(({ file }) => file))

/** A line that is only an import, for an agent that has none, where no other agent's own file brings the note in. */
function unexpanded(vault: Vault, note: Note): Fault[] {
  const reader = note.readers.find((one) => one.files.imports === false && isInReach(vault, note, one))
  if (!reader || note.imports.length === 0 || !hasMarks(vault, reader.agent)) return []
  const isLinkedTo = note.readers.some(({ files }) => files.imports && !files.isBorrowed)
  if (isLinkedTo || vault.edgesTo(note).some(({ from, by }) => from.imports.includes(by as Import))) return []
  return note.imports.flatMap((at): Fault[] => {
    const line = lineAround(note.text, at.start)
    const isAlone = note.text.slice(line.start, line.end).trim().length === at.end - at.start
    if (!isAlone || vault.kindOf(vault.resolveImport(note.file, at.path)) !== 'file') return []
    const message = `${reader.agent.title} has no imports, so it gets this line as text and never loads ${at.path}.`
    return [
      { note, at, path: at.path, atMost: 'warning', message, help: `Tell it to read ${at.path}, or copy the text in.` },
    ]
  })
}

function routeOf(vault: Vault, chain: readonly Note[], last: string): string {
  return [...chain.map(({ path }) => path), relativePath(vault.root, last)].join(' → ')
}

/** The import that closes each circle. */
function circles(vault: Vault, starts: readonly Start[]): Fault[] {
  const faults: Fault[] = []
  const seen = new Set<Note>()
  const follow = (note: Note, above: Note[], hops: number): void => {
    if (seen.has(note) || above.length > hops) return
    seen.add(note)
    const chain = [...above, note]
    for (const at of note.imports) {
      const next = vault.noteAt(vault.resolveImport(note.file, at.path))
      if (!next) continue
      const message = `These imports go in a circle: ${routeOf(vault, chain.slice(chain.indexOf(next)), next.file)}.`
      if (chain.includes(next))
        faults.push({ note, at, path: at.path, message, help: 'Remove this one; the file is loaded already.' })
      else follow(next, chain, hops)
    }
  }
  for (const { note, syntax } of starts) follow(note, [], syntax.hops)
  return faults
}

/** Imports that are spoilt, missing or too deep. Breadth first, since a file is loaded if its shortest chain is short enough. */
function unloaded(vault: Vault, { note: start, syntax, agent }: Start): Fault[] {
  const faults: Fault[] = []
  const chains = new Map([[start.file, [start]]])
  for (const chain of chains.values()) {
    const note = chain.at(-1) as Note
    for (const { file, cause, ...spoilt } of agent ? spoiltImports(vault, note, syntax) : []) {
      const isLoaded = agent !== undefined && filesLoadedBy(vault, agent).has(file)
      const outcome = isLoaded
        ? 'this import does nothing, though the file loads in another way'
        : 'it never loads the file'
      const message = `The import @${spoilt.path} is spoilt: ${agent?.title} ${cause}, so ${outcome}.`
      faults.push({ ...spoilt, note, message, atMost: isLoaded ? 'info' : 'warning' })
    }
    for (const at of note.imports) {
      const file = vault.resolveImport(note.file, at.path)
      const next = vault.noteAt(file)
      if (chains.has(file)) continue
      if (!vault.kindOf(file)) {
        if (!isMeantAsImport(vault, note, at, file)) continue
        const isIgnored = vault.projectTree?.isIgnored(file)
        // Nothing is lost if the file that is meant loads in another way.
        const isHarmless = isIgnored || (agent && loadsAnyway(vault, agent, fromTopOf(vault, at.path)))
        faults.push({
          note,
          at,
          path: at.path,
          message: `The import @${at.path} names no file.`,
          help: isIgnored ? 'Git ignores it, so it may exist on another machine.' : helpFor(vault, note, at),
          atMost: isHarmless ? 'info' : undefined,
        })
      } else if (chain.length > syntax.hops) {
        const message = `This import is hop ${chain.length}, and only ${syntax.hops} are followed: ${routeOf(vault, chain, file)}.`
        faults.push({ note, at, path: at.path, message, help: `Import it from ${start.path} or a file nearer to it.` })
      } else if (next) {
        chains.set(file, [...chain, next])
      }
    }
  }
  return faults
}

/** `@scope/package`, `@handle` and `@example.com` look the same as an import. */
function isMeantAsImport(vault: Vault, note: Note, { path, start, end }: Import, file: string): boolean {
  // A path outside the project may exist on the writer's machine.
  if (/^[~/]/.test(path)) return FILE_EXTENSION.test(path) && vault.kindOf(folderOf(file)) === 'folder'
  if (/^\.\.?\//.test(path)) return true
  const [first = '', ...rest] = path.split('/')
  const isInRealFolder = rest.length > 0 && vault.kindOf(vault.resolveImport(note.file, first)) === 'folder'
  if (!FILE_EXTENSION.test(path)) return isInRealFolder && /\.[a-z]{1,4}$/.test(path)
  if (rest.length !== 1 || isInRealFolder || USUAL_FOLDER.test(first)) return true
  const line = lineAround(note.text, start)
  const before = note.text.slice(line.start, start)
  return (
    /\b(?:see|read|follow|imports?|includes?|in):? $/i.test(before) ||
    !/\p{L}/u.test(before + note.text.slice(end, line.end))
  )
}

function fromTopOf(vault: Vault, path: string): string {
  return vault.resolveImport(`${vault.project ?? vault.root}/.`, path)
}

function loadsAnyway(vault: Vault, agent: AgentModel, meant: string): boolean {
  return loadingOrder(vault, agent).some(({ file, when }) => file === meant && when === 'always')
}

function helpFor(vault: Vault, note: Note, { path }: Import): string {
  const fromTop = fromTopOf(vault, path)
  if (vault.kindOf(fromTop) === 'file')
    return `An import starts at its own file's folder. Write @${relativePath(folderOf(note.file), fromTop)}.`
  return 'Mend the path. If it is no import, put it in backticks.'
}
