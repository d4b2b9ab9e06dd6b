import { lazy } from '../../../base/collections.js'
import { matchesAt } from '../../../base/text/matches.js'
import { insertion, lineAround, type Span } from '../../../base/text/span.js'
import type { YamlEntry, YamlScalar, YamlTrap, YamlValue } from '../types.js'
import { quoteEdits } from './quoting.js'
import { eachValue } from './values.js'

/** Fields that are lists wherever they are used. */
const LIST_KEY = /^(?:tags|refs|(?:\w+_)?aliases)$/
const PROSE_KEY = /^(?:description|title|summary)$/i
const COMMENT = /[ \t]*#/y

/** Values that are valid YAML but do not say what they seem to. */
export function findValueTraps(text: string, entries: readonly YamlEntry[]): YamlTrap[] {
  const traps: YamlTrap[] = []
  const wholeLists = lazy(() => new Set(entries.filter(({ key }) => LIST_KEY.test(key)).map(({ value }) => value)))
  eachValue(entries, (value, key) => {
    const trap = value.kind === 'scalar' ? cutByComment(text, value, key) : bareWikilink(text, value, wholeLists)
    // A list's inner lists start inside it; an alias repeats a value.
    if (trap && trap.start >= (traps.at(-1)?.end ?? 0)) traps.push({ ...trap, key })
  })
  return traps
}

function cutByComment(text: string, scalar: YamlScalar, key: string): YamlTrap | undefined {
  if (scalar.style !== 'plain' || text[scalar.end] === '\n' || !matchesAt(COMMENT, text, scalar.end)) return undefined
  // A real comment has a space after its `#`.
  const rest = text
    .slice(scalar.end, lineAround(text, scalar.end).end)
    .replace(/[ \t]#[ \t].*/, '')
    .trimEnd()
  // Some write comments with `##`, but after one word or set apart. In a sentence it names a heading.
  const isProse = PROSE_KEY.test(key) || scalar.text.includes(' ')
  const comment = (/^[ \t]*(#[^\s#].*)$/.exec(rest) ?? (isProse ? /^ ?(#{2,} ?[^\s#].*)$/.exec(rest) : null))?.[1]
  if (!comment || (scalar.text !== '' && typeof scalar.value !== 'string')) return undefined
  const end = scalar.end + rest.length
  const whole: Span = { start: scalar.text === '' ? end - comment.length : scalar.start, end }
  const certain = (scalar.text === '' ? /^#[^\s#]\S*(?: +#\S+)*$/ : /^#\d/).test(comment)
  return { ...whole, kind: 'cut-by-comment', repair: quoteEdits(text, whole), certain }
}

function bareWikilink(text: string, value: YamlValue, wholeLists: () => Set<YamlValue>): YamlTrap | undefined {
  if (value.kind !== 'list' || !value.inline || value.items.length !== 1) return undefined
  const inside = /^\[\[([^[\]\n"']+(?:'[^[\]\n"]*)?)\]\]$/.exec(text.slice(value.start, value.end))?.[1]
  // `[[1, 2]]` is a matrix.
  if (!inside || /^[-\d.]+(?:, *[-\d.]+)+$|^\d{1,3}$/.test(inside)) return undefined
  const span = { start: value.start, end: value.end }
  const quotes = quoteEdits(text, span)
  const repair = wholeLists().has(value) ? [insertion(span.start, '['), ...quotes, insertion(span.end, ']')] : quotes
  return { ...span, kind: 'bare-wikilink', repair, certain: !inside.includes(',') }
}
