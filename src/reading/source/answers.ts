import { hashOf } from '../../base/text/hash.js'
import { askGitForBytes } from '../git/run.js'
import { type Answers, PATH_QUESTIONS } from './recording.js'
import type { Source } from './source.js'

const ABOUT_CONTENT = ['stamp', 'modified', 'content']

/** Asks a recording's questions again. It tells which of the `editable` files were written since, or nothing if more has changed. */
export function changedFiles(
  { paths, git }: Answers,
  source: Source,
  editable: ReadonlySet<string> = new Set(),
): Set<string> | undefined {
  const changed = new Set<string>()
  try {
    for (let at = 0; at < paths.length; at++) {
      const asked = paths[at] as Answers['paths'][number]
      if (PATH_QUESTIONS[asked[0]](source, asked[1]) === asked[2]) continue
      if (!editable.has(asked[1]) || !ABOUT_CONTENT.includes(asked[0])) return undefined
      changed.add(asked[1])
    }
  } catch {
    // A file that was read is gone.
    return undefined
  }
  const isAsItWas = git.every(({ folder, args, input, output }) => {
    const bytes = askGitForBytes(folder, args, input)
    return (bytes && hashOf(bytes)) === output
  })
  return isAsItWas ? changed : undefined
}
