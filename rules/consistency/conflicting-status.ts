import {
  contentStart,
  defineRule,
  isRetired,
  type Note,
  noteTable,
  type Report,
  type Span,
  type Vault,
  wordsOf,
} from 'brainlint/api'
import { claims, claimsOf } from './claims/extractor.js'
import { type StatusClaim, statusesIn, subjectOf } from './claims/statuses.js'
import { is, rootOf, tokenize } from './claims/tokens.js'
import { doubted, standingOf } from './conflict-evidence.js'
import { indexLines } from './conflicting-entries.js'
import { CUE_LISTS } from './cues.js'
import { headingsOver } from './scope.js'
import { byAge, quote, relatedAt, type Side } from './sides.js'

/** One of the places that tell a note's status. */
interface Voice {
  place: 'index line' | 'index heading' | 'description' | 'status field' | 'body'
  /** The note that holds the words. */
  note: Note
  statuses: StatusClaim[]
  /** The text of an index's link, which is one more name for the note. */
  title?: Span
  entry?: Span
}

type Said = Side<StatusClaim> & Pick<Voice, 'place' | 'entry'>

const LONGEST_SUMMARY = 1000

export default defineRule({
  id: 'conflicting-status',
  summary: "A note's index line, description and body disagree on whether the work is done.",
  why: 'The agent goes by the summary, so it starts work that is finished or relies on work that is not.',
  level: 'info',
  roles: ['note', 'index'],
  extractors: [claims],
  cueLists: CUE_LISTS,
  examples: {
    bad: { 'import.md': '---\ndescription: Bulk import, work not started\n---\n\n**Status:** shipped in March.\n' },
    good: {
      'import.md':
        '---\ndescription: Phase 1 done, phase 2 pending\n---\n\n## Phase 1: done\n\n## Phase 2: not started\n',
    },
  },
  check({ vault, report }) {
    for (const one of reports.all(vault)) report(one)
  },
})

const reports = noteTable.map((vault, note): Report | undefined => {
  if (note.role !== 'note' || note.root !== vault.root) return undefined
  const entries = indexVoices.get(vault, note.file)
  if (!claimsOf(note).statuses && !entries && !note.field('status')) return undefined
  const summaries = [...fieldVoices(vault, note), ...(entries ?? [])]
  if (summaries.length === 0 || isRetired(note)) return undefined
  const isJudged = (one: Note): boolean => vault.rules.judges('conflicting-status', one)
  const conflicts = conflictsOf(vault, note, summaries)
  const [summary, truth] = conflicts.find(([{ note }]) => isJudged(note)) ?? []
  if (!summary || !truth) return undefined
  const age = summary.note === truth.note ? '' : (byAge(vault, isJudged, summary, truth)?.age ?? '')
  const others = conflicts.map(([other]) => other).filter((other) => other !== summary)
  const isPassing = truth.place === 'body' && truth.claim.weight !== 'declared' && !truth.claim.isPlain
  const whose = summary.note === note ? 'the' : `${note.path}'s`
  return {
    note: summary.note,
    at: (summary.place === 'index heading' && summary.entry) || summary.claim,
    subject: note.path,
    group: `${summary.place} against ${truth.place}`,
    message: `The ${summary.place} says "${quote(summary)}", but ${whose} ${truth.place} says "${quote(truth)}".`,
    help:
      summary.place === 'index heading'
        ? doubted('index-section', `${age}Move the entry, or bring the note up to date.`)
        : doubted(
            isPassing ? 'passing-status' : 'own-status',
            `${age}Bring the ${summary.place} up to date, or say which part each status is about.`,
          ),
    related: [truth, ...others].map((side) => relatedAt(side, `says it is ${side.claim.isDone ? 'done' : 'not done'}`)),
  }
})

function statusesAt(vault: Vault, text: string, start: number): StatusClaim[] {
  return statusesIn(tokenize(text.slice(0, LONGEST_SUMMARY), start, vault.settings.cues))
}

function fieldVoices(vault: Vault, note: Note): Voice[] {
  return (['description', 'status'] as const).flatMap((field) => {
    const [value] = note.scalars(field)
    const statuses = value ? statusesAt(vault, value.text, contentStart(value)) : []
    // Escapes and folded lines shift offsets, so such a value is marked whole.
    const isVerbatim = value && value.end - value.start <= value.text.length + 2
    const placed = isVerbatim
      ? statuses
      : statuses.map((status) => ({ ...status, start: value?.start ?? 0, end: value?.end ?? 0 }))
    return placed.length > 0 ? [{ place: field === 'status' ? 'status field' : field, note, statuses: placed }] : []
  })
}

/** By the file of the note that they speak of. */
const indexVoices = indexLines.groupBy<Voice>((vault, lines) =>
  lines.flatMap(({ index, file, link, parts }) => {
    // In a title, only a status that is set apart is one: "Export (WIP)", and not "Commit, push, open".
    const own = parts
      .flatMap(({ start, end }) => statusesAt(vault, index.text.slice(start, end), start))
      .filter(({ start }) => start >= link.end || !index.text.slice(start - 2, start).includes(','))
    const statuses = own.length > 0 ? own : sectionStatus(vault, index, link.start)
    const place = own.length > 0 ? 'index line' : 'index heading'
    return statuses.length > 0
      ? [[file, { place, note: index, statuses, title: link.form === 'markdown' ? parts[0] : undefined, entry: link }]]
      : []
  }),
)

