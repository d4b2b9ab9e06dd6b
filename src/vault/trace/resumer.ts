import { addTo, areSameLists, lazy, memoize } from '../../base/collections.js'
import type { RowKey } from '../../base/rows.js'
import type { Derivations } from '../derived.js'
import type { Note } from '../note.js'
import { signalsOfEdit } from '../note-changes.js'
import type { Vault } from '../vault.js'
import { type Declaration, declarations, type Following, SIGNALS, type Tracer } from './declarations.js'
import { type Hints, type LazyRows, lazyRows, rowsIn } from './lazy-rows.js'
import { ABSENT, FALSE, PARTS_OF_VALUE, type Printer, printer, TRUE } from './print.js'
import { OPAQUE, slotNumber, type Trace, WHOLE } from './trace.js'

// What is known of a node.
const UNCHECKED = 0
const SAME = 1
const CHANGED = 2

/** What has been learnt of one table. */
interface Revision {
  /** The keys of the source's rows that must be worked on again. */
  suspects: RowKey[]
  /** The keys of its own rows that have changed. */
  changed: RowKey[]
  /** In a table of groups, the rows that now give to each group, among the suspects. */
  givers: Map<RowKey, RowKey[]>
}

/**
 * Does a run's work after some notes were edited, with the trace of a run from before. Nothing is worked out until it is
 * asked for, and then from the notes as they are now. The trace only tells which work would give what it gave before.
 */
