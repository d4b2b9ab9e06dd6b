/** Groups items by a key, in first-seen order. Items whose key is `undefined` are left out. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key | undefined): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined) addTo(groups, key, item)
  }
  return groups
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Computes a value when it is first asked for. A pattern with Unicode classes is worth it: even its literal is slow. */
export function lazy<Value>(compute: () => Value): () => Value {
  let cell: { value: Value } | undefined
  return () => {
    cell ??= { value: compute() }
    return cell.value
  }
}

/** Remembers each answer, in `known` if that is given. */
export function memoize<Key, Value>(compute: (key: Key) => Value, known = new Map<Key, Value>()): (key: Key) => Value {
  return (key) => {
    const found = known.get(key)
    if (found !== undefined || known.has(key)) return found as Value
    const value = compute(key)
    known.set(key, value)
    return value
  }
}

const MOST_RECENT = 20_000
/** V8 makes a longer slice point into its whole text, which would then stay in memory with it. */
const LONGEST_COPIED = 12

/** Remembers the answers for short words, of which any text repeats few, within a fixed amount of memory. */
export function memoizeRecent<Value>(compute: (word: string) => Value): (word: string) => Value {
  const known = new Map<string, Value>()
  return (word) => {
    if (word.length > LONGEST_COPIED) return compute(word)
    const found = known.get(word)
    if (found !== undefined) return found
    if (known.size === MOST_RECENT) known.clear()
    const value = compute(word)
    known.set(word, value)
    return value
  }
}

/** Computes a value once for each object, and lets it go with the object. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => {
    const found = known.get(key)
    if (found !== undefined || known.has(key)) return found as Value
    const value = compute(key)
    known.set(key, value)
    return value
  }
}

/** Orders by code unit, which unlike `localeCompare` is the same on every system. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** The first index whose item fails `isBefore`, in a list where all that pass come first. */
export function partitionPoint<Item>(items: ArrayLike<Item>, isBefore: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isBefore(items[middle] as Item)) low = middle + 1
    else high = middle
  }
  return low
}

/** The same items in the same order. */
export function areSameLists<Item>(
  a: readonly Item[],
  b: readonly Item[],
  isSame: (a: Item, b: Item) => boolean = Object.is,
): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => isSame(item, b[at] as Item)))
}

/** For small values that JSON can hold. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (Array.isArray(a)) return Array.isArray(b) && areSameLists(a, b, isSameData)
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  const [old, fresh] = [a as Record<string, unknown>, b as Record<string, unknown>]
  for (const key in old) if (!isSameData(old[key], fresh[key])) return false
  for (const key in fresh) if (fresh[key] !== undefined && old[key] === undefined) return false
  return true
}

/** What is frozen already is taken to be so throughout. */
export function deepFreeze<Value>(value: Value): Value {
  if (!Object.isFrozen(value)) for (const inner of Object.values(Object.freeze(value as object))) deepFreeze(inner)
  return value
}
