import { lazy, memoize, oncePer } from '../../base/collections.js'
import { childPath, folderOf, relativePath } from '../../base/paths.js'
import { lenientText } from '../../base/text/decode.js'
import { gitRootOf } from '../source/gitignore.js'
import type { Source } from '../source/source.js'
import { changedTexts } from './base-texts.js'
import { blobsAtHand } from './blobs.js'
import { readChangeLog } from './change-log.js'
import { type Fate, tracer } from './fates.js'
import { readHead } from './head.js'
import { type HistoryScan, type ScannedHistory, scanHistory } from './line-history.js'
import { type Inquiry, type Recalled, recall } from './past.js'
import { readRemovalLog, type Step, stagedStep } from './removal-log.js'
import { refusalAt } from './run.js'
import { tailFinder } from './tail-index.js'
import { readTracked, readTree, SUBMODULE, SYMBOLIC_LINK } from './tree.js'

export interface GitOptions {
  /** Without one, nothing is cached. */
  cacheFolder?: string
  /** The commit that `append-only` compares with; `HEAD` unless given. */
  baseRevision?: string
  /** Nothing may start git: every folder then counts as outside a repository. */
  withoutGit?: boolean
}

/** `partial` is a shallow clone or a very long history; `none` is no commit yet, or no git that can read it. */
export type HistoryDepth = 'whole' | 'partial' | 'none'

/**
 * What git knows. Paths are absolute. Each question costs a fixed number of calls a run, however many paths
 * it is asked about, and nothing is ever fetched.
 */
export interface Repository {
  top: string
  baseRevision: string
  depth(): HistoryDepth
  /** Why git will not read this repository at all, and what mends that. */
  refusal(): string | undefined
  /** The files and folders, of today or of any time before, whose path ends in these parts, in any letter case. */
  pathsEndingIn(tail: string): string[]
  /** What became of paths that git has known and that are now missing. Those that are only not checked out have no fate. */
  fatesOf(paths: readonly string[]): Map<string, Fate>
  isTracked(file: string): boolean
  /** The last commit has it as a symbolic link, whatever the disk has. */
  isCommittedAsLink(file: string): boolean
  /** @internal A sparse checkout leaves it off the disk. */
  isLeftOut(file: string): boolean
  /** @internal The object id of each file and submodule of the last commit. Symbolic links are left out. */
  committedBlobs(): ReadonlyMap<string, string>
  /** @internal Some files as the last commit has them, where git holds their contents. Secrets are not masked. */
  committedTexts(files: readonly string[]): Map<string, string>
  /** @internal The commits alone, within one folder. `Code.history` adds what is not committed. */
  scanHistory<Fact>(scan: HistoryScan<Fact>, folder: string): ScannedHistory<Fact>
  /** @internal An answer from single moments of the past, which is cached while `HEAD` stays. */
  recall<Answer>(inquiry: Inquiry<Answer>): Recalled<Answer>
  /** The files that the base revision has. */
  filesBefore(): string[]
  /** The text at the base revision, in the form of `Note.text`, of the files that differ from it. `undefined` where git lacks it. */
  textsBefore(files: readonly string[], today?: Source): Map<string, string | undefined> | undefined
}

/** Each round follows every trail through one more rename that came with an edit. */
const MOST_COMPARISONS = 4

/** The vaults of one run share what git said. */
const openedFrom = oncePer<Source, Map<string, Repository>>(() => new Map())

export function repositoryAround(source: Source, folder: string, options: GitOptions): Repository | undefined {
  const top = options.withoutGit ? undefined : gitRootOf(source, folder)
  if (top === undefined) return undefined
  const known = openedFrom(source)
  const key = `${top}\0${options.baseRevision}`
  const repository = known.get(key) ?? openRepository(source, top, options)
  known.set(key, repository)
  return repository
}

/** To git, a folder that its files have left is gone, though it often stays on the disk. */
export function holdsFile(source: Source, path: string): boolean {
  const kind = source.kind(path)
  if (kind !== 'folder') return kind !== undefined
  const entries = source.list(path)
  return (
    entries.some((entry) => entry.kind !== 'folder' || entry.isLink) ||
    entries.some(({ name }) => holdsFile(source, childPath(path, name)))
  )
}

