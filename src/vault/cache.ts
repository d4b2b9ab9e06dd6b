import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { build } from '../build-info.js'
import type { NoteData } from '../note/types.js'
import { childPath } from '../paths.js'
import { hashOf } from '../text/hash.js'

/** What one reading of one file gave. */
export interface CachedNote {
  /** The source's stamp when it was read. */
  stamp?: string
  /** Of the masked text. */
  hash: string
  note: NoteData
  facts: Record<string, unknown>
}

export interface NoteCache {
  isKept: boolean
  entries: ReadonlyMap<string, CachedNote>
  save(entries: ReadonlyMap<string, CachedNote>): void
}

export const NO_CACHE: NoteCache = { isKept: false, entries: new Map(), save() {} }

/**
 * One file a vault. `variant` is all else that a reading depends on. The cache is only a short cut,
 * so any trouble with it counts as a miss.
 */
export function openNoteCache(folder: string, root: string, variant: string): NoteCache {
  const file = childPath(folder, `notes-${hashOf(`${root}\n${variant}`, 16)}.json`)
  const header = `${JSON.stringify([build.id, root, variant])}\n`
  return {
    isKept: true,
    entries: readEntries(file, header),
    save(entries) {
      const draft = `${file}.${process.pid}`
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 })
        writeFileSync(draft, header + JSON.stringify([...entries]), { mode: 0o600 })
        renameSync(draft, file)
      } catch {
        removeQuietly(draft)
      }
    },
  }
}

function readEntries(file: string, header: string): Map<string, CachedNote> {
  try {
    const text = readFileSync(file, 'utf8')
    return new Map(text.startsWith(header) ? JSON.parse(text.slice(header.length)) : [])
  } catch {
    return new Map()
  }
}

function removeQuietly(file: string): void {
  try {
    rmSync(file, { force: true })
  } catch {
    // The folder is unwritable, so the draft was never made.
  }
}
