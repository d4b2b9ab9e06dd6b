import { partitionPoint } from '../../base/collections.js'
import { positionFinder } from '../../base/text/span.js'
import type { Note } from '../../vault/note.js'
import type { Closeness } from './paths.js'
import { foldForSearch, termsIn } from './terms.js'

const LONGEST_SNIPPET = 160
/** How much of a long line is shown before the match. */
const LEAD = 40

export interface Snippet {
  line: number
  snippet: string
}

/**
 * The line that names a path of the query or has most of the terms, cut down to the first of them. The body beats the
 * frontmatter on a tie.
 */
export function snippetOf(note: Note, terms: readonly string[], closeness: Closeness): Snippet {
  const lines = note.text.split('\n')
  const bodyLine = positionFinder(note.text)(note.bodyStart).line - 1
  // A note that fits by its file name alone shows how it starts.
  const opening = lines.findIndex((line, at) => at >= bodyLine && /\S/.test(line))
  let best = { at: Math.max(0, opening), score: 0, met: [] as string[] }
  for (const [at, line] of foldForSearch(note.text).split('\n').entries()) {
    if (!terms.some((term) => line.includes(term))) continue
    const own = new Set(termsIn(line))
    const met = terms.filter((term) => own.has(term))
    const score = met.length === 0 ? 0 : closeness(line) * terms.length + met.length + (at >= bodyLine ? 0.5 : 0)
    if (score > best.score) best = { at, score, met }
  }
  return { line: best.at + 1, snippet: around(lines[best.at] ?? '', best.met) }
}

function around(line: string, terms: readonly string[]): string {
  const characters = [...line.normalize('NFC').replace(/\s+/g, ' ').trim()]
  if (characters.length <= LONGEST_SNIPPET) return characters.join('')
  // Folding moves offsets, so the match is found as the shortest start of the line that holds it.
  const lacksMatch = (length: number): boolean => {
    const start = foldForSearch(characters.slice(0, length).join(''))
    return terms.length > 0 && !terms.some((term) => start.includes(term))
  }
  const matchEnd = partitionPoint([...characters.keys()], lacksMatch)
  const from = Math.max(0, Math.min(matchEnd - LEAD, characters.length - LONGEST_SNIPPET))
  const to = from + LONGEST_SNIPPET
  return `${from > 0 ? '…' : ''}${characters.slice(from, to).join('').trim()}${to < characters.length ? '…' : ''}`
}
