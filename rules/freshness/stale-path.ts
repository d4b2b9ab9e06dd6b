import {
  absolutePath,
  assuranceAt,
  childPath,
  defineRule,
  type HistoryDepth,
  isProgramFile,
  type ProjectTree,
  partitionPoint,
  type Report,
  relativePath,
  STANDING_CUES,
  type Vault,
  whenOf,
} from 'brainlint/api'
import { fateFinder } from './fates.js'
import { isPlainPath, type MissingPath, missingPaths } from './missing-paths.js'
import { anchorDoubt, emptinessDoubt, storyDoubt } from './path-anchor.js'
import { opensEntry } from './path-entry.js'
import { pathMentions, plainPath, shareLine, spanOfMention } from './path-mentions.js'
import { namesakeRemedy, rewrite } from './path-remedies.js'
import { shorthandDoubt } from './path-shorthand.js'
import { doubtAbout } from './path-standing.js'

export default defineRule<{ everyMissing: boolean; needsHistory: boolean }>({
  id: 'stale-path',
  summary: 'A note names a file or folder that the project once had and no longer has.',
  why: 'The agent looks for it, or builds on code that is gone, or makes the file again in the old place.',
  roles: ['index', 'instruction', 'note'],
  fixes:
    'safe: follow a rename that git knows, in a passage about today; unsafe: in any other, or the one file of that name',
  options: {
    everyMissing: {
      type: 'boolean',
      default: false,
      description: 'Report a missing path even if git never knew it.',
    },
    needsHistory: {
      type: 'boolean',
      default: false,
      description: 'Do not guess where git history is missing. It suits files that name what they would create.',
    },
  },
  extractors: [pathMentions],
  cueLists: STANDING_CUES,
  examples: {
    history: [{ 'src/session.ts': 'export {}\n' }, { 'src/session.ts': null, 'auth/session.ts': 'export {}\n' }],
    bad: { 'login.md': 'Tokens are minted in `src/session.ts`.\n' },
    good: { 'login.md': 'Tokens are minted in `auth/session.ts`.\n' },
  },
  checkNote({ vault, note, project, options, report, notice }) {
    if (!project) return
    const missing = missingPaths(vault, note)
    if (missing.length === 0) return
    const depth = project.repository?.depth() ?? 'none'
    if (depth !== 'whole' && missing.some(isPlainPath)) notice(project.repository?.refusal() ?? NOTICES[depth])
    const wordingOf = (one: MissingPath): Wording | undefined => {
      if (one.former.length > 0) return goneReport(vault, project, one)
      const { everyMissing, needsHistory } = options()
      const isSuspect = depth !== 'whole' && !needsHistory && startsInProject(vault, project, one)
      if (!isPlainPath(one) || !(everyMissing || isSuspect) || doubtAbout(vault, one)) return undefined
      const wording = unknownReport(project, one, depth)
      // Without history, many such paths turn out to be plans or another project's.
      return wording && { ...wording, atMost: everyMissing ? undefined : 'info' }
    }
    for (const one of missing) {
      const wording = wordingOf(one)
      if (wording) report({ at: spanOfMention(one.mention), subject: one.path, group: groupOf(one), ...wording })
    }
  },
})

type Wording = Pick<Report, 'message' | 'help' | 'fix' | 'atMost'>

const NOTICES = {
  partial:
    'stale-path had only part of the git history, so a path that went earlier is at most an info. Try `git fetch --unshallow`.',
  none: 'stale-path had no git history, so it judged only paths whose first folder exists, and its findings are infos (see --all).',
}

const fateOf = fateFinder(
  (vault) => vault.projectTree?.repository,
  (vault, note) =>
    vault.rules.judges('stale-path', note) ? missingPaths(vault, note).flatMap(({ former }) => former) : [],
)

