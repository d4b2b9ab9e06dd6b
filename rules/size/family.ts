import type { Rule } from 'brainlint/api'
import descriptionLength from './description-length.js'
import loadLimit from './load-limit.js'
import sizeCap from './size-cap.js'
import tokenBudget from './token-budget.js'

export const size: Rule[] = [sizeCap, loadLimit, descriptionLength, tokenBudget]
