import {
  childPath,
  defineRule,
  derived,
  folderOf,
  isInside,
  listOf,
  type Note,
  shorten,
  targetOf,
  type Vault,
  writtenTarget,
} from 'brainlint/api'
import { mirrorBetween, sayTheSame } from '../consistency/likeness/mirrors.js'
import { prints } from '../consistency/likeness/prints.js'
import { isFoundOnlyByName } from './by-name.js'

const MOST_RELATED = 10

export default defineRule({
  id: 'ambiguous-link',
  summary: 'A link or ref fits several notes, and nothing in it picks one. In a log it is only an info.',
  why: 'Each tool picks its own, so the agent may read the wrong note and not know.',
  extractors: [prints],
  examples: {
    bad: { 'inbox.md': 'See the [[agenda]].\n', 'board/agenda.md': 'Budget.\n', 'choir/agenda.md': 'Bach.\n' },
    good: { 'inbox.md': 'See the [[board/agenda]].\n', 'board/agenda.md': 'Budget.\n', 'choir/agenda.md': 'Bach.\n' },
  },
  checkNote({ vault, note, report, isReporting }) {
    const atMost = note.role === 'log' ? 'info' : undefined
    for (const { link, to } of vault.linksOf(note)) {
      const rivals = targetOf(to)?.rivals
      if (!rivals || (isFoundOnlyByName(vault, note, { link, to }) && isReporting('broken-link', note))) continue
      const likeness = likenessOf(vault, rivals)
      const isInMirror = likeness.areMirrored && (likeness.areSame || hasOwnCopy(note, rivals))
      if (isInMirror && isReporting('duplicate-note', note)) continue
      const { form, target } = link
      const { said, related } = fitting(vault, rivals)
      const likeliest = nearestTo(note.path, rivals)
      const example = writtenTarget(vault, note, { form, target }, childPath(vault.root, likeliest)) ?? likeliest
      report({
        at: link,
        subject: target,
        group: shorten(target, 40),
        atMost: isInMirror || likeness.areSame || isSettled(vault, note, rivals) ? 'info' : atMost,
        message: `"${shorten(target, 100)}" ${said}`,
        related,
        help: `Write its path, such as "${example}".`,
      })
    }
    for (const ref of note.refs) {
      const found = vault.resolveRef(ref)
      if (found.status !== 'found' || !found.rivals) continue
      const { said, related } = fitting(
        vault,
        found.rivals.map(({ path }) => path),
      )
      const subject = `@${ref.kind}:${ref.key}`
      report({
        at: ref,
        subject,
        group: subject,
        atMost,
        message: `${subject} ${said}`,
        related,
        help: "Write the note's whole id or name.",
      })
    }
  },
})

/** Obsidian takes the one file below the linking note's folder, and among retired copies the choice matters little. */
function isSettled(vault: Vault, { folder, role }: Note, rivals: readonly string[]): boolean {
  if (rivals.length > MOST_RELATED) return false
  if (
    folder !== '' &&
    vault.settings.links.markdown === 'vault' &&
    rivals.filter((path) => isInside(folder, path)).length === 1
  )
    return true
  // An index lists each of them for its own sake.
  return role !== 'index' && rivals.every((path) => vault.noteAt(childPath(vault.root, path))?.role === 'archive')
}

/** Whether the files that fit say the same, and whether they are one note's places in mirrored trees. */
const likenessOf = derived((vault, paths: readonly string[]) => {
  const [first, ...rest] =
    paths.length > MOST_RELATED ? [] : paths.map((path) => vault.noteAt(childPath(vault.root, path)))
  const holds = (test: (a: Note, b: Note) => unknown): boolean =>
    !!first && rest.every((other) => other && test(first, other))
  return { areSame: holds(sayTheSame), areMirrored: holds((a, b) => mirrorBetween(vault, a, b)) }
})

/** The nearest folder above the note that holds any of the files holds just one. */
function hasOwnCopy(note: Note, paths: readonly string[]): boolean {
  for (let { folder } = note; folder !== '' && folder !== folderOf(folder); folder = folderOf(folder)) {
    const inside = paths.filter((path) => isInside(folder, path))
    if (inside.length > 0) return inside.length === 1
  }
  return false
}

const fitting = derived(({ root }, paths: readonly string[]) => ({
  said: `fits ${paths.length} files: ${listOf(paths, { most: 3 })}.`,
  related: paths.slice(0, MOST_RELATED).map((path) => ({ file: childPath(root, path), message: 'fits' })),
}))

/** The path that shares the most folders with the linking note's. */
function nearestTo(from: string, paths: readonly string[]): string {
  for (let folder = folderOf(from); folder !== ''; folder = folderOf(folder)) {
    const inside = paths.slice(0, MOST_RELATED).find((path) => isInside(folder, path))
    if (inside) return inside
  }
  return paths[0] ?? ''
}
