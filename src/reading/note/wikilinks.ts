import type { Span } from '../../base/text/span.js'
import type { Link, MalformedLink } from './types.js'

export interface InlineScan {
  links: Link[]
  malformed: MalformedLink[]
  /** `$…$`, inside which nothing is a link. */
  math: Span[]
}

/** Shell tests, character classes, arrays, route parameters and placeholders. */
const LOOKALIKE =
  /^:\w+:|^ +(?:!|-[a-zA-Z] |["']?\$)|^(?=.* $) .* (?:==?|!=|=~|-eq|-ne|-[lg][te]) .|^(?:\.\.\.|…)|^[-\d.\s]+,[-\d.,\s[\]]*$|\], *\[|^(["']).*\1$|^[^|]*(?:\{\{|\$\{|<%)|^<.*>$|^##|^\^\^/
const BALANCE_WINDOW = 300

/**
 * Finds wikilinks and inline math in one pass, since whichever opens first hides the other.
 * `prose` is the text with code and HTML blanked out.
 */
export function scanInline(text: string, prose: string): InlineScan {
  const scan: InlineScan = { links: [], malformed: [], math: [] }
  if (!prose.includes('[[') && !prose.includes(']]') && !prose.includes('$')) return scan
  const nextCloser = forwardFinder(prose, ']]')
  const nextOpener = forwardFinder(prose, '[[')
  const nextLineEnd = forwardFinder(prose, '\n')
  const token = /\\[\\$[]|\[\[(?!\[)|\]\]|\$/g
  for (let match = token.exec(prose); match; match = token.exec(prose)) {
    const start = match.index
    if (match[0] === '$') {
      const end = mathEnd(prose, start, nextLineEnd(start))
      if (end === undefined) continue
      scan.math.push({ start, end })
      token.lastIndex = end
    } else if (match[0] === '[[') {
      const close = nextCloser(start + 2)
      const stop = Math.min(nextLineEnd(start), nextOpener(start + 2))
      if (close < stop) {
        const end = close + (prose[close + 2] === ']' && endsInFootnote(prose.slice(start, close)) ? 3 : 2)
        addClosed(scan, text, { start, end })
        token.lastIndex = end
      } else if (isLeftOpen(prose.slice(start, Math.min(nextLineEnd(start), start + BALANCE_WINDOW)))) {
        scan.malformed.push({ start, end: stop, fault: 'unclosed' })
      }
    } else if (match[0] === ']]' && isLeftShut(text, start)) {
      scan.malformed.push({ start, end: start + 2, fault: 'unopened' })
    }
  }
  return scan
}

/** Takes `[[target#fragment|label]]` apart as Obsidian does. `start` is the offset of its `[[`. */
export function wikilink(inside: string, start: number): Link | undefined {
  if (LOOKALIKE.test(inside)) return undefined
  const lead = inside.length - inside.trimStart().length
  const pipe = inside.indexOf('|', lead + 1)
  const written = inside.slice(lead, pipe === -1 ? undefined : pipe).trimEnd()
  const address = written.endsWith('\\') ? written.slice(0, -1).trimEnd() : written
  const hash = address.indexOf('#')
  const target = (hash === -1 ? address : address.slice(0, hash)).trimEnd()
  const from = start + 2 + lead
  const hasFragment = hash !== -1 && hash < address.length - 1
  return {
    form: 'wiki',
    target,
    targetAt: { start: from, end: from + target.length },
    fragment: hasFragment ? address.slice(hash + 1) : undefined,
    fragmentAt: hasFragment ? { start: from + hash + 1, end: from + address.length } : undefined,
    start,
    end: start + inside.length + 4,
  }
}

function addClosed(scan: InlineScan, text: string, { start, end }: Span): void {
  const inside = text.slice(start + 2, end - 2)
  if (/^\s*(?:\|.*)?$/.test(inside)) {
    scan.malformed.push({ start, end, fault: 'empty' })
    return
  }
  const link = wikilink(inside, start)
  if (!link) return
  if (text[start - 1] === '!') {
    link.embed = true
    link.start--
  }
  scan.links.push(link)
}

/** In `[[note#[^1]]]`, the first of the three brackets closes the footnote's label. */
function endsInFootnote(link: string): boolean {
  return /\[\^./.test(link.slice(link.lastIndexOf(']') + 1))
}

/** `[[a](b)]` and `[[1], 2]` close their brackets some other way; `[[ ` before a space is shell. */
function isLeftOpen(rest: string): boolean {
  if (!/^\[\[[\p{L}\p{N}#_./]/u.test(rest) || /^\[\[[^[\]]*\][,([]/.test(rest)) return false
  let depth = 0
  for (const character of rest) {
    if (character === '[') depth++
    else if (character === ']' && --depth === 0) return false
  }
  return true
}

/**
 * A name, then `]]` that its paragraph has not opened twice. The openers are looked for in code too, and on earlier lines,
 * since a link that wraps is reported where it opens. `]]>` ends CDATA, and `1, 2]]` a list.
 */
function isLeftShut(text: string, closer: number): boolean {
  const from = Math.max(0, closer - BALANCE_WINDOW)
  const lead = text.slice(from, closer)
  if (!/\p{L}[\p{M}\p{N} _.-]{0,20}(?<![ .])$/u.test(lead.slice(-24)) || /[\]>]/.test(text.charAt(closer + 2)))
    return false
  const paragraph = lead.lastIndexOf('\n\n')
  let unopened = 2
  for (let at = lead.length - 1; at > paragraph && unopened > 0; at--) {
    if (lead[at] === '[') unopened--
    else if (lead[at] === ']') unopened++
  }
  // One bracket short may have been opened before the window.
  return unopened > (paragraph === -1 && from > 0 ? 1 : 0)
}

/** Math has no space just inside either `$` and no digit after the second, which keeps prices out. */
function mathEnd(prose: string, start: number, lineEnd: number): number | undefined {
  const close = prose.indexOf('$', start + 1)
  if (close <= start + 1 || close > lineEnd) return undefined
  const isMath = /\S/.test(prose[start + 1] ?? '') && /[^\s\\]/.test(prose[close - 1] ?? '')
  return isMath && !/[\d{]|[A-Z]{2}/y.test(prose.slice(close + 1, close + 3)) ? close + 1 : undefined
}

/** `indexOf` for offsets that only grow. It remembers its answer, so a long line is searched once. */
function forwardFinder(text: string, needle: string): (from: number) => number {
  let found = -1
  return (from) => {
    if (found < from) {
      const at = text.indexOf(needle, from)
      found = at === -1 ? text.length : at
    }
    return found
  }
}
