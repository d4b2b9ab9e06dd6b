import { codeOf, messageOf, UnreadableError } from '../errors.js'
import { type MaskedText, maskSecrets } from '../note/secrets/mask.js'
import type { Source } from '../source/source.js'
import { decodeText } from '../text/decode.js'

/** The one way in which a file's text enters the engine. Throws when there is none. */
export function readMasked(source: Source, file: string): MaskedText {
  const text = decodeText(source.read(file))
  // UTF-16 without a byte-order mark is valid UTF-8, with a zero in every other byte.
  if (text.includes('\0'))
    throw new UnreadableError('It holds zero bytes, so it is UTF-16 or not text at all.', 'Save it as UTF-8.')
  return maskSecrets(text)
}

export function maskedTextIfAny(source: Source, file: string): string | undefined {
  try {
    return readMasked(source, file).text
  } catch {
    return undefined
  }
}

export function explainUnreadable(error: unknown): UnreadableError {
  if (error instanceof UnreadableError) return error
  switch (codeOf(error)) {
    case 'ERR_ENCODING_INVALID_ENCODED_DATA':
      return new UnreadableError('It is not UTF-8 text.', 'Save it as UTF-8; it may be UTF-16 or a legacy code page.')
    case 'EACCES':
    case 'EPERM':
      return new UnreadableError('There is no permission to read it.', 'Make it readable, or list it under "ignore".')
    case 'ENOENT':
    case 'ELOOP':
      return new UnreadableError(
        'It is a link that leads nowhere, or it vanished during the run.',
        'Mend or remove the link.',
      )
    default:
      return new UnreadableError(
        `It could not be read: ${codeOf(error) ?? messageOf(error)}.`,
        'Check the file, or list it under "ignore".',
      )
  }
}
