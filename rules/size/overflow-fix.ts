import {
  childPath,
  countOf,
  type Fix,
  folderOf,
  type Load,
  type LoadLimit,
  type Note,
  type Span,
  type Vault,
} from 'brainlint/api'

/** Makes an index fit: by dropping blank lines between entries if there are any, else by moving its tail out. */
export function overflowFix(vault: Vault, index: Note, load: Load, limit: LoadLimit): Fix | undefined {
  const textOf = (line: Span | undefined): string => (line ? index.text.slice(line.start, line.end) : '')
  const isItem = (line: Span | undefined): boolean => /^(?:[-*+]|\d+[.)])\s/.test(textOf(line))
  const { lines } = load
  const hasCode = /^\s*(?:```|~~~)/m.test(index.text)
  const blanks = lines.filter(
    (line, at) =>
      textOf(line).trim() === '' &&
      (textOf(lines[at + 1]).trim() === '' || (isItem(lines[at - 1]) && isItem(lines[at + 1]))),
  )
  if (blanks.length > 0 && !hasCode) {
    const edits = blanks.map(({ start, end }) => ({ start, end: end + 1, text: '' }))
    return { safety: 'unsafe', description: `Drop ${countOf(blanks.length, 'blank line')}`, edits }
  }

  const name = freeName(vault, index)
  const pointer = `- [More entries](${encodeURI(name)}) — the rest of this index\n`
  let characters = pointer.length
  let cut: Span | undefined
  // The move starts at an entry or a heading, as late as leaves room for the pointer.
  for (const [at, line] of lines.entries()) {
    if (at >= (limit.lines ?? Infinity) || characters > (limit.characters ?? Infinity)) break
    if (at > 0 && (isItem(line) || textOf(line).startsWith('#'))) cut = line
    characters += line.end - line.start + 1
  }
  if (!cut) return undefined
  const { text } = index
  return {
    safety: 'unsafe',
    description: `Move the last entries to ${name} and link it`,
    edits: [{ start: cut.start, end: text.length, text: text.endsWith('\n') ? pointer : pointer.trimEnd() }],
    writes: [{ file: childPath(folderOf(index.file), name), text: `${text.slice(cut.start).trimEnd()}\n` }],
  }
}

function freeName(vault: Vault, index: Note): string {
  for (let number = 2; ; number++) {
    const name = `${index.stem}-${number}.md`
    if (!vault.kindOf(childPath(folderOf(index.file), name))) return name
  }
}
