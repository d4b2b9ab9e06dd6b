import type { Rule } from 'brainlint/api'
import tagFormat from './tag-format.js'
import unknownTag from './unknown-tag.js'

export const tags: Rule[] = [tagFormat, unknownTag]
