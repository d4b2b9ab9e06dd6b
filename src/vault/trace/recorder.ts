import { FixedRows } from '../../base/fixed-rows.js'
import type { RowKey } from '../../base/rows.js'
import type { Derivations } from '../derived.js'
import { Note } from '../note.js'
import type { Vault } from '../vault.js'
import {
  type Compute,
  type Declaration,
  declarations,
  type Following,
  type ReadableRows,
  SIGNALS,
  type Tracer,
} from './declarations.js'
import { ABSENT, PARTS_OF_VALUE, printer, UNKNOWN } from './print.js'
import { OPAQUE, type Slot, slotNumber, type Trace, WHOLE } from './trace.js'

/** The nodes of one declaration in one vault, by their keys. */
interface Nodes {
  slot: number
  byKey: Map<unknown, number>
  items?: { givers: number[]; groups: number[]; prints: number[] }
  rows?: RecordedRows
}

interface RecordedRows extends ReadableRows {
  fixed: FixedRows<unknown>
  whole: number
}

const WHOLE_TABLE = Symbol()

/** Does a run's work as any single run does, and notes what each piece of it reads. */
export class Recorder implements Tracer {
  readonly #declared = declarations.length
  readonly #slots: Nodes[] = []
  /** The notes come first. */
  readonly #keys = new Map<unknown, number>()
  readonly #print = printer((value) => this.#keys.get(value))
  // By node.
  readonly #slotOf: number[] = []
  readonly #keyOf: number[] = []
  readonly #prints: number[] = []
  readonly #values: unknown[] = []
  readonly #lastReader: number[] = []
  readonly #work: number[] = []
  readonly #stored: number[] = []
  /** What the pieces that are under way have read, the outermost first. */
  readonly #read: number[] = []
  /** Tells the piece that is under way from all others; 0 outside any. */
  #reader = 0
  #readers = 0
  #isBroken = false

  constructor(
    private readonly vaults: readonly Derivations[],
    private readonly notes: readonly Note[],
  ) {
    for (const note of notes) this.#keys.set(note, this.#keys.size)
  }

