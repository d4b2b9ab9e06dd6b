import { applyEdits, type Edit, lineAround, type Note, shorten, type Vault, type YamlFault } from 'brainlint/api'

/** The faults that a layout does not allow. One with refs has `refs: [@kind:key]` in its own spec. */
export function realFaults(vault: Vault, note: Note): YamlFault[] {
  const allowsBareRefs = Object.keys(vault.settings.refs).length > 0
  return (note.frontmatter?.faults ?? []).filter(({ kind }) => kind !== 'bare-ref' || !allowsBareRefs)
}

/** The line as it would read after some edits to it, for the help. */
export function repairedLine(note: Note, edits: readonly Edit[]): string {
  const { start } = lineAround(note.text, edits[0]?.start ?? 0)
  const { end } = lineAround(note.text, edits.at(-1)?.end ?? 0)
  const local = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }))
  const line = applyEdits(note.text.slice(start, end), local)
  return line.length > 160 ? `${shorten(line, 100)}${line.slice(-30)}` : shorten(line, 160)
}
