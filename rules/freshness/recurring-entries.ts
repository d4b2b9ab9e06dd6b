import { addTo, type Note, type Span, wordsOf } from 'brainlint/api'
import { itemText, listsOf } from '../index/items.js'

const DATE = /\d{4}-\d\d-\d\d/g
/** The share of their words that two wordings of one entry have in common. */
const ALIKE = 0.6
const MOST_COMPARED = 50

export interface Recurrence {
  entries: Span[]
  dates: number
}

/** Dated entries of one note that say the same on at least `fewest` dates. */
export function recurringEntries(note: Note, fewest: number): Recurrence[] {
  interface Cluster {
    words: Set<string>
    entries: Span[]
    dates: Set<string>
  }
  const clusters: Cluster[] = []
  const byWord = new Map<string, Cluster[]>()
  for (const item of listsOf(note).flat()) {
    const text = itemText(note, item)
    const tags = /^(?:[*_]*\[[\d\s,-]+\][*_]*\s*)+/.exec(text)?.[0] ?? ''
    const words = new Set(wordsOf(text.slice(tags.length)))
    if (tags === '' || words.size === 0) continue
    const candidates = new Set([...words].flatMap((word) => byWord.get(word)?.slice(-MOST_COMPARED) ?? []))
    let cluster = [...candidates].find((other) => overlap(words, other.words) >= ALIKE)
    if (!cluster) {
      cluster = { words, entries: [], dates: new Set() }
      clusters.push(cluster)
      for (const word of words) addTo(byWord, word, cluster)
    }
    cluster.entries.push(item)
    for (const date of tags.match(DATE) ?? []) cluster.dates.add(date)
  }
  return clusters
    .filter(({ dates }) => dates.size >= fewest)
    .map(({ entries, dates }) => ({ entries, dates: dates.size }))
}

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length
  return shared / (a.size + b.size - shared)
}
