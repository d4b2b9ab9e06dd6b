import { lazy } from '../collections.js'
import { codeOf, messageOf, UnreadableError } from '../errors.js'
import type { ParsedNote } from '../note/extract.js'
import type { ParserName } from '../note/parser.js'
import type { MaskedText } from '../note/secrets/mask.js'
import { unreadableNote } from '../note/types.js'
import type { Source } from '../source/source.js'
import { hashOf } from '../text/hash.js'
import { lineLengthsOf } from '../text/span.js'
import type { CachedNote, NoteCache } from './cache.js'
import { type ExtractInput, type Extractor, factsKey } from './extractor.js'
import { explainUnreadable, readMasked } from './read.js'
import { type ReadAhead, startReadAhead } from './read-ahead.js'

export interface Reading extends Pick<CachedNote, 'note' | 'lineLengths' | 'facts'> {
  /** Absent when the cache made it needless to open the file. */
  text?: string
}

export interface ReaderOptions {
  source: Source
  cache: NoteCache
  parser: ParserName
  cues: ExtractInput['cues']
  onExtractorFailure(extractor: Extractor, file: string, message: string): void
}

export interface NoteReader {
  /** Says what will be read, in order, so that a second thread can help with a long list. */
  expect(files: readonly [file: string, extractors: readonly Extractor[]][]): void
  read(file: string, extractors: readonly Extractor[]): Promise<Reading>
  /** Stores what was read, in place of what the cache held. */
  finish(): void
}

/** Turns files into notes and facts, parsing only what the cache does not hold. */
export function noteReader({ source, cache, parser, cues, onExtractorFailure }: ReaderOptions): NoteReader {
  const current: CachedNote[] = []
  let ahead: ReadAhead | undefined
  // A run that the cache serves whole loads no parser.
  const parserOnDemand = lazy(async () => {
    const [{ parseNote }, { loadParser }] = await Promise.all([
      import('../note/extract.js'),
      import('../note/parser.js'),
    ])
    const parse = await loadParser(parser)
    return (masked: MaskedText) => parseNote(masked, parse)
  })
  const extractFacts = (
    file: string,
    { note, text, prose, tree }: ParsedNote,
    extractors: readonly Extractor[],
    facts: CachedNote['facts'],
  ): CachedNote['facts'] => {
    const input: ExtractInput = { note, text, prose, tree, cues }
    for (const extractor of extractors) {
      try {
        facts[factsKey(extractor)] = extractor.extract(input) ?? null
      } catch (error) {
        onExtractorFailure(extractor, file, messageOf(error))
      }
    }
    return facts
  }

  return {
    expect(files) {
      const unknown = files.filter(([file]) => !cache.entries.has(file))
      ahead = startReadAhead({
        parser,
        cues,
        files: unknown.map(([file, extractors]) => [file, extractors.map(({ id }) => id)]),
      })
    },
    async read(file, extractors) {
      const known = cache.entries.get(file) ?? ahead?.take(file)
      const stamp = cache.isKept || known ? source.stamp(file).id : undefined
      const hasFacts = known !== undefined && extractors.every((extractor) => factsKey(extractor) in known.facts)
      if (hasFacts && stamp !== undefined && known.stamp === stamp) {
        current.push(known)
        return known
      }
      let masked: MaskedText
      try {
        masked = readMasked(source, file)
      } catch (error) {
        return unreadable(error)
      }
      const hash = cache.isKept || known ? hashOf(masked.text + JSON.stringify(masked.secrets)) : ''
      const isSame = known?.hash === hash
      let entry: CachedNote
      if (isSame && hasFacts) {
        entry = known.stamp === stamp ? known : { ...known, stamp }
      } else {
        const parse = await parserOnDemand()
        try {
          const parsed = parse(masked)
          entry = {
            file,
            stamp,
            hash,
            note: parsed.note,
            lineLengths: lineLengthsOf(masked.text),
            facts: extractFacts(file, parsed, extractors, isSame ? { ...known.facts } : {}),
          }
        } catch (error) {
          return unreadable(error instanceof UnreadableError || codeOf(error) ? error : parserFailure(error))
        }
      }
      current.push(entry)
      return { note: entry.note, lineLengths: entry.lineLengths, facts: entry.facts, text: masked.text }
    },
    finish() {
      ahead?.stop()
      cache.save(current.splice(0))
    },
  }
}

function unreadable(error: unknown): Reading {
  const { message, help } = explainUnreadable(error)
  return { note: unreadableNote(message, help), lineLengths: [], facts: {}, text: '' }
}

function parserFailure(error: unknown): UnreadableError {
  return new UnreadableError(
    `The Markdown parser gave up on it: ${messageOf(error)}.`,
    'Look for very deep nesting, or try the other --parser.',
  )
}
