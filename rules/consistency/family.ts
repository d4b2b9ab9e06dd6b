import type { Rule } from 'brainlint/api'

export const consistency: Rule[] = []
