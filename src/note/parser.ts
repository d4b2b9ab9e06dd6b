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
  const { markdownToMdast } = await import('satteri')
  const options = { features: { gfm: true, frontmatter: false, math: { singleDollarTextMath: false } } }
  return unified().use(function satteriParse(this: Processor) {
    this.parser = (markdown) => markdownToMdast(markdown, options) as Root
  })
}

async function remarkProcessor(): Promise<Pick<Processor, 'parse'>> {
  const [parse, gfm, math] = await Promise.all([import('remark-parse'), import('remark-gfm'), import('remark-math')])
  return unified().use(parse.default).use(gfm.default).use(math.default, { singleDollarTextMath: false })
}
