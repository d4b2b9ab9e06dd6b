import type { YamlEntry, YamlScalar, YamlValue } from '../types.js'

/** The plain JSON value. */
export function toData(value: YamlValue): unknown {
  if (value.kind === 'scalar') return value.value
  return value.kind === 'list' ? value.items.map(toData) : entriesToData(value.entries)
}

export function entriesToData(entries: readonly YamlEntry[]): Record<string, unknown> {
  return Object.fromEntries(entries.map((entry) => [entry.key, toData(entry.value)]))
}

/** A scalar itself, or the scalars of a list, leaving out empty ones. */
export function scalarsOf(value: YamlValue | undefined): YamlScalar[] {
  if (!value) return []
  const items = value.kind === 'list' ? value.items : [value]
  return items.filter((item): item is YamlScalar => item.kind === 'scalar' && item.text !== '')
}

/** Calls back for each value at any depth, with the nearest key above it. */
export function eachValue(entries: readonly YamlEntry[], visit: (value: YamlValue, key: string) => void): void {
  const descend = (value: YamlValue, key: string): void => {
    visit(value, key)
    if (value.kind === 'list') for (const item of value.items) descend(item, key)
    else if (value.kind === 'map') eachValue(value.entries, visit)
  }
  for (const entry of entries) descend(entry.value, entry.key)
}

/** By key in any letter case: one at the top, or else one under `metadata`, where Claude Code moves keys on saving. */
export function fieldNamed(entries: readonly YamlEntry[], name: string): YamlEntry | undefined {
  let metadata: YamlValue | undefined
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as YamlEntry
    const { key } = entry
    if (key.length === name.length && (key === name || key.toLowerCase() === name.toLowerCase())) return entry
    if (key === 'metadata') metadata = entry.value
  }
  return metadata?.kind === 'map' ? fieldNamed(metadata.entries, name) : undefined
}

/** The value at a path of keys and indexes, with its entry if it has one. Stops at the last step that exists. */
export function valueAt(root: YamlValue, path: readonly string[]): { value: YamlValue; entry?: YamlEntry } {
  let found: { value: YamlValue; entry?: YamlEntry } = { value: root }
  for (const step of path) {
    const { value } = found
    const entry = value.kind === 'map' ? value.entries.findLast((candidate) => candidate.key === step) : undefined
    const next = value.kind === 'list' ? value.items[Number(step)] : entry?.value
    if (!next) break
    found = { value: next, entry }
  }
  return found
}

/** Where a scalar's own text starts, past an opening quote. */
export function contentStart(scalar: YamlScalar): number {
  // A value quoted only in memory, by the repair of invalid YAML, has no quote in the file.
  return scalar.end - scalar.start > scalar.text.length && scalar.style === 'quoted' ? scalar.start + 1 : scalar.start
}