  asked(derivations: Derivations, signal: string): void {
    if (this.#reader !== 0) this.#reads(this.#nodeAt(this.#nodesOf(derivations, SIGNALS), signal))
  }

  valueAt<Key, Value>(
    derivations: Derivations,
    declaration: Declaration,
    key: Key,
    compute: (vault: Vault, key: Key) => Value,
  ): Value {
    const nodes = this.#nodesOf(derivations, declaration)
    let node = nodes.byKey.get(key)
    if (node === undefined) {
      const start = this.#read.length
      const value = this.#reading(compute, derivations.vault, key, undefined)
      // A piece that is given a note rests on it.
      if (key instanceof Note) this.#read.push(this.#nodeAt(this.#nodesOf(derivations, SIGNALS), key.file))
      const isStored = declaration.kind === 'stored' && value !== undefined
      node = this.#newNode(nodes.slot, key)
      nodes.byKey.set(key, node)
      this.#values[node] = value
      this.#finish(node, start, isStored ? UNKNOWN : this.#print(value, PARTS_OF_VALUE))
      if (isStored) this.#stored.push(node)
    }
    this.#reads(node)
    return this.#values[node] as Value
  }

  rowsOf(derivations: Derivations, table: Declaration): RecordedRows {
    const nodes = this.#nodesOf(derivations, table)
    nodes.rows ??= this.#recordRows(derivations, table, nodes)
    return nodes.rows
  }

  /** Nothing, if a piece threw: what it would have read is not known. */
  trace(): Trace | undefined {
    if (this.#isBroken) return undefined
    const slots = new Map<number, Slot>()
    this.#slots.forEach(({ slot, byKey, items }) => {
      slots.set(slot, {
        nodes: Int32Array.from(byKey.values()),
        items: items && {
          givers: new Int32Array(items.givers),
          groups: new Int32Array(items.groups),
          prints: new Float64Array(items.prints),
        },
      })
    })
    return {
      declared: this.#declared,
      keys: [...this.#keys.keys()].slice(this.notes.length) as Trace['keys'],
      slots,
      slotOf: new Int32Array(this.#slotOf),
      keyOf: new Int32Array(this.#keyOf),
      prints: new Float64Array(this.#prints),
      work: new Int32Array(this.#work),
      stored: new Map(this.#stored.map((node) => [node, JSON.stringify(this.#values[node])])),
    }
  }

  #recordRows(derivations: Derivations, table: Declaration, nodes: Nodes): RecordedRows {
    const parts: number[] = []
    const fixed =
      'source' in table ? this.#rowsFrom(derivations, table, nodes, parts) : new FixedRows(derivations.notes.toMap())
    const whole = this.#nodeAt(nodes, WHOLE_TABLE)
    this.#work.push(whole, parts.length)
    for (const part of parts) this.#work.push(part)
    return {
      fixed,
      whole,
      get: (key) => {
        if (this.#reader !== 0) this.#reads(this.#nodeAt(nodes, key))
        return fixed.get(key)
      },
      all: () => {
        this.#reads(whole)
        return fixed.all()
      },
    }
  }

  /** Adds to `parts` what the table rests on: its source, and the work on each row that read more than the source's row. */
  #rowsFrom(derivations: Derivations, table: Following, nodes: Nodes, parts: number[]): FixedRows<unknown> {
    const { vault } = derivations
    const { fixed: source, whole } = this.rowsOf(derivations, table.source)
    parts.push(whole)
    const made = <Value>(compute: Compute<Value>, row: unknown, key: RowKey): Value => {
      const start = this.#read.length
      const value = this.#reading(compute, vault, row, key)
      if (this.#read.length === start) return value
      // The work on a row is a node apart from the row, which in a table of groups has another key.
      const node = this.#newNode(nodes.slot, key)
      this.#finish(node, start, ABSENT)
      parts.push(node)
      return value
    }
    const printed = (value: unknown, key: RowKey): unknown => {
      if (value !== undefined) this.#prints[this.#nodeAt(nodes, key)] = this.#print(value)
      return value
    }
    if (table.kind === 'index') return source.index(table.start()).map(printed)
    if (table.kind === 'map') return source.map((row, key) => printed(made(table.compute, row, key), key))
    const items: NonNullable<Nodes['items']> = { givers: [], groups: [], prints: [] }
    nodes.items = items
    return source.groupBy((row, key) => {
      const entries = made(table.compute, row, key)
      const giver = entries?.length ? this.#numberOf(key) : OPAQUE
      entries?.forEach((entry) => {
        items.givers.push(giver)
        items.groups.push(this.#numberOf(entry[0]))
        items.prints.push(this.#print(entry[1]))
      })
      return entries
    }, table.fewest)
  }

  /** Leaves what the piece read at the end of `#read`. */
  #reading<First, Second, Value>(
    compute: (vault: Vault, first: First, second: Second) => Value,
    vault: Vault,
    first: First,
    second: Second,
  ): Value {
    const outer = this.#reader
    this.#reader = ++this.#readers
    try {
      return compute(vault, first, second)
    } catch (error) {
      this.#isBroken = true
      throw error
    } finally {
      this.#reader = outer
    }
  }

  #reads(node: number): void {
    if (this.#reader === 0 || this.#lastReader[node] === this.#reader) return
    this.#lastReader[node] = this.#reader
    this.#read.push(node)
  }

  #finish(node: number, start: number, print: number): void {
    const read = this.#read
    this.#prints[node] = print
    this.#work.push(node, read.length - start)
    for (let at = start; at < read.length; at++) this.#work.push(read[at] as number)
    while (read.length > start) read.pop()
  }

  #nodesOf(derivations: Derivations, { number }: Declaration): Nodes {
    const slot = slotNumber(number, this.vaults.indexOf(derivations), this.vaults.length)
    this.#slots[slot] ??= { slot, byKey: new Map() }
    return this.#slots[slot]
  }

  #nodeAt({ slot, byKey }: Nodes, key: unknown): number {
    const known = byKey.get(key)
    if (known !== undefined) return known
    const node = this.#newNode(slot, key)
    byKey.set(key, node)
    return node
  }

  #newNode(slot: number, key: unknown): number {
    const node = this.#slotOf.push(slot) - 1
    this.#keyOf.push(key === WHOLE_TABLE ? WHOLE : this.#numberOf(key))
    this.#prints.push(ABSENT)
    this.#values.push(undefined)
    this.#lastReader.push(0)
    return node
  }

  #numberOf(key: unknown): number {
    const known = this.#keys.get(key)
    if (known !== undefined) return known
    if (key !== undefined && typeof key !== 'string' && typeof key !== 'number') return OPAQUE
    this.#keys.set(key, this.#keys.size)
    return this.#keys.size - 1
  }
}
