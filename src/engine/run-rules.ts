import { memoize } from '../collections.js'
import { globForm } from '../config/globs.js'
import type { RuleChoices } from '../config/rule-settings.js'
import { type Level, SEVERITIES, type Severity } from '../config/types.js'
import { messageOf } from '../errors.js'
import { relativePath } from '../paths.js'
import type { Note } from '../vault/note.js'
import type { Vault } from '../vault/vault.js'
import type { Failure, Finding, Location } from './finding.js'
import { reportProgress } from './progress.js'
import { isFixAllowed } from './protection.js'
import type { Registry } from './registry.js'
import { DEFAULT_ROLES, type Place, type Report, type Rule } from './rule.js'
import { optionsOf, type Selection } from './selection.js'
import { SuppressionLedger } from './suppressions.js'

export interface OpenVault {
  vault: Vault
  registry: Registry
  selection: Selection
  /** From extractors, which ran while the notes were read. */
  failures: Failure[]
}

const LONGEST_SUBJECT = 200

export async function runRules(
  { vault, registry, selection, failures: early }: OpenVault,
  now: number,
): Promise<{ findings: Finding[]; failures: Failure[]; notices: string[] }> {
  const findings: Finding[] = []
  const failures = [...early]
  const notices: string[] = []
  const ledger = new SuppressionLedger()
  const own = new Set([...vault.notes, ...vault.unreadable])
  const ruleIds = registry.rules.map((rule) => rule.id)

  const levelAt = (rule: Rule, { note, file }: Place): Level => {
    if (!note)
      return selection.levelOf(
        rule,
        vault.settings.rulesFor({ path: globForm(relativePath(vault.root, file)), role: 'note', types: [] }),
      )
    return own.has(note) && (rule.roles ?? DEFAULT_ROLES).includes(note.role)
      ? selection.levelOf(rule, note.ruleChoices)
      : 'off'
  }
  /** A comment for a rule that is off, or that failed, may well be needed on another run. */
  const ranOn = (note: Note, id: string): boolean => {
    if (failures.some((failure) => id === '*' || failure.rule === id)) return false
    if (!ruleIds.includes(id)) return registry.isComplete
    const rule = selection.rules.find((candidate) => candidate.id === id)
    return rule !== undefined && !rule.runsLast && selection.levelOf(rule, note.ruleChoices) !== 'off'
  }

  for (const [index, rule] of selection.rules.entries()) {
    reportProgress(`Checking ${rule.id}`, index, selection.rules.length)
    const optionsFor = memoize((choices: RuleChoices) => optionsOf(rule, choices))
    const isShown = selection.isShown(rule)
    try {
      await rule.check({
        vault,
        now,
        ruleIds,
        isReporting: (id, note) =>
          selection.rules.some(
            (other) => other.id === id && selection.isShown(other) && levelAt(other, { note }) !== 'off',
          ),
        notes: vault.notes.filter((note) => levelAt(rule, { note }) !== 'off'),
        options: (note) => optionsFor(note?.ruleChoices ?? vault.settings.rulesFor()),
        idleRulesOf: (note, suppression) => ledger.idleNames(suppression).filter((id) => ranOn(note, id)),
        notice(message) {
          if (isShown) notices.push(message)
        },
        report(report) {
          if (typeof report.message !== 'string' || !(report.note || report.file))
            throw new Error('report() needs a "note" or "file", and a "message"')
          const level = levelAt(rule, report)
          if (level === 'off') return
          const note = report.note ?? vault.noteAt(report.file)
          // A comment that names no rule must not hide the finding that it is unused.
          const canHide = note && (!rule.runsLast || note.suppressions.some(({ rules }) => rules.includes(rule.id)))
          if (canHide && ledger.hides(note, rule.id, report.at?.start ?? 0)) return
          if (isShown) findings.push(findingOf(report, rule, level, vault))
        },
      })
    } catch (error) {
      failures.push({ rule: rule.id, plugin: registry.pluginOf(rule), message: messageOf(error) })
    }
  }
  return { findings, failures, notices }
}

function findingOf(report: Report, rule: Rule, level: Severity, vault: Vault): Finding {
  const location = locationOf(report)
  const { message, help, amount, group, fix, atMost = level, related = [] } = report
  const subject =
    report.subject ??
    (report.at
      ? (vault.textOf(location.file) ?? '').slice(
          location.start,
          Math.min(location.end, location.start + LONGEST_SUBJECT),
        )
      : '')
  return {
    ...location,
    rule: rule.id,
    severity: SEVERITIES.indexOf(atMost) > SEVERITIES.indexOf(level) ? atMost : level,
    message,
    help,
    subjects: typeof subject === 'string' ? [subject] : subject,
    amount,
    group,
    related: related.map((place) => ({ ...locationOf(place), message: place.message })),
    fix: fix && isFixAllowed({ rule: rule.id, file: location.file, fix, vault }) ? fix : undefined,
    vault,
  }
}

function locationOf({ note, file, at }: Place): Location {
  return { file: note ? note.file : file, start: at?.start ?? 0, end: at?.end ?? 0 }
}
