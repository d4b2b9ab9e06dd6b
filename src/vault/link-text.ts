import type { Link } from '../note/types.js'
import { baseName, folderOf, isMarkdown, relativePath } from '../paths.js'
import type { Note } from './note.js'
import { targetOf, type Vault } from './vault.js'

/**
 * The text to put at `link.targetAt` so that the link leads to `file` and to nothing else, in the
 * style that it has: bare name or path, with or without `.md`. `undefined` when no such text exists.
 */
export function writtenTarget(
  vault: Vault,
  from: Note,
  link: Pick<Link, 'form' | 'target'>,
  file: string,
): string | undefined {
  const { form, target } = link
  const relative = relativePath(folderOf(from.file), file)
  const rooted = relativePath(vault.root, file)
  const dotted = relative.startsWith('../') ? relative : `./${relative}`
  const isPathFirst = form === 'markdown' && vault.settings.links.markdown !== 'vault'
  const styles = target.startsWith('/')
    ? [`/${rooted}`, dotted]
    : target.startsWith('./')
      ? [dotted]
      : target.startsWith('../') || isPathFirst
        ? [relative, dotted]
        : [...(target.includes('/') ? [] : [baseName(file)]), rooted, relative, dotted]
  const dropsSuffix = isMarkdown(file) && !isMarkdown(target)
  const written = styles
    .flatMap((path) => (dropsSuffix ? [path.slice(0, -3), path] : [path]))
    .find((candidate) => {
      if (form === 'wiki' && /[#|^]|\[\[|\]\]/.test(candidate)) return false
      const found = targetOf(vault.resolveLink(from, { form, target: candidate }))
      return found?.file === file && !found.rivals
    })
  return written !== undefined && form === 'markdown' ? written.replace(/[ %()<>#?]/g, percentEncoded) : written
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`
}
