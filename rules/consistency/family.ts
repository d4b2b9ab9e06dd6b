import type { Rule } from 'brainlint/api'
import conflictingRule from './conflicting-rule.js'
import conflictingStatus from './conflicting-status.js'
import conflictingValue from './conflicting-value.js'
import duplicateNote from './duplicate-note.js'
import duplicatePassage from './duplicate-passage.js'
import retiredReference from './retired-reference.js'
import topicSprawl from './topic-sprawl.js'

export const consistency: Rule[] = [
  duplicateNote,
  duplicatePassage,
  conflictingValue,
  conflictingStatus,
  conflictingRule,
  retiredReference,
  topicSprawl,
]
