import {
  baseName,
  derived,
  foldCase,
  folderOf,
  isMarkdown,
  type Link,
  lazy,
  lineAround,
  type Note,
  noteTable,
  targetOf,
  type Vault,
} from 'brainlint/api'
import { isCapture } from '../files/captures.js'
import type { DeadLink } from './dead-links.js'

/** A field's name in backticks, or before the quote that YAML needs around a link. */
const fieldBefore = lazy(() => /(?:`[\p{L}_-]+(?::`|`:)[ (["']*|[\p{L}_-] ?[:=] *\[?["'])$/u)
/** Fewer files than this show no way of naming. */
const FEWEST_NAMES = 10

/** What shows that a dead link was written for another place than this vault, as the help of its finding. */
export function signOfOtherPlace(vault: Vault, { note, link }: DeadLink): string | undefined {
  if (link.form === 'markdown' && (isCapture(note) || isInPastedDocument(vault, note, link)))
    return 'It came with a captured page, and leads into that website.'
  if (note.role === 'index') return undefined
  if (link.form === 'wiki' && isSampleValue(note, link))
    return 'If this only shows the value of a field, put it in backticks.'
  if (leadsIntoUnknownTree(vault, link)) return 'This vault has no such folder, so it may lead into another project.'
  if (link.form === 'wiki' && !link.embed && link.target.includes(' ') && hasNoTitleLinks(vault))
    return 'No note here is named or linked in this way, so it may name a note of another vault.'
  return undefined
}

/** An address, then a second title or a "README" heading, and from there on no link that finds another file. */
function isInPastedDocument(vault: Vault, note: Note, link: Link): boolean {
  const opening = note.headings.find(
    ({ depth, text }, at) => at > 0 && (depth === 1 || /^readme(?:\.md)?$/i.test(text)),
  )
  if (!opening || opening.start > link.start || note.role === 'index' || note.role === 'instruction') return false
  return (
    /https?:\/\//.test(note.text.slice(0, opening.start)) &&
    !vault
      .linksOf(note)
      .some(
        ({ link, to }) => link.start > opening.start && link.form === 'markdown' && link.target !== '' && targetOf(to),
      )
  )
}

function isSampleValue({ text }: Note, { start }: Link): boolean {
  return fieldBefore().test(text.slice(Math.max(lineAround(text, start).start, start - 60), start))
}

const folderNames = derived((vault) => new Set(vault.files.flatMap((path) => foldCase(folderOf(path)).split('/'))))

/** A missing folder may be a loss. One that opens a long path, after a climb, is the way into some other tree. */
function leadsIntoUnknownTree(vault: Vault, { target }: Link): boolean {
  const top = /^(?:\.\.\/)+([^./][^/]*)(?:\/[^/]+){2}\//.exec(target)?.[1]
  if (top === undefined) return false
  return !folderNames(vault).has(foldCase(top)) && !vault.kindOf(`${vault.project ?? vault.root}/${top}`)
}

const workingWikilinks = noteTable.map(
  (vault, note) => vault.linksOf(note).some(({ link, to }) => link.form === 'wiki' && targetOf(to)) || undefined,
)

const hasNoTitleLinks = derived(
  (vault) =>
    vault.files.length >= FEWEST_NAMES &&
    vault.preset !== 'obsidian' &&
    !vault.files.some((path) => isMarkdown(path) && baseName(path).includes(' ')) &&
    workingWikilinks.all(vault).length === 0,
)
