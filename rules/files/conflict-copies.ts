import type { Note, Vault } from 'brainlint/api'

export interface ConflictCopy {
  service: string
  /** Absolute; it may be gone. */
  original: string
}

const SYNCTHING = /\.sync-conflict-\d{8}-\d{6}(?:-\w+)?(?=\.md$)/i
const DROPBOX = / ?\([^()/]*(?:conflicted copy|case conflict)[^/]*\)(?=\.md$)/i
const MAY_BE_COPY = /conflict| [2-9]$/i
const ICLOUD = / ([2-9])(?=\.md$)/i

/** Whether a sync service made this note when two machines changed one file. */
export function conflictCopyOf(vault: Vault, note: Note): ConflictCopy | undefined {
  const { file, stem } = note
  if (!MAY_BE_COPY.test(stem)) return undefined
  if (SYNCTHING.test(file)) return { service: 'Syncthing', original: file.replace(SYNCTHING, '') }
  if (DROPBOX.test(file)) return { service: 'Dropbox or a like service', original: file.replace(DROPBOX, '') }
  const number = ICLOUD.exec(file)?.[1]
  const original = number && vault.noteAt(file.replace(ICLOUD, ''))
  if (!original || vault.noteAt(file.replace(ICLOUD, ' 1'))) return undefined
  return isVersionOf(note, original) ? { service: 'iCloud', original: original.file } : undefined
}

/** `Chapter 2.md` is also a fine name, so a numbered copy must say much the same as its original. */
function isVersionOf(copy: Note, original: Note): boolean {
  const ownTitle = (note: Note): string | undefined => (note.title === note.stem ? undefined : note.title)
  if (copy.headings[0]?.text !== original.headings[0]?.text) return false
  if (ownTitle(copy) !== undefined && ownTitle(copy) === original.title) return true
  const linesOf = (note: Note): string[] =>
    note.text
      .slice(note.bodyStart)
      .split('\n')
      .filter((line) => /^[^#]*\p{L}/u.test(line))
  const [known, lines] = [new Set(linesOf(original)), linesOf(copy)]
  return lines.length > 0 && lines.filter((line) => known.has(line)).length * 2 >= Math.max(lines.length, known.size)
}
