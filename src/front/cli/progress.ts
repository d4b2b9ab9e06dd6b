import { type Progress, watchProgress } from '../../base/progress.js'
import { formatNumber } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'

const QUIET_MS = 800
const REDRAW_MS = 100
const ERASE_LINE = '\r\x1b[K'

let drawn: { task: string; at: number } | undefined

/** Keeps one line on standard error up to date once a run has grown long. Only a terminal gets it. */
export function showProgress(): void {
  const stop = watchProgress((progress) => {
    // `performance` takes milliseconds to load.
    const now = process.uptime() * 1000
    // A new task is drawn at once: it may be a long one, and it will not speak again.
    if (now < QUIET_MS || (drawn?.task === progress.task && now - drawn.at < REDRAW_MS)) return
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return stop()
    drawn = { task: progress.task, at: now }
    // A line that wrapped could not be erased.
    process.stderr.write(ERASE_LINE + lineOf(progress).slice(0, (process.stderr.columns || 80) - 1))
  })
}

/** Call it before anything else is written. */
export function clearProgress(): void {
  if (drawn) process.stderr.write(ERASE_LINE)
  drawn = undefined
}

function lineOf({ task, done, total }: Progress): string {
  return `${printable(task)}… ${formatNumber(done)}/${formatNumber(total)}`
}
