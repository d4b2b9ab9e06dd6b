import type { Note, Span } from 'brainlint/api'
import { isPlainlyWorded } from './plain-wording.js'

const MOST_LINES = 150

/**
 * A long note is as often a pile of sessions or a finished specification as a page of reference, in any language.
 * So there it takes plain wording to make a claim about today. The answer is a clause for the finding's help.
 */
export function lengthDoubt(note: Note, at: Span): string | undefined {
  if (note.role !== 'note' || note.size.lines <= MOST_LINES) return undefined
  return isPlainlyWorded(note, at) ? undefined : 'this part of a long note may be a record of past work'
}
