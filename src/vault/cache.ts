import { cacheFile } from '../base/cache-file.js'
import { lazy } from '../base/collections.js'
import type { NoteData } from '../reading/note/types.js'

/** What one reading of one file gave. */
export interface CachedNote {
  file: string
  /** The source's stamp when it was read. */
  stamp?: string
  /** The key of the secrets from other files that were masked in it. */
  masked?: string
  /** Of the masked text. */
  hash: string
  note: NoteData
  /** With these, a finding is placed without opening the file. A reading that is not kept has its text instead. */
  lineLengths?: number[]
  facts: Record<string, unknown>
}

export interface NoteCache {
  entries: ReadonlyMap<string, CachedNote>
  /** Replaces the entries with these. */
  save(entries: readonly CachedNote[]): void
}

const LINES_A_PART = 500
/** Past this share of the notes, the recent ones join the rest. */
const MOST_RECENT = 1 / 16

/**
 * One line a note, so that saving encodes only the notes that changed. The few that changed lately have a file of their
 * own, which spares writing all the others again. Without a folder it is only in memory. `key` is the vault and all else
 * that a reading depends on.
 */
export function openNoteCache(folder: string | undefined, key: string): NoteCache {
  const [allFile, recentFile] = ['notes', 'recent'].map((kind) =>
    folder === undefined ? undefined : cacheFile(folder, kind, key),
  )
  let all = linesIn(allFile?.read())
  let recent = linesIn(recentFile?.read())
  const entries = new Map([...all.keys(), ...recent.keys()].map((entry) => [entry.file, entry]))
  function* partsOf(some: readonly CachedNote[]): Generator<Buffer> {
    const lineOf = (entry: CachedNote): Buffer => all.get(entry) ?? recent.get(entry) ?? encode(entry)
    for (let at = 0; at < some.length; at += LINES_A_PART)
      yield Buffer.concat(some.slice(at, at + LINES_A_PART).map(lineOf))
  }
  return {
    entries,
    save(current) {
      if (current.length === entries.size && current.every((entry) => entries.get(entry.file) === entry)) return
      const fresh = current.filter((entry) => !all.has(entry))
      const isAnyGone = current.filter(({ file }) => entries.has(file)).length < entries.size
      const isFew = !isAnyGone && fresh.length <= current.length * MOST_RECENT
      if (!isFew) allFile?.write(partsOf(current))
      if (isFew || recent.size > 0) recentFile?.write(partsOf(isFew ? fresh : []))
      if (!isFew) all = new Map(current.map((entry) => [entry, all.get(entry)]))
      recent = new Map((isFew ? fresh : []).map((entry) => [entry, recent.get(entry)]))
      entries.clear()
      for (const entry of current) entries.set(entry.file, entry)
    },
  }
}

/** The bulk of a note, which a run that resumes asks of few. It follows a tab, and is decoded when it is asked for. */
type Bulk = Pick<NoteData, 'links' | 'headings'>

function encode(entry: CachedNote): Buffer {
  const { links, headings, ...note } = entry.note
  return Buffer.from(`${JSON.stringify({ ...entry, note })}\t${JSON.stringify({ links, headings })}\n`)
}

/** The entries of a file, each with its line unless that has yet to be encoded. */
function linesIn(content: Buffer = Buffer.alloc(0)): Map<CachedNote, Buffer | undefined> {
  const lines = new Map<CachedNote, Buffer>()
  for (let start = 0; start < content.length; ) {
    const tab = content.indexOf(9, start)
    const end = content.indexOf(10, tab) + 1
    const entry = JSON.parse(content.toString('utf8', start, tab)) as CachedNote
    const bulk = lazy(() => JSON.parse(content.toString('utf8', tab, end)) as Bulk)
    BULKS.set(entry.note, bulk)
    Object.defineProperties(entry.note, BULK_FIELDS)
    lines.set(entry, content.subarray(start, end))
    start = end
  }
  return lines
}

const BULKS = new WeakMap<NoteData, () => Bulk>()

/** One getter serves all notes, so that they keep one shape. */
const bulkField = (name: keyof Bulk): PropertyDescriptor => ({
  enumerable: true,
  get(this: NoteData) {
    return BULKS.get(this)?.()[name]
  },
})
const BULK_FIELDS = { links: bulkField('links'), headings: bulkField('headings') }
