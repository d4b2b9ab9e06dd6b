import { countOf, defineRule, listOf, STANDING_CUES, whenOf } from 'brainlint/api'
import { citations } from './lines/citations.js'
import { citedLines, driftOf, fileOfToday, seemsWrong } from './lines/drift.js'
import { linesNaming } from './lines/pointing.js'
import { lengthDoubt } from './long-notes.js'

const SOURCE = 'export function signIn() {}\n'

export default defineRule({
  id: 'stale-line',
  summary: 'A note cites a line of a file, and what it means is no longer on that line.',
  why: 'The agent opens the file there, and reads or edits other code.',
  roles: ['index', 'instruction', 'note'],
  extractors: [citations],
  cueLists: STANDING_CUES,
  examples: {
    history: [{ 'src/auth.ts': SOURCE }, { 'src/auth.ts': `${'// …\n'.repeat(5)}${SOURCE}` }],
    bad: { 'login.md': '`signIn` is at `src/auth.ts:1`.\n' },
    good: { 'login.md': '`signIn` is at `src/auth.ts:6`.\n' },
  },
  checkNote({ vault, note, report, notice }) {
    for (const { citation, question } of citedLines(vault, note)) {
      const { path, first, names } = citation
      const lines = fileOfToday(vault, question.file)?.lines ?? []
      const { answer, gap } = driftOf(vault, question)
      if (gap)
        notice(
          `stale-line had ${gap === 'none' ? 'no' : 'only part of the'} git history, so it could not check whether cited lines have moved, unless a name stands beside them.`,
        )
      const drift = answer ?? (seemsWrong(lines, question) && { wasRight: false })
      if (!drift) continue
      const name = names.find((one) => linesNaming(lines, [one]).length > 0)
      const named =
        name === undefined
          ? []
          : linesNaming(lines, [name])
              .sort((a, b) => Math.abs(a - first) - Math.abs(b - first))
              .map(String)
      const isPastEnd = first > lines.length
      // A name that was never at the line only stands near the citation by chance.
      if (!gap && !isPastEnd && !drift.wasRight && !drift.movedTo) continue
      const place = drift.movedTo
        ? `What it cited is now on line ${drift.movedTo}.`
        : name && `\`${name}\` is on ${named.length > 1 ? 'lines' : 'line'} ${listOf(named, { most: 3 })}.`
      const when = drift.change && `The lines shifted ${whenOf(drift.change)}.`
      // Where only the line has moved, the passage is as often a sample or the record of a fix, which nobody keeps up.
      const isSure = drift.wasRight || (isPastEnd && gap)
      report({
        at: citation,
        subject: `${path}:${first}`,
        group: path,
        message: isPastEnd
          ? `${path}:${first} is past the end of the file, which has ${countOf(lines.length, 'line')}.`
          : `${path}:${first} ${name && (drift.wasRight || !drift.movedTo) ? `does not point at \`${name}\`` : 'no longer points at what it did'}.`,
        help: [place, when, 'Update the number, or leave it out.'].filter(Boolean).join(' '),
        atMost: isSure && !lengthDoubt(note, citation) ? undefined : 'info',
      })
    }
  },
})
