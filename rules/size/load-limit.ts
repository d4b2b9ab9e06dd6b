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
  shorten,
} from 'brainlint/api'
import { overflowFix } from './overflow-fix.js'

interface Options extends LoadLimit {
  together?: { characters: number; order: string[] }
}

export default defineRule<Options>({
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
    /** What the files loaded earlier leave of a shared budget. */
    const leftFor = (note: Note, { characters, order }: NonNullable<Options['together']>): number => {
      const earlier = notes.filter(({ path }) => order.slice(0, Math.max(0, order.indexOf(note.path))).includes(path))
      const used = earlier.map((other) => Math.min(loadOf(other, {}).characters, options(other).characters ?? Infinity))
      return Math.max(0, characters - used.reduce((sum, size) => sum + size, 0))
    }
    for (const note of notes) {
      const { together, ...own } = options(note)
      const left = together ? leftFor(note, together) : Infinity
      const limit = { ...own, characters: Math.min(own.characters ?? Infinity, left) }
      // A file never has more characters than bytes.
      if (note.size.lines <= (limit.lines ?? Infinity) && note.size.bytes <= limit.characters) continue
      const load = loadOf(note, limit)
      const lost = load.lines.slice(load.kept).filter(({ start, end }) => note.text.slice(start, end).trim() !== '')
      const [first] = lost
      if (!first) continue
      const isShared = together && left < (own.characters ?? Infinity)
      const reach = isShared
        ? `${formatNumber(together.characters)} characters of its files together`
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

function lossOf({ text }: Note, lost: Span[]): string {
  const names = lost.flatMap(({ start, end }) => {
    const item = /^\s*(?:[-*+]|\d+[.)])\s+(.*)/.exec(text.slice(start, Math.min(end, start + 2000)))?.[1]
    return item ? [`"${shorten(/\[\[?([^\]|]+)/.exec(item)?.[1] ?? item, 40)}"`] : []
  })
  if (names.length === 0) return `the last ${countOf(lost.length, 'line')} of text`
  return `${countOf(names.length, 'entry', 'entries')}: ${listOf(names, { most: 5 })}`
}
