import { memoizeRecent } from '../../../base/collections.js'
import type { Span } from '../../../base/text/span.js'
import type { YamlList, YamlMap, YamlScalar, YamlValue } from '../types.js'

// Nearly all frontmatter is keys, lists and one-line scalars. Reading that here is ten times quicker than
// the `yaml` package, which still reads all the rest and is the yardstick in this file's test.

interface Line {
  /** Where the part not yet read starts. */
  at: number
  indent: number
  /** From `at` to the line's end. */
  rest: string
}

/** Tabs, controls and unusual line ends have rules of their own. */
const UNUSUAL = /[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ufeff]/
const KEY = /^([A-Za-z_][\w.-]{0,99}):(?: +|$)/
const NOT_A_NAME = /^(?:null|true|false)$/i
const DASH = /^-(?: +|$)/
const QUOTED = /^(?:"[^"\\]*(?:\\["\\][^"\\]*)*"|'[^']*(?:''[^']*)*')$/
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/
const MAY_BE_TYPED = /^(?:[~+.\d]|(?:null|true|false)$)/i
const INLINE_ITEM = / *("[^"\\]*"|'[^']*'|[^ "'[\]{},](?:[^[\]{},]*[^ [\]{},])?) *(?:,|$)/y
/** Well within the stated limits, which the general reader enforces. */
const DEEPEST = 8
const LONGEST = 16_000

/** The mapping in a span of text, or `undefined` if it is not valid YAML of the plainest kind. */
export function readPlainYaml(text: string, { start, end }: Span): YamlMap | undefined {
  const source = text.slice(start, end)
  if (source.length > LONGEST || UNUSUAL.test(source)) return undefined
  const lines: Line[] = []
  let at = start
  for (const line of source.split('\n')) {
    const indent = line !== '' && line[0] !== ' ' ? 0 : line.search(/[^ ]/)
    if (indent !== -1 && line[0] !== '#') lines.push({ at: at + indent, indent, rest: line.slice(indent) })
    at += line.length + 1
  }
  // Read from the end, so that taking a line is cheap.
  lines.reverse()
  const map = lines.at(-1)?.indent === 0 ? readMap(lines, 0, 0) : undefined
  return lines.length === 0 ? map : undefined
}

/** The notes of a vault then share one copy of each key. */
const nameOrNothing = memoizeRecent((key) => (NOT_A_NAME.test(key) ? '' : key))

function readMap(lines: Line[], indent: number, depth: number): YamlMap | undefined {
  const map: YamlMap = { kind: 'map', entries: [], start: lines.at(-1)?.at ?? 0, end: 0 }
  const keys = new Set<string>()
  for (let line = lines.at(-1); line?.indent === indent; line = lines.at(-1)) {
    const match = KEY.exec(line.rest)
    const key = nameOrNothing(match?.[1] ?? '')
    if (!match || key === '' || keys.has(key)) return undefined
    keys.add(key)
    lines.pop()
    const lead = match[0].length
    const value =
      lead < line.rest.length
        ? inlineValue(line.rest.slice(lead), line.at + lead)
        : valueBelow(lines, indent, depth, line.at + lead)
    if (!value) return undefined
    map.entries.push({ key, value, start: line.at, end: line.at + key.length })
    map.end = value.end
  }
  // A list that has grown has room to spare, which adds up over a large vault.
  map.entries = map.entries.slice()
  return map
}

/** What belongs to a key with nothing after its colon. A list may stand at the key's own indentation. */
function valueBelow(lines: Line[], indent: number, depth: number, emptyAt: number): YamlValue | undefined {
  const next = lines.at(-1)
  if (depth > DEEPEST) return undefined
  if (next && next.indent >= indent && DASH.test(next.rest)) return readList(lines, next.indent, depth + 1)
  return next && next.indent > indent ? readMap(lines, next.indent, depth + 1) : scalar(null, '', emptyAt)
}

function readList(lines: Line[], indent: number, depth: number): YamlList | undefined {
  const list: YamlList = { kind: 'list', items: [], inline: false, start: lines.at(-1)?.at ?? 0, end: 0 }
  for (let line = lines.at(-1); line?.indent === indent; line = lines.at(-1)) {
    const lead = DASH.exec(line.rest)?.[0].length
    if (lead === undefined) break
    lines.pop()
    const inner = { at: line.at + lead, indent: indent + lead, rest: line.rest.slice(lead) }
    const isMap = KEY.test(inner.rest)
    if (isMap) lines.push(inner)
    const item = isMap
      ? readMap(lines, inner.indent, depth + 1)
      : inner.rest === ''
        ? scalar(null, '', inner.at)
        : inlineValue(inner.rest, inner.at)
    if (!item) return undefined
    list.items.push(item)
    list.end = item.end
  }
  list.items = list.items.slice()
  return list
}

function inlineValue(rest: string, start: number): YamlValue | undefined {
  let length = rest.length
  while (rest[length - 1] === ' ') length--
  const source = rest.slice(0, length)
  if (source[0] !== '[' || source.at(-1) !== ']') return readScalar(source, start)
  const inner = source.slice(1, -1)
  const items: YamlValue[] = []
  for (INLINE_ITEM.lastIndex = 0; INLINE_ITEM.lastIndex < inner.length; ) {
    const match = INLINE_ITEM.exec(inner)
    const item = match?.[1] && readScalar(match[1], start + 1 + match.index + match[0].search(/[^ ]/))
    if (!item) return undefined
    items.push(item)
  }
  return { kind: 'list', items: items.slice(), inline: true, start, end: start + length }
}

function readScalar(source: string, start: number): YamlScalar | undefined {
  if (QUOTED.test(source)) {
    const text = source[0] === '"' ? unescaped(source.slice(1, -1)) : source.slice(1, -1).replaceAll("''", "'")
    return { kind: 'scalar', value: text, text, style: 'quoted', start, end: start + source.length }
  }
  if (NOT_PLAIN.test(source)) return undefined
  if (!MAY_BE_TYPED.test(source)) return scalar(source, source, start)
  if (/^(?:~|null|Null|NULL)$/.test(source)) return { ...scalar(null, source, start), text: '' }
  if (/^(?:[Tt]rue|TRUE|[Ff]alse|FALSE)$/.test(source)) return scalar(/^t/i.test(source), source, start)
  if (/^\d{1,15}(?:\.\d{1,15})?$/.test(source)) return scalar(Number(source), source, start)
  const mayBeNumber =
    /^(?:\+|\.(?:\d|inf$|nan$)|0[xo]|\d+\.?\d*(?:[eE][-+]?\d+)?$)/i.test(source) && !source.includes('/')
  return mayBeNumber ? undefined : scalar(source, source, start)
}

function unescaped(text: string): string {
  return text.includes('\\') ? text.replace(/\\(.)/g, '$1') : text
}

function scalar(value: YamlScalar['value'], text: string, start: number): YamlScalar {
  return { kind: 'scalar', value, text, style: 'plain', start, end: start + text.length }
}
