import GithubSlugger from 'github-slugger'
import type { Heading } from '../note/types.js'
import { foldCase } from '../text/fold.js'
import type { Note } from './note.js'

const slugsByNote = new WeakMap<Note, Set<string>>()
const textsByNote = new WeakMap<Note, Set<string>>()
const keysByNote = new WeakMap<Note, { depth: number; key: string }[]>()
const keySetsByNote = new WeakMap<Note, Set<string>>()

/** Whether `#fragment` names something in a note: by Obsidian's rules and, with `slugs`, by GitHub's. */
export function hasAnchor(note: Note, fragment: string, { slugs }: { slugs: boolean }): boolean {
  // Most links spell their heading to the letter.
  const texts = remembered(textsByNote, note, () => new Set(linkableHeadings(note).map(({ raw }) => raw)))
  if (texts.has(fragment) && !fragment.includes('#')) return true
  const folded = foldCase(fragment).trim()
  if (folded.startsWith('^') && note.blockIds.includes(folded.slice(1))) return true
  if (note.anchors.includes(folded) || hasHeadingPath(note, fragment)) return true
  return (
    slugs &&
    (headingSlugs(note).has(folded.replace(/^user-content-/, '')) ||
      /^(?:l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|top|:~:.*)$/.test(folded))
  )
}

/** GitHub's slug of each heading, in order. */
export function headingSlugs(note: Note): ReadonlySet<string> {
  return remembered(slugsByNote, note, () => {
    const slugger = new GithubSlugger()
    return new Set(note.headings.map((heading) => slugger.slug(heading.text.normalize('NFC'))))
  })
}

/** The headings that a wikilink can name. */
export function linkableHeadings(note: Note): Heading[] {
  return note.headings.filter((heading) => !heading.nested)
}

/** In `A#B`, each part must be a later and deeper heading than the one before. */
function hasHeadingPath(note: Note, fragment: string): boolean {
  const parts = fragment.split('#').filter(Boolean).map(headingKey)
  const keys = remembered(keysByNote, note, () =>
    linkableHeadings(note).map(({ depth, raw }) => ({ depth, key: headingKey(raw) })),
  )
  if (parts.length === 1)
    return remembered(keySetsByNote, note, () => new Set(keys.map(({ key }) => key))).has(parts[0] ?? '')
  let matched = 0
  let depth = 0
  for (const heading of keys) {
    if (heading.depth <= depth || heading.key !== parts[matched]) continue
    depth = heading.depth
    matched++
  }
  return matched === parts.length
}

function headingKey(text: string): string {
  return foldCase(text)
    .replace(/[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g, ' ')
    .trim()
}

function remembered<Value>(known: WeakMap<Note, Value>, note: Note, compute: () => Value): Value {
  if (!known.has(note)) known.set(note, compute())
  return known.get(note) as Value
}
