import * as z from 'zod'
import { groupBy } from '../../../base/collections.js'
import { UsageError } from '../../../base/errors.js'
import { countOf, formatNumber, listOf } from '../../../base/text/phrases.js'
import { checkChanges } from '../../../jobs/guard/changes.js'
import { checkDisk } from '../../../jobs/guard/check-disk.js'
import { checkDraft } from '../../../jobs/guard/check-draft.js'
import { findingLine } from '../../../jobs/report/compact.js'
import { failureLine, gravestFirst, listed, totals, vaultLines } from '../../../jobs/report/reporter.js'
import { applyBaseline } from '../../../workspace/baseline/apply.js'
import type { Check } from '../../../workspace/check.js'
import { type LintFinding, outcomeOf } from '../../../workspace/result.js'
import type { Answer } from '../answer.js'
import { defineTool, draftText, flag, PLAIN, paging, revision, words } from '../tool.js'

const MOST_RELATED = 3
/** Up to this many findings need no count by rule. */
const FEW = 10

export const check = defineTool({
  description:
    "Lint the project's memory: dead links and code paths, bad frontmatter, repeats, conflicts, secrets. With `draft`, judge a note's text before you write it, with what it would break in other notes.",
  input: z.strictObject({
    paths: words.optional().describe('Folders or notes; with none, all memory'),
    draft: draftText.optional().describe('The whole proposed text of the one note in `paths`, which need not exist'),
    rule: words.optional().describe('Only these rules; * is a wildcard'),
    since: revision.optional().describe('Only what is new since this git revision'),
    staged: flag("Only what git's index brings"),
    all: flag('List infos too'),
    ...paging,
  }),
  async run({ paths, draft, rule, since, staged, all = false }, call) {
    const request = call.request(paths, rule)
    const isOfChange = staged || since !== undefined
    const told = (checked: Check): Answer => answerOf(checked, request.machine.cwd, all)
    if (draft === undefined && isOfChange) return told(await checkChanges(request, { staged, since, baseline: true }))
    if (draft === undefined) return told(await applyBaseline(await checkDisk(request), request))
    const [file, other] = request.paths
    if (!file || other || isOfChange || request.source.kind(file) === 'folder')
      throw new UsageError('A draft needs the path of one note in "paths", and neither "since" nor "staged".')
    return told(await checkDraft(file, draft, request))
  },
})

function answerOf(checked: Check, cwd: string, all: boolean): Answer {
  const outcome = outcomeOf(checked, cwd)
  const { summary, notices, failures } = outcome.result
  const findings = gravestFirst(listed(outcome, { all, quiet: false })).map(({ finding }) => finding)
  const byRule = [...groupBy(findings, ({ rule }) => rule)].map(([rule, own]) => `${formatNumber(own.length)} ${rule}`)
  const sentences = [
    `${totals(summary)}.`,
    summary.fixable > 0 && `The tool fix repairs ${countOf(summary.fixable, 'finding')}.`,
    summary.infos > 0 && !all && '"all" lists the infos.',
  ]
  return {
    lead: sentences.filter(Boolean).join(' '),
    remarks: [
      ...failures.map(failureLine),
      ...notices,
      ...(findings.length > FEW ? [`By rule: ${listOf(byRule, { most: 20 })}.`] : []),
      ...vaultLines(outcome.result),
    ],
    items: findings.map(findingText),
    noun: 'finding',
    isError: failures.length > 0,
  }
}

function findingText(finding: LintFinding): string {
  const { related, fix } = finding
  const more = related.length - MOST_RELATED
  return [
    findingLine(finding, PLAIN) + (fix ? ` (${fix.safety} fix)` : ''),
    ...related.slice(0, MOST_RELATED).map(({ file, line, message }) => `  also ${file}:${line}: ${message}`),
    ...(more > 0 ? [`  and ${countOf(more, 'more place')}`] : []),
  ].join('\n')
}
