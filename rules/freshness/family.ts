import type { Rule } from 'brainlint/api'
import archiveCandidate from './archive-candidate.js'
import relativeDate from './relative-date.js'
import staleNote from './stale-note.js'
import undatedEntry from './undated-entry.js'

export const freshness: Rule[] = [staleNote, archiveCandidate, relativeDate, undatedEntry]
