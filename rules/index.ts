import type { Rule } from 'brainlint/api'
import { consistency } from './consistency/family.js'
import { files } from './files/family.js'
import { freshness } from './freshness/family.js'
import { frontmatter } from './frontmatter/family.js'
import { index } from './index/family.js'
import { links } from './links/family.js'
import { loading } from './loading/family.js'
import { meta } from './meta/family.js'
import { safety } from './safety/family.js'
import { size } from './size/family.js'
import { tags } from './tags/family.js'

export const RULE_FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  files,
  size,
  loading,
  frontmatter,
  links,
  index,
  tags,
  freshness,
  consistency,
  safety,
  meta,
}

export const builtInRules: readonly Rule[] = Object.values(RULE_FAMILIES).flat()

const familyById = new Map(
  Object.entries(RULE_FAMILIES).flatMap(([family, rules]) => rules.map(({ id }) => [id, family] as const)),
)

/** A plugin's rule has none. */
export function familyOfRule(id: string): string | undefined {
  return familyById.get(id)
}
