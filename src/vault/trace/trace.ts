/**
 * What each piece of a run's work read, and a print of what it gave. A piece is a *node*: one key of one declaration in
 * one vault. The values themselves are not here, but for the results of the rules.
 */
export interface Trace {
  /** How many declarations there were when the run began. The next process cannot find a later one. */
  declared: number
  /** The keys that are neither notes nor other objects. */
  keys: (string | number | undefined)[]
  /** By `slotNumber`. */
  slots: Map<number, Slot>
  /** By node. */
  slotOf: Int32Array
  keyOf: Int32Array
  prints: Float64Array
  /** The nodes in the order in which they were finished, each followed by the count and the list of those that it read. */
  work: Int32Array
  /** By node, as JSON. */
  stored: Map<number, string>
}

/** The nodes of one declaration in one vault. */
export interface Slot {
  nodes: Int32Array
  /** For a table of groups, each item: the key of the row that gave it, the key of its group, and its print. */
  items?: { givers: Int32Array; groups: Int32Array; prints: Float64Array }
}

// A key's number is one of these, or its place among all notes followed by `Trace.keys`.

/** The node that stands for a table as a whole. */
export const WHOLE = -1
/** An object, which the next process cannot make again. */
export const OPAQUE = -2

export function slotNumber(declaration: number, vault: number, vaults: number): number {
  return declaration * vaults + vault
}
