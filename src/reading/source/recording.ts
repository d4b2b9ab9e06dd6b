import { UnreadableError } from '../../base/errors.js'
import { hashOf } from '../../base/text/hash.js'
import type { Source } from './source.js'

// Notes all that a run learns from the disk and from git, so that `answers.ts` can tell later whether any of it has changed.

/** What can be asked about a path, each with its answer as text. */
export const PATH_QUESTIONS = {
  stamp: (source, path) => source.stamp(path).id ?? '',
  modified: (source, path) => String(source.stamp(path).modified),
  content: (source, path) => hashOf(source.read(path)),
  kind: (source, path) => source.kind(path) ?? '',
  list: (source, path) =>
    source
      .list(path)
      .map(({ name, kind, isLink }) => `${name}/${kind}${isLink ? ' link' : ''}`)
      .join('/'),
  realPath: (source, path) => source.realPath(path),
} satisfies Record<string, (source: Source, path: string) => string>

export type PathAnswer = [question: keyof typeof PATH_QUESTIONS, path: string, answer: string]

export interface GitAnswer {
  folder: string
  args: readonly string[]
  input?: string
  /** A hash of the output; absent when git failed. */
  output?: string
}

export interface Answers {
  paths: PathAnswer[]
  git: GitAnswer[]
}

interface Recording extends Answers {
  outputs: Map<string, Buffer>
  sources: { source: Source; asked: Record<'stamp' | 'kind' | 'list' | 'realPath', Set<string>> }[]
}

const LONGEST_OUTPUT_KEPT = 4 * 2 ** 20

let recording: Recording | undefined

/** Gives a function that ends the recording, and tells the answers unless the run did something that cannot be asked again. */
export function startRecording(): () => Answers | undefined {
  recording = { paths: [], git: [], outputs: new Map(), sources: [] }
  return () => {
    const answers = answersSoFar()
    recording = undefined
    return answers
  }
}

export function isRecording(): boolean {
  return recording !== undefined
}

export function answersSoFar(): Answers | undefined {
  if (!recording) return undefined
  const git = new Map(recording.git.map((answer) => [JSON.stringify(answer), answer]))
  return { paths: [...recording.paths, ...recording.sources.flatMap(answersOf)], git: [...git.values()] }
}

/** The run depends on something else. */
export function abandonRecording(): void {
  recording = undefined
}

/** Records what git answers. A question without input is put only once in a recording. */
export function recordedGit(call: Omit<GitAnswer, 'output'>, ask: () => Buffer | undefined): Buffer | undefined {
  if (!recording) return ask()
  const { git, outputs } = recording
  const key = JSON.stringify(call)
  const output = outputs.get(key) ?? ask()
  if (output && call.input === undefined && output.length < LONGEST_OUTPUT_KEPT) outputs.set(key, output)
  git.push({ ...call, output: output && hashOf(output) })
  return output
}

/**
 * Gives a function that forgets what git is asked from now on. Call it once the cache holds what was learnt: the next
 * run will not ask, since the commit that the cache goes by is recorded.
 */
export function fromHereOn(): () => void {
  const git = recording?.git ?? []
  const { length } = git
  return () => void git.splice(length)
}

/** The source must remember its answers, since they are collected only at the end. */
export function recorded(source: Source): Source {
  if (!recording) return source
  const asked = {
    stamp: new Set<string>(),
    kind: new Set<string>(),
    list: new Set<string>(),
    realPath: new Set<string>(),
  }
  recording.sources.push({ source, asked })
  const noting =
    <Answer>(paths: Set<string>, ask: (path: string) => Answer) =>
    (path: string): Answer => {
      paths.add(path)
      return ask(path)
    }
  const stamp = noting(asked.stamp, source.stamp)
  return {
    stamp,
    kind: noting(asked.kind, source.kind),
    list: noting(asked.list, source.list),
    realPath: noting(asked.realPath, source.realPath),
    read(file, mostBytes) {
      const isSettled = stamp(file).id !== undefined
      try {
        const bytes = source.read(file, mostBytes)
        if (!isSettled) recording?.paths.push(['content', file, hashOf(bytes)])
        return bytes
      } catch (error) {
        // Unless it lies in the file's size or kind, the fault may pass with no change to the file.
        if (!isSettled || !(error instanceof UnreadableError)) abandonRecording()
        throw error
      }
    },
  }
}

/** The files that changed last come first, as they are the likeliest to change again. */
function answersOf({ source, asked }: Recording['sources'][number]): PathAnswer[] {
  const answer = (question: PathAnswer[0], path: string): PathAnswer => [
    question,
    path,
    PATH_QUESTIONS[question](source, path),
  ]
  const stamps = [...asked.stamp].map((path) => ({ path, stamp: source.stamp(path) }))
  return [
    ...stamps
      .sort((a, b) => (b.stamp.modified ?? 0) - (a.stamp.modified ?? 0))
      .map(
        ({ path, stamp }): PathAnswer =>
          stamp.id === undefined ? answer('modified', path) : ['stamp', path, stamp.id],
      ),
    ...(['list', 'kind', 'realPath'] as const).flatMap((question) =>
      [...asked[question]].map((path) => answer(question, path)),
    ),
  ]
}
