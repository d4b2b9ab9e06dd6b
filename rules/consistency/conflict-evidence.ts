import type { Report, StandingEvidence } from 'brainlint/api'
import type { Side } from './sides.js'

/** Why each kind of conflict may be none. No kind has measured nine in ten, so their rules are infos until a config says more. */
const CONFLICT_DOUBTS = {
  'own-status': 'the two may speak of different parts of the work',
  'own-value': 'the two values may be of different things',
  'passing-status': 'a remark in passing may be about a part of the work',
  'own-figure': 'the two figures may count different things',
  'index-section': 'the heading may be about something else than the work',
  'same-name': 'one name may stand for two things',
  'same-words': 'each rule may have a case of its own',
} as const

/**
 * What a retired reference rests on, and why that may be too little. A kind without such a doubt is an exact look-up or
 * has measured nine in ten (docs/accuracy.md), and only those are warnings.
 */
const RETIREMENT_DOUBTS = {
  'superseded-note': undefined,
  'gone-name': undefined,
  'retired-in-prose': 'those words may be about the subject of the note, and not about the note',
  'archived-note': 'a note that is put away need not be wrong',
  'code-name': 'the project has no record of it, so it may be gone from one place only',
  'deprecated-name': 'what is deprecated is still there',
  'unmarked-name': 'nothing marks these words as the name of one thing',
  shorthand: 'it may be gone from one place only',
  'code-block': 'the code may only show how it was',
} as const

export type Evidence = keyof typeof RETIREMENT_DOUBTS

/** The help of a conflict. `claims` are the passages that must be about today for it to be right. */
export function doubted(evidence: keyof typeof CONFLICT_DOUBTS, help: string, claims: Side[] = []): string {
  return withDoubt(help, doubtAbout(claims) ?? CONFLICT_DOUBTS[evidence])
}

/** The level and the help of a retired reference. */
export function weighed(evidence: Evidence, help: string, claims: Side[]): Pick<Report, 'help' | 'atMost'> {
  const doubt = doubtAbout(claims) ?? RETIREMENT_DOUBTS[evidence]
  return doubt ? { help: withDoubt(help, doubt), atMost: 'info' } : { help }
}

function doubtAbout(claims: Side[]): string | undefined {
  return claims.map(standingOf).find(({ standing }) => standing !== 'current')?.reason
}

function withDoubt(help: string, doubt: string): string {
  return `${help} It may be right all the same: ${doubt}.`
}

export function standingOf({ note, claim }: Side): StandingEvidence {
  return note.standingEvidenceAt({ start: claim.start, end: claim.end })
}

/** Weak evidence around a passage only casts doubt on its finding. What its own sentence says settles the matter, but for a date. */
export function mayHoldToday(side: Side): boolean {
  const { standing, isFirm, level, sign } = standingOf(side)
  if (standing === 'current') return true
  return !isFirm && standing !== 'example' && (level !== 'sentence' || sign === 'date' || sign === 'change')
}