function openRepository(source: Source, top: string, { cacheFolder, baseRevision = 'HEAD' }: GitOptions): Repository {
  const head = lazy(() => readHead(source, top))
  const changeLog = lazy(() => {
    const at = head()
    return at && readChangeLog(top, at.id)
  })
  const log = lazy(() => {
    const at = head()
    return at && readRemovalLog(top, at, cacheFolder, changeLog)
  })
  const treeAt = memoize((revision: string) => readTree(top, revision))
  const tracked = lazy(() => readTracked(top))
  const staged = lazy(() => stagedStep(top))
  const committed = lazy(() => tailFinder(treeAt('HEAD')?.keys() ?? []))
  const removed = lazy(() => tailFinder(log()?.steps.flatMap(({ removals }) => removals.map(({ path }) => path)) ?? []))
  const leftOut = lazy(() => tailFinder([...tracked()].filter(([, { isLeftOut }]) => isLeftOut).map(([path]) => path)))
  const isCommitted = (path: string): boolean => committed()(path).includes(path)
  const isInSubmodule = (path: string): boolean =>
    path !== '' && (treeAt('HEAD')?.get(path)?.mode === SUBMODULE || isInSubmodule(folderOf(path)))
  const submodules = lazy(() =>
    [...(treeAt('HEAD') ?? [])].flatMap(([path, { mode }]) => (mode === SUBMODULE ? [path] : [])),
  )
  const holdsSubmodule = (folder: string): boolean => submodules().some((path) => path.startsWith(`${folder}/`))
  const isElsewhere = (path: string): boolean =>
    isInSubmodule(path) || holdsSubmodule(path) || (isCommitted(path) && leftOut()(path).includes(path))
  const exists = (path: string): boolean => holdsFile(source, childPath(top, path)) || isElsewhere(path)
  const compared = new Set<Step>()
  const committedBlobs = lazy(() => {
    const files = [...(treeAt('HEAD') ?? [])].filter(([, { mode }]) => mode !== SYMBOLIC_LINK)
    return new Map(files.map(([path, { id }]) => [childPath(top, path), id]))
  })
  const scanned = memoize((folder: string) => {
    const at = head()
    const place = at && { top, folder: relativePath(top, folder), head: at, cacheFolder, touched: new Map(), changeLog }
    return memoize(
      (scan: HistoryScan<unknown>): ScannedHistory<unknown> =>
        place ? scanHistory(scan, place) : { changes: [], gap: 'none' },
    )
  })
  const blobTexts = new Map<string, string | undefined>()

  const trace = (paths: readonly string[], round: number): (Fate | undefined)[] => {
    const { fateOf, openSteps } = tracer([staged(), ...(log()?.steps ?? [])], exists, isCommitted)
    const fates = paths.map((path) => {
      const fate = fateOf(path)
      // What the last commit has went since, whatever happened to an earlier file of its name.
      return isCommitted(path) && (!fate || fate.commit) ? { isCertain: false } : fate
    })
    const open = [...openSteps].filter((step) => !compared.has(step))
    if (open.length === 0 || round === MOST_COMPARISONS) return fates
    for (const step of open) compared.add(step)
    log()?.compareContents(open)
    return trace(paths, round + 1)
  }

  return {
    top,
    baseRevision,
    depth: () => (log() ? (log()?.isWhole ? 'whole' : 'partial') : 'none'),
    refusal: lazy(() => (log() ? undefined : refusalAt(top))),
    pathsEndingIn: memoize((tail) =>
      [...new Set([...committed()(tail), ...removed()(tail)])].map((path) => childPath(top, path)),
    ),
    fatesOf(files) {
      const paths = [...new Set(files)].map((file) => relativePath(top, file)).filter((path) => !exists(path))
      const fates = new Map<string, Fate>()
      for (const [index, fate] of (paths.length > 0 ? trace(paths, 0) : []).entries()) {
        const movedTo = fate?.movedTo && childPath(top, fate.movedTo)
        if (fate) fates.set(childPath(top, paths[index] ?? ''), { ...fate, movedTo })
      }
      return fates
    },
    isTracked: (file) => tracked().has(relativePath(top, file)),
    isLeftOut: (file) => tracked().get(relativePath(top, file))?.isLeftOut ?? false,
    isCommittedAsLink: (file) => treeAt('HEAD')?.get(relativePath(top, file))?.mode === SYMBOLIC_LINK,
    committedBlobs,
    committedTexts(files) {
      const blobs = blobsAtHand(
        top,
        files.flatMap((file) => committedBlobs().get(file) ?? []),
      )
      return new Map(
        files.flatMap((file) => {
          const bytes = blobs.get(committedBlobs().get(file) ?? '')
          return bytes ? [[file, lenientText(bytes)]] : []
        }),
      )
    },
    scanHistory: <Fact>(scan: HistoryScan<Fact>, folder: string) => scanned(folder)(scan) as ScannedHistory<Fact>,
    recall(inquiry) {
      const at = head()
      return at ? recall(inquiry, top, at, cacheFolder) : { gap: 'none' }
    },
    filesBefore: () => [...(treeAt(baseRevision)?.keys() ?? [])].map((path) => childPath(top, path)),
    textsBefore(files, today = source) {
      const tree = treeAt(baseRevision)
      return tree && changedTexts(today, top, tree, files, blobTexts)
    },
  }
}
