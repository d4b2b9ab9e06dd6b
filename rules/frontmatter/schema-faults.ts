import { entriesToData, type Note, type NoteType, type SchemaFault, valueAt, type YamlMap } from 'brainlint/api'

export interface TypedFault extends SchemaFault {
  /** From a `recommended` schema. */
  isAdvice: boolean
}

export function rootOf({ frontmatter }: Note): YamlMap {
  return {
    kind: 'map',
    entries: frontmatter?.entries ?? [],
    start: frontmatter?.start ?? 0,
    end: frontmatter?.end ?? 0,
  }
}

/** How a note's frontmatter misses the schemas of its types: one fault a value. */
export function schemaFaults(note: Note, types: readonly NoteType[]): TypedFault[] {
  const root = rootOf(note)
  const data = entriesToData(root.entries)
  const byPath = new Map<string, TypedFault>()
  for (const isAdvice of [false, true]) {
    for (const validate of types.map((type) => (isAdvice ? type.validateRecommended : type.validate))) {
      const faults = validate?.(data) ?? []
      if (faults.length === 0) continue
      // `key:` with nothing after it is a fault only where the key is required.
      const filled = Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null))
      const required = new Set(
        validate?.(filled).flatMap(({ kind, path }) => (kind === 'missing' ? [path.join('.')] : [])),
      )
      for (const fault of faults) {
        const path = fault.path.join('.')
        const isUnset = fault.kind === 'wrong' && fault.path.length === 1 && data[path] === null
        if (byPath.has(path) || (isUnset && !required.has(path)) || isTrapped(note, root, fault)) continue
        byPath.set(path, { ...fault, isAdvice, problem: isUnset ? `is empty, and ${fault.problem}` : fault.problem })
      }
    }
  }
  return [...byPath.values()]
}

/** `frontmatter-trap` names the cause of such a value. */
function isTrapped(note: Note, root: YamlMap, fault: SchemaFault): boolean {
  if (fault.kind !== 'wrong') return false
  const { value, entry } = valueAt(root, fault.path)
  return (note.frontmatter?.traps ?? []).some(
    ({ key, start, end }) => key !== undefined && (key === entry?.key || (start <= value.start && value.start < end)),
  )
}
