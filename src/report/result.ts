import { compareText, memoize } from '../collections.js'
import type { Severity } from '../config/types.js'
import type { Check } from '../engine/check.js'
import type { Failure, Finding } from '../engine/finding.js'
import { relativePath } from '../paths.js'
import { type Position, positionFinder } from '../text/span.js'
import type { Vault } from '../vault/vault.js'

export interface RelatedPlace extends Position {
  file: string
  message: string
}

/** Paths are relative to the current folder. Lines and columns start at 1, and the end is exclusive. */
export interface LintFinding extends Position {
  rule: string
  severity: Severity
  file: string
  endLine: number
  endColumn: number
  message: string
  help: string
  related: RelatedPlace[]
  fix: { safety: 'safe' | 'unsafe'; description: string } | null
}

export interface Summary {
  errors: number
  warnings: number
  infos: number
  /** Findings with a safe fix. */
  fixable: number
}

/** What `lint()` returns and `--format json` prints. */
export interface LintResult {
  version: 1
  vaults: { root: string; preset: string; notes: number }[]
  /** Projects whose instruction files were linted apart from any vault. */
  instructions: { root: string; files: number }[]
  findings: LintFinding[]
  summary: Summary
  failures: Failure[]
  notices: string[]
}

/** A finding in both forms, for reporters that need more than the public one. */
export interface Shown {
  finding: LintFinding
  origin: Finding
}

export interface Outcome {
  result: LintResult
  /** In the order of `result.findings`. */
  shown: Shown[]
}

/** Known without opening the file. */
const START: Position = { line: 1, column: 1 }

export function outcomeOf({ vaults, findings, failures, notices }: Check, cwd: string): Outcome {
  const pathOf = memoize((file: string) => relativePath(cwd, file))
  const findersIn = memoize((vault: Vault) => memoize((file: string) => positionFinder(vault.textOf(file) ?? '')))
  const positionOf = (vault: Vault, file: string, offset: number): Position =>
    offset === 0 ? START : (vault.noteAt(file)?.positionAt(offset) ?? findersIn(vault)(file)(offset))
  const shown = findings
    .map((origin): Shown => {
      const { vault, file, fix } = origin
      const start = positionOf(vault, file, origin.start)
      const end = positionOf(vault, file, origin.end)
      const finding: LintFinding = {
        rule: origin.rule,
        severity: origin.severity,
        file: pathOf(file),
        line: start.line,
        column: start.column,
        endLine: end.line,
        endColumn: end.column,
        message: origin.message,
        help: origin.help ?? '',
        related: origin.related.map((place) => {
          const { line, column } = positionOf(vault, place.file, place.start)
          return { file: pathOf(place.file), line, column, message: place.message }
        }),
        fix: fix ? { safety: fix.safety, description: fix.description } : null,
      }
      return { finding, origin }
    })
    .sort((a, b) => inReadingOrder(a.finding, b.finding))
  const sizeOf = (vault: Vault): number => vault.notes.length + vault.unreadable.length
  const result: LintResult = {
    version: 1,
    vaults: vaults
      .filter(({ kind }) => kind === 'vault')
      .map((vault) => ({ root: pathOf(vault.root), preset: vault.preset, notes: sizeOf(vault) })),
    instructions: vaults
      .filter(({ kind }) => kind === 'instructions')
      .map((vault) => ({ root: pathOf(vault.root), files: sizeOf(vault) })),
    findings: shown.map(({ finding }) => finding),
    summary: summaryOf(findings),
    failures,
    notices,
  }
  return { result, shown }
}

function summaryOf(findings: readonly Finding[]): Summary {
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length
  return {
    errors: count('error'),
    warnings: count('warning'),
    infos: count('info'),
    fixable: findings.filter(({ fix }) => fix?.safety === 'safe').length,
  }
}

function inReadingOrder(a: LintFinding, b: LintFinding): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule) ||
    compareText(a.message, b.message)
  )
}