/** A heading such as "In progress" gives its status to the entries under it. */
function sectionStatus(vault: Vault, index: Note, offset: number): StatusClaim[] {
  const [heading] = headingsOver(index)(offset)
  if (!heading || heading.depth === 1) return []
  const tokens = tokenize(index.text.slice(heading.start, heading.end), heading.start, vault.settings.cues)
  const [cue, ...more] = tokens.filter(
    (token) => !is(token, 'work') && !is(tokenize(rootOf(token.word), 0, vault.settings.cues)[0], 'work'),
  )
  return cue && more.length === 0 ? statusesIn([cue]) : []
}

/** Each summary that a fuller voice gainsays, with that voice. The body is the fullest, an index line the least. */
function conflictsOf(vault: Vault, note: Note, summaries: Voice[]): [Said, Said][] {
  const titles = summaries.map(({ note, title }) => (title ? note.text.slice(title.start, title.end) : ''))
  const own = new Set(wordsOf([note.stem, note.string('name'), note.title, ...titles].join(' ')).map(rootOf))
  const names = { own, topic: topicOf(vault, note, own) }
  const body: Voice = {
    place: 'body',
    note,
    statuses: (claimsOf(note).statuses ?? []).filter((claim) => stillHolds({ note, claim })),
  }
  const voices = [body, ...summaries]
  return summaries.flatMap((summary, rank) => {
    for (const fuller of voices.slice(0, rank + 1)) {
      if (fuller.note !== note) break
      const found = wholeConflict(summary, fuller, names) ?? partConflict(summary, fuller, names)
      if (found)
        return [
          [
            { ...summary, claim: found[0] },
            { ...fuller, claim: found[1] },
          ] as [Said, Said],
        ]
    }
    return []
  })
}

/** What is done stays done, but "in progress" in an entry of last March is history. A status line always holds. */
function stillHolds(side: Side<StatusClaim>): boolean {
  const { standing, sign, level } = standingOf(side)
  const isOfPassage = level === 'heading' || level === 'lead-in' || level === 'item' || level === 'sentence'
  if (!isOfPassage) return true
  return (
    standing !== 'example' && (side.claim.isDone || (sign !== 'history' && (sign !== 'date' || level === 'sentence')))
  )
}

/** The roots of the words in a note's names, and in the opening of its description. */
interface Names {
  own: ReadonlySet<string>
  topic: ReadonlySet<string>
}

/**
 * A description's opening words name the subject too. In "Login page done", or the "Export UI pending" of `export.md`,
 * they may name only a part: the cue then stays, so that no subject is the whole topic.
 */
function topicOf(vault: Vault, note: Note, own: ReadonlySet<string>): Set<string> {
  const [opening = ''] = (note.string('description') ?? '').slice(0, LONGEST_SUMMARY).split(/[,;:(—–]| - /, 1)
  const tokens = tokenize(opening, 0, vault.settings.cues)
  const named = subjectOf(tokens.filter((token) => !is(token, 'open', 'begun')))
  return new Set(named.some((word) => own.has(word)) ? subjectOf(tokens) : named)
}

/** It has no subject, or the description's, or one that ends in the note's own name and names no other thing or part. */
function isOfWhole({ subject, weight }: StatusClaim, { own, topic }: Names): boolean {
  const last = subject.at(-1)
  if (last === undefined) return true
  const isTopic = topic.size > 1 && topic.size === subject.length
  if (isTopic && subject.every((word) => topic.has(word) && !/\d/.test(word))) return true
  if (!own.has(last)) return false
  const isIdentified = /\d/.test(last) || (weight === 'declared' && own.has(subject.at(-2) ?? ''))
  return isIdentified || subject.every((word) => own.has(word) || (topic.has(word) && !/\d/.test(word)))
}

function wholeConflict(summary: Voice, fuller: Voice, names: Names): [StatusClaim, StatusClaim] | undefined {
  const verdictOf = ({ statuses, place }: Voice): StatusClaim | undefined => {
    const whole = statuses.filter((status) => status.weight !== 'nested' && isOfWhole(status, names))
    const declared = place === 'body' ? whole.filter(({ weight }) => weight === 'declared') : []
    const firmest = declared.length > 0 ? declared : whole
    return firmest.every(({ isDone }) => isDone === firmest[0]?.isDone) ? firmest[0] : undefined
  }
  const [said, found] = [verdictOf(summary), verdictOf(fuller)]
  if (!said || !found || said.isDone === found.isDone) return undefined
  // "Backend merged, UI in progress" is half done, and either word for the whole is fair.
  const isMixed = ({ statuses, place }: Voice): boolean =>
    place !== 'body' && statuses.some(({ isDone }) => isDone !== statuses[0]?.isDone)
  return isMixed(fuller) || (isMixed(summary) && said.isDone) ? undefined : [said, found]
}

/** "P9b UI is next" against "P9b: done". */
function partConflict(summary: Voice, fuller: Voice, names: Names): [StatusClaim, StatusClaim] | undefined {
  const numbersOf = (words: string[]): string => words.filter((word) => /\d/.test(word)).join()
  for (const said of summary.statuses) {
    if (isOfWhole(said, names)) continue
    const same = fuller.statuses.filter(
      (status) =>
        !isOfWhole(status, names) &&
        status.subject.every((word) => said.subject.includes(word)) &&
        numbersOf(status.subject) === numbersOf(said.subject) &&
        (status.subject.length === said.subject.length || status.subject.some((word) => /\d/.test(word))),
    )
    if (same[0] && same.every(({ isDone }) => isDone !== said.isDone)) return [said, same[0]]
  }
  return undefined
}
