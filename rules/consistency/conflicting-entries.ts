import {
  areSameLists,
  type Link,
  lazy,
  matchesOf,
  type Note,
  noteTable,
  type Report,
  type Span,
  type Vault,
  wordsOf,
} from 'brainlint/api'
import { indexEntries } from '../index/entries.js'
import { type Figure, figuresDiffer, figuresIn, isAmount } from './claims/figures.js'
import { sentenceAround } from './claims/sentences.js'
import { is, rootOf, type Token, tokenize } from './claims/tokens.js'
import { doubted, mayHoldToday } from './conflict-evidence.js'
import { byAge, isCurrent, relatedAt, type Side } from './sides.js'

/** What an index says of one note. */
interface IndexLine {
  index: Note
  /** The note is named by its file, so that an edit to it leaves the line as it is. */
  file: string
  link: Link
  /** The link's own text if it has any, and the words after it. */
  parts: Span[]
}

const DIGITS = /\d+(?:[.,:]\d+)*/g
const LONGEST_GLOSS = 1000
/** A longer note is a document of many subjects, which one line does not sum up. */
const LONGEST_NOTE = 20_000

export const indexLines = noteTable.map(
  (vault, index) =>
    index.role === 'index' && index.root === vault.root
      ? indexEntries(vault, index).flatMap(({ line, link, target }): IndexLine[] => {
          if (target?.note?.role !== 'note') return []
          // What follows a second link is about that one.
          const rest = index.text.slice(link.end, Math.min(line.end, link.end + LONGEST_GLOSS))
          const [gloss = ''] = rest.split(/\[\[|\[[^\]]{0,200}\]\(/, 1)
          const parts = [...(link.form === 'markdown' ? [link] : []), { start: link.end, end: link.end + gloss.length }]
          return [{ index, file: target.note.file, link, parts }]
        })
      : undefined,
  (old, fresh) => areSameLists(old, fresh, (a, b) => a.index === b.index && a.link === b.link && a.file === b.file),
)

interface Summary extends Side<Figure> {
  /** The roots of all the words in its line. */
  words(): string[]
}

/** By the file of the note that they speak of. */
const linesOnNotes = indexLines.groupBy<IndexLine>((_, lines) => lines.map((line) => [line.file, line]))

function summariesIn(vault: Vault, { index, parts }: IndexLine): Summary[] {
  const texts = parts.map(({ start, end }) => index.text.slice(start, end).replace(/\]\(.*/, ''))
  if (!texts.some((text) => /\d/.test(text)) || !vault.rules.judges('conflicting-value', index)) return []
  const tokens = parts.map(({ start }, at) => tokenize(texts[at] ?? '', start, vault.settings.cues))
  const words = lazy(() => rootsOf(tokens.flat()))
  return tokens.flatMap((some) => figuresIn(some)).map((claim) => ({ note: index, claim, words }))
}

const reports = linesOnNotes.map((vault, lines, file): Report[] | undefined => {
  const said = lines.flatMap((line) => summariesIn(vault, line))
  const note = said.length > 0 ? vault.noteAt(String(file)) : undefined
  if (!note || !isCurrent(vault, note) || note.text.length > LONGEST_NOTE) return undefined
  const figures = lazy(() => figuresOf(vault, note, { withAmounts: said.some(({ claim }) => isAmount(claim)) }))
  const found = said.flatMap((summary) => {
    const claim = isEchoed(summary.claim, note) ? undefined : rivalOf(summary, note, figures())
    return claim && mayHoldToday(summary) ? [reportOn(vault, summary, { note, claim })] : []
  })
  return found.length > 0 ? found : undefined
})

/** The figures in index lines that their notes gainsay. The link tells that both speak of one thing. */
export function contradictedEntries(vault: Vault): Report[] {
  return reports.all(vault).flat()
}

function rootsOf(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ word }) => word.split(/[-_ ]/).map(rootOf))
}

