import { oncePer } from '../../base/collections.js'
import { lineAround } from '../../base/text/span.js'
import { isRetired } from '../age.js'
import { derived } from '../derived.js'
import type { Note } from '../note.js'
import type { Vault } from '../vault.js'
import { evidenceOf, firm, type Hint, type StandingEvidence, type StandingLevel, weak } from './evidence.js'
import { HAS_GAP, hasDate, proseOf, readStatus, TICK } from './labels.js'
import { type Mark, standingMarks } from './marks.js'
import { type Words, wordsFor } from './words.js'

const ROLE_HINTS: Partial<Record<Note['role'], Hint>> = {
  log: firm('history'),
  archive: firm('retired'),
  template: firm('example'),
}

const LOG_NAME = /(?<![a-z])(?:update|session|work|dev|change|progress)[-_ ]?log(?![a-z])/

/** What a note as a whole says of all its passages, once its vault has had its say. */
export function evidenceOfNote(vault: Vault, note: Note): StandingEvidence[] {
  const own = ownEvidence(wordsFor(vault.settings.cues))(note)
  if (own.every(isFinal)) return own
  // What is put before the agent on every turn is offered as true, whatever it is called.
  if (note.isListedAsLoaded || note.role === 'instruction')
    return own.filter((one) => isFinal(one) || one.sign === 'history')
  const offer = offerOf(vault, note)
  const kept = own.flatMap((one): StandingEvidence[] => {
    if (isFinal(one) || one.sign === 'history') return [one]
    if (one.sign === 'plan') return offer.endsWith('finished') ? [] : [one]
    if (one.sign !== 'done') return offer.startsWith('loaded') ? [] : [one]
    return offer === 'loaded finished' ? [] : [{ ...one, isFirm: one.isFirm && offer !== 'loaded' }]
  })
  return kept.length > 0 ? kept : [evidenceOf('index', weak('offered'))]
}

/** No index overrules it. */
function isFinal({ level, sign, isFirm }: StandingEvidence): boolean {
  return isFirm && (level === 'role' || level === 'folder' || sign === 'retired')
}

/** Whether something that loads on every turn links to the note, and whether an index calls it finished. */
const offerOf = derived((vault, note: Note): string => {
  const words = wordsFor(vault.settings.cues)
  const edges = vault.edgesTo(note).filter(({ from }) => from.isListedAsLoaded || from.role === 'index')
  const isFinished = edges.some(({ from, by }) => {
    const { start, end } = lineAround(from.text, by.start)
    const line = proseOf(from.text.slice(Math.max(start, by.start - 200), Math.min(end, by.end + 200)))
    return (words.has('done', line) || TICK.test(line)) && !/\bnot\b|n't\b/.test(line)
  })
  const isLoaded = edges.some(({ from }) => from.isListedAsLoaded)
  return [isLoaded && 'loaded', isFinished && 'finished'].filter(Boolean).join(' ')
})

const ownEvidence = oncePer((words: Words) => oncePer((note: Note) => readNote(note, words)))

function readNote(note: Note, words: Words): StandingEvidence[] {
  const byRole = ROLE_HINTS[note.role]
  if (byRole) return [evidenceOf('role', byRole)]
  const marks = note.facts(standingMarks) ?? []
  const folders = note.folder.toLowerCase().split('/')
  const [stem, title] = [note.stem.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(), proseOf(note.title)]
  const kind = note.strings('type').join(' ').toLowerCase()
  const readName = (name: string): Hint | undefined => {
    const spaced = name.replace(/[-_]/g, ' ')
    if (HAS_GAP.test(name)) return weak('example')
    if (hasDate(name) && !words.has('today', spaced)) return weak('date')
    if (words.is('history', spaced) || /\S archive\W*$/.test(spaced)) return weak('history')
    // "Task 4: cache - implementation complete" reports work, but "Complete guide" does not.
    if (/\S \S/.test(spaced) && words.is('done', spaced.trim().split(' ').at(-1) ?? '')) return weak('done')
    if (words.is('outdated', /\S +(\S+)$/.exec(spaced)?.[1] ?? '')) return weak('retired')
    const [head = ''] = spaced.split(/[:(—–]| (?:for|of|on|to|with|in) /)
    return words.heads('planned', head)
      ? weak('plan')
      : words.heads('record', head) || words.is('record', spaced.split(/:| {3}| [—–] /).at(-1) ?? '')
        ? weak('record')
        : undefined
  }
  // The summary of a source speaks of that source's files.
  const readKind = (name: string): Hint | undefined =>
    words.is('source', name.replace(/[-_]/g, ' ')) ? weak('foreign') : readName(name)
  const readFolder = (folder: string): Hint | undefined => {
    if (words.is('done', folder)) return firm('done')
    if (words.is('outdated', folder)) return firm('retired')
    if (words.is('example', folder)) return weak('example')
    const spaced = folder.replace(/[-_]/g, ' ')
    if (words.opens('done', spaced) && words.has('work', spaced)) return weak('done')
    return words.opens('before', spaced) ? weak('record') : readKind(folder)
  }
  const [byName, byTitle] = [readName(stem), note.title === note.stem ? undefined : readName(title)]
  const isDatedTwice = byName?.sign === 'date' && (byTitle?.sign === 'date' || /\d{8}[-_t]\d{4}/.test(stem))
  // "Order history" may be a feature, so such a name needs a date beside it.
  const isDatedLog =
    (byName?.sign === 'date' && LOG_NAME.test(stem)) ||
    (words.heads('history', stem) && hasDate(`${title} ${note.string('description') ?? ''}`))
  // A wiki calls a page complete when it is fit to read, so only a piece of work is surely closed by its status.
  const isNamedAsWork = words.has('work', `${folders.join(' ')} ${stem} ${title} ${kind}`)
  const boxes = marks.filter(isTaskBox)
  const isWork = isNamedAsWork || boxes.length > 0 || hasDate(stem)
  const isAllTicked = isNamedAsWork && boxes.length > 2 && boxes.every(({ sign }) => sign === 'done')
  const asStatus = (hint: Hint | undefined): Hint | undefined =>
    hint?.sign === 'done' ? { ...hint, isFirm: hint.isFirm && isWork } : hint
  const found: (readonly [StandingLevel, Hint | undefined])[] = [
    ...folders.map((folder) => ['folder', readFolder(folder)] as const),
    ['name', isDatedTwice ? firm('date') : byName],
    // The log of some days stays a log, even if an index offers it.
    ['name', isDatedLog ? weak('history') : undefined],
    ['frontmatter', readKind(kind)],
    [
      'frontmatter',
      isRetired(note) ? firm('retired') : asStatus(readStatus(proseOf(note.string('status') ?? ''), words)),
    ],
    ['title', byName?.sign === 'date' ? undefined : byTitle],
    ['item', isAllTicked ? weak('done') : undefined],
    ...marks.filter(({ level }) => level === 'title').map((mark) => ['title', asStatus(mark)] as const),
  ]
  return found.flatMap(([level, hint]) => (hint ? [evidenceOf(level, hint)] : []))
}

function isTaskBox({ level, sign, isFirm }: Mark): boolean {
  return level === 'item' && isFirm && (sign === 'task' || sign === 'done')
}
