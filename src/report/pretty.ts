import { compareText, groupBy } from '../collections.js'
import { SEVERITIES } from '../config/types.js'
import { countOf, formatNumber, listOf } from '../text/phrases.js'
import { printable } from '../text/printable.js'
import { excerptOf } from './frame.js'
import { listed, painter, type Reporter, type ReportOptions, totals, vaultLines } from './reporter.js'
import type { LintResult, Shown } from './result.js'

/** Up to this many findings are all shown. */
const FLOOD = 20
const SHOWN_PER_RULE = 3
const RELATED_SHOWN = 3
const GROUPS_SHOWN = 5

export const pretty: Reporter = (outcome, options) => {
  const { result } = outcome
  const { dim, bold } = options.colors
  const findings = listed(outcome, options)
  if (options.quiet && findings.length === 0) return ''
  const isFolded = !options.all && findings.length > FLOOD
  const byRule = rulesByWeight(findings)
  const blocks = isFolded
    ? byRule.flatMap((group) => foldedBlocks(group, options))
    : findings.map((one) => block(one, options))
  const closing = [
    ...result.notices.map((notice) => `Note: ${printable(notice)}`),
    ...vaultLines(result).map(dim),
    `${bold(`${totals(result.summary)}.`)} ${nextStep(result, isFolded && byRule.some((group) => group.length > SHOWN_PER_RULE + 1), options)}`.trimEnd(),
  ]
  return `${[...blocks, ...(findings.length > FLOOD ? [table(byRule, options)] : []), closing.join('\n')].join('\n\n')}\n`
}

function block({ finding, origin }: Shown, { colors, width }: ReportOptions): string {
  const { severity, rule, message, file, line, column, help, related, fix } = finding
  const paint = painter(colors, severity)
  const gutter = ' '.repeat(Math.max(2, String(line).length))
  const isWholeFile = origin.end === 0
  const lines = [
    `${paint(colors.bold(severity))} ${colors.bold(`${rule}:`)} ${printable(message)}`,
    `${gutter}${colors.dim('┌─')} ${printable(file)}:${line}:${column}`,
  ]
  if (!isWholeFile) {
    const excerpt = excerptOf(origin.vault.textOf(origin.file) ?? '', origin, width - gutter.length - 2)
    lines.push(
      `${colors.dim(`${String(line).padStart(2)}│`)} ${excerpt.line}`,
      `${gutter}${colors.dim('│')} ${paint(excerpt.marks)}`,
    )
  }
  for (const place of related.slice(0, RELATED_SHOWN)) {
    lines.push(`${gutter}${colors.cyan('also:')} ${printable(`${place.file}:${place.line}: ${place.message}`)}`)
  }
  if (related.length > RELATED_SHOWN)
    lines.push(`${gutter}${colors.cyan('also:')} ${countOf(related.length - RELATED_SHOWN, 'more place')}`)
  const advice = [help, fix && colors.dim(`(${fix.safety === 'safe' ? '--fix' : '--fix --unsafe-fixes'} does this)`)]
  if (help || fix)
    lines.push(
      `${gutter}${colors.cyan('help:')} ${[printable(help || `${fix?.description}.`), advice[1]].filter(Boolean).join(' ')}`,
    )
  return lines.join('\n')
}

/** The gravest rule comes last, where the eye lands when the output stops. */
function rulesByWeight(findings: Shown[]): Shown[][] {
  const rank = ({ finding }: Shown): number => SEVERITIES.indexOf(finding.severity)
  return [...groupBy(findings, ({ finding }) => `${finding.severity} ${finding.rule}`).values()].sort(
    (a, b) =>
      rank(b[0] as Shown) - rank(a[0] as Shown) ||
      b.length - a.length ||
      compareText(a[0]?.finding.rule ?? '', b[0]?.finding.rule ?? ''),
  )
}

function foldedBlocks(group: Shown[], options: ReportOptions): string[] {
  if (group.length <= SHOWN_PER_RULE + 1) return group.map((one) => block(one, options))
  const commonest = [...groupBy(group, ({ origin }) => origin.group)].sort(([, a], [, b]) => b.length - a.length)
  const repeated = commonest.filter(([, members]) => members.length > 1)
  const samples = [...new Set([...repeated.map(([, members]) => members[0] as Shown), ...group])].slice(
    0,
    SHOWN_PER_RULE,
  )
  const files = new Set(group.map(({ finding }) => finding.file)).size
  const tally = repeated.slice(0, GROUPS_SHOWN).map(([name, members]) => `${name} (${formatNumber(members.length)})`)
  const rest = `… and ${formatNumber(group.length - samples.length)} more of ${group[0]?.finding.rule}; ${formatNumber(group.length)} in all, in ${countOf(files, 'file')}.`
  return [
    ...samples.map((one) => block(one, options)),
    options.colors.dim(printable(tally.length > 0 ? `${rest} Most often: ${listOf(tally)}.` : rest)),
  ]
}

function table(byRule: Shown[][], { colors }: ReportOptions): string {
  const widest = Math.max(...byRule.map((group) => formatNumber(group.length).length))
  return byRule
    .toReversed()
    .map((group) => {
      const { severity, rule } = (group[0] as Shown).finding
      return `${formatNumber(group.length).padStart(widest + 2)}  ${painter(colors, severity)(severity.padEnd(7))}  ${rule}`
    })
    .join('\n')
}

function nextStep({ summary, findings }: LintResult, isFolded: boolean, { all }: ReportOptions): string {
  const gravest =
    findings.find(({ severity }) => severity === 'error') ?? findings.find(({ severity }) => severity === 'warning')
  if (!gravest) return summary.infos > 0 && !all ? 'Nothing needs mending; --all lists the infos.' : ''
  const first =
    summary.fixable > 0
      ? `--fix repairs ${formatNumber(summary.fixable)}`
      : `Start with ${gravest.severity === 'error' ? 'the errors' : 'the warnings'}`
  const more = isFolded
    ? '--all or --rule ID --all lists every finding'
    : `\`brainlint rules ${gravest.rule}\` explains the rule`
  return `${first}; ${more}.`
}
