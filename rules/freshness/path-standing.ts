import { derived, type Note, type StandingEvidence, type Vault } from 'brainlint/api'
import { inquiry, type WrittenLine, writtenLineAt } from './inquiry.js'
import { lengthDoubt } from './long-notes.js'
import { type MissingPath, missingPaths } from './missing-paths.js'
import { spanOfMention } from './path-mentions.js'

/** Why a note may not be claiming that a path exists. A firm doubt ends the matter. */
export type Doubt = Pick<StandingEvidence, 'isFirm' | 'reason'>

/** The standing of a path's passage, with what git adds where the note's own evidence is weak. */
export function doubtAbout(vault: Vault, missing: MissingPath): Doubt | undefined {
  const evidence = evidenceFor(missing)
  const wasGoneAlready = isOpenToGit(missing) && existedWhenWritten(vault, namingOf(missing)).answer === false
  if (evidence.standing !== 'current') return wasGoneAlready ? { ...evidence, isFirm: true } : evidence
  // Notes are often committed late, so that alone proves nothing.
  if (wasGoneAlready) return { isFirm: false, reason: 'that was gone before the line was written' }
  const { note, mention, path } = missing
  const reason = knownGone(vault, note).has(path)
    ? 'the note says elsewhere that it is gone'
    : lengthDoubt(note, spanOfMention(mention))
  return reason === undefined ? undefined : { isFirm: false, reason }
}

function evidenceFor({ note, mention }: MissingPath): StandingEvidence {
  return note.standingEvidenceAt(spanOfMention(mention))
}

const knownGone = derived((vault, note: Note) => {
  const gone = missingPaths(vault, note).filter((one) => evidenceFor(one).sign === 'gone')
  return new Set(gone.map(({ path }) => path))
})

/** Its standing is weak, its sentence speaks of a removal, or it only ends a former path in a skill or the like, which names samples and output. */
function isOpenToGit(missing: MissingPath): boolean {
  const { note, former, isTail } = missing
  if (former.length !== 1) return false
  const { standing, sign, isFirm } = evidenceFor(missing)
  if (standing !== 'current') return !isFirm
  return sign === 'removal' || (isTail && !note.isListedAsLoaded && note.readers[0]?.files.folder !== undefined)
}

interface Naming extends WrittenLine {
  path: string
}

function namingOf({ note, mention, former: [path = ''] }: MissingPath): Naming {
  return { ...writtenLineAt(note, mention.start), path }
}

const existedWhenWritten = inquiry(
  'stale-path',
  (vault, note) => missingPaths(vault, note).filter(isOpenToGit).map(namingOf),
  (past, namings) => {
    const commits = past.commitsOfLines(namings)
    const existed = past.has(namings.map(({ path }, at) => ({ file: path, revision: commits[at]?.id })))
    return commits.map((commit, at) => commit && existed[at])
  },
)
