import { lazy } from '../base/collections.js'
import { codeOf, messageOf, UnreadableError } from '../base/errors.js'
import { lineLengthsOf } from '../base/text/span.js'
import type { ParserName } from '../reading/note/parser.js'
import type { KnownSecrets } from '../reading/note/secrets/known.js'
import type { MaskedText } from '../reading/note/secrets/mask.js'
import { type NoteData, unreadableNote } from '../reading/note/types.js'
import type { Source } from '../reading/source/source.js'
import type { CachedNote } from './cache.js'
import { type ExtractInput, type Extractor, factsKey } from './extractor.js'
import { explainUnreadable, hashOfReading, type ReadText, readMasked } from './read.js'

/** One file as it was read. Only `entry` may be stored. */
export interface Reading {
  entry: CachedNote
  /** Absent when the cache made it needless to open the file. */
  text?: string
  /** Its secrets as they are written. */
  values: readonly string[]
  failures: readonly { extractor: Extractor; message: string }[]
}

export interface ReadJob {
  file: string
  extractors: readonly Extractor[]
  source: Source
  secrets: KnownSecrets
  /** An earlier reading, which serves if the file has not changed. */
  known?: CachedNote
  /** The text of that reading, which tells one that was not kept and so has no hash. */
  knownText?: string
}

export interface ReaderOptions {
  parser: ParserName
  cues: ExtractInput['cues']
  /** The readings will be compared with later ones, so each needs its stamp and hash. */
  isKept: boolean
}

export type NoteReader = (job: ReadJob) => Promise<Reading>

/** Turns files into notes and facts, and parses only what has changed. */
export function noteReader({ parser, cues, isKept }: ReaderOptions): NoteReader {
  // A run that the cache serves whole loads no parser.
  const parserOnDemand = lazy(async () => {
    const [{ parseAgain, parseNote }, { loadParser }] = await Promise.all([
      import('../reading/note/parse-note.js'),
      import('../reading/note/parser.js'),
    ])
    const parse = await loadParser(parser)
    return {
      parse: (masked: MaskedText) => parseNote(masked, parse),
      putOff: (extractor: Extractor, note: NoteData, text: string) =>
        lazy(() => extractor.extract(Object.assign(parseAgain(note, text, parse), { cues }))),
    }
  })

  return async ({ file, extractors, source, secrets, known, knownText }) => {
    const stamp = isKept || known ? source.stamp(file).id : undefined
    const masked = secrets.key || undefined
    const hasFacts = known !== undefined && extractors.every((extractor) => factsKey(extractor) in known.facts)
    const isAsStamped = hasFacts && known.stamp === stamp && known.masked === masked
    // A note with secrets is always opened, since their values are in no cache.
    if (isAsStamped && stamp !== undefined && known.note.secrets.length === 0)
      return { entry: known, values: [], failures: [] }
    let read: ReadText
    try {
      read = readMasked(source, file, secrets, known?.hash)
    } catch (error) {
      return unreadable(file, error)
    }
    const { text, values } = read
    const hash = isKept || known?.hash ? hashOfReading(read) : ''
    const isSame = known !== undefined && (hash ? known.hash === hash : knownText === text && values.length === 0)
    if (isSame && hasFacts)
      return { entry: isAsStamped ? known : { ...known, stamp, masked }, text, values, failures: [] }
    const { parse, putOff } = await parserOnDemand()
    try {
      const parsed = parse(read)
      const facts = isSame ? { ...known.facts } : {}
      const input = { note: parsed.note, text, prose: parsed.prose, tree: parsed.tree, cues }
      const failures = extractInto(facts, extractors, (extractor) =>
        extractor.isSeldomAsked && !isKept ? putOff(extractor, input.note, text) : extractor.extract(input),
      )
      const lineLengths = isKept ? lineLengthsOf(text) : undefined
      const entry = { file, stamp, masked, hash, note: parsed.note, lineLengths, facts }
      return { entry, text, values, failures }
    } catch (error) {
      return unreadable(file, error instanceof UnreadableError || codeOf(error) ? error : parserFailure(error))
    }
  }
}

function extractInto(
  facts: CachedNote['facts'],
  extractors: readonly Extractor[],
  draw: (extractor: Extractor) => unknown,
): Reading['failures'] {
  const failures: Reading['failures'][number][] = []
  for (const extractor of extractors) {
    try {
      facts[factsKey(extractor)] = draw(extractor) ?? null
    } catch (error) {
      failures.push({ extractor, message: messageOf(error) })
    }
  }
  return failures
}

function unreadable(file: string, error: unknown): Reading {
  const { message, help, isLegible } = explainUnreadable(error)
  const entry = { file, hash: '', note: unreadableNote(message, help, isLegible), lineLengths: [], facts: {} }
  return { entry, text: '', values: [], failures: [] }
}

function parserFailure(error: unknown): UnreadableError {
  return new UnreadableError(
    `The Markdown parser gave up on it: ${messageOf(error)}.`,
    'Look for very deep nesting, or try the other --parser.',
  )
}
