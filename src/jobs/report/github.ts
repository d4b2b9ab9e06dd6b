import { printable } from '../../base/text/printable.js'
import { repositoryPaths } from './ci.js'
import { fullMessage, gravestFirst, listed, type Reporter, totals } from './reporter.js'

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const

/** Workflow commands, which GitHub shows as annotations. It shows only the first few, so errors lead. */
export const github: Reporter = (outcome, options) => {
  const pathOf = repositoryPaths()
  const lines = gravestFirst(listed(outcome, options)).map(({ finding, origin }) => {
    const { severity, rule, line, column, endLine, endColumn } = finding
    const columns = line === endLine ? { col: column, endColumn } : {}
    const properties = Object.entries({ file: pathOf(origin.file), line, endLine, ...columns, title: rule })
      .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`)
      .join(',')
    const related = finding.related.map((place) => `${place.file}:${place.line}: ${place.message}`)
    const text = [fullMessage(finding), ...related].map(printable).join('\n')
    return `::${COMMANDS[severity]} ${properties}::${escaped(text, /[%\r\n]/g)}`
  })
  if (options.quiet && lines.length === 0) return ''
  const { notices, summary } = outcome.result
  return `${[...lines, ...notices.map((notice) => `Note: ${printable(notice)}`), `brainlint: ${totals(summary).toLowerCase()}.`].join('\n')}\n`
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent))
}
