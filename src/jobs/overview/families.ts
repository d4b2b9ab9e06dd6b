import { familyOfRule } from '../../../rules/index.js'
import { compareText, groupBy } from '../../base/collections.js'
import type { Severity } from '../../reading/config/types.js'
import type { LintFinding } from '../../workspace/result.js'
import type { Counts, Family } from './types.js'

/** The families that have findings, and their rules, the gravest first. */
export function familiesOf(findings: readonly LintFinding[]): Family[] {
  return [...groupBy(findings, ({ rule }) => familyOfRule(rule) ?? 'plugins')]
    .map(([family, members]) => ({
      family,
      ...countsOf(members),
      rules: [...groupBy(members, ({ rule }) => rule)]
        .map(([rule, own]) => ({ rule, ...countsOf(own) }))
        .sort((a, b) => gravestFirst(a, b) || compareText(a.rule, b.rule)),
    }))
    .sort((a, b) => gravestFirst(a, b) || compareText(a.family, b.family))
}

function countsOf(findings: readonly LintFinding[]): Counts {
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length
  return { errors: count('error'), warnings: count('warning'), infos: count('info') }
}

function gravestFirst(a: Counts, b: Counts): number {
  return b.errors - a.errors || b.warnings - a.warnings || b.infos - a.infos
}