function figuresOf(vault: Vault, note: Note, wanted: { withAmounts: boolean }): Figure[] {
  const read = ({ start, end }: Span): Figure[] =>
    figuresIn(tokenize(note.text.slice(start, end), start, vault.settings.cues), wanted)
  const figures = note.scalars('description').flatMap(read)
  let readTo = note.bodyStart
  for (const { index } of matchesOf(/\d+/g, note.text)) {
    if (index < readTo) continue
    const { start, end } = sentenceAround(note.text, index)
    figures.push(...read({ start: Math.max(start, readTo), end }))
    readTo = Math.max(end, index + 1)
  }
  return figures
}

/** The body has the figure's digits too, and not as an old value. In other words, it may bear the line out. */
function isEchoed({ written }: Figure, { text, bodyStart }: Note): boolean {
  const wanted = written.match(DIGITS)?.[0]
  if (wanted === undefined || !text.includes(wanted, bodyStart)) return false
  const isOldValue = (at: number): boolean =>
    /\b(?:was|from|previously|formerly)(?: \w+){0,2} \W?$/.test(text.slice(Math.max(0, at - 30), at))
  return matchesOf(DIGITS, text).some(
    ({ 0: digits, index }) => index >= bodyStart && digits === wanted && !isOldValue(index),
  )
}

/** The one value that the note has for what the line speaks of, unless it also has the line's. The body goes before the description. */
function rivalOf(summary: Summary, note: Note, figures: Figure[]): Figure | undefined {
  const said = summary.claim
  const ofItsUnit = figures.filter(({ unit }) => unit === said.unit)
  const inBody = ({ start }: Figure): boolean => start >= note.bodyStart
  const isBorneOut = ofItsUnit.some((one) => inBody(one) && one.written !== said.written && !figuresDiffer(one, said))
  if (isBorneOut || !ofItsUnit.some((figure) => figuresDiffer(said, figure))) return undefined
  const own = wordsOf(`${note.stem} ${note.string('name') ?? ''} ${note.title}`).map(rootOf)
  const alike = ofItsUnit.filter((figure) => areAlike(summary, figure, own))
  const rivals = (alike.some(inBody) ? alike.filter(inBody) : alike).filter((claim) => mayHoldToday({ note, claim }))
  const [first] = rivals
  return first && figuresDiffer(said, first) && !rivals.some((rival) => figuresDiffer(rival, first)) ? first : undefined
}

function areAlike({ claim: said, words }: Summary, figure: Figure, own: string[]): boolean {
  if (said.qualifiers && figure.qualifiers !== said.qualifiers) return false
  if (said.measures.length > 0 && !said.measures.some((word) => figure.measures.includes(word))) return false
  const isProper = (token: Token, at: number): boolean =>
    token.isCode || is(token, 'product') || (/^\p{Lu}/u.test(token.text) && (at > 0 || said.measures.length === 0))
  const theirs = rootsOf(figure.subject)
  // Whatever one side names must be the note's subject, or be named by the other side too.
  const isKnown = rootsOf(said.subject.filter(isProper).slice(-1)).every(
    (word) => theirs.includes(word) || own.includes(word),
  )
  const named = said.measures.length > 0 ? figure.subject.filter(isProper) : figure.subject
  const isNamed = (token: Token): boolean =>
    rootsOf([token]).some((word) => words().includes(word) || own.includes(word))
  return (
    isKnown &&
    (named.length === 0 || named.some(isNamed)) &&
    [figure.qualifiers].every((word) => !word || words().includes(word) || own.includes(word))
  )
}

function reportOn(vault: Vault, summary: Summary, truth: Side<Figure>): Report {
  const { unit, measures, written } = summary.claim
  const what = measures[0] ?? unit
  const age = byAge<Side>(vault, (note) => note === summary.note, summary, truth)?.age ?? ''
  return {
    note: summary.note,
    at: summary.claim,
    subject: `${truth.note.path} ${what}`,
    group: 'index line against note',
    message: `The index line says ${written}, but ${truth.note.path} says ${truth.claim.written}.`,
    help: doubted(measures.length > 0 ? 'own-figure' : 'own-value', `${age}Correct the one that is out of date.`, [
      summary,
      truth,
    ]),
    related: [relatedAt(truth, `says ${truth.claim.written}`)],
  }
}
