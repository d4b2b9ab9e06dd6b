import {
  childPath,
  countOf,
  type Fix,
  folderOf,
  type Load,
  type LoadLimit,
  type Note,
  type Span,
  spanAt,
  type Vault,
} from 'brainlint/api'

/** Fenced code and comments, in which a line only looks like an entry. */
const VERBATIM = /^[ \t]*(`{3,}|~{3,})(?:.*?^[ \t]*\1|.*)|<!--(?:.*?-->|.*)/gms

/** Makes an index fit: by dropping blank lines between entries if there are any, else by moving its tail out. */
export function overflowFix(vault: Vault, index: Note, load: Load, limit: LoadLimit): Fix | undefined {
  const textOf = (line: Span | undefined): string => (line ? index.text.slice(line.start, line.end) : '')
  const isItem = (line: Span | undefined): boolean => /^(?:[-*+]|\d+[.)])\s/.test(textOf(line))
  const { lines } = load
  const verbatim = [...index.text.matchAll(VERBATIM)].map(({ index: start, 0: block }) => ({
    start: start + 1,
    end: start + block.length,
  }))
  const blanks = lines.filter(
    (line, at) =>
      textOf(line).trim() === '' &&
      !spanAt(verbatim, line.start) &&
      (textOf(lines[at + 1]).trim() === '' || (isItem(lines[at - 1]) && isItem(lines[at + 1]))),
  )
  if (blanks.length > 0) {
    const edits = blanks.map(({ start, end }) => ({ start, end: end + 1, text: '' }))
    return { safety: 'unsafe', description: `Drop ${countOf(blanks.length, 'blank line')}`, edits }
  }

  const name = freeName(vault, index)
  const pointer = `- [More entries](${encodeURIComponent(name)}) — the rest of this index\n`
  let characters = pointer.length
  let cut: Span | undefined
  let isBelowHeading = false
  // The move starts at an entry or a heading, as late as leaves room for the pointer.
  for (const [at, line] of lines.entries()) {
    if (at >= (limit.lines ?? Infinity) || characters > (limit.characters ?? Infinity)) break
    const isHeading = /^#{1,6}\s/.test(textOf(line))
    // A heading goes with its first entry.
    const mayCut = at > 0 && line.start >= index.bodyStart && !spanAt(verbatim, line.start) && !(cut && isBelowHeading)
    if (mayCut && (isHeading || isItem(line))) cut = line
    if (textOf(line).trim() !== '') isBelowHeading = isHeading
    characters += line.end - line.start + 1
  }
  const { text } = index
  // A link such as `[text][id]` works only in the file that defines its id.
  if (!cut || /^ {0,3}\[[^\]\n]+\]:/m.test(text)) return undefined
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
