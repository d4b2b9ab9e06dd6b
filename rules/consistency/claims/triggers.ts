import { escapeRegExp } from 'brainlint/api'
import { type CueList, type ExtraCues, oncePer, phrasesOf } from '../cues.js'

const VALUE_CUES: CueList[] = ['port', 'version', 'setting']
const OTHER_CUES: CueList[] = [
  'done',
  'open',
  'begun',
  'always',
  'never',
  'removed',
  'retired',
  'replaced',
  'replaces',
  'left',
]
/** Cues that are nearly always plain verbs, unless one of these comes first. */
const NEEDS_LEAD = new Map([
  ['open', '(?:is|still|status\\W{0,5}) open'],
  ['start', '(?:to|not) start'],
  ['begin', '(?:to|not) begin'],
])
/** What marks a claim that has no cue of those lists. */
const SHAPES = [
  '[a-z `(]:\\d{4,5}\\b',
  '\\d\\.\\d+\\.\\d',
  '[ `]v\\d',
  ' at (?:\\d\\d?:\\d\\d|[`<]?https?://)',
  '[a-z]_[a-z]+[`*]{0,3} ?(?:[=:]|is |must |defaults )',
  ', not ',
]
const WORDED_SHAPES = [
  '(?:url|host|hostname|domain|endpoint)(?=\\*{0,2}:| is )',
  'any ?more',
  'prefer',
  'instead of',
  'rather than',
]

/** Finds the words that a claim can hang on. Its first group is set for one that matters only beside a value. */
export const triggerOf = oncePer((extra: ExtraCues): RegExp => {
  const anyOf = (phrases: string[]): string =>
    [...new Set(phrases)]
      .sort()
      .map((phrase) => escapeRegExp(phrase).replaceAll("'", "['’]"))
      .join('|')
  // `\b` knows only ASCII, and the Unicode flag would make this search several times slower.
  const isAscii = (phrase: string): boolean => /^\w(?:.*\w)?$/.test(phrase)
  const [values = [], others = []] = [VALUE_CUES, OTHER_CUES].map((lists) =>
    lists.flatMap((list) => phrasesOf(list, extra)),
  )
  const words = [
    `(${anyOf(values.filter(isAscii))})`,
    anyOf(others.filter((phrase) => isAscii(phrase) && !NEEDS_LEAD.has(phrase))),
    ...NEEDS_LEAD.values(),
    ...WORDED_SHAPES,
    `(?:${anyOf([...phrasesOf('uses', extra), 'on', 'requires', 'needs'])})(?= (?:[^\\n ]{2,30} \\d|\\d{4}))`,
  ]
  const foreign = anyOf([...values, ...others].filter((phrase) => !isAscii(phrase)))
  return new RegExp([`\\b(?:${words.join('|')})\\b`, ...SHAPES, foreign].filter(Boolean).join('|'), 'gi')
})
