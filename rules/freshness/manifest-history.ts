import {
  addTo,
  type Commit,
  childPath,
  derived,
  type HistoryGap,
  type HistoryScan,
  hashOf,
  lazy,
  memoizeRecent,
  type Past,
  type Vault,
} from 'brainlint/api'

/** A change that removed lines from one manifest. Without a commit, it is not committed yet. */
export interface ManifestChange {
  commit?: Commit
  file: string
}

export interface ManifestHistory {
  /** The newest changes that may have removed or altered what a manifest says of a name. `statedIn` have it today. */
  changesNaming(name: string, statedIn?: readonly string[]): ManifestChange[]
  gap?: HistoryGap
}

/** Words are kept as hashes, since a removed line may hold a secret. */
interface Removed {
  path: string
  words: string[]
}

/** A version on a line of its own, as in `pom.xml` or `.nvmrc`, may be any name's. */
const BARE_VERSION = /^\W*(?:v|(?<=<)version>)?[\d.]+(?:<\/version>)?\s*$|^\s*(?:<version>|version *=)/i
const ANY_NAME = '*'
const MOST_CHANGES = 60

/** Declares a way to find the changes that are worth opening. A removed line alone does not show which table it stood in. */
export function manifestHistory(id: string, files: readonly string[]): (vault: Vault) => ManifestHistory {
  const scan: HistoryScan<Removed> = {
    id,
    files,
    extract: (diffs) =>
      diffs.flatMap(({ path, hunks }) => {
        const lines = hunks.flatMap(({ removed }) => removed)
        const words = hashedWords([path.slice(path.lastIndexOf('/') + 1), ...lines].join(' '))
        if (lines.some((line) => BARE_VERSION.test(line))) words.push(ANY_NAME)
        return lines.length > 0 ? [{ path, words }] : []
      }),
  }
  return derived((vault): ManifestHistory => {
    const { changes = [], gap } = vault.code?.history(scan) ?? {}
    const top = vault.projectTree?.repository?.top ?? ''
    const all = changes.flatMap(({ commit, facts }) => facts.map(({ path, words }) => ({ commit, path, words })))
    const byWord = new Map<string, number[]>()
    for (const [at, { words }] of all.entries()) for (const word of words) addTo(byWord, word, at)
    return {
      gap,
      changesNaming(name, statedIn) {
        const [first = ANY_NAME, ...rest] = hashedWords(name)
        const naming = (byWord.get(first) ?? []).filter((at) => rest.every((word) => all[at]?.words.includes(word)))
        const bare = (byWord.get(ANY_NAME) ?? []).filter((at) =>
          statedIn?.includes(childPath(top, all[at]?.path ?? '')),
        )
        return [...new Set([naming, bare].flatMap((some) => some.slice(0, MOST_CHANGES)))]
          .sort((a, b) => a - b)
          .map((at) => ({ commit: all[at]?.commit, file: childPath(top, all[at]?.path ?? '') }))
      },
    }
  })
}

function hashedWords(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[a-z]+/g))].map(hashOfWord)
}

const hashOfWord = memoizeRecent((word) => hashOf(word, 6))

/** For each question, the newest of its changes before which `find` finds something in the manifest. */
export function lastHolding<Question extends { changes: readonly ManifestChange[] }, Parsed, Found>(
  past: Past,
  questions: readonly Question[],
  parse: (file: string, text: string) => Parsed,
  find: (parsed: Parsed, question: Question) => Found | undefined,
): ((ManifestChange & { found: Found }) | undefined)[] {
  const keyOf = ({ commit, file }: ManifestChange): string => `${commit?.id} ${file}`
  const changes = [...new Map(questions.flatMap((one) => one.changes).map((one) => [keyOf(one), one])).values()]
  const texts = past.textsAt(changes.map(({ commit, file }) => ({ revision: commit ? `${commit.id}^` : 'HEAD', file })))
  const before = new Map(
    Array.from(texts, (text, at) => {
      const change = changes[at] as ManifestChange
      return [keyOf(change), lazy(() => parse(change.file, text ?? ''))]
    }),
  )
  return questions.map((question) => {
    for (const change of question.changes) {
      const found = find(before.get(keyOf(change))?.() as Parsed, question)
      if (found !== undefined) return { ...change, found }
    }
    return undefined
  })
}
