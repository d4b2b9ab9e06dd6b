import { cacheFile } from '../../base/cache-file.js'
import { groupBy, lazy } from '../../base/collections.js'
import { LIMITS } from '../../base/limits.js'
import { childPath, isInside, relativePath } from '../../base/paths.js'
import { reportProgress } from '../../base/progress.js'
import { lenientText } from '../../base/text/decode.js'
import { hashOf } from '../../base/text/hash.js'
import { abandonRecording, fromHereOn } from '../source/recording.js'
import { blobsAtHand } from './blobs.js'
import { MOST_SCANNED_COMMITS } from './change-log.js'
import type { Head } from './head.js'
import type { Commit, HistoryGap } from './line-history.js'
import { parseRawDiffs, RAW_DIFF } from './raw-diff.js'
import { askGit } from './run.js'
import { commitIn, firstCommits } from './written.js'

/** A file or folder at a revision, such as `HEAD` or a commit's id with `^`. Without one, it is not there. */
export interface PastPlace {
  revision: string | undefined
  file: string
}

/** Single moments of the history that led to `HEAD`. Paths are absolute. */
export interface Past {
  has(places: readonly PastPlace[]): boolean[]
  /** In their order, a few at a time. Secrets are not masked. */
  textsAt(places: readonly PastPlace[]): Iterable<string | undefined>
  /** The changes to some files, or inside some folders, the newest first. A merged branch counts as one change. */
  changesTo(paths: readonly string[]): { commit: Commit; file: string; isAdded: boolean }[]
  /** The commit that first added each line. Unknown in a shallow clone, whose oldest commit seems to add them all. */
  commitsOfLines(lines: readonly { file: string; line: string }[]): (Commit | undefined)[]
  /** The commits whose message fits an extended regular expression, the newest first. */
  commitsSaying(pattern: string): { commit: Commit; message: string }[]
}

export interface Recalled<Answer> {
  answer?: Answer
  gap?: HistoryGap
}

export interface Inquiry<Answer> {
  /** Names the asker. Each has a cache of its own. */
  topic: string
  /** All that the answer depends on, apart from the past. */
  question: string
  /** Gives plain JSON data that holds no secret. */
  answer(past: Past): Answer
}

/** A project may have several vaults, and each is asked about on the disk, in the index and in the last commit. */
const ANSWERS_KEPT = 24
const BYTES_A_CALL = 32 * 2 ** 20

/** Works out an answer from the past, or takes it from the cache while `HEAD` and the question are the same. */
export function recall<Answer>(
  { topic, question, answer }: Inquiry<Answer>,
  top: string,
  head: Head,
  cacheFolder: string | undefined,
): Recalled<Answer> {
  const file = cacheFolder && head.isFixed ? cacheFile(cacheFolder, 'answers', `${topic} ${top}`) : undefined
  const kept: [string, Answer][] = JSON.parse(file?.read()?.toString() ?? '[]')
  const key = hashOf(head.id + question)
  const known = kept.find(([other]) => other === key)
  if (known) return { answer: known[1] }

  const forgetAsking = fromHereOn()
  let isPartial = false
  const past = pastOf(top, head, () => {
    isPartial = true
  })
  // Through JSON, so that a fresh answer is just like a kept one.
  const fresh = JSON.stringify([key, answer(past)])
  const entry: [string, Answer] = JSON.parse(fresh)
  if (!isPartial) file?.write([Buffer.from(JSON.stringify([entry, ...kept].slice(0, ANSWERS_KEPT)))])
  if (file && isPartial) abandonRecording()
  if (file) forgetAsking()
  return { answer: entry[1], gap: head.isShallow ? 'shallow' : isPartial ? 'partial' : undefined }
}

