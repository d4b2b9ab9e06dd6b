import { UsageError } from '../../base/errors.js'
import { parseDate } from '../../base/text/dates.js'
import { foldCase } from '../../base/text/fold.js'
import { shorten } from '../../base/text/phrases.js'
import { fieldNamed, scalarsOf } from '../../reading/note/frontmatter/values.js'
import { withoutWikilinks } from '../../reading/note/plain-text.js'
import type { YamlEntry, YamlValue } from '../../reading/note/types.js'
import type { Note } from '../../vault/note.js'

/** A frontmatter field with a value. */
export interface Condition {
  key: string
  value: string
}

export function conditionOf(typed: string): Condition {
  const [, key, value = ''] = /^([^=]*[^=\s])\s*=(.*)$/s.exec(typed) ?? []
  if (key === undefined)
    throw new UsageError(`--where takes a field and a value, as in status=active, and not "${shorten(typed)}".`)
  return { key: key.trim().toLowerCase(), value: value.trim() }
}

/** Any item of a list will do. An empty value asks for a field that is missing or empty. */
export function meets(note: Note, { key, value }: Condition): boolean {
  const values = valuesAt(note.frontmatter?.entries ?? [], key).flatMap(scalarsOf)
  return value === '' ? values.length === 0 : values.some(({ text }) => isSameValue(text, value))
}

/** A dot leads into a mapping, or into each mapping of a list, unless the key is written with it. */
function valuesAt(entries: readonly YamlEntry[], key: string): YamlValue[] {
  const whole = fieldNamed(entries, key)?.value
  if (whole) return [whole]
  const [head = '', ...rest] = key.split('.')
  const outer = fieldNamed(entries, head)?.value
  const inner = outer?.kind === 'list' ? outer.items : [outer]
  return inner.flatMap((one) => (one?.kind === 'map' ? valuesAt(one.entries, rest.join('.')) : []))
}

/** Letter case, a link's brackets, a tag's `#` and the spelling of a day do not count. */
function isSameValue(written: string, wanted: string): boolean {
  const plain = (text: string): string => foldCase(withoutWikilinks(text).replace(/^#/, '').trim())
  const day = parseDate(wanted)?.day
  return plain(written) === plain(wanted) || (day !== undefined && day === parseDate(written)?.day)
}
