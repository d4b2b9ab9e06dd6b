import { defineExtractor, defineRule, MONTH_NAME, matchesOf, NUMBER_WORDS, type Span, spanAt } from 'brainlint/api'

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day'
const AMOUNT = `(?:\\d+|an?|${NUMBER_WORDS.slice(1).join('|')}|a few|a couple of|several)`
const RELATIVE = new RegExp(
  `\\b(?:(?:next|last|this) (?:${WEEKDAY}|week(?:end)?|month|quarter|sprint)|(?:next|last) (?:year|night)|${AMOUNT} (?:day|week|month|year)s? (?:ago|from now)|yesterday|tomorrow)\\b(?![-/'’])`,
  'gi',
)
/** A quick first look: every match holds one of these. */
const HINT = /(?:next|last|this) [mtwfsqyn]| ago\b|from now|yesterday|tomorrow/i
/** "the last week of May" and "until the next sprint" are not counted from the day of writing. */
const NOT_FROM_TODAY = /(?:\b(?:the|each|every|its|their|your)\s+|["“'‘/])$/i
const ABSOLUTE_DATE = new RegExp(`\\d{4}-\\d\\d-\\d\\d|\\b${MONTH_NAME}\\.? \\d`, 'i')
const NEARBY = 40

const relativeDates = defineExtractor<Span[]>({
  id: 'relative-dates',
  version: 1,
  roles: ['note', 'index'],
  extract({ prose }) {
    if (!HINT.test(prose)) return []
    return matchesOf(RELATIVE, prose).flatMap(({ index: start, 0: phrase }) => {
      const end = start + phrase.length
      const before = prose.slice(Math.max(0, start - NEARBY), start).replace(/^.*\n/s, '')
      const after = prose.slice(end, end + NEARBY).replace(/\n.*/s, '')
      return NOT_FROM_TODAY.test(before) || ABSOLUTE_DATE.test(`${before} ${after}`) ? [] : [{ start, end }]
    })
  },
})

export default defineRule({
  id: 'relative-date',
  summary: 'A lasting note says "next Thursday" or "two weeks ago", with no date beside it. English only.',
  why: 'The agent reads it months later and counts from that day.',
  level: 'info',
  roles: ['note', 'index'],
  isLocal: true,
  extractors: [relativeDates],
  examples: {
    bad: { 'audit.md': 'Send the report next Thursday.\n' },
    good: { 'audit.md': 'Send the report on 2026-03-12.\n' },
  },
  checkNote({ note, report }) {
    // A dated name says which day is meant.
    if (/\d{4}-\d\d-\d\d/.test(note.stem)) return
    for (const at of note.facts(relativeDates) ?? []) {
      if (spanAt(note.links, at.start) || note.text.slice(at.start, at.end) === note.stem) continue
      // So does a dated heading or entry.
      if (note.standingEvidenceAt(at).sign === 'date') continue
      report({
        at,
        message: `"${note.text.slice(at.start, at.end)}" will mean another day when this is read.`,
        help: 'Write the date.',
      })
    }
  },
})
