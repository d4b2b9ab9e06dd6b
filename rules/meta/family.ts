import type { Rule } from 'brainlint/api'
import unusedSuppression from './unused-suppression.js'

export const meta: Rule[] = [unusedSuppression]
