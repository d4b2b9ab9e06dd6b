import { kebabCase, lazy, lineSpans, type Span } from 'brainlint/api'

/** One allowed value. */
export interface Term {
  value: string
  namespace?: string
  aliases: string[]
  at?: Span
}

export interface VocabularyFault {
  at?: Span
  message: string
}

const tagPattern = lazy(() => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_./+-]*$/u)
const GLOSS = /\s-+\s.*|[—–].*|:\s.*|\s\(.*/

interface Section {
  namespace?: string
  terms: Term[]
  faults: VocabularyFault[]
}

/** Reads `VOCAB.md`: a heading names a namespace, and its list items or first table cells are the values. */
export function parseVocabulary(text: string): { terms: Term[]; faults: VocabularyFault[] } {
  const sections: Section[] = [{ terms: [], faults: [] }]
  const lines = contentLines(text)
  let aliasColumn = -1
  let namespaceDepth = 0
  lines.forEach(({ line, at }, index) => {
    const section = sections.at(-1) as Section
    const [, marks, heading] = /^(#{1,6})\s+(.*)/.exec(line) ?? []
    const item = /^\s*(?:[-*+]|\d+[.)])\s+(.*)/.exec(line)?.[1]
    if (marks && heading !== undefined) {
      // A heading below a namespace's own only groups its values.
      if (section.terms.length > 0 && namespaceDepth > 1 && marks.length > namespaceDepth) return
      namespaceDepth = marks.length
      const namespace = kebabCase(heading.replace(/^\d+[.)]\s*|^namespace:?\s+/i, '').replace(GLOSS, ''))
      sections.push({ namespace, terms: [], faults: [] })
    } else if (item !== undefined && !/^[\s*-]*$/.test(item)) {
      addEntry(section, item, '', at)
    } else if (line.trimStart().startsWith('|') && !isTableRule(line)) {
      const cells = line
        .trim()
        .slice(1)
        .split('|')
        .map((cell) => cell.trim())
      if (isTableRule(lines[index + 1]?.line ?? ''))
        aliasColumn = cells.findIndex((cell) => /^\W*alias(?:es)?\W*$/i.test(cell))
      else addEntry(section, cells[0] ?? '', cells[aliasColumn] ?? '', at)
    }
  })
  // A section without one good value is prose about the vocabulary, not part of it.
  const listing = sections.filter(({ terms }) => terms.length > 0)
  const terms = listing.flatMap((section) => section.terms)
  const faults = (terms.length > 0 ? listing : sections).flatMap((section) => section.faults)
  if (terms.length === 0 && faults.length === 0)
    faults.push({
      message: 'It lists no tags. Put them in a list or a table, under a heading that names their namespace.',
    })
  return { terms, faults }
}

function addEntry(section: Section, entry: string, aliasCell: string, at: Span): void {
  const [whole = '', listed = '', closer] = /\(alias(?:es)?:([^)]*)(\))?/i.exec(entry) ?? []
  const written = entry.replace(whole, ' ').replace(GLOSS, '').trim()
  const values = namesIn(written)
  const aliases = namesIn(`${listed},${aliasCell}`).filter((alias) => !/^[—–-]+$/.test(alias))
  if (values.length === 0 || !values.every((value) => tagPattern().test(value))) {
    section.faults.push({
      at,
      message: `"${written.slice(0, 60)}" is not a tag. Write the tag first, and any gloss after " — ".`,
    })
    return
  }
  if (whole && !closer) section.faults.push({ at, message: 'This list of aliases is never closed with ")".' })
  for (const value of values)
    section.terms.push({ value, namespace: section.namespace, aliases: closer || !whole ? aliases : [], at })
}

function namesIn(list: string): string[] {
  return list
    .split(',')
    .map((name) => name.replace(/[`*]/g, '').trim().replace(/^#/, ''))
    .filter(Boolean)
}

function isTableRule(line: string): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes('-') && line.includes('|')
}

/** The lines outside frontmatter, code fences and comments. */
function contentLines(text: string): { line: string; at: Span }[] {
  let closer: RegExp | undefined
  return lineSpans(text).flatMap((at) => {
    const line = text.slice(at.start, at.end)
    if (closer) {
      if (closer.test(line)) closer = undefined
      return []
    }
    const fence = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1]
    const comment = line.indexOf('<!--')
    if (at.start === 0 && line.trim() === '---') closer = /^---\s*$/
    else if (fence) closer = new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`)
    if (closer) return []
    if (comment === -1 || line[comment - 1] === '`') return [{ line, at }]
    const commentEnd = line.lastIndexOf('-->')
    if (commentEnd < comment) closer = /-->/
    return [{ line: line.slice(0, comment) + (closer ? '' : line.slice(commentEnd + 3)), at }]
  })
}