/** `onMiss` is called when git lacks something that the history has, as a partial clone does. */
function pastOf(top: string, head: Head, onMiss: () => void): Past {
  const isAskable = (file: string): boolean => isInside(top, file) && !file.includes('\n')
  const log = (args: readonly string[], paths: readonly string[] = []): string => {
    const specs = paths.map((path) => `:(literal)${relativePath(top, path)}\n`).join('')
    const output = askGit(top, ['log', `--max-count=${MOST_SCANNED_COMMITS}`, ...args, '--stdin'], `HEAD\n--\n${specs}`)
    if (output === undefined) onMiss()
    return output ?? ''
  }
  const isPromised = lazy(() => askGit(top, ['config', '--get-regexp', '^remote\\..*\\.promisor$']) !== undefined)
  /** Without an id, it is a file whose content the clone lacks. */
  const objectsAt = (places: readonly PastPlace[]): ({ id?: string; size: number } | undefined)[] => {
    const asked = places.filter(({ revision, file }) => revision !== undefined && isAskable(file))
    const names = asked.map(({ revision, file }) => `${revision}:${relativePath(top, file)}\n`)
    const lines = names.length === 0 ? [] : askGit(top, ['cat-file', '--batch-check'], names.join(''))?.split('\n')
    const objects = new Map<PastPlace, { id?: string; size: number }>()
    for (const [at, place] of asked.entries()) {
      const [, id, size] = /^([\da-f]+) \w+ (\d+)$/.exec(lines?.[at] ?? '') ?? []
      if (id !== undefined) objects.set(place, { id, size: Number(size) })
    }
    // Git calls a content that is not at hand missing, like a path that is not there. Only the tree tells them apart.
    const missing = groupBy(asked, (place) => (objects.has(place) || !isPromised() ? undefined : place.revision))
    for (const [revision, some] of missing) {
      const paths = some.map(({ file }) => relativePath(top, file))
      const listed = askGit(top, [
        '--literal-pathspecs',
        'ls-tree',
        '-z',
        '-t',
        '--name-only',
        revision,
        '--',
        ...paths,
      ])?.split('\0')
      for (const [at, place] of some.entries()) if (listed?.includes(paths[at] ?? '')) objects.set(place, { size: 0 })
    }
    return places.map((place) => objects.get(place))
  }

  return {
    has: (places) => objectsAt(places).map(Boolean),
    *textsAt(places) {
      const found = objectsAt(places)
      if (found.some((one) => one && !one.id)) onMiss()
      const objects = found.map((one) => (one?.id && one.size <= LIMITS.fileBytes ? { ...one, id: one.id } : undefined))
      for (let done = 0; done < objects.length; ) {
        reportProgress('Reading earlier files', done, objects.length)
        const texts = new Map<string, () => string | undefined>()
        const blobs = lazy(() => blobsAtHand(top, [...texts.keys()]))
        const from = done
        for (let bytes = 0; done < objects.length && bytes < BYTES_A_CALL; done++) {
          const object = objects[done]
          if (!object || texts.has(object.id)) continue
          bytes += object.size
          texts.set(
            object.id,
            lazy(() => {
              const content = blobs().get(object.id)
              return content && lenientText(content)
            }),
          )
        }
        for (const object of objects.slice(from, done)) yield object && texts.get(object.id)?.()
      }
    },
    changesTo(paths) {
      const asked = [...new Set(paths)].filter(isAskable)
      if (asked.length === 0) return []
      const output = log([...RAW_DIFF, '--no-renames', '--first-parent', '-m', '--format=%H %ct'], asked)
      return parseRawDiffs(output).flatMap(({ header, changes }) =>
        changes.map(({ path, status }) => ({
          commit: commitIn(header),
          file: childPath(top, path),
          isAdded: status === 'A',
        })),
      )
    },
    commitsOfLines(lines) {
      const files = [...new Set(lines.map(({ file }) => file))].filter(isAskable).map((file) => relativePath(top, file))
      const byLine = firstCommits(top, head.isShallow ? [] : files)
      const committed = () => objectsAt(lines.map(({ file }) => ({ revision: 'HEAD', file })))
      if (byLine.size === 0 && !head.isShallow && committed().some(Boolean)) onMiss()
      return lines.map(({ line }) => byLine.get(line.trim()))
    },
    commitsSaying: (pattern) =>
      log(['-z', '-E', `--grep=${pattern}`, '--format=%H %ct%n%B'])
        .split('\0')
        .filter(Boolean)
        .map((entry) => ({ commit: commitIn(entry), message: entry.slice(entry.indexOf('\n') + 1) })),
  }
}
