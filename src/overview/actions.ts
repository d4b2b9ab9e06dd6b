import { compareText, groupBy } from '../collections.js'
import { SEVERITIES, type Severity } from '../config/types.js'
import type { LintFinding } from '../report/result.js'
import { countOf } from '../text/phrases.js'
import type { Action } from './types.js'

const MOST_ACTIONS = 3

/** What cannot wait, whatever else is as severe: a leak, hidden instructions, and memory that is lost or unread. */
const URGENT = ['secret', 'hidden-text', 'load-limit', 'elided-content', 'merge-leftover', 'token-budget']

/** By rule: the verb, the thing that is counted, and its plural where `s` does not make it. */
const TASKS: Record<string, [verb: string, singular: string, plural?: string]> = {
  secret: ['Revoke and remove', 'secret'],
  'hidden-text': ['Read and remove', 'piece of hidden text', 'pieces of hidden text'],
  'elided-content': ['Restore', 'passage lost to a placeholder', 'passages lost to placeholders'],
  'merge-leftover': ['Resolve', 'unfinished merge'],
  'load-limit': ['Shorten', 'file whose end the agent never loads', 'files whose ends the agent never loads'],
  'token-budget': ['Lighten', 'load that is over the token budget', 'loads that are over the token budget'],
  'size-cap': ['Get back under', 'size cap'],
  'frontmatter-syntax': ['Mend', 'invalid frontmatter block'],
  'frontmatter-schema': ['Mend', 'frontmatter fault'],
  'required-sections': ['Add the missing sections of', 'note'],
  'broken-link': ['Mend', 'broken link'],
  'broken-anchor': ['Mend', 'link to a missing heading', 'links to missing headings'],
  'broken-ref': ['Mend', 'broken ref'],
  'broken-import': ['Mend', 'broken import'],
  'ambiguous-link': ['Pin down', 'ambiguous link'],
  'orphan-note': ['Link or archive', 'orphan note'],
  'index-missing-entry': ['Index', 'note that no index reaches', 'notes that no index reaches'],
  'stale-path': ['Update', 'path that no longer exists', 'paths that no longer exist'],
  'stale-note': ['Review', 'stale note'],
  'archive-candidate': ['Archive, promote or consolidate', 'item that is due', 'items that are due'],
  'duplicate-note': ['Merge', 'duplicate note'],
  'duplicate-passage': ['Remove', 'repeated passage'],
  'conflicting-value': ['Settle', 'conflicting value'],
  'conflicting-status': ['Settle', 'conflicting status', 'conflicting statuses'],
  'conflicting-rule': ['Settle', 'conflicting rule'],
}

interface Candidate extends Action {
  severity: Severity
}

/**
 * The few steps that help most: by severity, then by urgency, then the safe fixes, which cost nothing, then by count.
 * `check` is the command that checks the same vaults.
 */
export function actionsOf(findings: readonly LintFinding[], check: string): Action[] {
  const isFixable = ({ fix }: LintFinding): boolean => fix?.safety === 'safe'
  const fixable = findings.filter(isFixable)
  const byRule = groupBy(findings, (finding) => (isFixable(finding) ? undefined : finding.rule))
  const candidates = [...byRule].map(([rule, own]) => ruleAction(rule, own, check))
  if (fixable.length > 0) {
    candidates.push({
      title: `Let the safe fixes repair ${countOf(fixable.length, 'finding')}${placeOf(fixable)}`,
      rule: null,
      findings: fixable.length,
      command: `${check} --fix`,
      severity: gravestOf(fixable),
    })
  }
  const urgency = ({ rule }: Action): number =>
    rule === null ? URGENT.length : URGENT.includes(rule) ? URGENT.indexOf(rule) : URGENT.length + 1
  return candidates
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        urgency(a) - urgency(b) ||
        b.findings - a.findings ||
        compareText(a.title, b.title),
    )
    .slice(0, MOST_ACTIONS)
    .map(({ severity: _, ...action }) => action)
}

function ruleAction(rule: string, findings: readonly LintFinding[], check: string): Candidate {
  const severity = gravestOf(findings)
  // A rule's infos are advice, and must not swell the count of its faults.
  const counted = severity === 'info' ? findings : findings.filter((finding) => finding.severity !== 'info')
  const [verb, singular, plural] = (Object.hasOwn(TASKS, rule) && TASKS[rule]) || ['Mend', `${rule} finding`]
  return {
    title: `${verb} ${countOf(counted.length, singular, plural)}${placeOf(counted)}`,
    rule,
    findings: counted.length,
    command: `${check} --rule ${shellWord(rule)} --all`,
    severity,
  }
}

function gravestOf(findings: readonly LintFinding[]): Severity {
  return SEVERITIES.find((severity) => findings.some((finding) => finding.severity === severity)) ?? 'info'
}

/** The file, when they are all in one. */
function placeOf([first, ...others]: readonly LintFinding[]): string {
  return first && others.every(({ file }) => file === first.file) ? ` (${first.file})` : ''
}

/** One argument, as a POSIX shell needs it written. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
