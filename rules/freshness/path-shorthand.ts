import {
  baseName,
  type Fate,
  headingsAbove,
  lineAround,
  type ProjectTree,
  partitionPoint,
  relativePath,
  type Vault,
} from 'brainlint/api'
import type { MissingPath } from './missing-paths.js'
import { pathMentions, plainPath } from './path-mentions.js'
import type { Doubt } from './path-standing.js'

/** So many paths before a mention are looked at. */
const REACH = 50
/** A note that is committed within this time after a move was mostly written before it. */
const HOUR = 3_600_000

/** `src/a.css` that moved to `web/src/a.css` is still right in a passage about `web`, or a note that is kept from there. */
export function shorthandDoubt(
  vault: Vault,
  { root }: ProjectTree,
  { note, mention, path }: MissingPath,
  movedTo: string,
  { commit }: Fate,
): Doubt | undefined {
  const place = relativePath(root, movedTo)
  if (!place.endsWith(`/${path}`)) return undefined
  const folder = place.slice(0, -path.length - 1)
  const line = lineAround(note.text, mention.start)
  const headings = headingsAbove(note.headings, mention.start)
  const mentions = note.facts(pathMentions) ?? []
  const end = partitionPoint(mentions, ({ start }) => start < line.end)
  const isNamed = mentions.slice(Math.max(0, end - REACH), end).some(({ start, text }) => {
    const other = plainPath(text)
    if (start >= line.start) return `${other}/`.startsWith(`${folder}/`)
    const isInSection =
      start >= (headings[0]?.start ?? 0) || headings.some((one) => one.start <= start && start < one.end)
    return isInSection && other === folder
  })
  const reason = `it may be written from ${folder}/`
  const isScoped = note.readers.some(
    ({ files: { globs } }) => globs && note.strings(globs.key).some((glob) => glob.startsWith(`${folder}/`)),
  )
  if (isNamed || isScoped) return { isFirm: true, reason }
  // A heading such as "Frontend" may be as old as the path, and name only a topic.
  const name = baseName(folder).toLowerCase()
  const isTopic = headings.some(({ text }) =>
    text
      .toLowerCase()
      .split(/[\s/:,()`]+/)
      .includes(name),
  )
  if (isTopic) return { isFirm: false, reason }
  const wasKept = commit !== undefined && (vault.lastCommitTime(note.file) ?? 0) > commit.time + HOUR
  return wasKept ? { isFirm: false, reason: `the note was revised after the move, so ${reason}` } : undefined
}
