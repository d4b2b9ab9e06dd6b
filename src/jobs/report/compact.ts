import type { Colors } from 'picocolors/types.js'
import { printable } from '../../base/text/printable.js'
import type { LintFinding } from '../../workspace/result.js'
import { atLineStart, fullMessage, listed, painter, type Reporter, totals, vaultLines } from './reporter.js'

/** One line a finding, in the form that editors jump to. */
export const compact: Reporter = (outcome, options) => {
  const { result } = outcome
  const lines = listed(outcome, options).map(({ finding }) => findingLine(finding, options.colors))
  if (options.quiet && lines.length === 0) return ''
  return `${[...lines, ...result.notices.map((notice) => `Note: ${printable(notice)}`), `${vaultLines(result).join('; ')}: ${totals(result.summary).toLowerCase()}.`].join('\n')}\n`
}

export function findingLine(finding: LintFinding, colors: Colors): string {
  const { file, line, column, severity, rule } = finding
  const path = atLineStart(printable(file))
  return `${path}:${line}:${column}: ${painter(colors, severity)(severity)} ${rule}: ${printable(fullMessage(finding))}`
}
