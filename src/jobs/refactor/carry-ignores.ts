import { absolutePath, childPath } from '../../base/paths.js'
import type { Draft } from '../../edit/draft.js'
import { withRecords } from '../../edit/records.js'
import { folderWith } from '../../reading/records.js'
import type { CheckRequest } from '../../workspace/check.js'
import { compareFindings, tiesOf } from '../../workspace/engine/compare.js'
import { type Finding, recordedPath } from '../../workspace/engine/finding.js'
import { contextOf, IGNORES, type Ignore, ignoreOf, readIgnores } from '../../workspace/engine/ignore-file.js'
import type { Ignored } from '../../workspace/engine/ignoring.js'
import { Workspace } from '../../workspace/workspace.js'
import { spotOfFinding } from './spots.js'
import type { State } from './state.js'

/** The later state's draft, with what keeps each ignore on its finding, whose file, line and subject may all change. */
export async function carryIgnores(
  { plans, request }: State,
  { draft, plans: plansAfter }: State,
  placeOf: (path: string) => string,
): Promise<Draft> {
  const { disk, source } = draft
  const folders = [...new Set(plans.flatMap(({ root }) => folderWith(disk, root, IGNORES.name) ?? []))]
  const files = folders.map((folder) => readIgnores(disk, folder)).filter(({ records }) => records.length > 0)
  if (files.length === 0) return draft

  const before = await judged({ ...request, rules: [], plans, source: disk })
  const after = await judged({ ...request, rules: [], plans: plansAfter, source })
  const renames = new Map(before.shown.map(({ file }) => [file, placeOf(file)]))
  const keyed = (finding: Finding) => ({ ...finding, ties: tiesOf(finding) })
  const uncovered = new Set(compareFindings(before.shown.map(keyed), after.shown.map(keyed), renames).fresh)

  let carried = draft
  for (const { folder, records } of files) {
    const hiddenBy = (ignore: Ignore, { ignored }: Judged): Finding | undefined =>
      ignored.find((one) => one.folder === folder && JSON.stringify(one.by) === JSON.stringify(ignore))?.finding
    const moved = (path: string): string => recordedPath(folder, placeOf(absolutePath(folder, path)))
    const next = records.map((ignore): Ignore => {
      const [was, kept] = [hiddenBy(ignore, before), hiddenBy(ignore, after)]
      const now = kept ?? (was && takeSuccessor(was, uncovered, placeOf))
      if (ignore.file === undefined) return now && !kept ? { ...ignore, subjects: now.subjects } : ignore
      const hasMoved = [ignore.file, ...(ignore.ties ?? [])].some((path) => moved(path) !== path)
      if (now && (hasMoved || !kept || moved(ignore.file) !== recordedPath(folder, now.file)))
        return ignoreOf(now, folder, ignore.why)
      return { ...ignore, file: moved(ignore.file), ties: ignore.ties?.map(moved) }
    })
    if (JSON.stringify(next) !== JSON.stringify(records))
      carried = withRecords(carried, childPath(folder, IGNORES.name), IGNORES, next, { followsMoves: true })
  }
  return carried
}

interface Judged {
  shown: Finding[]
  ignored: Ignored[]
}

async function judged(request: CheckRequest): Promise<Judged> {
  const snapshot = await new Workspace(request).snapshot()
  return { shown: snapshot.toCheck().findings, ignored: snapshot.runs.flatMap(({ ignored }) => ignored) }
}

/** Among the findings that are new, the one that an ignored finding has become. No two get the same. */
function takeSuccessor(was: Finding, fresh: Set<Finding>, placeOf: (file: string) => string): Finding | undefined {
  const signs = (now: Finding): boolean[] => [
    `${now.subjects}` === `${was.subjects}`,
    contextOf(now) === contextOf(was),
    now.file === placeOf(was.file) && spotOfFinding(now).line === spotOfFinding(was).line,
    tiesOf(now).includes(placeOf(was.file)),
  ]
  const [best] = [...fresh]
    .filter(({ rule }) => rule === was.rule)
    .map((finding) => ({ finding, count: signs(finding).filter(Boolean).length }))
    .sort((a, b) => b.count - a.count)
  return best && best.count > 0 && fresh.delete(best.finding) ? best.finding : undefined
}
