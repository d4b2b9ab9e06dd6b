import { baseName, folderOf, isInside, isMarkdown, relativePath } from '../base/paths.js'
import type { Span } from '../base/text/span.js'
import { yamlString } from '../reading/note/frontmatter/quoting.js'
import { contentStart, eachValue } from '../reading/note/frontmatter/values.js'
import type { Link, YamlScalar } from '../reading/note/types.js'
import { LINE_SUFFIX, type Target } from './links.js'
import type { Note } from './note.js'
import { targetOf, type Vault } from './vault.js'

/** With `targetAt`, the text is also spelled for that place in the note. */
type ModelLink = Pick<Link, 'form' | 'target'> & Partial<Pick<Link, 'targetAt'>>

const NOT_IN_WIKILINK = /[#|^\n]|\[\[|\]\]|\]$/
/** What would end an address, or start a fragment, an escape, an entity or a scheme. */
const NOT_IN_ADDRESS = /[ ()%<>#?|\\"`\n]|&(?=#?\w+;)|(?<=^[a-z][a-z\d+.-]*):(?!\d+(?:[:-]\d+)?$)|\[(?=\[)/gi

/**
 * The text to put at `link.targetAt` so that the link leads to `file` and to nothing else, in the
 * style that it has: bare name or path, with or without `.md`. `via` is how it found its file until now.
 * `undefined` when no such text exists.
 */
export function writtenTarget(
  vault: Vault,
  from: Note,
  link: ModelLink,
  file: string,
  via?: Target['via'],
): string | undefined {
  const { form } = link
  const line = form === 'wiki' ? '' : (LINE_SUFFIX.exec(link.target)?.[0] ?? '')
  const target = link.target.slice(0, link.target.length - line.length)
  const ending = target.endsWith('/') && vault.kindOf(file) === 'folder' ? '/' : line
  const dropsSuffix = isMarkdown(file) && !isMarkdown(target) && !target.endsWith('/')
  const leadsThere = (candidate: string): boolean => {
    if (form === 'wiki' && NOT_IN_WIKILINK.test(candidate)) return false
    const found = targetOf(vault.resolveLink(from, { form, target: candidate }))
    return found?.file === file && !found.rivals
  }
  for (const path of pathsInStyle(vault, from, { form, target }, file, via)) {
    const written = (dropsSuffix ? [path.slice(0, -3) + ending, path + ending] : [path + ending]).find(leadsThere)
    if (written === undefined) continue
    const spelled = form === 'markdown' ? asAddress(written, from, link.targetAt) : written
    return link.targetAt ? asYamlContent(spelled, from, link.targetAt) : spelled
  }
  return undefined
}

/** The ways to write a file's path, the one most like the link's first. */
function* pathsInStyle(
  vault: Vault,
  from: Note,
  { form, target }: ModelLink,
  file: string,
  via?: Target['via'],
): Generator<string> {
  const rooted = relativePath(vault.root, file)
  const inProject = via === 'project' && vault.project ? [relativePath(vault.project, file)] : []
  if (!target.startsWith('./')) {
    for (const [prefix, meant] of Object.entries(vault.settings.links.prefixes))
      if (target.startsWith(prefix) && rooted.startsWith(meant)) yield prefix + rooted.slice(meant.length)
  }
  if (target.startsWith('/')) {
    // No other tool reads `/../x` as a way out of the root.
    const paths = [...inProject, rooted, relativePath(vault.project ?? vault.root, file)]
    yield* paths.filter((path) => !path.startsWith('../')).map((path) => `/${path}`)
  } else if (!/^\.\.?\//.test(target)) {
    yield* inProject
    const isBare = !target.includes('/')
    const isPathFirst = form !== 'wiki' && vault.settings.links.markdown !== 'vault'
    const isRelative = isPathFirst
      ? via === undefined || via === 'relative'
      : via === 'relative' && !isBare && from.folder !== '' && isInside(folderOf(from.file), file)
    if (!isRelative && isInside(vault.root, file)) yield* isBare ? [baseName(file), rooted] : [rooted]
  }
  const relative = relativePath(folderOf(from.file), file)
  if (!/^\.?\//.test(target)) yield relative
  yield relative.startsWith('../') ? relative : `./${relative}`
}

/** Percent-encodes what must be, and letters too if the old address had them so. */
export function asAddress(path: string, from: Note, at: Span | undefined): string {
  const old = at ? from.text.slice(at.start, at.end) : ''
  const isBracketed = at !== undefined && from.text[at.start - 1] === '<' && !old.includes('%20')
  const encoded = path.replace(NOT_IN_ADDRESS, (mark) =>
    isBracketed && ' ()'.includes(mark) ? mark : `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  )
  return /%[89a-f][\da-f]/i.test(old) ? encoded.replace(/[^\0-\x7f]+/g, encodeURIComponent) : encoded
}

/** Text for a place that may be in a frontmatter value, escaped or quoted as that value needs. */
export function asYamlContent(text: string, note: Note, at: Span): string {
  const scalar = at.start < note.bodyStart ? scalarAround(note, at.start) : undefined
  if (!scalar) return text
  const quote = contentStart(scalar) > scalar.start ? note.text[scalar.start] : undefined
  if (quote) return quote === '"' ? text.replace(/["\\]/g, '\\$&') : text.replaceAll("'", "''")
  const isWhole = scalar.style === 'plain' && scalar.start === at.start && scalar.end === at.end
  return isWhole && !/^[\w./-]+\.[a-z]+$/i.test(text) ? yamlString(text) : text
}

function scalarAround({ frontmatter }: Note, offset: number): YamlScalar | undefined {
  let found: YamlScalar | undefined
  eachValue(frontmatter?.entries ?? [], (value) => {
    if (value.kind === 'scalar' && value.start <= offset && offset < value.end) found = value
  })
  return found
}
