import { isUtf8 } from 'node:buffer'

/**
 * A file's text as all of brainlint sees it: no byte-order mark, and `\n` for every line end.
 * Throws on bytes that are not UTF-8.
 */
export function decodeText(bytes: Uint8Array): string {
  // The strict decoder is slower, and is asked only for its error.
  return isUtf8(bytes) ? lenientText(bytes) : savedText(bytes)
}

/** The same for code, where a stray byte of another encoding must not hide the rest. */
export function lenientText(bytes: Uint8Array): string {
  const buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const hasByteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
  return withPlainLineEnds(buffer.toString('utf8', hasByteOrderMark ? 3 : 0))
}

function withPlainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** A file's text exactly as it is saved, with its byte-order mark and its own line ends. */
export function savedText(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
}
