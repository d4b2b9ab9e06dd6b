import { countOf, defineRule } from 'brainlint/api'

export default defineRule<{ sparseUnder?: number; records: boolean }>({
  id: 'empty-note',
  summary: 'A note has no content below its frontmatter.',
  why: 'The agent spends a read on it and learns nothing.',
  roles: ['note'],
  isLocal: true,
  options: {
    sparseUnder: { type: 'integer', minimum: 1, description: 'A note with fewer words than this is an info.' },
    records: { type: 'boolean', default: false, description: 'A note of fields alone is a record, and only an info.' },
  },
  examples: {
    bad: { 'deploy.md': '---\nname: deploy\n---\n' },
    good: { 'deploy.md': 'Run `make ship`.\n' },
  },
  check({ notes, options, report }) {
    for (const note of notes) {
      const { sparseUnder = 0, records } = options(note)
      const { words } = note.size
      // Text that a broken block swallowed is not missing.
      if (note.frontmatter?.faults.some(({ repair }) => !repair)) continue
      if (words === 0) {
        const hasFields = (note.frontmatter?.entries.length ?? 0) > 0
        const message = hasFields ? 'This note has nothing below its frontmatter.' : 'This note is empty.'
        report({ note, message, help: 'Write it or delete it.', atMost: records && hasFields ? 'info' : undefined })
      } else if (words < sparseUnder) {
        const message = `This note is sparse: ${countOf(words, 'word')}, where ${sparseUnder} are expected.`
        report({ note, message, help: 'Fill it out, or merge it into a related note.', atMost: 'info' })
      }
    }
  },
})
