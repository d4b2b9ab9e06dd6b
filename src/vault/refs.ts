import { addTo, lazy, memoize } from '../base/collections.js'
import { globForm, globTest } from '../base/globs.js'
import { baseName, folderOf } from '../base/paths.js'
import { foldCase, kebabCase } from '../base/text/fold.js'
import { nearestFinder } from '../base/text/nearest.js'
import type { RefKind } from '../reading/config/types.js'
import type { Ref } from '../reading/note/types.js'
import type { Note } from './note.js'

export type RefResolution =
  | {
      status: 'found'
      note: Note
      /** Every note that fits, when there are several. */
      rivals?: readonly Note[]
    }
  | { status: 'missing'; suggestion?: string }
  | { status: 'unchecked' }

interface Name {
  note: Note
  /** In kebab case. */
  key: string
  /** As a ref would spell it. */
  written: string
  isTableCell?: boolean
}

/** As in "refer to a decision with @adr:NNN". */
const PLACEHOLDER = /^(?:[XYZ]|N+|X+|name|slug|id|key)$/
const DATE_PREFIX = /^\d{4}-\d\d-\d\d-/

export function refResolver(
  kinds: Readonly<Record<string, RefKind>>,
  notes: readonly Note[],
): (ref: Pick<Ref, 'kind' | 'key'>) => RefResolution {
  const finderFor = memoize((name: string) => {
    const kind = kinds[name]
    return kind && (kind.files || kind.types || kind.table) ? keyFinder(name, kind, notes) : undefined
  })
  return ({ kind, key }) => finderFor(kind)?.(key) ?? { status: 'unchecked' }
}

/** A key is one of a note's names, or whole words of one. */
function keyFinder(kindName: string, kind: RefKind, notes: readonly Note[]): (key: string) => RefResolution {
  const prefix = new RegExp(`^(?:${[kindName, ...(kind.prefixes ?? [])].map(kebabCase).join('|')})-`)
  const bare = (key: string): string => key.replace(prefix, '').replace(DATE_PREFIX, '')
  const names = namesOf(kind, notes)
  const byKey = new Map<string, Name[]>()
  const byBareKey = new Map<string, Name[]>()
  const byWord = new Map<string, Name[]>()
  for (const name of names) {
    addTo(byKey, name.key, name)
    addTo(byBareKey, bare(name.key), name)
    if (!name.written.includes('/') || name.isTableCell)
      for (const word of new Set(name.key.split('-'))) addTo(byWord, word, name)
  }
  const holdingWords = (key: string): Name[] | undefined => {
    const [rarest = []] = key
      .split('-')
      .map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length)
    const holding = rarest.filter((name) => `-${name.key}-`.includes(`-${key}-`))
    return holding.length > 0 ? holding : undefined
  }
  const suggest = lazy(() =>
    nearestFinder(
      names.flatMap(({ key, written, isTableCell }) =>
        isTableCell && /\s/.test(written) ? [] : [bare(key), ...bare(key).split('-')],
      ),
    ),
  )

  return memoize((written) => {
    const key = kebabCase(written.replace(/\.md$/i, ''))
    const fitting =
      byKey.get(key) ??
      byBareKey.get(key) ??
      (DATE_PREFIX.test(key) ? undefined : byBareKey.get(bare(key))) ??
      holdingWords(key) ??
      holdingWords(key.replace(prefix, ''))
    if (!fitting && PLACEHOLDER.test(written)) return { status: 'unchecked' }
    if (!fitting) return { status: 'missing', suggestion: suggest()(key.replace(prefix, '')) }
    const candidates = [fitting.filter((name) => !name.isTableCell && name.note.role !== 'archive'), fitting].find(
      (some) => some.length > 0,
    )
    const rivals = [...new Set(candidates?.map((name) => name.note))]
    return { status: 'found', note: rivals[0] as Note, rivals: rivals.length > 1 ? rivals : undefined }
  })
}

function namesOf({ files = [], types = [], table }: RefKind, notes: readonly Note[]): Name[] {
  const isListed = globTest(files)
  return notes.flatMap((note): Name[] => {
    const path = globForm(note.path)
    const cells =
      path === table
        ? tableCells(note.text).map((written) => ({ note, key: kebabCase(written), written, isTableCell: true }))
        : []
    if (!isListed(path) && !types.includes(foldCase(note.string('type') ?? ''))) return cells
    // `Agents/rena/SKILL.md` goes by the name of its folder.
    const stem = note.stem === 'SKILL' ? baseName(folderOf(path)) : note.stem
    const own = [stem, path.slice(0, -3), ...['id', 'name', 'aliases'].flatMap((field) => note.strings(field))]
    return [...own.map((written) => ({ note, key: kebabCase(written), written })), ...cells]
  })
}

function tableCells(text: string): string[] {
  const rows = text.split('\n').filter((line) => line.includes('|'))
  const isRule = (row = ''): boolean => /^[\s|:-]+$/.test(row)
  return rows
    .filter((row, index) => !isRule(row) && !isRule(rows[index + 1]))
    .flatMap((row) => row.split('|').map((cell) => cell.trim()))
    .filter(Boolean)
}
