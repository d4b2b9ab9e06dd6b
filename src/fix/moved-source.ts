import { compareText, memoize } from '../collections.js'
import { baseName, childPath, upwardsFrom } from '../paths.js'
import type { Entry, EntryKind, Source } from '../source/source.js'
import { pathAfter, reversed } from './moves.js'
import type { Move } from './safe-write.js'

/** Another source as it would be after some moves. No file is read for it, however large a folder is. */
export function movedSource(base: Source, moves: readonly Move[]): Source {
  const placeOf = pathAfter(moves)
  const originOf = pathAfter(moves.map(reversed))
  const isVacated = (path: string): boolean => originOf(path) === path && placeOf(path) !== path
  const arrivals = new Map<string, Map<string, Entry>>()
  for (const { from, to } of moves) {
    let entry: Entry = { name: baseName(to), kind: base.kind(from) ?? 'other' }
    for (const folder of [...upwardsFrom(to)].slice(1)) {
      arrivals.set(folder, (arrivals.get(folder) ?? new Map<string, Entry>()).set(entry.name, entry))
      entry = { name: baseName(folder), kind: 'folder' }
    }
  }

  return {
    kind: (path): EntryKind | undefined =>
      arrivals.has(path) ? 'folder' : isVacated(path) ? undefined : base.kind(originOf(path)),
    list: memoize((folder) => {
      const kept = base.list(originOf(folder)).filter(({ name }) => !isVacated(childPath(folder, name)))
      const byName = new Map([...(arrivals.get(folder) ?? []), ...kept.map((entry) => [entry.name, entry] as const)])
      return [...byName.values()].sort((a, b) => compareText(a.name, b.name))
    }),
    read(file) {
      if (isVacated(file)) throw Object.assign(new Error(`${file} has moved`), { code: 'ENOENT' })
      return base.read(originOf(file))
    },
    stamp: (file) => (isVacated(file) ? {} : base.stamp(originOf(file))),
    realPath: (path) => placeOf(base.realPath(originOf(path))),
  }
}
