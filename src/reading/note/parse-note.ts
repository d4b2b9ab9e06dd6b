import type { Root } from 'mdast'
import { lazy } from '../../base/collections.js'
import { fillSpans, type Span, spanAt } from '../../base/text/span.js'
import { frontmatterMentions } from './frontmatter/links.js'
import { readFrontmatter } from './frontmatter/read.js'
import { htmlLinksIn } from './html-links.js'
import { findImports, findRefs, findTags } from './mentions.js'
import type { Parser } from './parser.js'
import { parserInput } from './parser-input.js'
import { percentComments } from './percent-comments.js'
import { MASK, type MaskedText } from './secrets/mask.js'
import { readStructure } from './structure.js'
import { findSuppressions } from './suppressions.js'
import type { Frontmatter, NoteData } from './types.js'
import { scanInline } from './wikilinks.js'

/** One note while it is being read. Only `note` outlives the reading. */
export interface ParsedNote {
  note: NoteData
  text: string
  /** `text` with `\0` over its frontmatter, code, math, HTML and link addresses. Offsets are the same. */
  prose: string
  /** The body as mdast. Its offsets are those of `text`; its line numbers are not. */
  tree: Root
}

const BLANK = '\0'

export function parseNote({ text, secrets }: MaskedText, parse: Parser): ParsedNote {
  const frontmatter = readFrontmatter(text)
  const tree = parseBody(text, frontmatter, parse)
  const structure = readStructure(text, tree)
  const opaque = frontmatter ? sorted([frontmatter, ...structure.opaque]) : structure.opaque
  const outsideCode = fillSpans(text, opaque, BLANK)
  const inline = scanInline(text, outsideCode)
  const prose = fillSpans(outsideCode, inline.math, BLANK)
  const outsideLinks = fillSpans(prose, inline.links, BLANK)
  const inFields = frontmatter ? frontmatterMentions(text, frontmatter) : { links: [], refs: [] }
  const markdownLinks = structure.markdownLinks.filter(
    (link) => !spanAt(inline.math, link.start) && !spanAt(inline.links, link.targetAt.start),
  )
  const comments = percentComments(prose)
  const bodyStart = frontmatter ? Math.min(frontmatter.end + 1, text.length) : 0

  const note: NoteData = {
    frontmatter,
    bodyStart,
    hasBody: /\S/.test(text.slice(bodyStart)),
    headings: markedInside(comments, structure.headings, { nested: true }),
    blockIds: structure.blockIds,
    anchors: structure.anchors,
    links: markedInside(comments, sorted([...inFields.links, ...inline.links, ...markdownLinks]), {
      commentedOut: true,
    }),
    // The native parser takes a tag for prose if it has an unquoted path.
    htmlLinks: sorted([
      ...structure.html.flatMap((html) => htmlLinksIn(text, html)),
      ...htmlLinksIn(prose, { start: 0, end: prose.length }),
    ]),
    malformedLinks: inline.malformed,
    refs: [...inFields.refs, ...findRefs(outsideLinks)],
    imports: findImports(outsideLinks),
    inlineTags: findTags(outsideLinks),
    suppressions: findSuppressions(text, structure.html),
    secrets,
    size: { lines: countLines(text), bytes: countBytes(text) },
  }
  return { note, text, prose, tree }
}

/** What `parseNote` gave for this note. Its prose is worked out only if it is asked for. */
export function parseAgain(note: NoteData, text: string, parse: Parser): ParsedNote {
  const prose = lazy(() => parseNote({ text, secrets: note.secrets }, parse).prose)
  return {
    note,
    text,
    tree: parseBody(text, note.frontmatter, parse),
    get prose() {
      return prose()
    },
  }
}

/** One blank line of the same length stands in for the frontmatter. */
function parseBody(text: string, frontmatter: Frontmatter | undefined, parse: Parser): Root {
  return parse(parserInput(frontmatter ? fillSpans(text, [frontmatter], ' ') : text))
}

function sorted<Item extends Span>(spans: Item[]): Item[] {
  return spans.sort((a, b) => a.start - b.start)
}

function markedInside<Item extends Span>(comments: readonly Span[], items: Item[], mark: Partial<Item>): Item[] {
  return comments.length === 0
    ? items
    : items.map((item) => (spanAt(comments, item.start) ? { ...item, ...mark } : item))
}

/** A mask takes more bytes than the ASCII of the secret under it. */
function countBytes(text: string): number {
  return Buffer.byteLength(text.replaceAll(MASK, '*'))
}

function countLines(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++
  return lines
}