export class Resumer implements Tracer {
  readonly #states: Uint8Array
  readonly #keys: readonly unknown[]
  readonly #numbers: Map<unknown, number>
  readonly #print: Printer
  readonly #values = memoize((_slot: number) => new Map<unknown, unknown>())
  readonly #tables = new Map<number, LazyRows>()
  readonly #revisionOf = memoize((_slot: number): Revision => ({ suspects: [], changed: [], givers: new Map() }))
  /** By the numbers of their keys. */
  readonly #nodesIn = memoize((slot: number) => {
    const { keyOf, slots } = this.trace
    const nodes = new Map<number, number>()
    slots.get(slot)?.nodes.forEach((node) => {
      nodes.set(keyOf[node] as number, node)
    })
    return nodes
  })

  constructor(
    private readonly trace: Trace,
    private readonly vaults: readonly Derivations[],
    notes: readonly Note[],
    private readonly edited: ReadonlySet<Note>,
  ) {
    this.#states = new Uint8Array(trace.slotOf.length)
    this.#keys = [...notes, ...trace.keys]
    this.#numbers = new Map()
    for (let at = 0; at < this.#keys.length; at++) this.#numbers.set(this.#keys[at], at)
    this.#print = printer((value) => (edited.has(value as Note) ? undefined : this.#numbers.get(value)))
  }

  /** Goes through the earlier work in its order, and repeats each piece that read something which has changed. */
  catchUp(): void {
    for (const derivations of this.vaults) {
      const signals = this.#slotOf(derivations, SIGNALS)
      for (const note of this.edited)
        for (const signal of signalsOfEdit(note, derivations.vault.root)) this.#mark(signals, signal)
    }
    const { work, keyOf } = this.trace
    const states = this.#states
    for (let at = 0; at < work.length; ) {
      const node = work[at++] as number
      const count = work[at++] as number
      // Only the table of notes is made from nothing.
      let isSuspect = count === 0 && keyOf[node] === WHOLE
      for (const end = at + count; at < end; at++) isSuspect ||= states[work[at] as number] === CHANGED
      states[node] = isSuspect && this.#hasChanged(node) ? CHANGED : SAME
    }
  }

  asked(): void {}

  valueAt<Key, Value>(
    derivations: Derivations,
    declaration: Declaration,
    key: Key,
    compute: (vault: Vault, key: Key) => Value,
  ): Value {
    const slot = this.#slotOf(derivations, declaration)
    const values = this.#values(slot)
    const known = values.get(key)
    if (known !== undefined || values.has(key)) return known as Value
    const node = this.#nodeAt(slot, key)
    const kept = node !== undefined && this.#states[node] === SAME ? this.#keptValueOf(node) : undefined
    const value = kept ? (kept.value as Value) : compute(derivations.vault, key)
    values.set(key, value)
    return value
  }

  rowsOf(derivations: Derivations, table: Declaration): LazyRows {
    const slot = this.#slotOf(derivations, table)
    let rows = this.#tables.get(slot)
    rows ??=
      'source' in table
        ? lazyRows(derivations.vault, table, this.rowsOf(derivations, table.source), this.#hintsOn(slot))
        : rowsIn(derivations.notes.toMap())
    this.#tables.set(slot, rows)
    return rows
  }

  #hasChanged(node: number): boolean {
    const { slotOf, keyOf, prints, declared } = this.trace
    const slot = slotOf[node] as number
    const number = Math.floor(slot / this.vaults.length)
    const derivations = this.vaults[slot % this.vaults.length] as Derivations
    const declaration = number < declared ? declarations[number] : undefined
    if (keyOf[node] === WHOLE) return this.#hasTableChanged(derivations, declaration, slot)
    if (!declaration || declaration.kind === 'stored' || keyOf[node] === OPAQUE) return true
    const key = this.#keys[keyOf[node] as number]
    if (declaration.kind === 'value')
      return (
        this.#print(this.valueAt(derivations, declaration, key, declaration.compute), PARTS_OF_VALUE) !== prints[node]
      )
    this.#revisionOf(slot).suspects.push(key as RowKey)
    return true
  }

  #hasTableChanged(derivations: Derivations, table: Declaration | undefined, slot: number): boolean {
    if (!table) {
      for (const node of this.#nodesIn(slot).values()) this.#states[node] = CHANGED
      return true
    }
    const changed =
      'source' in table
        ? this.#changedRows(derivations, table, slot)
        : [...derivations.notes.toMap()].flatMap(([key, note]) => (this.edited.has(note) ? [key] : []))
    this.#revisionOf(slot).changed = changed
    for (const key of changed) this.#mark(slot, key)
    return changed.length > 0
  }

  #changedRows(derivations: Derivations, table: Declaration & Following, slot: number): RowKey[] {
    const rows = this.rowsOf(derivations, table)
    const inSource = this.#revisionOf(this.#slotOf(derivations, table.source)).changed
    const suspects = new Set([...inSource, ...this.#revisionOf(slot).suspects])
    if (table.kind === 'group') return this.#changedGroups(rows, slot, suspects)
    const doubtful = table.kind === 'index' ? new Set([...this.#earlierKeys(slot), ...rows.keys()]) : suspects
    return [...doubtful].filter((key) => this.#print(rows.get(key)) !== this.#earlierPrint(slot, key))
  }

  #changedGroups(rows: LazyRows, slot: number, givers: Iterable<RowKey>): RowKey[] {
    const { items } = this.trace.slots.get(slot) ?? {}
    const changed = new Set<RowKey>()
    for (const giver of givers) {
      const [before, after] = [new Map<RowKey, number[]>(), new Map<RowKey, number[]>()]
      for (const at of this.#placesOf(giver, items?.givers))
        addTo(before, this.#keys[items?.groups[at] as number] as RowKey, items?.prints[at] as number)
      for (const [key, item] of rows.entriesFrom?.(giver) ?? []) addTo(after, key, this.#print(item))
      for (const key of after.keys()) addTo(this.#revisionOf(slot).givers, key, giver)
      for (const key of [...before.keys(), ...after.keys()])
        if (!areSameLists(before.get(key) ?? [], after.get(key) ?? [], (a, b) => a === b)) changed.add(key)
    }
    return [...changed]
  }

  #hintsOn(slot: number): Hints {
    const whole = lazy(() => this.#nodesIn(slot).get(WHOLE))
    const isChecked = (): boolean => this.#isKnown(slot) && (this.#states[whole() ?? -1] ?? UNCHECKED) !== UNCHECKED
    const revision = this.#revisionOf(slot)
    const changed = lazy(() => new Set(revision.changed))
    return {
      keys: () => (isChecked() ? [...this.#earlierKeys(slot), ...revision.changed] : undefined),
      row: (key) => (isChecked() && !changed().has(key) ? valueIn(this.#earlierPrint(slot, key)) : undefined),
      givers: (key) => {
        const { items } = this.trace.slots.get(slot) ?? {}
        if (!isChecked() || !items) return undefined
        const earlier = this.#placesOf(key, items.groups).map((at) => this.#keys[items.givers[at] as number] as RowKey)
        return [...earlier, ...(revision.givers.get(key) ?? [])]
      },
    }
  }

  #keptValueOf(node: number): { value: unknown } | undefined {
    const json = this.trace.stored.get(node)
    return json === undefined ? valueIn(this.trace.prints[node] as number) : { value: JSON.parse(json) }
  }

  #earlierKeys(slot: number): RowKey[] {
    const present = [...this.#nodesIn(slot)].filter(([, node]) => this.trace.prints[node] !== ABSENT)
    return present.map(([key]) => this.#keys[key] as RowKey)
  }

  #earlierPrint(slot: number, key: RowKey): number {
    return this.trace.prints[this.#nodeAt(slot, key) ?? -1] ?? ABSENT
  }

  #placesOf(key: RowKey, list: Int32Array | undefined): number[] {
    const number = this.#numbers.get(key)
    const places: number[] = []
    if (number === undefined || !list) return places
    for (let at = list.indexOf(number); at >= 0; at = list.indexOf(number, at + 1)) places.push(at)
    return places
  }

  #mark(slot: number, key: RowKey): void {
    const node = this.#nodeAt(slot, key)
    if (node !== undefined) this.#states[node] = CHANGED
  }

  #nodeAt(slot: number, key: unknown): number | undefined {
    const number = this.#numbers.get(key)
    return number === undefined || !this.#isKnown(slot) ? undefined : this.#nodesIn(slot).get(number)
  }

  /** The number of a later declaration may have been another's in the earlier run. */
  #isKnown(slot: number): boolean {
    return slot < this.trace.declared * this.vaults.length
  }

  #slotOf(derivations: Derivations, { number }: Declaration): number {
    return slotNumber(number, this.vaults.indexOf(derivations), this.vaults.length)
  }
}

function valueIn(print: number): { value: unknown } | undefined {
  return print === ABSENT || print === FALSE || print === TRUE
    ? { value: print === ABSENT ? undefined : print === TRUE }
    : undefined
}
