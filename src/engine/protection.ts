import { foldCase } from '../text/fold.js'
import type { Note } from '../vault/note.js'
import type { Finding } from './finding.js'

/** A record of the past: an archive, an append-only log, or a note that says it is immutable. */
function isProtected(note: Note): boolean {
  const choice = note.ruleChoices.get('append-only')
  const isAppendOnly = choice?.level !== 'off' && Boolean(choice?.options?.mode)
  return note.role === 'archive' || isAppendOnly || foldCase(note.string('immutable') ?? '') === 'true'
}

export function removesSecret({ rule }: Pick<Finding, 'rule'>): boolean {
  return rule === 'secret'
}

/** The files that a finding's fix edits, writes or moves. */
export function filesChangedBy({ file, fix }: Pick<Finding, 'file' | 'fix'>): string[] {
  const edited = (fix?.edits ?? []).map((edit) => edit.file ?? file)
  const others = [...(fix?.writes ?? []).map((write) => write.file), ...(fix?.moves ?? []).map(({ from }) => from)]
  return [...new Set([...edited, ...others])]
}

/** No fix changes a protected note, except to remove a secret. */
export function isFixAllowed(finding: Pick<Finding, 'rule' | 'file' | 'fix' | 'vault'>): boolean {
  const notes = filesChangedBy(finding).map((file) => finding.vault.noteAt(file))
  return removesSecret(finding) || !notes.some((note) => note && isProtected(note))
}
