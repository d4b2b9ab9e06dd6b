const NOT_ASCII = /[^\0-\x7f]/

/** Letter case, the composition of accents and no-break spaces make no difference to a name. */
export function foldCase(name: string): string {
  return (NOT_ASCII.test(name) ? name.normalize('NFC').replaceAll('\u00a0', ' ') : name).toLowerCase()
}

/** As `foldCase`, and `-`, `_` and space are one. */
export function foldSeparators(name: string): string {
  return foldCase(name).replace(/[-_\s]+/g, '-')
}

/** The runs of letters and digits, in folded case. */
export function wordsOf(text: string): string[] {
  return foldCase(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
}

/** Only the words count, joined by `-`. */
export function kebabCase(name: string): string {
  return wordsOf(name.replace(/['’]/g, '')).join('-')
}

/** Length as a person counts it: an accented letter or an astral character is one. */
export function characterCount(text: string): number {
  return NOT_ASCII.test(text) ? [...text.normalize('NFC')].length : text.length
}
