import { groupBy } from '../../base/collections.js'
import { baseName, folderOf } from '../../base/paths.js'
import type { Change } from './raw-diff.js'

/** A file that a commit deleted, and what it added in its place. */
export interface Removal {
  path: string
  movedTo?: string
  /** Only the file's name speaks for the move, or a slight likeness. */
  isGuess?: true
}

/** Under SHA-1 and SHA-256. That two files are both empty says nothing. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/

/** Finds the moves of one commit from names and blob ids alone, so it works where the blobs are missing. */
export function pairRemovals(changes: readonly Change[]): { removals: Removal[]; hasUnpairedArrivals: boolean } {
  const gone = new Set(changes.filter(({ status }) => status === 'D'))
  if (gone.size === 0) return { removals: [], hasUnpairedArrivals: false }
  const come = new Map(changes.filter(({ status }) => status === 'A').map((change) => [change.path, change]))
  const moves: Required<Pick<Removal, 'path' | 'movedTo'>>[] = []
  const pair = (from: Change, to: Change): void => {
    moves.push({ path: from.path, movedTo: to.path })
    gone.delete(from)
    come.delete(to.path)
  }
  const solePairsBy = (keyOf: (change: Change) => string | undefined): [Change, Change][] => {
    const arrivals = groupBy(come.values(), keyOf)
    return [...groupBy(gone, keyOf)].flatMap(([key, [from, rival]]): [Change, Change][] => {
      const [to, other] = arrivals.get(key) ?? []
      return from && to && !rival && !other ? [[from, to]] : []
    })
  }

  for (const keyOf of [contentOf, contentAndNameOf]) for (const [from, to] of solePairsBy(keyOf)) pair(from, to)
  // A file that was edited on the way still went where its folder did.
  const folderMoves = new Map<string, Set<string>>()
  for (const [from, to] of moves.flatMap(({ path, movedTo }) => movedFolders(path, movedTo)))
    folderMoves.set(from, (folderMoves.get(from) ?? new Set<string>()).add(to))
  for (const from of gone) {
    const places = new Set<Change | undefined>()
    for (let folder = folderOf(from.path); folder !== '' && places.size === 0; folder = folderOf(folder)) {
      for (const to of folderMoves.get(folder) ?? []) places.add(come.get(to + from.path.slice(folder.length)))
      places.delete(undefined)
    }
    const [to] = places
    if (to && places.size === 1) pair(from, to)
  }

  const namesakes = new Map(solePairsBy(({ path }) => baseName(path)))
  const rest = [...gone].map((from): Removal => {
    const to = namesakes.get(from)
    return to ? { path: from.path, movedTo: to.path, isGuess: true } : { path: from.path }
  })
  return { removals: [...moves, ...rest], hasUnpairedArrivals: come.size > 0 }
}

function contentOf({ blob }: Change): string | undefined {
  return EMPTY_BLOB.test(blob) ? undefined : blob
}

function contentAndNameOf(change: Change): string | undefined {
  return contentOf(change) && `${change.blob} ${baseName(change.path)}`
}

/** From `a/x/f` to `b/x/f`: `a/x` became `b/x`, and `a` became `b`. */
function movedFolders(path: string, movedTo: string): [from: string, to: string][] {
  const folders: [string, string][] = []
  for (let from = path, to = movedTo; baseName(from) === baseName(to); ) {
    from = folderOf(from)
    to = folderOf(to)
    if (from === '' || to === '') break
    folders.push([from, to])
  }
  return folders
}

/** Below this score, two files of different names may share only their boilerplate. */
const SURE_SCORE = 70

/** Adds the renames that git found by comparing contents. */
export function withSimilar(removals: readonly Removal[], changes: readonly Change[]): Removal[] {
  const renames = new Map(changes.map((change) => [change.path, change]))
  return removals.map((removal) => {
    const { path } = removal
    const { renamedTo: movedTo, status = '', blob = '' } = renames.get(path) ?? {}
    if (movedTo === undefined || EMPTY_BLOB.test(blob) || isSettled(removal)) return removal
    // An equal blob that `pairRemovals` left alone has twins, among which git picks at random.
    const score = Number(status.slice(1))
    const isSure = score < 100 && (score >= SURE_SCORE || baseName(path) === baseName(movedTo))
    return isSure ? { path, movedTo } : { path, movedTo, isGuess: true }
  })
}

export function isSettled({ movedTo, isGuess }: Removal): boolean {
  return movedTo !== undefined && !isGuess
}
