import { addTo, groupBy, lazy, memoize, oncePer, partitionPoint } from '../../base/collections.js'
import { baseName, childPath, isInside, relativePath } from '../../base/paths.js'
import { type RecentCommit, recentCommits } from '../../reading/git/recent.js'
import { firstCommits } from '../../reading/git/written.js'
import type { Note } from '../../vault/note.js'
import type { Claim } from './claims.js'
import { Edits, LEAST_FIT, type Loss } from './edits.js'
import type { Evidence, Inquirer } from './evidence.js'
import type { Project } from './project.js'
import { bareName } from './sources.js'

/** What has happened to the code since a passage was written. */
export interface Sequel {
  /** In milliseconds since 1970. Absent where nothing tells. */
  written?: number
  /** How many commits have changed code since. */
  commitCount: number
  /** How many of them changed a file of its evidence. */
  touching: number
  /** The line that has gone and is most like the passage, if it has words that today's code lacks. */
  loss?: Loss & { commit: RecentCommit }
  /** Files that are gone and that were called as it calls something missing, each with the last commit that had to do with it. */
  deletions: { path: string; commit: RecentCommit }[]
  /** Those of its namesakes that are newer than it. */
  added: string[]
  /** Some line of its evidence is newer than it. */
  isRenewed?: boolean
  /** The best first. `share` is that of the passage's weight which the subject has. */
  commits: { commit: RecentCommit; share: number }[]
}

export const NO_SEQUEL: Sequel = { commitCount: 0, touching: 0, deletions: [], added: [], commits: [] }

/** These bound the time and the memory that a history of any size takes. */
const MOST_COMMITS = 5000
const MOST_DIFFED_COMMITS = 1000
/** A commit of more files is about none of them. */
const MOST_FILES_OF_A_CHANGE = 40
const LEAST_SUBJECT_SHARE = 0.22
const COMMITS_SHOWN = 3
const DELETIONS_SHOWN = 2

