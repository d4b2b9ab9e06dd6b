import { defineRule, formatNumber, type OptionSchema, oncePer } from 'brainlint/api'
import { extracting } from '../commands.js'
import { listItems } from '../index/items.js'
import { withinGrace } from './grace.js'
import { type Caps, capsIn } from './measures.js'

const cap = (description: string): OptionSchema<number> => ({ type: 'integer', minimum: 1, description })
const CAPS = {
  lines: cap('The most lines.'),
  bytes: cap('The most bytes, with one for each line end.'),
  lineLength: cap('The most characters in a line.'),
  tokens: cap('The most tokens, by estimate.'),
  entries: cap('The most list items at the top level.'),
}

const measuresOf = oncePer(capsIn)

export default defineRule<Caps & { hard?: Caps; grace?: number }>({
  id: 'size-cap',
  summary: 'A file is over a cap on its lines, bytes, line length, tokens or entries. Each cap is judged on its own.',
  why: 'What is loaded often costs tokens every time, and a long file buries its own point.',
  isLocal: true,
  extractors: [listItems],
  options: {
    ...CAPS,
    grace: {
      type: 'number',
      minimum: 0,
      description:
        'For a cap that is only advice: the share of it by which a file may be over and get just an info. A rule file for some paths gets an info at any size.',
    },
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
  checkNote({ vault, note, options, report }) {
    const caps = options()
    // Advice on length is for what loads on every turn, which a rule for some paths does not.
    const isScoped = note.readers.some(({ files: { globs } }) => globs && note.strings(globs.key).length > 0)
    const grace = caps.grace && isScoped ? Infinity : caps.grace
    for (const { name, most, says, help, measure } of measuresOf(caps)) {
      const hard = caps.hard?.[name]
      for (const { size, at } of measure(note, most).filter((part) => part.size > most)) {
        const limit =
          hard === undefined || hard <= most
            ? `the cap of ${formatNumber(most)}`
            : size > hard
              ? `the hard cap of ${formatNumber(hard)} (the target is ${formatNumber(most)})`
              : `the target of ${formatNumber(most)}`
        report({
          at,
          subject: name,
          amount: size - most,
          atMost: withinGrace(note, 'size-cap', size, most, grace),
          message: `${says(formatNumber(size))}, over ${limit}.`,
          help,
          command: name === 'lineLength' ? undefined : extracting(vault, note),
        })
      }
    }
  },
})
