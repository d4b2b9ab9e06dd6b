import {
  areSameLists,
  countOf,
  defineRule,
  derived,
  isAlwaysLoaded,
  listOf,
  type Note,
  noteTable,
  type Report,
  STANDING_CUES,
  shorten,
  type Vault,
} from 'brainlint/api'
import { CUE_LISTS } from './cues.js'
import { copiesOf, weightOf } from './likeness/copies.js'
import { pairKey } from './likeness/pairs.js'
import { prints, textOf } from './likeness/prints.js'
import { repeatedPassages } from './likeness/repeats.js'
import { twinsIn } from './likeness/twins.js'

/** A vault that repeats more passages does so on purpose, as a manual does whose pages must stand alone. */
const MOST_REPEATS = 10
/** Of one passage. */
const MOST_TWINS = 20

export default defineRule({
  id: 'duplicate-passage',
  summary: 'A paragraph or entry is repeated, above all one that loads on every turn.',
  why: 'The copy costs tokens each time it is read, and stays as it was when the original is corrected.',
  roles: ['note', 'index', 'instruction'],
  extractors: [prints],
  cueLists: [...CUE_LISTS, ...STANDING_CUES],
  examples: {
    bad: {
      'CLAUDE.md': 'Before a release, run the smoke suite against staging and wait for the canary.\n',
      'release.md':
        'Fridays are quiet.\n\nBefore a release, run the smoke suite against staging and wait for the canary.\n',
    },
    good: {
      'CLAUDE.md': 'Before a release, run the smoke suite against staging and wait for the canary.\n',
      'release.md': 'Fridays are quiet. The steps are in [[CLAUDE]].\n',
    },
  },
  check({ vault, report }) {
    for (const one of reports.all(vault)) report(one)
  },
})

const isJudged = (vault: Vault, note: Note): boolean => vault.rules.judges('duplicate-passage', note)

const isManual = derived((vault) => repeatedPassages.all(vault).length > MOST_REPEATS)

const reportingTwins = noteTable.map(
  (vault, note) => (isJudged(vault, note) && vault.rules.isReporting('duplicate-note', note)) || undefined,
)

const reportedTwins = derived(
  (vault) => new Set(reportingTwins.all(vault).length > 0 ? twinsIn(vault).map(({ notes }) => pairKey(...notes)) : []),
  (old, fresh) => areSameLists([...old], [...fresh]),
)

/** One finding tells of all that a note repeats of another. */
const repeatsByNotes = repeatedPassages.groupBy((vault, copies) => {
  // The copy to drop is the one that is not loaded anyway, else the later one.
  const own = copies.filter(({ note }) => isJudged(vault, note))
  const here = own.findLast(({ note }) => !isAlwaysLoaded(vault, note)) ?? own.at(-1)
  if (!here) return undefined
  const unreported = copies.filter(
    (other) => other !== here && !reportedTwins(vault).has(pairKey(here.note, other.note)),
  )
  const others = copiesOf(vault, here, unreported)
  return others[0] && [[`${here.note.file}\n${others[0].note.file}`, { here, others }]]
})

const reports = repeatsByNotes.map((vault, repeats): Report | undefined => {
  const group = repeats.toSorted((a, b) => a.here.start - b.here.start)
  const [first] = group
  const weight = weightOf(group.flatMap(({ others }) => others[0] ?? []))
  if (!first || !weight) return undefined
  const { here, others } = first
  const loaded = others.find(({ note }) => isAlwaysLoaded(vault, note))?.note
  if (others.every(({ kind }) => kind === 'on demand') && isManual(vault)) return undefined
  const files = [...new Set(others.map(({ note }) => (note === here.note ? 'this note' : note.path)))]
  const more =
    group.length > 1 ? `, as ${group.length === 2 ? 'is' : 'are'} ${countOf(group.length - 1, 'more passage')}` : ''
  const block = weight.block ? ` In all, about ${weight.block} words of one section are repeated.` : ''
  const isExact = others.every(({ hash }) => hash === here.hash)
  return {
    note: here.note,
    at: here,
    subject: group.map((repeat) => String(repeat.here.hash)),
    group: files[0],
    message: `"${shorten(textOf(here), 40)}" is ${isExact ? '' : 'in nearly these words '}${others[0]?.note === here.note ? 'already' : 'also'} in ${listOf(files, { most: 3 })}${more}.${block}`,
    help:
      loaded && loaded !== here.note
        ? `${loaded.path} loads on every turn, so delete ${isExact ? 'this copy' : 'what this repeats of it'}.`
        : 'Keep it in one place, and link to that.',
    atMost: weight.level === 'info' ? 'info' : undefined,
    related: group.flatMap((repeat) => {
      const beside = repeat === first ? undefined : repeat.here
      const message = beside ? `says the same as line ${here.note.positionAt(beside.start).line}` : 'says the same'
      return repeat.others
        .slice(0, MOST_TWINS)
        .map(({ note, start, end }) => ({ note, at: { start, end }, message, beside }))
    }),
  }
})
