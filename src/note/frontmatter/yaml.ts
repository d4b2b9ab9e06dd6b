import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar, type YAMLError } from 'yaml'
import { UnreadableError } from '../../errors.js'
import { LIMITS } from '../../limits.js'
import { formatNumber } from '../../text/phrases.js'
import { applyEdits, type Edit, lineAround, type Span } from '../../text/span.js'
import type { YamlFault, YamlScalar, YamlValue } from '../types.js'
import { findBadValues } from './repair.js'

export interface ReadYaml {
  value: YamlValue | undefined
  faults: YamlFault[]
}

const SPLIT_IT = 'Move the bulk into the body of the note, or into a file of its own.'
const PLAIN_REASONS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'is indented with a tab, where YAML needs spaces',
  BAD_INDENT: 'is indented wrongly',
  BLOCK_AS_IMPLICIT_KEY: 'is indented wrongly, or holds a second ": "',
  MULTILINE_IMPLICIT_KEY: 'is not of the form "key: value"',
  MULTIPLE_DOCS: 'starts a second YAML document',
}

/**
 * Reads the YAML in one span of a text, with positions in that text. Invalid values are mended in
 * memory first, so that what the writer meant is still read.
 */
export function readYaml(text: string, { start, end }: Span): ReadYaml {
  const source = text.slice(start, end)
  refuseOversized(source)
  let document = parse(source)
  const badValues = document.errors.length > 0 || /: +\*/.test(source) ? findBadValues(source) : []
  const insertions = badValues.flatMap((fault) => fault.repair ?? []).sort((a, b) => a.start - b.start)
  if (insertions.length > 0) document = parse(applyEdits(source, insertions))
  const place = (offset: number): number => start + beforeInsertions(offset, insertions)
  const shift = <Item extends Span>(item: Item): Item => ({ ...item, start: item.start + start, end: item.end + start })

  const faults: YamlFault[] = badValues.map((fault) => ({ ...shift(fault), repair: fault.repair?.map(shift) }))
  const [error] = document.errors
  if (error) faults.push(parserFault(text, error, Math.min(place(error.pos[0]), Math.max(start, end - 1))))
  const value = document.contents ? convert(document, place) : undefined
  return { value, faults: faults.sort((a, b) => a.start - b.start) }
}

function parse(source: string): Document.Parsed {
  return parseDocument(source, { prettyErrors: false, logLevel: 'silent' })
}

function refuseOversized(source: string): void {
  if (source.length > LIMITS.frontmatterCharacters) {
    const limit = formatNumber(LIMITS.frontmatterCharacters)
    throw new UnreadableError(`Its YAML is longer than the limit of ${limit} characters.`, SPLIT_IT)
  }
  let depth = 0
  for (const [bracket] of source.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + (bracket === '[' || bracket === '{' ? 1 : -1))
    if (depth > LIMITS.nestingDepth) throw tooDeep()
  }
}

function tooDeep(): UnreadableError {
  return new UnreadableError(`Its YAML nests deeper than the limit of ${LIMITS.nestingDepth} levels.`, SPLIT_IT)
}

function beforeInsertions(offset: number, insertions: Edit[]): number {
  let original = offset
  for (const { start, text } of insertions) {
    if (original <= start) break
    original = Math.max(start, original - text.length)
  }
  return original
}

function parserFault(text: string, error: YAMLError, offset: number): YamlFault {
  const line = lineAround(text, offset)
  const key = /^\s*([^\s:][^:]*):/.exec(text.slice(line.start, line.end))?.[1]
  const reason =
    error.code === 'DUPLICATE_KEY'
      ? `repeats the key "${key}"`
      : (PLAIN_REASONS[error.code] ?? `cannot be read (${error.message.replace(/^./, (first) => first.toLowerCase())})`)
  return { ...line, kind: 'invalid', key, reason }
}

function convert(document: Document.Parsed, place: (offset: number) => number): YamlValue {
  let values = 0
  const spanOf = (node: unknown, fallback: number): Span => {
    const range = (node as Scalar | null)?.range
    return range ? { start: place(range[0]), end: place(range[1]) } : { start: fallback, end: fallback }
  }
  const resolved = new Map<unknown, unknown>()

  const visit = (node: unknown, at: number, depth: number): YamlValue => {
    if (depth > LIMITS.nestingDepth) throw tooDeep()
    if (++values > LIMITS.frontmatterValues) {
      const limit = formatNumber(LIMITS.frontmatterValues)
      throw new UnreadableError(`Its YAML, with aliases expanded, passes the limit of ${limit} values.`, SPLIT_IT)
    }
    const span = spanOf(node, at)
    if (isAlias(node)) {
      if (!resolved.has(node)) resolved.set(node, node.resolve(document))
      return visit(resolved.get(node), span.start, depth + 1)
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => visit(item, span.start, depth + 1))
      return { kind: 'list', items, inline: node.flow === true, ...span }
    }
    if (isMap(node)) {
      const entries = node.items.map((pair) => {
        const keySpan = spanOf(pair.key, span.start)
        const key = isScalar(pair.key) ? scalarOf(pair.key, keySpan).text : ''
        return { key, value: visit(pair.value, keySpan.end, depth + 1), ...keySpan }
      })
      return { kind: 'map', entries, ...span }
    }
    return isScalar(node) ? scalarOf(node, span) : { kind: 'scalar', value: null, text: '', style: 'plain', ...span }
  }
  return visit(document.contents, 0, 0)
}

function scalarOf(node: Scalar, span: Span): YamlScalar {
  const text = node.value === null ? '' : (node.source ?? String(node.value))
  const keeps = node.value === null || typeof node.value === 'boolean' || Number.isFinite(node.value)
  const style = node.type === 'PLAIN' ? 'plain' : node.type?.startsWith('QUOTE') ? 'quoted' : 'block'
  return { kind: 'scalar', value: keeps ? (node.value as YamlScalar['value']) : text, text, style, ...span }
}
