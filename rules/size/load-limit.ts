import {
  countOf,
  defineRule,
  formatNumber,
  type Load,
  type LoadLimit,
  listOf,
  loadOf,
  type Note,
  type Span,
} from 'brainlint/api'
import { entryName, type LoadOptions, limitAmong, lostLines } from './losses.js'
import { overflowFix } from './overflow-fix.js'

export default defineRule<LoadOptions>({
  id: 'load-limit',
  summary: "A file runs past what the agent's loader reads. The finding stands on the first lost line.",
  why: 'The tail is dropped without a word to the user, and it is usually the newest memories.',
  level: 'error',
  fixes: 'unsafe: drop blank lines, then move the last entries to a linked second index',
  options: {
    lines: { type: 'integer', minimum: 1, description: 'The lines that are loaded.' },
    characters: { type: 'integer', minimum: 1, description: 'The characters that are loaded, in UTF-16 units.' },
    strip: { type: 'boolean', description: 'The loader drops frontmatter and block comments before it measures.' },
    together: {
      type: 'object',
      required: ['characters', 'order'],
      properties: { characters: { type: 'integer', minimum: 1 }, order: { type: 'array', items: { type: 'string' } } },
      additionalProperties: false,
      description: 'A number of `characters` that several files share, and the `order` of their paths in loading.',
    },
  },
  isLocal: true,
  examples: {
    config: { rules: { 'load-limit': ['error', { lines: 2 }] } },
    bad: { 'stack.md': '- Node\n- Postgres\n- Redis\n' },
    good: { 'stack.md': '- Node\n- Postgres and Redis\n' },
  },
  check({ vault, notes, options, report }) {
    for (const note of notes) {
      const { isShared, ...limit } = limitAmong(notes, note, options)
      // A file never has more characters than bytes.
      if (note.size.lines <= (limit.lines ?? Infinity) && note.size.bytes <= (limit.characters ?? Infinity)) continue
      const load = loadOf(note, limit)
      const lost = lostLines(note, load)
      const [first] = lost
      if (!first) continue
      const reach = isShared
        ? `${formatNumber(options(note).together?.characters ?? 0)} characters of its files together`
        : reachOf(load, limit)
      report({
        note,
        at: first,
        subject: 'limit',
        amount: lost.reduce((sum, { start, end }) => sum + end - start + 1, 0),
        message: `The agent loads only ${reach}, so it never sees ${lossOf(note, lost)}.`,
        help: 'Shorten or merge entries, or move some to a second file and link it from the top.',
        fix: note.role === 'index' && !isShared ? overflowFix(vault, note, load, limit) : undefined,
      })
    }
  },
})

function reachOf({ lines, characters, kept }: Load, limit: LoadLimit): string {
  return kept === limit.lines
    ? `the first ${formatNumber(kept)} of these ${formatNumber(lines.length)} lines`
    : `the first ${formatNumber(limit.characters ?? 0)} of these ${formatNumber(characters)} characters`
}

function lossOf(note: Note, lost: Span[]): string {
  const names = lost.flatMap((line) => entryName(note, line) ?? []).map((name) => `"${name}"`)
  if (names.length === 0) return `the last ${countOf(lost.length, 'line')} of text`
  return `${countOf(names.length, 'entry', 'entries')}: ${listOf(names, { most: 5 })}`
}
