import { lazy } from 'brainlint/api'
import type { MissingPath } from './missing-paths.js'

const REACH = 160
/** The start of an item, a cell or a paragraph, then at most a short label and other names in code. */
const entryLead = lazy(
  () => /(?:\n *(?:[-*+]|\d+[.)]|#+) |\| |\n\n)(?:[^\n`|:：]{1,30}[:：])?(?:[^\p{L}\n`]|`[^`\n]+`)*`?$/u,
)

/** The path is what its item, cell or paragraph is about, as in a list of files. That shows in any language. */
export function opensEntry({ note, mention: { start } }: MissingPath): boolean {
  const lead = note.text.slice(Math.max(0, start - REACH), start)
  return entryLead().test(start > REACH ? lead : `\n\n${lead}`)
}
