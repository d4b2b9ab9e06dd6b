import type { Suppression } from '../../reading/note/types.js'
import type { Note } from '../../vault/note.js'

/** A disable comment that hid a finding, and the name in it that did so: a rule's id, or `*`. */
export interface Use {
  comment: string
  name: string
}

export function placeOfComment({ file }: Note, { start }: Suppression): string {
  return `${file}:${start}`
}

export function useOfComment(note: Note, rule: string, offset: number): Use | undefined {
  for (const suppression of note.suppressions) {
    const name = Object.hasOwn(suppression.covers, rule) ? rule : '*'
    const covered = suppression.covers[name]
    if (covered && offset >= covered.start && offset < covered.end)
      return { comment: placeOfComment(note, suppression), name }
  }
  return undefined
}

/** The names in a comment, or `*` if it has none, that hid nothing. */
export function idleNames(suppression: Suppression, uses: readonly Use[]): string[] {
  return Object.keys(suppression.covers).filter((name) => !uses.some((use) => use.name === name))
}
