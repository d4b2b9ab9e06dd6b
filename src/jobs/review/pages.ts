import { isMarkdown } from '../../base/paths.js'
import { foreignFolderOf } from '../../reading/git/commit-diffs.js'
import { type LineSearch, weightOf } from './line-search.js'
import { callsOpen } from './odds.js'
import { type CodeSheet, depthOf, type Project } from './project.js'
import type { Question } from './question.js'
import { isOfTool } from './sources.js'
import type { Spot } from './whereabouts.js'

// A project's own pages age as its memory does, so they are asked only whether open work has been done.

/** In characters. */
const MOST_SEARCHED = 1_000_000
const LEAST_FIT = 0.5

/** The Markdown pages among some paths, those nearest to the project's root first. */
export function pagesAmong(paths: readonly string[], { sheetAt }: Project): CodeSheet[] {
  const pages: CodeSheet[] = []
  let size = 0
  const own = paths.filter((path) => isMarkdown(path) && !isOfTool(path) && !foreignFolderOf(path))
  for (const path of own.sort((a, b) => depthOf(a) - depthOf(b))) {
    const page = size < MOST_SEARCHED ? sheetAt(path) : undefined
    if (page) pages.push(page)
    for (const line of page?.lines ?? []) size += line.length
  }
  return pages
}

/** The line that is most like some open work, and does not call it open too. */
export function reportOn({ query, own, whole }: Question, pages: LineSearch<CodeSheet>): Spot | undefined {
  const weights = new Map([...query].filter(([stem]) => own.has(stem)))
  const [best] = pages
    .find(weights, [], () => 1)
    .filter(({ sheet, at, nearness }) => nearness.size > 1 && !callsOpen(sheet.lines[at] ?? ''))
    .sort((a, b) => weightOf(b, weights) - weightOf(a, weights))
  return best && weightOf(best, weights) >= whole * LEAST_FIT ? [best.sheet, best.at] : undefined
}
