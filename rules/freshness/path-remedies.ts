import { baseName, childPath, type Fix, folderOf, isInside, type ProjectTree, relativePath } from 'brainlint/api'
import type { MissingPath } from './missing-paths.js'
import { spanOfMention } from './path-mentions.js'

const UPDATE = 'Update the note, or say beside the path that it is gone.'

/** `known` is what git has to say of the path. */
export function namesakeRemedy(project: ProjectTree, missing: MissingPath, known: string): { help: string; fix?: Fix } {
  const name = baseName(missing.path)
  const [to, rival] = name.includes('.') ? project.pathsEndingIn(name) : []
  if (to === undefined || rival !== undefined) return { help: `${known} ${UPDATE}` }
  return {
    help: `${known} Did you mean ${relativePath(project.root, to)}, the one file of that name?`,
    fix: rewrite(project, missing, { from: missing.former[0], to }, 'unsafe'),
  }
}

/** Writes the new place as the old one was written: from the same folder, with the same slashes. */
export function rewrite(
  { root }: ProjectTree,
  { note, mention, path }: MissingPath,
  { from = childPath(root, path), to }: { from?: string; to: string },
  safety: Fix['safety'],
): Fix | undefined {
  const written = mention.text.replaceAll('\\', '/')
  const base = path.startsWith('../') ? folderOf(note.file) : from.slice(0, -path.length - 1)
  const relative = relativePath(path.startsWith('../') || isInside(base, to) ? base : root, to)
  const opening = written.startsWith('./') ? './' : ''
  const plain = (isInside(root, written) ? to : opening + relative) + (written.endsWith('/') ? '/' : '')
  const text = mention.text.includes('\\') ? plain.replaceAll('/', '\\') : plain
  // A name with marks that mean something in Markdown, YAML or a command is left to the writer.
  if (/[\0-\x1f`|*<>"'#]/.test(text) || (text.includes(' ') && !mention.text.includes(' '))) return undefined
  return { safety, description: `Write ${text}`, edits: [{ ...spanOfMention(mention), text }] }
}
