import {
  folderOf,
  type Note,
  type ResolvedLink,
  relativePath,
  type Statement,
  targetOf,
  type Vault,
} from 'brainlint/api'

/**
 * An agent opens a Markdown link of its instructions as a path, though the vault's editor would find it by name.
 * Outside Obsidian, a name that several folders have meant the one in the note's own.
 */
export function isFoundOnlyByName({ preset }: Vault, note: Note, { link, to }: ResolvedLink): boolean {
  const target = link.form === 'markdown' ? targetOf(to) : undefined
  if (target?.via !== 'tail') return false
  return note.role === 'instruction' || (target.rivals !== undefined && preset !== 'obsidian')
}

export function byNameFault(note: Note, { link, to }: ResolvedLink): Statement {
  const { file = '', rivals } = targetOf(to) ?? {}
  const text = relativePath(folderOf(note.file), file).replace(
    /[ ()]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  )
  return {
    subject: link.target,
    atMost: note.role === 'log' ? 'info' : 'warning',
    message: `There is no file "${link.target}". An agent opens a link as a path, and does not search for its name.`,
    help: rivals
      ? 'Several other folders have a file of that name. Write the path of the one that is meant, or remove the link.'
      : `Did you mean "${text}"?`,
    fix: rivals
      ? undefined
      : { safety: 'unsafe', description: `Link to "${text}"`, edits: [{ ...link.targetAt, text }] },
  }
}
