import {
  baseName,
  type Code,
  type CodeName,
  type Commit,
  codeNames,
  type DeclarationKind,
  derived,
  groupBy,
  isSameData,
  lineAround,
  type Note,
  oncePer,
  type Span,
  type Vault,
} from 'brainlint/api'
import { endedTables } from './migrations.js'
import { lastRemovals, removedNames } from './removed-names.js'

/** How a name left the project. */
export interface Departure {
  kind: DeclarationKind
  /** The file that declared it, or the migration that ended it. */
  file: string
  isMigrated?: true
  /** Absent for a migration, and while the change is not committed. */
  commit?: Commit
  /** The name that stands in its place today. */
  heir?: string
}

export interface GoneName extends CodeName {
  departure: Departure
  /** Its sentence speaks of a removal, though not in words that touch the name. */
  isNearRemoval: boolean
}

/** The names that a note claims to exist, and that the project once declared and no longer has. Each counts once a line. */
export const goneNames = derived((vault, note: Note): GoneName[] => {
  const gone = (note.facts(codeNames) ?? []).flatMap((one) => {
    const departure = departureOf(vault, one)
    if (!departure) return []
    const evidence = note.standingEvidenceAt(phraseAround(note.text, one))
    return [{ ...one, departure, evidence, isNearRemoval: evidence.sign === 'removal' }]
  })
  // A note that says so once, or that sets the new name beside the old, knows.
  const known = gone.filter((one) => ['gone', 'struck'].includes(one.evidence.sign) || isBesideHeir(note, one))
  const knownNames = new Set(known.map(({ name }) => name))
  const claimed = gone.filter(({ name, evidence }) => evidence.standing === 'current' && !knownNames.has(name))
  const byLine = groupBy(claimed, ({ name, start }) => `${name} ${lineAround(note.text, start).start}`)
  return [...byLine.values()].flatMap((same) => same.slice(0, 1).map(({ evidence, ...first }) => first))
}, isSameData)

const LONGEST_PHRASE = 120

/** The whole of `Ledger.redeem(code)` for a name in it, since the words around that are about the name too. */
function phraseAround(text: string, { start, name, isCode }: CodeName): Span {
  const end = start + name.length
  const [before, after] = [
    text.slice(Math.max(0, start - LONGEST_PHRASE), start),
    text.slice(end, end + LONGEST_PHRASE),
  ]
  const lead = (isCode ? /(?<=`)[^`\n]*$/ : /(?:\w+(?:\.|::))*$/).exec(before)?.[0] ?? ''
  const tail = (isCode ? /^[^`\n]*(?=`)/ : /^(?:(?:\.|::)\w+)*(?:\([^()\n]*\))?/).exec(after)?.[0] ?? ''
  return { start: start - lead.length, end: end + tail.length }
}

function isBesideHeir(note: Note, { start, departure: { heir } }: GoneName): boolean {
  if (heir === undefined) return false
  const line = lineAround(note.text, start)
  const near = note.text.slice(Math.max(line.start, start - LONGEST_PHRASE), Math.min(line.end, start + LONGEST_PHRASE))
  return near.split(/\W+/).includes(heir)
}

function departureOf(vault: Vault, { name, isCode }: CodeName): Departure | undefined {
  // Plain words, and names in prose, are too often a type or the thing itself.
  return (isCode && name.includes('_') ? endOfTable(vault, name) : undefined) ?? removalOf(vault, name)
}

function endOfTable(vault: Vault, name: string): Departure | undefined {
  const ended = endedTables(vault).get(name.toLowerCase())
  if (!ended || !vault.code?.isWhole()) return undefined
  const isDeclaredElsewhere = vault.code
    .placesOf(name)
    .some(({ file, isDeclaration }) => isDeclaration && !/\.sql$/i.test(file))
  return isDeclaredElsewhere ? undefined : { ...ended, kind: 'table', isMigrated: true }
}

function removalOf(vault: Vault, name: string): Departure | undefined {
  const { code } = vault
  if (!code) return undefined
  const removals = lastRemovals(code.history(removedNames()))
  const removal = removals.get(name)
  if (!removal || !code.isWhole() || code.has(name) || stemsOf(code).has(name)) return undefined
  const { kind, path, commit } = removal
  // Settings libraries and SQL take a name in either letter case.
  if ((kind === 'variable' || kind === 'table') && [name.toLowerCase(), name.toUpperCase()].some(code.has))
    return undefined
  let { heir } = removal
  for (const met = new Set<string>(); heir !== undefined && !code.has(heir); heir = removals.get(heir)?.heir) {
    if (met.has(heir)) return { kind, file: fileAt(vault, path), commit }
    met.add(heir)
  }
  return { kind, file: fileAt(vault, path), commit, heir }
}

function fileAt(vault: Vault, path: string): string {
  return `${vault.projectTree?.repository?.top}/${path}`
}

/** A module, a component or a command may have no name but that of its file or folder. */
const stemsOf = oncePer((code: Code) => {
  const files = code.files().filter((file) => !/\.mdx?$/i.test(file))
  return new Set(files.flatMap((file) => [baseName(file).split('.')[0], file.split('/').at(-2)]))
})
