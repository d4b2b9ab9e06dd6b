import {
  defineRule,
  foldCase,
  isRetired,
  type Note,
  ROLES,
  type Role,
  relativePath,
  stemOf,
  targetOf,
  type Vault,
} from 'brainlint/api'
import { conflictCopyOf } from '../files/conflict-copies.js'
import { unindexedNotes } from '../index/coverage.js'
import { deadLinks } from './dead-links.js'

/** Where a reader starts, so nothing need lead there. */
const ENTRY_NAME = /^(?:readme|index|_index|home|contributing|license)$/i

export default defineRule<{ evidence?: Role }>({
  id: 'orphan-note',
  summary: 'Nothing links to a note. Silent in a vault whose notes never link to each other.',
  why: 'An agent that follows links never comes to it.',
  level: 'info',
  roles: ['note', 'log'],
  options: {
    evidence: {
      enum: [...ROLES],
      description: 'Look the other way: the note must link to a file with this role, which is its evidence.',
    },
  },
  examples: {
    bad: { 'index.md': '- [[kiln]]\n', 'kiln.md': 'Fire slowly.\n', 'glaze.md': 'Two coats.\n' },
    good: { 'index.md': '- [[kiln]]\n', 'kiln.md': 'Fire slowly, after the [[glaze]].\n', 'glaze.md': 'Two coats.\n' },
  },
  check({ vault, notes, options, report, isReporting }) {
    const hasLinks = vault.notes.some((note) => vault.edgesFrom(note).length > 0)
    const unindexed = new Set(
      unindexedNotes(
        vault,
        notes.filter((note) => isReporting('index-missing-entry', note)),
      ).map(({ note }) => note),
    )
    // A dead link that ends in a note's name is one fault, and `broken-link` has it.
    const wanted = new Set(deadLinks(vault, vault.notes).map(({ link }) => foldCase(stemOf(link.target))))
    for (const note of notes) {
      const { evidence } = options(note)
      if (ENTRY_NAME.test(note.stem) || isRetired(note) || conflictCopyOf(vault, note)) continue
      if (evidence) {
        if (reaches(vault, note, evidence)) continue
        const message = `This note has lost its evidence: it links to no ${evidence === 'archive' ? 'archived source' : evidence}.`
        report({ note, subject: 'evidence', message, help: 'Link it to what it was distilled from.' })
      } else if (
        hasLinks &&
        note.role === 'note' &&
        !note.isListedAsLoaded &&
        !unindexed.has(note) &&
        !wanted.has(foldCase(note.stem)) &&
        vault.edgesTo(note).length === 0
      ) {
        report({
          note,
          message: 'Nothing links to this note.',
          help: 'Link it from a related note or an index, or archive it.',
        })
      }
    }
  },
})

function reaches(vault: Vault, note: Note, role: Role): boolean {
  const files = vault.linksOf(note).flatMap(({ to }) => targetOf(to)?.file ?? [])
  return files.some((file) => file !== note.file && vault.settings.roleOf(relativePath(vault.root, file)) === role)
}
