import type { Rule } from 'brainlint/api'
import indexDuplicateEntry from './index-duplicate-entry.js'
import indexFormat from './index-format.js'
import indexMissingEntry from './index-missing-entry.js'

export const index: Rule[] = [indexMissingEntry, indexDuplicateEntry, indexFormat]
