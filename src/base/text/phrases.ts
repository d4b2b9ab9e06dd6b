/** `12345` as `12,345`. `toLocaleString` would load ICU data, which costs more than a small run. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`
}

/** `a, b and c`; past `most`, `a, b and 7 more`. */
export function listOf(items: readonly string[], { most = 8, last = 'and' } = {}): string {
  if (items.length > most) return `${items.slice(0, most).join(', ')} ${last} ${formatNumber(items.length - most)} more`
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`
}

/** One line of at most `most` characters. */
export function shorten(text: string, most = 80): string {
  if (text.length <= most) return text.replace(/\s+/g, ' ').trim()
  const characters = [
    ...text
      .slice(0, most * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  ]
  return characters.length > most
    ? `${characters
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`
    : characters.join('')
}

/** Each stands at the index of its value. */
export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')
