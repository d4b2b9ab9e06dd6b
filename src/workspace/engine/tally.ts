import type { Fix, Place, Report, Rule } from '../../api/rule.js'
import { messageOf } from '../../base/errors.js'
import { globForm } from '../../base/globs.js'
import { relativePath } from '../../base/paths.js'
import { SEVERITIES, type Severity } from '../../reading/config/types.js'
import type { Note } from '../../vault/note.js'
import { liesInSkill, whyLeftAlone } from '../../vault/upkeep.js'
import type { Vault } from '../../vault/vault.js'
import type { Reported } from './finding.js'
import { filesChangedBy, isFixAllowed } from './protection.js'
import type { Selection } from './selection.js'
import { type Use, useOfComment } from './suppressions.js'

const LONGEST_SUBJECT = 200

/** What rules said in one run of theirs. It is plain data, so that it can be stored. */
export interface Said {
  findings: Reported[]
  /** Of rules that run only so that a last rule can see their effect. */
  unshown: Reported[]
  uses: Use[]
  notices: { rule: string; message: string }[]
  errors: { rule: string; message: string }[]
}

export function hasRemarks({ unshown, uses, notices, errors }: Said): boolean {
  return unshown.length + uses.length + notices.length + errors.length > 0
}

/** Collects what rules say, and applies levels and disable comments to it. */
export class Tally {
  readonly said: Said = { findings: [], unshown: [], uses: [], notices: [], errors: [] }

  constructor(
    private readonly selection: Selection,
    /** A report that a table has kept since the last run is the same finding. */
    private readonly known?: WeakMap<Report, Reported>,
  ) {}

  notice(rule: Rule, message: string): void {
    if (this.selection.isShown(rule)) this.said.notices.push({ rule: rule.id, message })
  }

  fail(rule: Rule, error: unknown): void {
    this.said.errors.push({ rule: rule.id, message: messageOf(error) })
  }

  report(vault: Vault, rule: Rule, report: Report): void {
    const { selection } = this
    const known = this.known?.get(report)
    if (known) return void this.said.findings.push(known)
    if (typeof report.message !== 'string' || !(report.note || report.file))
      throw new Error('report() needs a "note" or "file", and a "message"')
    const level = report.note
      ? selection.levelAt(rule, report.note)
      : selection.levelOf(
          rule,
          vault.settings.rulesFor({ path: globForm(relativePath(vault.root, report.file)), role: 'note', types: [] }),
        )
    if (level === 'off') return
    const note = report.note ?? vault.noteAt(report.file)
    // A comment that names no rule must not hide the finding that it is unused.
    const canHide = note && (!rule.runsLast || note.suppressions.some(({ rules }) => rules.includes(rule.id)))
    const use = canHide && useOfComment(note, rule.id, report.at?.start ?? 0)
    if (use) return void this.said.uses.push(use)
    const earned = level === 'error' && isSpared(report, rule, vault) ? 'warning' : level
    const finding = findingOf(note ? loweredIfLeftAlone(report, rule, note, vault) : report, rule, earned, vault)
    if (!selection.isShown(rule)) return void this.said.unshown.push(finding)
    this.said.findings.push(finding)
    if (this.known && restsOnItsNotes(report, finding.file) && !(note && liesInSkill(vault, note)))
      this.known.set(report, finding)
  }
}

/** A fault in a file that its owner would not mend is advice, but for the rules that judge even an archive. */
function loweredIfLeftAlone(report: Report, rule: Rule, note: Note, vault: Vault): Report {
  if (report.atMost === 'info' || rule.roles?.includes('archive') || note.ruleChoices.get(rule.id)?.isConfigured)
    return report
  const reason = whyLeftAlone(vault, note)
  return reason ? { ...report, atMost: 'info', help: report.help ? `${report.help} ${reason}` : reason } : report
}

/** A build that passed before an agent's files were known still passes, unless they leak a secret or a config asks for more. */
function isSpared(report: Report, rule: Rule, vault: Vault): boolean {
  const notes = [report, ...(report.related ?? [])].map((place) => place.note ?? vault.noteAt(place.file))
  return (
    !rule.isAlwaysStrict && !notes[0]?.ruleChoices.get(rule.id)?.isConfigured && notes.some((note) => note?.isLenient)
  )
}

/** Making its finding asked the vault nothing that could change while the report stays. */
function restsOnItsNotes({ note, related = [], fix }: Report, file: string): boolean {
  const isInOwnFile = filesChangedBy({ file, fix }).every((changed) => changed === file)
  return note !== undefined && isInOwnFile && related.every((place) => place.note || !place.at)
}

// Fields are spelled out, not spread: a run may make thousands of these before V8 has optimised anything.
function findingOf(report: Report, rule: Rule, level: Severity, vault: Vault): Reported {
  const { at, fix, help, group, atMost = level, related = [] } = report
  const { secrets } = vault
  // Text comes masked, but a message may also be made from the name of a file.
  const safe = (text: string): string => (secrets.areInNames ? secrets.conceal(text) : text)
  const fileOf = ({ note, file, at: span }: Place): string => {
    // The line of a place follows from the file's text, so the finding depends on that.
    if (!note && span) vault.noteAt(file)
    return note ? note.file : file
  }
  const file = fileOf(report)
  const subject =
    report.subject ??
    (at
      ? (report.note?.text ?? vault.textOf(file) ?? '').slice(at.start, Math.min(at.end, at.start + LONGEST_SUBJECT))
      : '')
  // A fix must not copy a secret from a file's name into a note or another name.
  const isFixable =
    fix && !(secrets.areInNames && spreadsSecret(fix, vault)) && isFixAllowed({ rule: rule.id, file, fix, vault })
  return {
    file,
    start: at?.start ?? 0,
    end: at?.end ?? 0,
    rule: rule.id,
    severity: SEVERITIES.indexOf(atMost) > SEVERITIES.indexOf(level) ? atMost : level,
    message: safe(report.message),
    help: help && safe(help),
    command: report.command,
    subjects: typeof subject === 'string' ? [safe(subject)] : subject.map(safe),
    amount: report.amount,
    group: group && safe(group),
    related: related.map((place) => ({
      file: fileOf(place),
      start: place.at?.start ?? 0,
      end: place.at?.end ?? 0,
      message: safe(place.message),
      beside: place.beside && { start: place.beside.start, end: place.beside.end },
    })),
    fix: isFixable ? fix : undefined,
  }
}

function spreadsSecret({ description, edits = [], writes = [], moves = [] }: Fix, { secrets }: Vault): boolean {
  const texts = [description, ...[...edits, ...writes].map(({ text }) => text), ...moves.map(({ to }) => to)]
  return texts.some((text) => secrets.conceal(text) !== text)
}
