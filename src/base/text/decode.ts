const utf8 = new TextDecoder('utf-8', { fatal: true })

/**
 * A file's text as all of brainlint sees it: no byte-order mark, and `\n` for every line end.
 * Throws on bytes that are not UTF-8.
 */
export function decodeText(bytes: Uint8Array): string {
  return withPlainLineEnds(utf8.decode(bytes))
}

/** The same for code, where a stray byte of another encoding must not hide the rest. */
export function lenientText(bytes: Uint8Array): string {
  return withPlainLineEnds(new TextDecoder().decode(bytes))
}

function withPlainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** A file's text exactly as it is saved, with its byte-order mark and its own line ends. */
export function savedText(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
}
