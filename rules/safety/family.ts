import type { Rule } from 'brainlint/api'

export const safety: Rule[] = []
