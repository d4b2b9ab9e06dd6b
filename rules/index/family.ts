import type { Rule } from 'brainlint/api'
import generatedOutdated from './generated-outdated.js'
import indexDuplicateEntry from './index-duplicate-entry.js'
import indexFormat from './index-format.js'
import indexMissingEntry from './index-missing-entry.js'

export const index: Rule[] = [indexMissingEntry, indexDuplicateEntry, indexFormat, generatedOutdated]
