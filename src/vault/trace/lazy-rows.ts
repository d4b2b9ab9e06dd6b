import { addTo, lazy, memoize } from '../../base/collections.js'
import { compareKeys, type RowKey } from '../../base/rows.js'
import type { Vault } from '../vault.js'
import type { Entries, Following, ReadableRows } from './declarations.js'

/** What an earlier run tells of a table as it is now. Each answer is `undefined` until the table has been checked. */
export interface Hints {
  /** The keys of all rows that there may be. */
  keys(): Iterable<RowKey> | undefined
  /** The row, where its print says all of it. */
  row(key: RowKey): { value: unknown } | undefined
  /** The keys of all rows that may give to a group. */
  givers(key: RowKey): Iterable<RowKey> | undefined
}

/** A table whose rows are worked out only as they are asked for. */
export interface LazyRows extends ReadableRows {
  /** Of the rows that there are, in order. */
  keys(): readonly RowKey[]
  /** For a table of groups, what one row of its source gives. */
  entriesFrom?(giver: RowKey): Entries
}

export function rowsIn(rows: ReadonlyMap<RowKey, unknown>): LazyRows {
  return withLists(
    (key) => rows.get(key),
    () => rows.keys(),
  )
}

export function lazyRows(vault: Vault, table: Following, source: LazyRows, hints: Hints): LazyRows {
  const hinted = (compute: (key: RowKey) => unknown): ((key: RowKey) => unknown) =>
    memoize((key) => (hints.row(key) ?? { value: compute(key) }).value)
  if (table.kind === 'map') {
    const get = hinted((key) => {
      const row = source.get(key)
      return row === undefined ? undefined : table.compute(vault, row, key)
    })
    return withLists(get, () => hints.keys() ?? source.keys())
  }
  if (table.kind === 'index') {
    const whole = lazy(() => {
      const rows = new Map<RowKey, unknown>()
      const changes = source.keys().map((key) => ({ key, was: undefined, now: source.get(key) }))
      table.start()(changes, (key, value) => (value === undefined ? rows.delete(key) : rows.set(key, value)))
      return rows
    })
    return withLists(
      hinted((key) => whole().get(key)),
      () => hints.keys() ?? whole().keys(),
    )
  }
  const entriesFrom = memoize((giver: RowKey): Entries => {
    const row = source.get(giver)
    return (row === undefined ? undefined : table.compute(vault, row, giver)) ?? []
  })
  const whole = lazy(() => {
    const groups = new Map<RowKey, unknown[]>()
    for (const giver of source.keys()) for (const entry of entriesFrom(giver)) addTo(groups, entry[0], entry[1])
    return groups
  })
  const itemsFrom = (givers: Iterable<RowKey>, key: RowKey): unknown[] => {
    const items: unknown[] = []
    for (const giver of inOrder(givers))
      for (const entry of entriesFrom(giver)) if (entry[0] === key) items.push(entry[1])
    return items
  }
  const get = memoize((key: RowKey) => {
    const givers = hints.givers(key)
    const items = givers ? itemsFrom(givers, key) : whole().get(key)
    return items?.length && items.length >= table.fewest ? items : undefined
  })
  return { ...withLists(get, () => whole().keys()), entriesFrom }
}

function withLists(get: LazyRows['get'], candidates: () => Iterable<RowKey>): LazyRows {
  const keys = lazy(() => inOrder(candidates()).filter((key) => get(key) !== undefined))
  return { get, keys, all: lazy(() => keys().map((key) => get(key))) }
}

function inOrder(keys: Iterable<RowKey>): RowKey[] {
  return [...new Set(keys)].sort(compareKeys)
}
