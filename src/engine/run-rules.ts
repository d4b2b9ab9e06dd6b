import { memoize } from '../collections.js'
import { globForm } from '../config/globs.js'
import type { RuleChoices } from '../config/rule-settings.js'
import { type Level, type Role, SEVERITIES, type Severity } from '../config/types.js'
import { messageOf } from '../errors.js'
import { relativePath } from '../paths.js'
import type { Note } from '../vault/note.js'
import type { Vault } from '../vault/vault.js'
import type { Failure, Finding } from './finding.js'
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
  const allChoices = [...new Set(vault.notes.map((note) => note.ruleChoices))]
  const notesWith = memoize((roles: readonly Role[]) => vault.notesWithRole(...roles))
  const notesJudgedBy = (rule: Rule): readonly Note[] => {
    const off = allChoices.filter((choices) => selection.levelOf(rule, choices) === 'off')
    const notes = notesWith(rule.roles ?? DEFAULT_ROLES)
    return off.length === 0 ? notes : notes.filter((note) => !off.includes(note.ruleChoices))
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
        notes: notesJudgedBy(rule),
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

// Fields are spelled out, not spread: a run may make thousands of these before V8 has optimised anything.
function findingOf(report: Report, rule: Rule, level: Severity, vault: Vault): Finding {
  const { at, fix, atMost = level, related = [] } = report
  const file = fileOf(report)
  const subject =
    report.subject ??
    (at ? (vault.textOf(file) ?? '').slice(at.start, Math.min(at.end, at.start + LONGEST_SUBJECT)) : '')
  return {
    file,
    start: at?.start ?? 0,
    end: at?.end ?? 0,
    rule: rule.id,
    severity: SEVERITIES.indexOf(atMost) > SEVERITIES.indexOf(level) ? atMost : level,
    message: report.message,
    help: report.help,
    subjects: typeof subject === 'string' ? [subject] : subject,
    amount: report.amount,
    group: report.group,
    related: related.map((place) => ({
      file: fileOf(place),
      start: place.at?.start ?? 0,
      end: place.at?.end ?? 0,
      message: place.message,
    })),
    fix: fix && isFixAllowed({ rule: rule.id, file, fix, vault }) ? fix : undefined,
    vault,
  }
}

function fileOf({ note, file }: Place): string {
  return note ? note.file : file
}
