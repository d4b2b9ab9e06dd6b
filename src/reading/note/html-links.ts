import { matchesOf } from '../../base/text/matches.js'
import type { Span } from '../../base/text/span.js'
import { markdownLink } from './markdown-link.js'
import type { Link } from './types.js'

const COMMENT_OR_TAG = /<!--.*?(?:-->|$)|(?<!\\)<[a-z][\w-]*\s(?:[^"'<>]|"[^"<]*"|'[^'<]*')*>/gis
const ATTRIBUTE = /\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/g
const WHOLE = /\S(?:.*\S)?/g
/** `srcset` lists addresses, each with an optional size after it. */
const CANDIDATE = /(?=[^\s,])(?<=^\s*|,\s*)[^\s,]+/g
const ADDRESSES = new Map([
  ['src', WHOLE],
  ['href', WHOLE],
  ['poster', WHOLE],
  ['srcset', CANDIDATE],
])

/** The paths in the attributes of a stretch of HTML. */
export function htmlLinksIn(text: string, html: Span): Link[] {
  const source = text.slice(html.start, html.end)
  if (!source.includes('=')) return []
  const tags = matchesOf(COMMENT_OR_TAG, source).filter(([tag]) => tag[1] !== '!')
  return tags.flatMap((tag) =>
    matchesOf(ATTRIBUTE, tag[0]).flatMap(({ index, 0: whole, 1: name = '', 2: double, 3: single, 4: bare }) => {
      const pattern = ADDRESSES.get(name.toLowerCase())
      const value = double ?? single ?? bare ?? ''
      if (!pattern || /^\s*data:/i.test(value)) return []
      const valueStart = html.start + tag.index + index + whole.length - value.length - (bare === undefined ? 1 : 0)
      return matchesOf(pattern, value).flatMap(({ index: at, 0: address }) => {
        const span = { start: valueStart + at, end: valueStart + at + address.length }
        return markdownLink(text, address.replaceAll('&amp;', '&'), span, span) ?? []
      })
    }),
  )
}
