import type { Rule } from 'brainlint/api'
import duplicateId from './duplicate-id.js'
import frontmatterSchema from './frontmatter-schema.js'
import frontmatterSyntax from './frontmatter-syntax.js'
import frontmatterTrap from './frontmatter-trap.js'
import requiredSections from './required-sections.js'

export const frontmatter: Rule[] = [
  frontmatterSyntax,
  frontmatterTrap,
  frontmatterSchema,
  requiredSections,
  duplicateId,
]
