import type { Definition, Image, Link as LinkNode } from 'mdast'
import type { Span } from '../../base/text/span.js'
import { spanOf } from './tree.js'
import type { Link } from './types.js'
import { isUrl } from './url.js'

/** Where the address of `[text](address)`, `![alt](address)` or `[id]: address` is written. */
export function destinationSpan(text: string, node: LinkNode | Image | Definition): Span {
  const { start, end } = spanOf(node)
  const source = text.slice(start, end)
  const lastChild = node.type === 'link' ? node.children.at(-1)?.position?.end.offset : undefined
  const labelEnd =
    node.type === 'definition'
      ? source.search(/(?<!\\)\]:/)
      : lastChild === undefined
        ? source.lastIndexOf('](')
        : source.indexOf('](', lastChild - start)
  const rest = source.slice(labelEnd + 2, node.type === 'definition' ? undefined : -1)
  const [, lead = '', bracketed, bare = ''] = /^(\s*)(?:<((?:[^>\\]|\\.)*)>|(\S*))/.exec(rest) ?? []
  const from = start + labelEnd + 2 + lead.length + (bracketed === undefined ? 0 : 1)
  return { start: from, end: from + (bracketed ?? bare).length }
}

/** A link from its address, or `undefined` for a URL or an empty address. */
export function markdownLink(text: string, address: string, whole: Span, written: Span): Link | undefined {
  if (address === '' || isUrl(address)) return undefined
  const source = text.slice(written.start, written.end)
  const hash = address.indexOf('#')
  const writtenHash = source.search(/(?<!&)#/)
  const writtenEnd = source.search(/\?|(?<!&)#/)
  const hasFragment = hash !== -1 && hash < address.length - 1
  return {
    form: 'markdown',
    target: percentDecoded(address.replace(/[?#].*/s, '')),
    targetAt: { start: written.start, end: writtenEnd === -1 ? written.end : written.start + writtenEnd },
    fragment: hasFragment ? percentDecoded(address.slice(hash + 1)) : undefined,
    fragmentAt: hasFragment ? { start: written.start + writtenHash + 1, end: written.end } : undefined,
    start: whole.start,
    end: whole.end,
  }
}

function percentDecoded(text: string): string {
  if (!text.includes('%')) return text
  try {
    return decodeURIComponent(text)
  } catch {
    // A lone `%` is part of the name.
    return text
  }
}
