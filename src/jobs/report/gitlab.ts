import { toJson } from '../../base/text/to-json.js'
import { fingerprinter, repositoryPaths } from './ci.js'
import { fullMessage, listed, type Reporter } from './reporter.js'

const SEVERITIES = { error: 'major', warning: 'minor', info: 'info' } as const

/** A code quality report. */
export const gitlab: Reporter = (outcome, { quiet }) => {
  const pathOf = repositoryPaths()
  const fingerprintOf = fingerprinter()
  return toJson(
    listed(outcome, { quiet, all: true }).map((shown) => {
      const { finding, origin } = shown
      const path = pathOf(origin.file)
      return {
        description: fullMessage(finding),
        check_name: finding.rule,
        fingerprint: fingerprintOf(shown, path),
        severity: SEVERITIES[finding.severity],
        location: { path, lines: { begin: finding.line, end: finding.endLine } },
      }
    }),
  )
}
