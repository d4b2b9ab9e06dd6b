import { markdownLink } from '../markdown-link.js'
import { findRefs } from '../mentions.js'
import type { Frontmatter, Link, Ref, YamlScalar } from '../types.js'
import { wikilink } from '../wikilinks.js'
import { contentStart, eachValue } from './values.js'

/** A link in frontmatter is a string whose whole value is one link. Refs count anywhere in a value. */
export function frontmatterMentions(text: string, frontmatter: Frontmatter): { links: Link[]; refs: Ref[] } {
  const links: Link[] = []
  const refs: Ref[] = []
  const seen = new Set<number>()
  eachValue(frontmatter.entries, (value, field) => {
    if (value.kind !== 'scalar' || (value.text[0] !== '[' && !value.text.includes('@'))) return
    // A YAML alias brings the same value again.
    if (seen.has(value.start)) return
    seen.add(value.start)
    const link = value.text.startsWith('[') ? wholeLink(text, value) : undefined
    if (link) links.push({ ...link, field })
    if (!value.text.includes('@')) return
    const source = text.slice(value.start, value.end).replace(/`[^`]*`/g, (code) => ' '.repeat(code.length))
    for (const ref of findRefs(source, value.start)) refs.push({ ...ref, field })
  })
  return { links, refs }
}

function wholeLink(text: string, scalar: YamlScalar): Link | undefined {
  const start = contentStart(scalar)
  const inside = /^\[\[((?:(?!\[\[|\]\]).)+)\]\]$/.exec(scalar.text)?.[1]
  const address = /^\[[^\]]*\]\(<?([^<>]*?)>?\)$/d.exec(scalar.text)
  const [from = 0, to = 0] = address?.indices?.[1] ?? []
  const whole = { start, end: start + scalar.text.length }
  const link = inside
    ? wikilink(inside, start)
    : markdownLink(text, address?.[1] ?? '', whole, { start: start + from, end: start + to })
  if (!link || text.startsWith(scalar.text, start)) return link
  // Escapes make the source longer than the value, so what follows the target ends later.
  const extra = scalar.end - scalar.start - scalar.text.length - 2
  const stretches = link.fragment === undefined && !scalar.text.includes('|')
  return {
    ...link,
    end: link.end + extra,
    targetAt: { ...link.targetAt, end: link.targetAt.end + (stretches ? extra : 0) },
  }
}
