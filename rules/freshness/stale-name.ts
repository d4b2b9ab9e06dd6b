import {
  assuranceAt,
  baseName,
  type Commit,
  codeNames,
  type DeclarationKind,
  defineRule,
  gapNotice,
  lineAround,
  type Note,
  type Past,
  relativePath,
  STANDING_CUES,
  spanOfName,
  type Vault,
  whenOf,
} from 'brainlint/api'
import { type GoneName, goneNames } from './gone-names.js'
import { inquiry, writtenLineAt } from './inquiry.js'
import { lengthDoubt } from './long-notes.js'
import { removedNames } from './removed-names.js'

export default defineRule({
  id: 'stale-name',
  summary:
    'A note names a class, function, constant, variable or table that the project once declared and no longer has.',
  why: 'The agent searches for it, calls it, or writes it again beside the code that took its place.',
  roles: ['index', 'instruction', 'note'],
  extractors: [codeNames],
  cueLists: STANDING_CUES,
  examples: {
    history: [
      { 'src/basket.ts': 'export function sumBasket() {}\n' },
      { 'src/basket.ts': 'export function priceBasket() {}\n' },
    ],
    bad: { 'checkout.md': 'Totals come from `sumBasket()`.\n' },
    good: { 'checkout.md': 'Totals come from `priceBasket()`.\n' },
  },
  checkNote({ vault, note, report, notice, isReporting }) {
    if (!note.facts(codeNames)?.length) return
    const unchecked = whatWasUnchecked(vault, note)
    if (unchecked) notice(unchecked)
    for (const one of goneNames(vault, note)) {
      if (isReporting('stale-path', note) && isBesideLostFile(vault, note, one)) continue
      const { name, departure } = one
      const { kind, file, heir, isMigrated } = departure
      const { commit = departure.commit, wasNamed } = recalled(vault, questionOf(note, one)).answer ?? {}
      const hasHistory = vault.code?.history(removedNames()).gap !== 'none'
      const when = hasHistory ? ` ${whenOf({ commit })}` : ''
      const path = relativePath(vault.project ?? vault.root, file)
      const fate = isMigrated
        ? `${path} ${heir ? 'renamed' : 'dropped'} it${when}${heir ? `, and it is now ${heir}` : ''}.`
        : `It was removed from ${path}${when}${heir ? `, and ${heir} took its place` : ''}.`
      const doubt = lengthDoubt(note, spanOfName(one)) ?? (wasNamed ? undefined : doubtAbout(vault, note, one, commit))
      report({
        at: spanOfName(one),
        group: name,
        message: messageFor(name, kind),
        help: doubt ? `${fate} The note may be right all the same: ${doubt}.` : fate,
        atMost: doubt ? 'info' : undefined,
      })
    }
  },
})

function messageFor(name: string, kind: DeclarationKind): string {
  if (kind === 'variable') return `The environment variable ${name} is no longer read.`
  // A constant in mixed case may hold anything, such as a hook or a store.
  return kind === 'constant' && /[a-z]/.test(name)
    ? `${name} no longer exists.`
    : `The ${kind} ${name} no longer exists.`
}

/** Said only where it matters: the project has code, and the note a name that it could lack. */
function whatWasUnchecked({ code, projectTree }: Vault, note: Note): string | undefined {
  if (!code) return undefined
  const { gap } = code.history(removedNames())
  const names = (note.facts(codeNames) ?? []).filter(({ isCode }) => isCode)
  if (names.length === 0) return undefined
  if (gap !== 'none' && !code.isWhole())
    return 'stale-name saw only part of the project, as in a sparse checkout, so it could not tell whether a name is gone.'
  if (!gap || code.filesNamed(removedNames().files).length === 0) return undefined
  if (gap !== 'none' && names.every(({ name }) => code.has(name))) return undefined
  return (gap === 'none' && projectTree?.repository?.refusal()) || gapNotice('stale-name', 'names', gap)
}

/** A class that went with its file is one fault, and the line names that file too. */
function isBesideLostFile(vault: Vault, { text }: Note, { start, departure: { file } }: GoneName): boolean {
  const line = lineAround(text, start)
  return text.slice(line.start, line.end).includes(`/${baseName(file)}`) && !vault.kindOf(file)
}

interface Question {
  note: string
  name: string
  /** Set if its sentence speaks of a removal. The note may have been mended then, so the line itself must be older. */
  line?: string
  /** The commit that removed the name, or the migration whose commit did. With neither, the removal is not committed. */
  commit?: string
  migration?: string
}

function questionOf(note: Note, { name, start, isNearRemoval, departure }: GoneName): Question {
  const { commit, file, isMigrated } = departure
  const line = isNearRemoval ? writtenLineAt(note, start).line.trim() : undefined
  return { note: note.file, name, line, commit: commit?.id, migration: isMigrated && file }
}

const recalled = inquiry(
  'stale-name',
  (vault, note) => goneNames(vault, note).map((one) => questionOf(note, one)),
  answerAll,
)

/** The commit of each migration, and whether each note had its name just before that went. */
function answerAll(past: Past, questions: readonly Question[]): { commit?: Commit; wasNamed: boolean }[] {
  const changes = past.changesTo(questions.flatMap(({ migration }) => migration ?? []))
  const commits = questions.map(
    ({ migration }) => changes.find(({ file, isAdded }) => isAdded && file === migration)?.commit,
  )
  const places = questions.map(({ note, commit }, at) => {
    const id = commit ?? commits[at]?.id
    return { file: note, revision: id ? `${id}^` : 'HEAD' }
  })
  return Array.from(past.textsAt(places), (text = '', at) => {
    const { name, line = '' } = questions[at] as Question
    return { commit: commits[at], wasNamed: new RegExp(`\\b${name}\\b`).test(text) && text.includes(line) }
  })
}

/**
 * A name that a note took up only as it went, or later, is mostly told as a story. But notes are often committed late,
 * or never, so other evidence may clear it.
 */
function doubtAbout(vault: Vault, note: Note, one: GoneName, commit: Commit | undefined): string | undefined {
  if (!one.isNearRemoval && assuranceAt(note, spanOfName(one)) === 'stated') return undefined
  const isOlder = (note.modified ?? Infinity) < (commit?.time ?? Infinity)
  if (isOlder && !vault.projectTree?.repository?.isTracked(note.file)) return undefined
  return 'nothing shows that the line is older than that'
}
