import type { Location, Log, Region, ReportingDescriptor, Result } from 'sarif'
import { build } from '../../base/build-info.js'
import { countOf, shorten } from '../../base/text/phrases.js'
import { toJson } from '../../base/text/to-json.js'
import { builtInRegistry } from '../../workspace/registry/registry.js'
import { fingerprinter, repositoryPaths } from './ci.js'
import { fullMessage, gravestFirst, listed, type Reporter } from './reporter.js'

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const
/** GitHub refuses an upload past either of these. */
const MOST_RESULTS = 25_000
const LONGEST_DESCRIPTION = 1024

/** SARIF 2.1.0, with all that GitHub's code scanning requires. */
export const sarif: Reporter = (outcome, { quiet }) => {
  const all = listed(outcome, { quiet, all: true })
  const kept = all.length > MOST_RESULTS ? gravestFirst(all).slice(0, MOST_RESULTS) : all
  const ruleIds = [...new Set(kept.map(({ finding }) => finding.rule))].sort()
  const pathOf = repositoryPaths()
  const fingerprintOf = fingerprinter()
  const locationOf = (file: string, region: Region): Location => ({
    physicalLocation: { artifactLocation: { uri: pathOf(file).split('/').map(encodeURIComponent).join('/') }, region },
  })
  const results = kept.map((shown): Result => {
    const { finding, origin } = shown
    const { rule, line, column, endLine, endColumn } = finding
    return {
      ruleId: rule,
      ruleIndex: ruleIds.indexOf(rule),
      level: LEVELS[finding.severity],
      message: { text: plain(fullMessage(finding)) },
      locations: [locationOf(origin.file, { startLine: line, startColumn: column, endLine, endColumn })],
      relatedLocations: finding.related.map((place, id) => ({
        id,
        ...locationOf(origin.related[id]?.file ?? origin.file, { startLine: place.line, startColumn: place.column }),
        message: { text: plain(place.message || rule) },
      })),
      // GitHub's upload action works out `primaryLocationLineHash` itself, and warns of each value that differs.
      partialFingerprints: { 'brainlint/v1': fingerprintOf(shown, pathOf(origin.file)) },
    }
  })
  const { failures, notices } = outcome.result
  const notes = [
    ...failures.map(({ rule, message }) => `The rule ${rule} failed: ${message}`),
    ...(kept === all ? [] : [`Left out: the ${countOf(all.length - kept.length, 'lightest finding')}.`]),
    ...notices,
  ]
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'brainlint', semanticVersion: build.version, rules: ruleIds.map(descriptorOf) } },
        invocations: [
          {
            executionSuccessful: failures.length === 0,
            toolExecutionNotifications: notes.map((note) => ({ level: 'note', message: { text: plain(note) } })),
          },
        ],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  }
  return toJson(log)
}

function descriptorOf(id: string): ReportingDescriptor {
  const { summary = `The plugin rule ${id}.`, why = summary } =
    builtInRegistry().rules.find((rule) => rule.id === id) ?? {}
  return {
    id,
    shortDescription: { text: shorten(summary, LONGEST_DESCRIPTION) },
    fullDescription: { text: shorten(why, LONGEST_DESCRIPTION) },
    help: { text: `${why} \`brainlint rules ${id}\` explains the rule.` },
  }
}

/** A viewer would make a link of `[text](target)` in a message. */
function plain(text: string): string {
  return text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text
}
