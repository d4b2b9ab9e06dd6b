import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { UsageError } from '../../base/errors.js'
import { baseName, isMarkdown } from '../../base/paths.js'
import { printable } from '../../base/text/printable.js'
import { realPathOf } from '../../edit/on-disk.js'
import { pageOf } from '../../jobs/overview/page.js'
import { coverageOf } from '../../jobs/overview/wording.js'
import { totals } from '../../jobs/report/reporter.js'
import { settingsOf, type VaultFlags } from './flags.js'
import { concludeLook, lookAt } from './overview.js'
import { concealed, print } from './terminal.js'

export interface ReportFlags extends VaultFlags {
  out: string
}

const STANDARD_OUTPUT = '-'

export async function runReport(dir: string | undefined, { out, ...flags }: ReportFlags): Promise<void> {
  if (out !== STANDARD_OUTPUT) refuseToHarm(out)
  const { request, checkFlags, ...looked } = await lookAt(dir, flags)
  const { cwd } = request.machine
  const isElsewhere = dir !== undefined && request.paths[0] !== cwd
  const page = pageOf({
    ...looked,
    title: titleOf(request.paths[0] ?? cwd),
    flags: { all: settingsOf(flags), check: checkFlags, merge: isElsewhere ? ['--vault', dir] : [] },
    cwd,
    now: request.now,
  })
  if (out === STANDARD_OUTPUT) {
    await print(page)
  } else {
    mkdirSync(dirname(out), { recursive: true })
    writeFileSync(out, concealed(page))
    const { overview } = looked
    await print(`${printable(`Wrote ${out}. ${coverageOf(overview)}: ${totals(overview.summary).toLowerCase()}.`)}\n`)
  }
  concludeLook(looked.overview)
}

/** A slip such as `--out MEMORY.md` must cost nothing, so only an earlier page is ever replaced. */
function refuseToHarm(out: string): void {
  const refuse = (problem: string): never => {
    throw new UsageError(`--out: ${problem}. Name an HTML file, such as report.html.`)
  }
  if (out === '') refuse('the name is empty')
  const existing = statSync(out, { throwIfNoEntry: false })
  if (existing?.isDirectory() || /[/\\]$/.test(out)) refuse(`${out} is a folder`)
  // A link named like a page may lead to any file.
  const real = existing?.isFile() ? realPathOf(out) : out
  if (isMarkdown(out) || isMarkdown(real)) refuse(`${out} would be taken for a note`)
  const isPage = (): boolean => /\.html?$/i.test(real) || readFileSync(out, 'latin1').startsWith('<!doctype html>')
  if (existing?.isFile() && existing.size > 0 && !isPage()) refuse(`${out} exists and is not HTML`)
}

/** Every project has a `.claude/memory`, so such a folder goes by its project's name too. */
function titleOf(path: string): string {
  return /[^/]+\/(?:\.[^/]+\/)?(?:memory|memory-bank|\.[^/]+)$/.exec(path)?.[0] ?? (baseName(path) || path)
}