/** Asks git about some passages of one project. Each kind of question is asked once for them all. */
export class Historian {
  readonly #commits = lazy(() => (this.project.tree.repository ? recentCommits(this.project.root, MOST_COMMITS) : []))
  readonly #ages = lazy(() => new Map(this.#commits().map(({ id }, age) => [id, age])))
  /** The ages of the commits that changed each file of code. */
  readonly #changes = lazy(() => {
    const ages = new Map<string, number[]>()
    for (const [age, { paths }] of this.#commits().slice(0, this.#oldest()).entries())
      for (const path of paths) if (this.project.worthOf(path) > 0) addTo(ages, path, age)
    return { ages, all: [...new Set([...ages.values()].flat())].sort((a, b) => a - b) }
  })
  readonly #bySubject = lazy(() => {
    const ages = new Map<string, number[]>()
    for (const age of this.#changes().all)
      for (const stem of new Set(this.inquirer.stemsIn(this.#commits()[age]?.subject ?? ''))) addTo(ages, stem, age)
    return ages
  })
  readonly #firstCommits = lazy(() => {
    const top = this.project.tree.repository?.top ?? ''
    const files = [...groupBy(this.claims, ({ note }) => note.file).keys()].filter((file) => top && isInside(top, file))
    return firstCommits(
      top,
      files.map((file) => relativePath(top, file)),
    )
  })
  readonly #oldest = lazy(() => this.claims.reduce((most, claim) => Math.max(most, this.#writingOf(claim).age), 0))
  readonly #edits = lazy(() => {
    const ages = this.#changes().all.slice(0, MOST_DIFFED_COMMITS)
    return new Edits(this.project, new Map(ages.map((age) => [this.#commits()[age]?.id ?? '', age])), this.inquirer)
  })
  /** The age of the first commit that had each file. */
  readonly #births = lazy(
    () => new Map(this.#commits().flatMap(({ paths }, age) => paths.map((path) => [path, age] as const))),
  )
  /** The files that commits had and the project has not, the last to go first, by each name on their path. */
  readonly #deleted = lazy(() => {
    const seen = new Set(this.project.paths())
    const byName = new Map<string, Sequel['deletions']>()
    for (const commit of this.project.code.isWhole() ? this.#commits() : [])
      for (const path of commit.paths) {
        if (seen.has(path)) continue
        seen.add(path)
        for (const name of new Set([...path.split('/'), bareName(path)])) addTo(byName, name, { path, commit })
      }
    return byName
  })

  constructor(
    private readonly project: Project,
    private readonly claims: readonly Claim[],
    private readonly inquirer: Inquirer,
  ) {}

  /** How many commits have changed code since a passage was written. */
  commitsSince(claim: Claim): number {
    const { age } = this.#writingOf(claim)
    return age === 0 ? 0 : partitionPoint(this.#changes().all, (other) => other < age)
  }

  sequelOf(claim: Claim, evidence: Evidence): Sequel {
    const { inquiry, excerpts, missing, absence, namesakes } = evidence
    const { age, time: written } = this.#writingOf(claim)
    const literals = absence.terms.flatMap(({ written, kind }) => (kind === 'literal' ? [written] : []))
    const deletions = [...missing, ...literals, ...absence.above]
      .flatMap((name) => this.#deletionOf(name) ?? [])
      .slice(0, DELETIONS_SHOWN)
    if (age === 0 || !inquiry) return { ...NO_SEQUEL, written, deletions }
    const { ages } = this.#changes()
    const telling = excerpts.filter(({ weight, isUnlisted }) => isUnlisted || weight >= inquiry.total * LEAST_FIT)
    const paths = [...inquiry.files, ...telling].map(({ sheet }) => sheet.path)
    const touching = new Set(paths.flatMap((path) => ages.get(path) ?? []).filter((other) => other < age))
    const renewing = new Set(
      telling.flatMap((excerpt) => {
        const birth = this.#births().get(excerpt.sheet.path) ?? age
        return birth < age ? [birth] : this.#edits().newLinesOf(excerpt, age)
      }),
    )
    const lost = this.#edits().lossFor(claim, inquiry, evidence, age)
    const loss = lost && { ...lost, commit: this.#commits()[lost.age] as RecentCommit }
    const shared = new Map<number, number[]>()
    for (const stem of inquiry.own)
      for (const other of this.#bySubject().get(stem) ?? [])
        if (other < age) addTo(shared, other, (inquiry.query.get(stem) ?? 0) / inquiry.whole)
    // One word in common is mostly chance.
    const shareOf = (other: number): number => {
      const parts = shared.get(other) ?? []
      return parts.reduce((sum, part) => sum + part, 0) * (parts.length > 1 ? 1.25 : 0.5)
    }
    const commits = [...new Set([...shared.keys(), ...touching, ...renewing])]
      .map((other) => ({ other, commit: this.#commits()[other] as RecentCommit, share: shareOf(other) }))
      .filter(
        ({ other, commit, share }) =>
          commit !== loss?.commit &&
          !deletions.some((one) => one.commit === commit) &&
          (share >= LEAST_SUBJECT_SHARE ||
            renewing.has(other) ||
            (touching.has(other) && commit.paths.length <= MOST_FILES_OF_A_CHANGE)),
      )
      .map((one) => ({
        ...one,
        rank: one.share + (Number(touching.has(one.other)) + Number(renewing.has(one.other))) * LEAST_SUBJECT_SHARE,
      }))
      .sort((a, b) => b.rank - a.rank || a.other - b.other)
      // That a commit changed the file is worth saying once.
      .filter(({ share }, at) => at === 0 || share >= LEAST_SUBJECT_SHARE / 2)
      .slice(0, COMMITS_SHOWN)
    return {
      written,
      commitCount: this.commitsSince(claim),
      touching: touching.size,
      isRenewed: renewing.size > 0,
      loss,
      deletions,
      added: namesakes.map(({ path }) => path).filter((path) => (this.#births().get(path) ?? age) < age),
      commits,
    }
  }

  #deletionOf(name: string): Sequel['deletions'][number] | undefined {
    const { root, tree } = this.project
    const tail = name.replace(/\/$/, '')
    const gone = this.#deleted()
      .get(baseName(tail))
      ?.find(({ path }) => !tail.includes('/') || `/${path}/`.includes(`/${tail}/`))
    // A file that git only stopped keeping is still there.
    return gone && !tree.has(childPath(root, gone.path)) && !tree.isIgnored(childPath(root, gone.path))
      ? gone
      : undefined
  }

  /** The commit that added its longest line. For a note that git does not have, the file's own time must do. */
  readonly #writingOf = oncePer(({ note, start, end }: Claim): { age: number; time?: number } => {
    const { text } = note
    const last = text.indexOf('\n', end)
    const lines = text.slice(text.lastIndexOf('\n', start) + 1, last === -1 ? undefined : last).split('\n')
    const longest = lines.reduce((most, line) => (line.length > most.length ? line : most)).trim()
    const id = this.#firstCommits().get(longest)?.id
    if (id === undefined) return this.#savingOf(note)
    const age = this.#ages().get(id) ?? this.#commits().length
    return { age, time: this.#commits()[age]?.time }
  })

  readonly #savingOf = memoize((note: Note): { age: number; time?: number } => {
    // The time of a tracked file is that of a checkout, so a line that no commit has is new, or else masked.
    const isTracked = this.project.tree.repository?.isTracked(note.file)
    const time = isTracked && note.secrets.length > 0 ? undefined : note.modified
    return {
      age: time === undefined || isTracked ? 0 : this.#commits().filter((commit) => commit.time > time).length,
      time,
    }
  })
}
