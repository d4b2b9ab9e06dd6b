import { countOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import type { Shown } from '../../workspace/result.js'
import { excerptOf } from './frame.js'
import { pairingsOf, type ShownPlace } from './pairings.js'
import { painter, type ReportOptions } from './reporter.js'

const RELATED_SHOWN = 3

/** One finding with its lines of text. `alike` tells of others that it stands for. */
export function block(shown: Shown, { colors, width, all }: ReportOptions, alike?: string): string {
  const { finding, origin } = shown
  const { severity, rule, message, help, fix } = finding
  const { bold, dim, cyan } = colors
  const paint = painter(colors, severity)
  const pairings = pairingsOf(shown, all ? Infinity : RELATED_SHOWN)
  const related = pairings.flatMap(({ others }) => others)
  const places = [...pairings.map(({ own }) => own), ...related]
  const gutter = ' '.repeat(places.reduce((widest, { line }) => Math.max(widest, String(line).length), 2))
  /** A whole file has no line to show. */
  const frame = ({ location, line }: ShownPlace, paintMarks: typeof paint): string[] => {
    if (location.end === 0) return []
    const excerpt = excerptOf(origin.vault.textOf(location.file) ?? '', location, width - gutter.length - 2)
    return [
      `${dim(`${String(line).padStart(gutter.length)}│`)} ${excerpt.line}`.trimEnd(),
      `${gutter}${dim('│')} ${paintMarks(excerpt.marks)}`,
    ]
  }
  const lines = [
    `${paint(bold(severity))} ${bold(`${rule}:`)} ${printable(message)}`,
    ...pairings.flatMap(({ own, others }) => [
      `${gutter}${dim('┌─')} ${printable(own.file)}:${own.line}:${own.column}`,
      ...frame(own, paint),
      ...others.flatMap((place) => [
        `${gutter}${cyan('also:')} ${printable(`${place.file}:${place.line}: ${place.message}`)}`,
        ...frame(place, cyan),
      ]),
    ]),
  ]
  const moreRelated = finding.related.length - related.length
  if (moreRelated > 0) lines.push(`${gutter}${cyan('also:')} ${countOf(moreRelated, 'more place')}, which --all shows`)
  const advice = help || (fix && `${fix.description}.`)
  const flags = fix ? dim(` (${fix.safety === 'safe' ? '--fix' : '--fix --unsafe-fixes'} does this)`) : ''
  if (advice) lines.push(`${gutter}${cyan('help:')} ${printable(advice)}${flags}`)
  if (alike) lines.push(`${gutter}${cyan('more:')} ${alike}`)
  return lines.join('\n')
}
