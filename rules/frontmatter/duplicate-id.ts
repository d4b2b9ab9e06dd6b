import { defineRule, foldCase, groupBy, type Note } from 'brainlint/api'
import { conflictCopyOf } from '../files/conflict-copies.js'

export default defineRule<{ fields: string[] }>({
  id: 'duplicate-id',
  summary: 'Two notes have one `id`, or one `name` where that is the identifier.',
  why: 'A link or ref to it reaches one of them by chance, and an index keeps only one.',
  level: 'error',
  roles: ['note', 'index', 'log'],
  options: {
    fields: {
      type: 'array',
      items: { type: 'string' },
      default: ['id'],
      description: 'The fields that identify a note.',
    },
  },
  examples: {
    bad: { 'queue.md': '---\nid: adr-4\n---\nUse NATS.\n', 'cache.md': '---\nid: adr-4\n---\nUse Redis.\n' },
    good: { 'queue.md': '---\nid: adr-4\n---\nUse NATS.\n', 'cache.md': '---\nid: adr-5\n---\nUse Redis.\n' },
  },
  check({ vault, notes, options, report, isReporting }) {
    const claims = notes.flatMap((note) =>
      options(note).fields.flatMap((field) => {
        const value = note.string(field)
        return value === undefined || /\{\{|<%/.test(value)
          ? []
          : [{ note, field, value, at: note.field(field)?.value }]
      }),
    )
    const isCopy = (note: Note): boolean =>
      conflictCopyOf(vault, note) !== undefined && isReporting('merge-leftover', note)
    for (const group of groupBy(claims, ({ field, value }) => `${field}:${foldCase(value)}`).values()) {
      const rivals = group.length > 1 ? group.filter(({ note }) => !isCopy(note)) : []
      const last = rivals.pop()
      if (!last || rivals.length === 0) continue
      const { note, field, value, at } = last
      report({
        note,
        at,
        subject: rivals.map(() => `${field}:${foldCase(value)}`),
        message: `The ${field} "${value}" is also that of ${rivals[0]?.note.path}${rivals.length > 1 ? ` and ${rivals.length - 1} more` : ''}.`,
        help: `Give each note its own ${field}, or merge them.`,
        related: rivals.map((rival) => ({ note: rival.note, at: rival.at, message: `has the same ${field}` })),
      })
    }
  },
})
