import { assuranceAt, type Note, type Span } from 'brainlint/api'

/** Nothing in or around the sentence casts doubt on its being about today. */
export function isPlainlyWorded(note: Note, at: Span): boolean {
  return ['stated', 'assumed'].includes(assuranceAt(note, at))
}
