import { FixedRows } from '../base/fixed-rows.js'
import { Cell, Graph, Signals } from '../base/graph.js'
import { type Grouping, grouper, IndexedRows, type Indexer, MappedRows, type RowKey, Rows } from '../base/rows.js'
import type { Note } from './note.js'
import {
  type Compute,
  type Declaration,
  declare,
  type Entries,
  type ReadableRows,
  type Tracer,
} from './trace/declarations.js'
import type { Vault } from './vault.js'

/** All that has been worked out about a vault. After a change it passes to the next version of that vault. */
export class Derivations {
  readonly graph: Graph
  /** What the vault itself answers from: its notes by file, and the rest by name. */
  readonly signals: Signals<string>
  readonly notes: Rows<Note>
  /** Set before any work is done, in a single run that leaves a trace or resumes from one. */
  tracer: Tracer | undefined
  readonly #states = new Map<object, unknown>()

  constructor(
    public vault: Vault,
    isTracking: boolean,
  ) {
    this.graph = new Graph(isTracking)
    this.signals = new Signals(this.graph)
    this.notes = new Rows(this.graph)
  }

  /** What one declaration keeps here. */
  stateOf<State>(declaration: object, start: (derivations: Derivations) => State): State {
    let state = this.#states.get(declaration) as State | undefined
    if (state === undefined) {
      state = start(this)
      this.#states.set(declaration, state)
    }
    return state
  }
}

const newMap = (): Map<unknown, unknown> => new Map()

/**
 * Declares a value that is worked out from a vault, once for each key, and kept until something that it asked the
 * vault has changed. Declare it at the top of a module. The value must not hold on to the vault or ask it later.
 * A new value that `isSame` as the old one leaves all that was made from it standing.
 */
export function derived<Value, Key = void>(
  compute: (vault: Vault, key: Key) => Value,
  isSame?: (old: Value, fresh: Value) => boolean,
): (vault: Vault, key: Key) => Value {
  const declaration = declare({ kind: 'value', compute })
  return (vault, key) => {
    const { derivations } = vault
    if (derivations.tracer) return derivations.tracer.valueAt(derivations, declaration, key, compute)
    const known = derivations.stateOf(compute, newMap)
    const found = known.get(key)
    if (!derivations.graph.isTracking) {
      if (found !== undefined || known.has(key)) return found as Value
      const value = compute(vault, key)
      known.set(key, value)
      return value
    }
    if (found) return (found as Cell<Value>).get()
    const onRelease = (): boolean => known.delete(key)
    const cell = new Cell(derivations.graph, () => compute(derivations.vault, key), { isSame, onRelease })
    known.set(key, cell)
    return cell.get()
  }
}

/**
 * Values by key, made from `noteTable` and kept up to date a row at a time. It is how a rule compares notes without
 * going over all of them after each edit. Declare it at the top of a module.
 */
export class Table<Value> {
  /** `start` makes the rows of a live workspace, and `fix` those of a single run. A tracer goes by the declaration. */
  constructor(
    private readonly declaration: Declaration,
    private readonly start: (derivations: Derivations) => Rows<Value>,
    private readonly fix: (derivations: Derivations) => FixedRows<Value>,
  ) {}

  get(vault: Vault, key: RowKey): Value | undefined {
    return this.#anyRowsIn(vault.derivations).get(key) as Value | undefined
  }

  /** In the order of their keys. The reader depends on every row, so keep such a table small. */
  all(vault: Vault): readonly Value[] {
    return this.#anyRowsIn(vault.derivations).all() as readonly Value[]
  }

  /** A row for each row that gives a value. `compute` may ask the vault and other tables, but not this one. */
  map<Next>(
    compute: (vault: Vault, value: Value, key: RowKey) => Next | undefined,
    isSame?: (old: Next, fresh: Next) => boolean,
  ): Table<Next> {
    return new Table(
      declare({ kind: 'map', source: this.declaration, compute: compute as Compute<unknown> }),
      (derivations) =>
        new MappedRows(
          derivations.graph,
          this.#rowsIn(derivations),
          (value, key) => compute(derivations.vault, value, key),
          isSame,
        ),
      (derivations) => this.#fixedIn(derivations).map((value, key) => compute(derivations.vault, value, key)),
    )
  }

  /** The items that the rows give under each key, in the order of the rows. */
  groupBy<Item>(
    entriesOf: (vault: Vault, value: Value, key: RowKey) => readonly (readonly [RowKey, Item])[] | undefined,
    grouping: Grouping<Item> = {},
  ): Table<readonly Item[]> {
    const entries = this.map((vault, value, key) => {
      const given = entriesOf(vault, value, key)
      return given?.length ? given : undefined
    })
    const compute = entriesOf as Compute<Entries | undefined>
    return new Table(
      declare({ kind: 'group', source: this.declaration, compute, fewest: grouping.fewest ?? 1 }),
      (derivations) => new IndexedRows(derivations.graph, entries.#rowsIn(derivations), grouper(grouping)),
      (derivations) =>
        this.#fixedIn(derivations).groupBy((value, key) => entriesOf(derivations.vault, value, key), grouping.fewest),
    )
  }

  /** For an index with a structure of its own. Its rows must depend on this table's rows alone, not on their history. */
  index<Next>(start: () => Indexer<Value, Next>): Table<Next> {
    return new Table(
      declare({ kind: 'index', source: this.declaration, start: start as () => Indexer<unknown, unknown> }),
      (derivations) => new IndexedRows(derivations.graph, this.#rowsIn(derivations), start()),
      (derivations) => this.#fixedIn(derivations).index(start()),
    )
  }

  #anyRowsIn(derivations: Derivations): ReadableRows {
    if (derivations.tracer) return derivations.tracer.rowsOf(derivations, this.declaration)
    return derivations.graph.isTracking ? this.#rowsIn(derivations) : this.#fixedIn(derivations)
  }

  #rowsIn(derivations: Derivations): Rows<Value> {
    return derivations.stateOf(this, this.start)
  }

  #fixedIn(derivations: Derivations): FixedRows<Value> {
    return derivations.stateOf(this, this.fix)
  }
}

/** A row for each of `vault.notes` and then `vault.instructions`, in that order. */
export const noteTable = new Table(
  declare({ kind: 'notes' }),
  ({ notes }) => notes,
  ({ notes }) => new FixedRows(notes.toMap()),
)
