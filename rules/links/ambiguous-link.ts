import {
  childPath,
  defineRule,
  folderOf,
  isInside,
  type Link,
  listOf,
  memoize,
  type Note,
  type Report,
  shorten,
  type Target,
  targetOf,
  writtenTarget,
} from 'brainlint/api'

const MOST_RELATED = 10

export default defineRule({
  id: 'ambiguous-link',
  summary: 'A link or ref fits several notes, and nothing in it picks one. In a log it is only an info.',
  why: 'Each tool picks its own, so the agent may read the wrong note and not know.',
  examples: {
    bad: { 'inbox.md': 'See the [[agenda]].\n', 'board/agenda.md': 'Budget.\n', 'choir/agenda.md': 'Bach.\n' },
    good: { 'inbox.md': 'See the [[board/agenda]].\n', 'board/agenda.md': 'Budget.\n', 'choir/agenda.md': 'Bach.\n' },
  },
  check({ vault, notes, report }) {
    const fitting = memoize((paths: readonly string[]) => ({
      said: `fits ${paths.length} files: ${listOf(paths, { most: 3 })}.`,
      related: paths.slice(0, MOST_RELATED).map((path) => ({ file: childPath(vault.root, path), message: 'fits' })),
    }))
    // Many links with one name lead to one file, and need one example.
    const examples = new Map<string, string>()
    const wordings = new Map<Target, Pick<Report, 'message' | 'help' | 'group' | 'related'>>()
    const wordingOf = (note: Note, { form, target }: Link, rivals: readonly string[]) => {
      const { said, related } = fitting(rivals)
      const likeliest = nearestTo(note.path, rivals)
      const key = `${form === 'wiki' ? '' : note.folder}\n${target}\n${likeliest}`
      const example =
        examples.get(key) ?? writtenTarget(vault, note, { form, target }, childPath(vault.root, likeliest)) ?? likeliest
      examples.set(key, example)
      const message = `"${shorten(target, 100)}" ${said}`
      return { message, help: `Write its path, such as "${example}".`, group: shorten(target, 40), related }
    }
    for (const note of notes) {
      const atMost = note.role === 'log' ? 'info' : undefined
      for (const { link, to } of vault.linksOf(note)) {
        const target = targetOf(to)
        if (!target?.rivals) continue
        const wording = wordings.get(target) ?? wordingOf(note, link, target.rivals)
        wordings.set(target, wording)
        const { message, help, group, related } = wording
        report({ note, at: link, subject: link.target, atMost, message, help, group, related })
      }
      for (const ref of note.refs) {
        const found = vault.resolveRef(ref)
        if (found.status !== 'found' || !found.rivals) continue
        const { said, related } = fitting(found.rivals.map(({ path }) => path))
        const subject = `@${ref.kind}:${ref.key}`
        report({
          note,
          at: ref,
          subject,
          group: subject,
          atMost,
          message: `${subject} ${said}`,
          related,
          help: "Write the note's whole id or name.",
        })
      }
    }
  },
})

/** The path that shares the most folders with the linking note's. */
function nearestTo(from: string, paths: readonly string[]): string {
  for (let folder = folderOf(from); folder !== ''; folder = folderOf(folder)) {
    const inside = paths.slice(0, MOST_RELATED).find((path) => isInside(folder, path))
    if (inside) return inside
  }
  return paths[0] ?? ''
}
