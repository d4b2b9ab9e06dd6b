import type { Colors } from 'picocolors/types.js'
import { groupBy } from '../../base/collections.js'
import { countOf, formatNumber, listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import type { GuardState } from '../guard/install/installed.js'
import { cellsOf, firstCells, lastCells, textOf, widthOf } from '../report/cells.js'
import { atLineStart, painter, totals } from '../report/reporter.js'
import type { Cap, EveryTurn, Overview, Share } from './types.js'
import { capUsageOf, coverageOf, loadNameOf, lossOf, pressureOf, sumOf, usageOf, verifiedShareOf } from './wording.js'

export interface ScreenOptions {
  colors: Colors
  /** Of the terminal, in cells. */
  width: number
  /** Every file and cap, even if that takes more than a screen. */
  all: boolean
  /** They belong to one machine, so a page that is passed on has none. */
  guards?: readonly GuardState[]
}

interface Layout extends ScreenOptions {
  /** The columns of a row with a bar. */
  labelWidth: number
  barWidth: number
}

const FILES_SHOWN = 6
const CAPS_SHOWN = 5
const NARROWEST = 80
const WIDEST = 120
/** Room for `25,000 of 25,000 characters, 1,000 over`. */
const FIGURES_WIDTH = 40
const HEAD_WIDTH = 13

/** The overview as one screen of text. What to do comes last, where the eye lands. */
export function screenOf(overview: Overview, options: ScreenOptions): string {
  const layout = layoutOf(overview, options)
  const { bold, dim } = layout.colors
  const sections: [title: string, lines: string[]][] = [
    [`${bold('Loaded on every turn')} ${dim('(estimated)')}`, everyTurnLines(overview, layout)],
    [bold('Caps'), capLines(overview.caps, layout)],
    [bold('Notes'), noteLines(overview, layout)],
    [bold('Findings'), familyLines(overview, layout)],
    [bold('Due'), dueLines(overview, layout)],
    [bold('Do next'), actionLines(overview, layout)],
  ]
  const head = [
    `${printable(coverageOf(overview))}.`,
    ...(overview.notes.total > 0 ? [bold(`${totals(overview.summary)}.`)] : []),
    ...(options.guards ? [guardLine(options.guards)] : []),
    ...overview.notices.map((notice) => `Note: ${printable(notice)}`),
  ]
  const filled = sections.filter(([, lines]) => lines.length > 0)
  const blocks = [head, ...filled.map(([title, lines]) => [title, ...lines.map((line) => `  ${line}`.trimEnd())])]
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`
}

function guardLine(guards: readonly GuardState[]): string {
  const names = guards.filter(({ installed }) => installed).map(({ name }) => name)
  return names.length === 0
    ? 'No guard is installed; `brainlint doctor` says how to set one up.'
    : `Guards installed: ${listOf(names)}. \`brainlint doctor\` tries ${names.length > 1 ? 'them' : 'it'}.`
}

function layoutOf({ everyTurn, caps }: Overview, options: ScreenOptions): Layout {
  const width = Math.min(WIDEST, Math.max(NARROWEST, options.width)) - 2
  const barWidth = width < 98 ? 10 : 20
  const labels = [
    ...everyTurn.flatMap(({ files }) => files.map(({ file, depth }) => '  '.repeat(depth) + file)),
    ...split(caps, CAPS_SHOWN, options)[0].map(({ file }) => file),
  ]
  const longest = labels.reduce((most, label) => Math.max(most, widthOf(cellsOf(atLineStart(label)))), HEAD_WIDTH)
  return {
    ...options,
    width,
    barWidth,
    labelWidth: Math.min(longest, width - barWidth - FIGURES_WIDTH - 4),
  }
}

function everyTurnLines({ everyTurn, notes }: Overview, layout: Layout): string[] {
  const { dim } = layout.colors
  if (everyTurn.length === 0) return notes.total > 0 ? [dim('Nothing: every note is read on demand.')] : []
  const areSeveral = new Set(everyTurn.flatMap(({ agents }) => agents)).size > 1
  const titled = (load: EveryTurn): string[] => [
    ...(areSeveral && load.agents.length > 0 ? [dim(printable(`By ${listOf(load.agents)}:`))] : []),
    ...loadLines(load, layout),
  ]
  if (layout.all) return everyTurn.flatMap((load, index) => [...(index > 0 ? [''] : []), ...titled(load)])
  const [heaviest, ...others] = everyTurn as [EveryTurn, ...EveryTurn[]]
  const lead = `Each vault ${areSeveral ? 'and agent ' : ''}is counted apart. Lighter: `
  const lighter = others.map((load) => `${loadNameOf(load, heaviest)} (${formatNumber(load.tokens)})`)
  return [...titled(heaviest), ...(others.length > 0 ? [dim(lead + series(lighter, layout.width - lead.length))] : [])]
}

function loadLines(load: EveryTurn, layout: Layout): string[] {
  const { dim, cyan } = layout.colors
  const [shown, left] = split(load.files, FILES_SHOWN, layout)
  const whole = Math.max(load.tokens, load.budget ?? 0)
  const fileRow = (lead: string, name: string, tokens: number): string => {
    const cells = cellsFor(tokens, whole, layout)
    const figure = formatNumber(tokens).padStart(formatNumber(load.tokens).length)
    return row(lead, name, cyan('━'.repeat(cells)) + ' '.repeat(layout.barWidth - cells), dim(figure), layout)
  }
  const leftTokens = left.reduce((sum, { tokens }) => sum + tokens, 0)
  return [
    ...shown.map(({ file, tokens, depth }) => fileRow(depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '', file, tokens)),
    ...(left.length > 0 ? [fileRow('', countOf(left.length, 'more file'), leftTokens)] : []),
    row('', 'in all', gauge(load.tokens, load.budget, layout), usageOf(load.tokens, load.budget, 'tokens'), layout),
  ]
}

function capLines(caps: Cap[], layout: Layout): string[] {
  const [shown, left] = split(caps, CAPS_SHOWN, layout)
  const over = left.filter(({ size, cap }) => size > cap).length
  const rest = `${countOf(left.length, 'more cap')}, ${over > 0 ? formatNumber(over) : 'none'} exceeded; --all shows them.`
  return [
    ...shown.flatMap((cap) => [capRow(cap, layout), ...lossLines(cap, layout)]),
    ...(left.length > 0 ? [layout.colors.dim(rest)] : []),
  ]
}

function capRow(cap: Cap, layout: Layout): string {
  const [usage, kind] = [capUsageOf(cap), ' (load limit)']
  const hasRoom = layout.labelWidth + layout.barWidth + 4 + usage.length + kind.length <= layout.width
  const figures = cap.rule === 'load-limit' && hasRoom ? usage + layout.colors.dim(kind) : usage
  return row('', cap.file, gauge(cap.size, cap.cap, layout), figures, layout)
}

function lossLines(cap: Cap, { colors, width, all }: Layout): string[] {
  if (cap.lost.length === 0) return []
  const loss = lossOf(cap)
  const names = cap.lost.flatMap(({ entry }) => (entry === null ? [] : [`"${entry}"`]))
  if (all || names.length === 0) return [`  ${colors.red(loss)}`, ...names.map((name) => `    ${printable(name)}`)]
  return [`  ${colors.red(loss)}: ${series(names, width - loss.length - 4)}`]
}

function noteLines({ notes, verified }: Overview, { width }: Layout): string[] {
  const line = (head: string, shares: Share[]): string => {
    const counted = shares
      .filter((share) => share.notes > 0)
      .map((share) => `${share.name} (${formatNumber(share.notes)})`)
    return head.padEnd(HEAD_WIDTH) + series(counted, width - HEAD_WIDTH)
  }
  const checked = verified?.claims !== 0 ? ['verified'.padEnd(HEAD_WIDTH) + verifiedShareOf(verified)] : []
  return notes.total > 0 ? [line('by type', notes.byType), line('by age', notes.byAge), ...checked] : []
}

function familyLines({ families }: Overview, { colors, width }: Layout): string[] {
  const columns = (['error', 'warning', 'info'] as const)
    .map((severity) => {
      const texts = families
        .map((family) => family[`${severity}s`])
        .map((count) => (count > 0 ? countOf(count, severity) : ''))
      // The plural's `s` hangs over, so that the figures line up.
      const aligned = texts.map((text) => text.replace(/[^s]$/, '$& '))
      return { paint: painter(colors, severity), aligned, width: Math.max(0, ...aligned.map((text) => text.length)) }
    })
    .filter((column) => column.width > 0)
  const room = columns.reduce((left, column) => left - column.width - 2, width - HEAD_WIDTH)
  return families.map(({ family, rules }, index) => {
    const counts = columns.map((column) => column.paint((column.aligned[index] ?? '').padStart(column.width)))
    const names = rules.map((rule) => (rules.length > 1 ? `${rule.rule} (${formatNumber(sumOf(rule))})` : rule.rule))
    return `${family.padEnd(HEAD_WIDTH)}${counts.join('  ')}  ${colors.dim(series(names, room))}`
  })
}

function dueLines({ due }: Overview, { width }: Layout): string[] {
  return [...groupBy(due, ({ kind }) => kind)].map(([kind, items]) => {
    const names = items.map(({ file, line, message }) =>
      kind === 'consolidate' ? message.replace(/^[^:]*: /, '') : kind === 'promote' ? `${file}:${line}` : file,
    )
    return kind.padEnd(HEAD_WIDTH) + series(names, width - HEAD_WIDTH)
  })
}

/** Nothing here is cut: half a command is of no use. */
function actionLines({ actions }: Overview, { colors }: Layout): string[] {
  return actions.flatMap(({ title, command }, index) => [
    `${index + 1}. ${printable(title)}`,
    `   ${colors.cyan(printable(command))}`,
  ])
}

/** A path gives way at its start, since its end names the file. */
function row(lead: string, name: string, bar: string, figures: string, { labelWidth }: Layout): string {
  const cells = lastCells(cellsOf(atLineStart(name)), labelWidth - lead.length)
  return `${lead}${textOf(cells)}${' '.repeat(labelWidth - lead.length - widthOf(cells))}  ${bar}  ${figures}`
}

/** A bar that fills up to a cap. Its two strokes differ, so that it reads without colour. */
function gauge(size: number, cap: number | null, layout: Layout): string {
  const { green, yellow, red, dim } = layout.colors
  const cells = cellsFor(size, Math.max(size, cap ?? 0), layout)
  const paint = { easy: green, near: yellow, over: red }[pressureOf(size, cap)]
  return paint('━'.repeat(cells)) + dim('·'.repeat(layout.barWidth - cells))
}

/** Something is never shown as nothing, nor almost all as all. */
function cellsFor(part: number, whole: number, { barWidth }: Layout): number {
  if (part === 0 || part === whole) return part && barWidth
  return Math.min(barWidth - 1, Math.max(1, Math.round((part / whole) * barWidth)))
}

/** Saying "1 more" would take the line that could show it. */
function split<Item>(items: Item[], most: number, { all }: ScreenOptions): [shown: Item[], left: Item[]] {
  return all || items.length <= most + 1 ? [items, []] : [items.slice(0, most), items.slice(most)]
}

/** As many items as have room on a line, then the number left out. The first is shortened if need be. */
function series(items: string[], room: number): string {
  const lineOf = (count: number): string =>
    items.slice(0, count).join(', ') + (count < items.length ? `, +${formatNumber(items.length - count)} more` : '')
  for (let count = Math.min(items.length, Math.ceil(room / 3)); count > 0; count--) {
    const cells = cellsOf(lineOf(count))
    if (widthOf(cells) <= room) return textOf(cells)
  }
  const rest = lineOf(1).slice(items[0]?.length)
  return textOf(firstCells(cellsOf(items[0] ?? ''), room - rest.length)) + rest
}
