/** What a passage claims. Only a `current` one can be stale, conflict with another, or have a path rewritten. */
export type Standing = 'current' | 'past' | 'planned' | 'example' | 'foreign'

/** Where evidence stands, from the outside in. */
export type StandingLevel =
  | 'default'
  | 'role'
  | 'folder'
  | 'name'
  | 'frontmatter'
  | 'title'
  | 'heading'
  | 'lead-in'
  | 'item'
  | 'row'
  | 'sentence'
  | 'index'

/** Each kind of evidence, with the standing that it gives and the words that say so. */
const SIGNS = {
  none: ['current', 'says nothing else'],
  status: ['current', 'states a status'],
  task: ['current', 'is an open task'],
  removal: ['current', 'speaks of a removal, though maybe of something else'],
  offered: ['current', 'offers the note as it is'],

  retired: ['past', 'says that it no longer holds'],
  done: ['past', 'marks finished work'],
  date: ['past', 'carries a date'],
  change: ['past', 'names a commit, a pull request or a release'],
  history: ['past', 'tells of the past'],
  record: ['past', 'is that of a record'],
  gone: ['past', 'says that something is gone'],
  struck: ['past', 'is struck out'],

  plan: ['planned', 'tells of a plan'],
  new: ['planned', 'tells of something to be made'],
  example: ['example', 'gives an example'],
  hedge: ['example', 'only supposes it'],
  foreign: ['foreign', 'tells of another project'],
} as const satisfies Record<string, readonly [Standing, string]>

export type StandingSign = keyof typeof SIGNS

/** One sign, wherever it stands. */
export interface Hint {
  sign: StandingSign
  isFirm: boolean
}

export interface StandingEvidence extends Hint {
  standing: Standing
  level: StandingLevel
  /** A clause for a message, such as `its heading carries a date`. */
  reason: string
}

export const firm = (sign: StandingSign): Hint => ({ sign, isFirm: true })
export const weak = (sign: StandingSign): Hint => ({ sign, isFirm: false })

const SUBJECTS: Partial<Record<StandingLevel, string>> = {
  default: 'the note',
  role: "the note's role",
  folder: "the note's folder",
  name: "the note's name",
  frontmatter: "the note's frontmatter",
  title: 'the top of the note',
  index: 'the index',
}

export function evidenceOf(level: StandingLevel, { sign, isFirm }: Hint): StandingEvidence {
  const [standing, says] = SIGNS[sign]
  return { standing, level, sign, isFirm, reason: `${SUBJECTS[level] ?? `its ${level}`} ${says}` }
}