/** For a path that history knows. */
function goneReport(vault: Vault, project: ProjectTree, missing: MissingPath): Wording | undefined {
  const { mention, path, former, living } = missing
  const trails = former.flatMap((from) => {
    const fate = fateOf(vault, from)
    return fate ? [{ from, ...fate }] : []
  })
  // Of several places it may have meant, the one that was there last.
  const [trail] = trails.toSorted((a, b) => (b.commit?.time ?? Number.MAX_VALUE) - (a.commit?.time ?? Number.MAX_VALUE))
  if (!trail || trails.length < former.length || former.some(project.isIgnored)) return undefined
  const { from, movedTo } = trail
  const isStillATail = living.length > 0 || (!path.startsWith('.') && project.pathsEndingIn(path).length > 0)
  if (isStillATail && !living.includes(movedTo ?? '')) return undefined
  if (movedTo && isBesideNewPlace(missing, relativePath(project.root, movedTo))) return undefined

  const byPlace =
    movedTo === undefined
      ? (anchorDoubt(project, missing, from) ?? storyDoubt(missing))
      : shorthandDoubt(vault, project, missing, movedTo, trail)
  const doubt = byPlace?.isFirm ? byPlace : (doubtAbout(vault, missing) ?? byPlace ?? emptinessDoubt(missing, trail))
  if (doubt?.isFirm) return undefined

  const message = `${mention.text} no longer exists.`
  const atMost = doubt || isVague(project, missing, movedTo !== undefined) ? 'info' : undefined
  const caveat = doubt ? ` The note may be right all the same: ${doubt.reason}.` : ''
  const when = whenOf(trail)
  const it = relativePath(project.root, from) === path ? 'It' : relativePath(project.root, from)
  if (movedTo === undefined) {
    const { help, fix } = namesakeRemedy(
      project,
      missing,
      `${it} was deleted${trail.mayHaveMoved ? ' or moved' : ''} ${when}.`,
    )
    return { message, atMost, help: help + caveat, fix }
  }
  const isCertain = trails.every((other) => other.isCertain && other.movedTo === movedTo)
  return {
    message,
    atMost,
    help: `${it} ${isCertain ? 'moved' : 'probably moved'} to ${relativePath(project.root, movedTo)} ${when}.${caveat}`,
    fix: rewrite(project, missing, { from, to: movedTo }, isCertain && !atMost),
  }
}

/** A line that also has the new place tells of the move, and a fix would make nonsense of it. */
function isBesideNewPlace({ note, mention }: MissingPath, newPlace: string): boolean {
  const mentions = note.facts(pathMentions) ?? []
  const next = partitionPoint(mentions, ({ start }) => start <= mention.start)
  return mentions
    .slice(Math.max(0, next - 2), next + 1)
    .some((other) => plainPath(other.text) === newPlace && shareLine(note.text, mention, other))
}

/** What many projects keep out of git, so that a list of things to ignore names it. */
const USUAL_FOLDER = /^(?:vendor|node_modules|dist|build|out|target|bin|obj|coverage|logs?|te?mp|venv|__pycache__)$/

/**
 * A bare name may be any project's file, unless this project had just one of that name, and it is a source file that
 * the passage plainly claims, or is set as code. One of the second kind that was deleted is mostly part of a story,
 * unless the note gives orders or loads on every turn.
 * And `client/server` in prose may be two words.
 */
function isVague({ root }: ProjectTree, missing: MissingPath, hasMoved: boolean): boolean {
  const { note, mention, path, former } = missing
  const isTail = former[0] !== childPath(root, path)
  if (path.includes('/')) return isTail && !mention.isCode && /^\w+\/\w+$/.test(mention.text)
  // Commands and rules are often copied between projects, with the names that any project may have.
  if (former.length > 1 || (!hasMoved && note.isLenient && note.readers[0]?.files.folder)) return true
  const isClaimed =
    opensEntry(missing) || (mention.isCode === true && assuranceAt(note, spanOfMention(mention)) === 'stated')
  if (isClaimed && isProgramFile(path)) return false
  if (!hasMoved && (USUAL_FOLDER.test(path) || (!note.isListedAsLoaded && note.role === 'note'))) return true
  return !mention.isCode || (isTail && mention.text.endsWith('/'))
}

const DOUBTS: Record<HistoryDepth, string> = {
  whole: 'Git has never known it.',
  partial: "Only part of git's history is here, so it may never have existed.",
  none: 'There is no git history to tell whether it ever did.',
}

/** For a path that history does not know. */
function unknownReport(project: ProjectTree, missing: MissingPath, depth: HistoryDepth): Wording | undefined {
  const { mention, path } = missing
  if (project.isIgnored(absolutePath(project.root, path)) || project.pathsEndingIn(path).length > 0) return undefined
  return {
    message: `${mention.text} does not exist in the project.`,
    ...namesakeRemedy(project, missing, DOUBTS[depth]),
  }
}

function startsInProject(vault: Vault, project: ProjectTree, { path }: MissingPath): boolean {
  const [first = ''] = path.split('/')
  return first !== '..' && vault.kindOf(childPath(project.root, first)) === 'folder'
}

/** A moved folder is one cause of many findings. */
function groupOf({ path }: MissingPath): string {
  return path.includes('/') ? `${path.slice(0, path.indexOf('/'))}/` : path
}
