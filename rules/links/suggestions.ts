import {
  addTo,
  baseName,
  childPath,
  foldCase,
  folderOf,
  isMarkdown,
  kebabCase,
  type Link,
  lazy,
  type Note,
  nearestFinder,
  stemOf,
  targetOf,
  type Vault,
} from 'brainlint/api'
import { extensionOf } from './dead-links.js'

export interface Suggestion {
  /** Absolute. */
  file: string
  /** Set when the link comes nearest to the note's title, name or alias. */
  named?: { field: string; name: string; isExact: boolean }
  /** No other file fits as well. */
  isOnly: boolean
}

const NAME_FIELDS = ['aliases', 'title', 'name']
const MOST_NAMESAKES = 50

/** Guesses which file a dead link was meant for: the one at its Windows path, one of that name elsewhere, or of a name a slip away. */
export function linkSuggester(vault: Vault): (from: Note, link: Link) => Suggestion | undefined {
  const index = lazy(() => {
    const byName = new Map<string, { path: string; byField?: string; name?: string }[]>()
    for (const path of vault.files) {
      const name = baseName(path)
      addTo(byName, keyOf(stemOf(name)), { path })
      // An attachment linked without its extension.
      if (!isMarkdown(name) && /.\.\w+$/.test(name)) addTo(byName, keyOf(name.replace(/\.\w+$/, '')), { path })
    }
    for (const note of vault.notes) {
      for (const byField of NAME_FIELDS)
        for (const name of note.strings(byField)) addTo(byName, keyOf(name), { path: note.path, byField, name })
    }
    return { byName, nearestName: nearestFinder(byName.keys()) }
  })

  return (from, { target, form }) => {
    const slashed =
      target.includes('\\') && targetOf(vault.resolveLink(from, { form, target: target.replaceAll('\\', '/') }))
    if (slashed) return { file: slashed.file, isOnly: true }
    const { byName, nearestName } = index()
    const wanted = keyOf(stemOf(target.replace(/\/$/, '')))
    const name = byName.has(wanted) ? wanted : nearestName(wanted)
    const extension = extensionOf(target)
    const fitting = (byName.get(name ?? '') ?? [])
      .slice(0, MOST_NAMESAKES)
      .filter(
        ({ path, byField }) =>
          path !== from.path && (!byField || form === 'wiki') && (extension !== 'md' || isMarkdown(path)),
      )
      // A near miss is a guess; that it also lacks its extension would be a second one.
      .filter(({ path }) => name === wanted || isMarkdown(path) || path.toLowerCase().endsWith(`.${extension}`))
      .map((candidate) => ({
        ...candidate,
        likeness: likeness(candidate.path, target, from) - (candidate.byField ? 1 : 0),
      }))
      .sort((a, b) => b.likeness - a.likeness)
    const [best] = fitting
    if (!best) return undefined
    const named =
      best.byField && best.name ? { field: best.byField, name: best.name, isExact: name === wanted } : undefined
    const isOnly = !fitting.some(({ path, likeness }) => path !== best.path && likeness === best.likeness)
    return { file: childPath(vault.root, best.path), named, isOnly }
  }
}

function keyOf(name: string): string {
  return kebabCase(name) || foldCase(name)
}

/** Folders that the link names count for most, then those shared with the linking note. */
function likeness(path: string, target: string, from: Note): number {
  const folders = foldCase(folderOf(path)).split('/')
  const sharedWith = (other: string): number =>
    foldCase(folderOf(other))
      .split('/')
      .filter((name) => folders.includes(name)).length
  return (target.includes('/') ? sharedWith(target) * 100 : 0) + sharedWith(from.path) * 2 + (isMarkdown(path) ? 1 : 0)
}
