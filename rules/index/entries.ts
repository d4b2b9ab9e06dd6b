import { type Link, lineAround, type Note, type Span, type Target, targetOf, type Vault } from 'brainlint/api'

/** A list item or table row that leads with a link. */
export interface IndexEntry {
  line: Span
  link: Link
  /** Absent when the link is dead. */
  target?: Target
}

/** A bullet or a table's first cells, then at most some emphasis, symbols or a date. */
const ENTRY_LEAD = /^\s*(?:(?:[-*+]|\d+[.)])\s[^\p{L}]*|\|.*)$/u
const LONGEST_LEAD = 200

export function indexEntries(vault: Vault, index: Note): IndexEntry[] {
  const entries: IndexEntry[] = []
  let line: Span = { start: 0, end: -1 }
  for (const { link, to } of vault.linksOf(index)) {
    if (link.field !== undefined || link.embed || link.start <= line.end) continue
    line = lineAround(index.text, link.start)
    const leads = link.start - line.start <= LONGEST_LEAD && ENTRY_LEAD.test(index.text.slice(line.start, link.start))
    if (leads && link.target !== '') entries.push({ line, link, target: targetOf(to) })
  }
  return entries
}
