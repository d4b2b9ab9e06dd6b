import type { Indexer, RowKey } from '../../base/rows.js'
import type { Derivations } from '../derived.js'
import type { Vault } from '../vault.js'

// A later process finds the work of an earlier one by the number of its declaration, which the order of loading fixes.

export type Entries = readonly (readonly [RowKey, unknown])[]

export type Compute<Value> = (vault: Vault, row: unknown, key: RowKey) => Value

/** A table that is made from another. */
export type Following = { source: Declaration } & (
  | { kind: 'map'; compute: Compute<unknown> }
  | { kind: 'group'; compute: Compute<Entries | undefined>; fewest: number }
  | { kind: 'index'; start(): Indexer<unknown, unknown> }
)

export type Recipe =
  | Following
  | { kind: 'notes' }
  | { kind: 'signals' }
  | { kind: 'value'; compute(vault: Vault, key: unknown): unknown }
  /** Work that only its caller can repeat. Its result is plain JSON data, and is stored. */
  | { kind: 'stored' }

export type Declaration = Recipe & { number: number }

export const declarations: Declaration[] = []

export function declare(recipe: Recipe): Declaration {
  const declaration = { ...recipe, number: declarations.length }
  declarations.push(declaration)
  return declaration
}

/** What the vault itself answers from. */
export const SIGNALS = declare({ kind: 'signals' })

export interface ReadableRows {
  get(key: RowKey): unknown
  all(): readonly unknown[]
}

/** Takes over the work of a single run, to write its trace or to resume from an earlier one. */
export interface Tracer {
  asked(derivations: Derivations, signal: string): void
  /** `compute` is called at most once for a key. */
  valueAt<Key, Value>(
    derivations: Derivations,
    declaration: Declaration,
    key: Key,
    compute: (vault: Vault, key: Key) => Value,
  ): Value
  rowsOf(derivations: Derivations, table: Declaration): ReadableRows
}
