import { baseName, defineRule, ROLES } from 'brainlint/api'
import { merging, moving } from '../commands.js'
import { conflictCopyOf } from './conflict-copies.js'
import { conflictMarkers } from './conflict-markers.js'

export default defineRule({
  id: 'merge-leftover',
  summary: 'A note holds conflict markers, or is a conflict copy from Syncthing, Dropbox or iCloud.',
  why: 'The agent reads both sides of the conflict as true.',
  level: 'error',
  roles: ROLES,
  isLocal: true,
  extractors: [conflictMarkers],
  examples: {
    bad: { 'proxy.md': 'The proxy:\n\n<<<<<<< HEAD\nport 80\n=======\nport 81\n>>>>>>> laptop\n' },
    good: { 'proxy.md': 'The proxy:\n\nport 81\n' },
  },
  checkNote({ vault, note, report }) {
    for (const at of note.facts(conflictMarkers) ?? []) {
      report({
        at,
        subject: 'marker',
        atMost: endsWithFence(note.text, at.start) ? 'warning' : undefined,
        message: 'A merge conflict was left in this note.',
        help: 'Keep the side that is true, and delete the rest with its marker lines.',
      })
    }
    const copy = conflictCopyOf(vault, note)
    if (!copy) return
    const original = vault.noteAt(copy.original)
    report({
      subject: 'copy',
      // A number at the end of a name may also be a person's own.
      atMost: copy.service === 'iCloud' ? 'warning' : undefined,
      message: `This looks like a conflict copy of ${baseName(copy.original)}, made by ${copy.service}.`,
      help: original
        ? 'Carry over what the original lacks, then delete the copy.'
        : 'The original is gone: give this copy its name.',
      command: original ? merging([note], original, 'do both') : moving(note, copy.original),
      related: original && [{ note: original, message: 'the original' }],
    })
  },
})

/** A stray fence further up turns code into text, and so makes a conflict of a sample of one. */
function endsWithFence(text: string, start: number): boolean {
  const closing = text.indexOf('\n>>>>>>>', start)
  return closing !== -1 && /^\n.*\n```[ \t]*(?:\n|$)/.test(text.slice(closing, closing + 300))
}
