import type { Colors } from 'picocolors/types.js'
import { countOf, listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import { SEVERITIES, type Severity } from '../../reading/config/types.js'
import type { Failure } from '../../workspace/engine/finding.js'
import type { LintFinding, LintResult, Outcome, Shown, Summary } from '../../workspace/result.js'

export interface ReportOptions {
  /** No folding, and infos too. */
  all: boolean
  /** Errors only. */
  quiet: boolean
  colors: Colors
  /** Of the terminal, in cells. */
  width: number
  /** The command that makes the same check, of one rule if that is given. */
  command(rule?: string): string
}

/** Up to this many findings are all shown; of more, `pretty` gives a digest. */
export const FLOOD = 20

export type Reporter = (outcome: Outcome, options: ReportOptions) => string

/** The findings that a listing for people shows. */
export function listed({ shown }: Outcome, { all, quiet }: Pick<ReportOptions, 'all' | 'quiet'>): Shown[] {
  return shown.filter(({ finding }) => (quiet ? finding.severity === 'error' : all || finding.severity !== 'info'))
}

export function gravestFirst(shown: readonly Shown[]): Shown[] {
  const rank = ({ finding }: Shown): number => SEVERITIES.indexOf(finding.severity)
  return shown.toSorted((a, b) => rank(a) - rank(b))
}

export function fullMessage({ message, help }: LintFinding): string {
  return help ? `${message} ${help}` : message
}

export function painter(colors: Colors, severity: Severity): (text: string) => string {
  return { error: colors.red, warning: colors.yellow, info: colors.blue }[severity]
}

/** A line that starts with `::` is a command to a GitHub runner, so a path must not start one that way. */
export function atLineStart(path: string): string {
  return path.replace(/^(?=\s*::)/, './')
}

export function totals({ errors, warnings, infos }: Summary): string {
  const counts = [
    errors && countOf(errors, 'error'),
    warnings && countOf(warnings, 'warning'),
    infos && countOf(infos, 'info'),
  ]
  return listOf(counts.filter((count) => count !== 0)) || 'No problems'
}

export function failureLine({ rule, plugin, message }: Failure): string {
  return `the rule ${rule}${plugin ? ` of the plugin ${plugin}` : ''} failed, so its findings may be incomplete: ${message}`
}

/** One line for each vault that was checked. */
export function vaultLines({ vaults, instructions }: LintResult): string[] {
  return [
    ...vaults.map(({ root, preset, notes }) => `Checked ${root} (${preset}, ${countOf(notes, 'note')})`),
    ...instructions.map(
      ({ root, files }) => `Checked ${countOf(files, 'instruction file')}${root === '.' ? '' : ` in ${root}`}`,
    ),
  ].map(printable)
}
