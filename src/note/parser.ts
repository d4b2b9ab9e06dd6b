import type { Root } from 'mdast'
import { type Processor, unified } from 'unified'

export type ParserName = 'native' | 'remark'
export type Parser = (markdown: string) => Root

/**
 * Either parser gives CommonMark with GFM and `$$` math. Frontmatter, wikilinks and `$…$` are left to
 * the extractor, because each parser reads those in its own slightly wrong way.
 */
export async function loadParser(name: ParserName): Promise<Parser> {
  const processor = name === 'native' ? await nativeProcessor() : await remarkProcessor()
  return (markdown) => processor.parse(markdown) as Root
}

async function nativeProcessor(): Promise<Pick<Processor, 'parse'>> {
  return unified().use((await import('./native-parser.js')).nativeParse)
}

async function remarkProcessor(): Promise<Pick<Processor, 'parse'>> {
  const [parse, gfm, math] = await Promise.all([import('remark-parse'), import('remark-gfm'), import('remark-math')])
  return unified().use(parse.default).use(gfm.default).use(math.default, { singleDollarTextMath: false })
}
