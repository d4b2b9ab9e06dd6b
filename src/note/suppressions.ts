import { lineAround, type Span } from '../text/span.js'
import type { Suppression } from './types.js'

const DIRECTIVE = /<!--\s*brainlint-(disable-next-line|disable-file|disable|enable)(?=\s|-->)([^<]*?)-->/g

/** Reads the `brainlint-…` comments in the spans that are HTML, so that one shown in code does nothing. */
export function findSuppressions(text: string, html: readonly Span[]): Suppression[] {
  if (!text.includes('brainlint-')) return []
  const suppressions: Suppression[] = []
  let open: { rule: string; covers: Span }[] = []
  for (const span of html) {
    for (const match of text.slice(span.start, span.end).matchAll(DIRECTIVE)) {
      const [whole, directive, words = ''] = match
      const start = span.start + match.index
      const end = start + whole.length
      const rules: string[] = words.replace(/(?:^|\s)--.*/s, '').match(/[^\s,]+/g) ?? []
      if (directive === 'enable') {
        const closes = (rule: string): boolean => rules.length === 0 || rules.includes(rule)
        for (const range of open) if (closes(range.rule)) range.covers.end = start
        open = open.filter((range) => !closes(range.rule))
        continue
      }
      const covered =
        directive === 'disable-next-line'
          ? nextLine(text, end)
          : { start: directive === 'disable' ? end : 0, end: text.length + 1 }
      const ranges = (rules.length > 0 ? rules : ['*']).map((rule) => ({ rule, covers: { ...covered } }))
      if (directive === 'disable') open.push(...ranges)
      suppressions.push({
        start,
        end,
        rules,
        covers: Object.fromEntries(ranges.map(({ rule, covers }) => [rule, covers])),
      })
    }
  }
  return suppressions
}

/** The next line with anything on it, since formatters put a blank line after a comment. */
function nextLine(text: string, from: number): Span {
  const filled = /\S/g
  filled.lastIndex = lineAround(text, from).end
  const line = lineAround(text, filled.exec(text)?.index ?? text.length)
  return { start: line.start, end: line.end + 1 }
}
