import { sandbox } from '../../support/sandbox.ts'

/** The findings of a rule on two notes with these texts. */
export function findingsOnPair(rule, first, second, more = {}) {
  return sandbox({ 'a.md': `${first}\n`, 'b.md': `${second}\n`, ...more }).findings(rule)
}

/** The files that each finding ties together. */
export function tied(findings) {
  return findings.map((finding) => [...new Set([finding, ...finding.related].map(({ file }) => file))].sort())
}

export function note(fields, body) {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
  return `---\n${lines.join('')}---\n\n${body}\n`
}
