import { defineRule, type Note, type YamlFault } from 'brainlint/api'
import { conflictMarkers } from '../files/conflict-markers.js'
import { quotingHelp, realFaults } from './repairs.js'

export default defineRule({
  id: 'frontmatter-syntax',
  summary: 'The frontmatter is invalid YAML, is never closed, or is not a mapping.',
  why: 'One such fault makes tools drop every field, so the note loses its name, description and tags without a warning.',
  level: 'error',
  fixes: 'safe: put the value in double quotes',
  isLocal: true,
  extractors: [conflictMarkers],
  examples: {
    bad: { 'deploy.md': '---\ndescription: Deploy order: database first\n---\nThen the API.\n' },
    good: { 'deploy.md': '---\ndescription: "Deploy order: database first"\n---\nThen the API.\n' },
  },
  check({ vault, notes, report, isReporting }) {
    for (const note of notes) {
      const faults = realFaults(vault, note)
      const [first] = faults
      if (!first) continue
      const isConflict = note.facts(conflictMarkers)?.some(({ start }) => start < note.bodyStart)
      if (isConflict && isReporting('merge-leftover', note)) continue
      // Only a repair that leaves the whole block valid is one.
      const all = note.frontmatter?.faults ?? []
      const edits = all.every(({ repair }) => repair) ? all.flatMap(({ repair }) => repair ?? []) : undefined
      report({
        note,
        at: first,
        subject: faults.map(({ key, kind }) => key ?? kind),
        message: messageOf(first),
        help: helpOf(note, first),
        related: faults.slice(1).map((fault) => ({ note, at: fault, message: messageOf(fault) })),
        fix: edits && {
          safety: 'safe',
          description: faults.length > 1 ? 'Quote the values' : 'Quote the value',
          edits,
        },
      })
    }
  },
})

function messageOf({ kind, key, reason }: YamlFault): string {
  if (kind === 'unclosed' || kind === 'not-a-mapping') return `The frontmatter ${reason}.`
  return `Invalid YAML: ${kind === 'invalid' ? 'this line' : `the value of "${key}"`} ${reason}.`
}

function helpOf(note: Note, { kind, repair, reason, start, end }: YamlFault): string {
  if (repair) return quotingHelp(note, repair)
  if (/^-{4,}\s*$/.test(note.text.slice(start, end))) return 'Close the frontmatter with exactly three hyphens.'
  if (kind === 'unclosed') return 'Add a line "---" below the last field.'
  if (kind === 'not-a-mapping')
    return 'Write fields between the "---" lines. For a rule at the top of a note, use "***".'
  return reason.startsWith('repeats')
    ? 'Keep one of the two.'
    : 'Mend this line or the one above; until then tools read none of the fields.'
}
