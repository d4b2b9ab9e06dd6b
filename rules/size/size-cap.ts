import {
  characterCount,
  defineRule,
  estimateTokens,
  formatNumber,
  lineSpans,
  type Note,
  type OptionSchema,
  type Span,
} from 'brainlint/api'
import { listItems, listsOf } from '../index/items.js'

interface Caps {
  lines?: number
  bytes?: number
  lineLength?: number
  tokens?: number
  entries?: number
}

interface Excess {
  size: number
  at?: Span
}

const cap = (description: string): OptionSchema<number> => ({ type: 'integer', minimum: 1, description })
const CAPS = {
  lines: cap('The most lines.'),
  bytes: cap('The most bytes, with one for each line end.'),
  lineLength: cap('The most characters in a line.'),
  tokens: cap('The most tokens, by estimate.'),
  entries: cap('The most list items at the top level.'),
}

const MEASURES: Record<
  keyof Caps,
  { says(size: string): string; help: string; measure(note: Note, most: number): Excess[] }
> = {
  lines: {
    says: (size) => `This file has ${size} lines`,
    help: 'Cut it down, or move detail into a linked note.',
    measure: (note, most) =>
      note.size.lines > most ? [{ size: note.size.lines, at: lineSpans(note.text)[most] }] : [],
  },
  bytes: {
    says: (size) => `This file has ${size} bytes`,
    help: 'Cut it down, or move detail into a linked note.',
    measure: (note) => [{ size: note.size.bytes }],
  },
  lineLength: {
    says: (size) => `This line has ${size} characters`,
    help: 'Shorten it, or move detail into a linked note.',
    measure: ({ text }, most) =>
      lineSpans(text)
        .filter(({ start, end }) => end - start > most)
        .map(({ start, end }) => ({ size: characterCount(text.slice(start, end)), at: { start, end } })),
  },
  tokens: {
    says: (size) => `This file has an estimated ${size} tokens`,
    help: 'Cut it down, or move detail into a linked note.',
    measure: (note) => [{ size: estimateTokens(note.text) }],
  },
  entries: {
    says: (size) => `This file has ${size} entries`,
    help: 'Merge related entries, and archive those that are done with.',
    measure(note, most) {
      const items = listsOf(note).flat()
      return [{ size: items.length, at: items[most] }]
    },
  },
}

export default defineRule<Caps & { hard?: Caps }>({
  id: 'size-cap',
  summary: 'A file is over a cap on its lines, bytes, line length, tokens or entries. Each cap trips on its own.',
  why: 'What is loaded often costs tokens every time, and a long file buries its own point.',
  isLocal: true,
  extractors: [listItems],
  options: {
    ...CAPS,
    hard: {
      type: 'object',
      properties: CAPS,
      additionalProperties: false,
      description: 'Second, higher caps, which the message names once they are passed too.',
    },
  },
  examples: {
    config: { rules: { 'size-cap': ['warning', { lines: 2 }] } },
    bad: { 'stack.md': '- Node\n- Postgres\n- Redis\n' },
    good: { 'stack.md': '- Node\n- Postgres and Redis\n' },
  },
  check({ notes, options, report }) {
    for (const note of notes) {
      const caps = options(note)
      for (const name of Object.keys(CAPS) as (keyof Caps)[]) {
        const most = caps[name]
        if (most === undefined) continue
        const { says, help, measure } = MEASURES[name]
        const hard = caps.hard?.[name]
        for (const { size, at } of measure(note, most).filter((excess) => excess.size > most)) {
          const limit =
            hard === undefined || hard <= most
              ? `the cap of ${formatNumber(most)}`
              : size > hard
                ? `the hard cap of ${formatNumber(hard)} (the target is ${formatNumber(most)})`
                : `the target of ${formatNumber(most)}`
          report({
            note,
            at,
            subject: name,
            amount: size - most,
            message: `${says(formatNumber(size))}, over ${limit}.`,
            help,
          })
        }
      }
    }
  },
})
