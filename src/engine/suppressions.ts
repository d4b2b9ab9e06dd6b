import type { Suppression } from '../note/types.js'
import type { Note } from '../vault/note.js'

/** Applies disable comments, and remembers which did something. */
export class SuppressionLedger {
  readonly #used = new Map<Suppression, Set<string>>()

  hides(note: Note, rule: string, offset: number): boolean {
    for (const suppression of note.suppressions) {
      const name = Object.hasOwn(suppression.covers, rule) ? rule : '*'
      const covered = suppression.covers[name]
      if (!covered || offset < covered.start || offset >= covered.end) continue
      this.#used.set(suppression, (this.#used.get(suppression) ?? new Set()).add(name))
      return true
    }
    return false
  }

  /** The names in a comment, or `*` if it has none, that hid nothing. */
  idleNames(suppression: Suppression): string[] {
    return Object.keys(suppression.covers).filter((name) => !this.#used.get(suppression)?.has(name))
  }
}
