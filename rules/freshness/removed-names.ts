import {
  baseName,
  type Commit,
  type Declaration,
  declarationsOn,
  type FileDiff,
  groupBy,
  type HistoryScan,
  type Hunk,
  isCompound,
  type Language,
  languageOf,
  lazy,
  oncePer,
  type ScannedHistory,
  sourceFileNames,
} from 'brainlint/api'

/** A declaration that a change took out and did not put back. */
export interface RemovedName extends Declaration {
  /** From the top of the repository. */
  path: string
  /** The name that the change wrote in its place. */
  heir?: string
}

export const removedNames = lazy(
  (): HistoryScan<RemovedName> => ({ id: 'removed-names', files: sourceFileNames(), extract: removalsIn }),
)

/** The last removal of each name. */
export const lastRemovals = oncePer(({ changes }: ScannedHistory<RemovedName>) => {
  const last = new Map<string, RemovedName & { commit?: Commit }>()
  for (const { commit, facts } of changes)
    for (const removed of facts) if (!last.has(removed.name)) last.set(removed.name, { ...removed, commit })
  return last
})

function removalsIn(diffs: readonly FileDiff[]): RemovedName[] {
  const hunks: { hunk: Hunk; language: Language; went: Declaration[] }[] = []
  const lost: RemovedName[] = []
  for (const diff of diffs) {
    // Typings describe code that lives elsewhere.
    const language = diff.path.endsWith('.d.ts') ? undefined : languageOf(diff.path)
    if (!language) continue
    for (const hunk of diff.hunks) {
      const went = declaredOn(language, hunk.removed)
      hunks.push({ hunk, language, went })
      for (const { name, kind } of went) lost.push({ name, kind, path: diff.path })
    }
  }
  for (const diff of diffs) if (diff.isDeleted) lost.push(...lostComponent(diff))
  if (lost.length === 0) return []
  // The first declaration of a name tells most: a class stands before its constructor.
  const removed = new Map(lost.reverse().map((one) => [one.name, one]))
  const votes: Vote[] = []
  for (const { hunk, language, went } of hunks) {
    const came = declaredOn(language, hunk.added)
    for (const { name } of came) removed.delete(name)
    if (went.length > 0) votes.push(...redeclared(went, came, hunk))
  }
  if (removed.size > 0) for (const { hunk } of hunks) for (const vote of swapsIn(hunk, removed)) votes.push(vote)
  const votesFor = groupBy(votes, ({ from }) => from)
  return [...removed.values()].map((one) => ({ ...one, heir: heirBy(votesFor.get(one.name) ?? []) }))
}

/** Such a file declares the component that it is named for. */
function lostComponent({ path }: FileDiff): RemovedName[] {
  const name = /^([A-Z]\w+)\.(?:vue|svelte|astro)$/.exec(baseName(path))?.[1]
  return name ? [{ name, kind: 'component', path }] : []
}

/** An override takes its name from a base class, which is often a library's. If it is the project's, that one counts. */
const OVERRIDE = /^\s*(?:\w+ )*override\s/

function declaredOn(language: Language, lines: readonly string[]): Declaration[] {
  const declared: Declaration[] = []
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    const found = declarationsOn(line, language)
    if (found.length === 0) continue
    for (const one of found) {
      const isOwn = !BORROWED.test(one.name) && !OVERRIDE.test(line) && lines[at - 1]?.trim() !== '@Override'
      if (isOwn && isCompound(one.name)) declared.push(one)
    }
  }
  return declared
}

/** Names that a framework or a platform lays down. A note may tell of them whether or not the project uses them today. */
const BORROWED = new RegExp(
  `^(?:${[
    '__\\w+__|(?:set[Uu]p|tear[Dd]own)(?:Class)?|to(?:String|JSON)|(?:from|to|as)_str(?:ing)?|try_from|into_iter',
    'get(?:Static|ServerSide|Initial)(?:Props|Paths)|generate(?:Metadata|StaticParams)|component(?:Did|Will)\\w+|ng(?:On|After)\\w+',
    '(?:dis)?connectedCallback|On(?:Trigger|Collision)\\w+|On(?:Enable|Disable|Destroy|GUI|Validate)|(?:Fixed|Late)Update',
    '(?:NODE|GITHUB|AWS|XDG|VERCEL|ASPNETCORE|DOTNET|RUST|CARGO|RAILS|CLAUDE)_[A-Z_]+|NO_COLOR|HTTPS?_PROXY',
  ].join('|')})$`,
)

/** One sign that a name gave way to another. A firm one is enough by itself. */
interface Vote {
  from: string
  to: string
  isFirm: boolean
}

/** In a larger hunk, two names that share a word have little to do with each other. */
const MOST_DECLARATIONS = 3

/** A declaration gave way to one of its kind in the same place: with a like name, or above a body that stayed. */
function redeclared(went: Declaration[], came: Declaration[], { removed, added }: Hunk): Vote[] {
  if (went.length > MOST_DECLARATIONS || came.length > MOST_DECLARATIONS) return []
  const hasKeptBody = removed.length === 1 && added.length === 1 && /[{:]$/.test(added[0] ?? '')
  const fresh = came.filter(({ name }) => !went.some((old) => old.name === name))
  return went.flatMap((old) =>
    fresh
      .filter(({ name, kind }) => kind === old.kind && (hasKeptBody || areAlike(old.name, name)))
      .map(({ name }) => ({ from: old.name, to: name, isFirm: true })),
  )
}

function areAlike(old: string, fresh: string): boolean {
  const words = wordsOfName(old)
  return wordsOfName(fresh).filter((word) => words.includes(word)).length * 2 >= words.length
}

function wordsOfName(name: string): string[] {
  return name
    .split(/_+|(?<=[a-z\d])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase())
}

const LONGEST_LINE = 300

/** Lines that stayed as they were but for one name, as a declaration and its callers do in a rename. */
function swapsIn({ removed, added }: Hunk, gone: ReadonlyMap<string, unknown>): Vote[] {
  if (removed.length !== added.length) return []
  return removed.flatMap((line, at) => {
    if (line.length > LONGEST_LINE || !line.match(/\w+/g)?.some((word) => gone.has(word))) return []
    const [before, after] = [line.split(/\b/), (added[at] ?? '').split(/\b/)]
    const first = before.findIndex((part, index) => part !== after[index])
    const [from = '', to = ''] = [before[first], after[first]]
    const isSwap =
      before.length === after.length && before.every((part, index) => after[index] === (part === from ? to : part))
    return isSwap && /^[A-Za-z_]\w{2,79}$/.test(to) ? [{ from, to, isFirm: areAlike(from, to) }] : []
  })
}

/** The name that most signs point to. */
function heirBy(votes: readonly Vote[]): string | undefined {
  const [heir, signs = []] =
    [...groupBy(votes, ({ to }) => to)].find(([, some]) => some.length * 2 > votes.length) ?? []
  return signs.length > 1 || signs[0]?.isFirm ? heir : undefined
}
