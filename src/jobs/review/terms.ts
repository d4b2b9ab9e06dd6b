import { matchesOf } from '../../base/text/matches.js'
import { isCompound } from '../../vault/code/names.js'
import { headingsOver } from '../../vault/review/passages.js'
import { wordingOf } from './blocks.js'
import type { Claim } from './claims.js'
import { stemsOf } from './words.js'

/** Something that a passage calls by its name, though that is no path and no name in code. */
export interface Term {
  written: string
  /**
   * A `literal` is spelled as the code would spell it, and a `product` is a word or a phrase in capitals. A `capital` may
   * have its capital only because it opens a sentence.
   */
  kind: 'literal' | 'route' | 'product' | 'capital'
}

/** How the memory writes words in the middle of a sentence. That tells "Vite is fast" from "Speed is all". */
export interface Usage {
  plain: ReadonlySet<string>
  proper: ReadonlySet<string>
}

const MOST_TERMS = 16
const ADDRESS = /\b[a-z]+:\/\/\S+/g
const JOINED = String.raw`@?[a-z][a-z\d]*(?:[-:/][a-z\d]+)*[-:][a-z\d]+(?:\/[a-z\d-]+)?`
/** `code-reviewer`, `db:seed`, `@scope/package`, a program that is run from a folder, a flag or an annotation. */
const LITERAL = new RegExp(
  String.raw`(?<=\`)${JOINED}(?=\`)|(?<=\*\*)${JOINED}(?=\*\*)|(?<=^#+ (?:\d+\. )?)${JOINED}$|(?<=^\.\/(?:\w+\/)+)${JOINED}(?!\S)|(?<![\w/])@[a-z][\w-]+\/[a-z][\w-]+(?![\w/-]|\.\w)|(?<=\`)--[a-z][\w-]+|(?<=\`|^\s*)@[A-Z]\w+`,
  'gm',
)
const ROUTE = /(?<=^|[\s(`|*])\/[a-z][\w-]*(?:\/[\w:{}<>[\]*?-]+)*(?![\w/-]|\.\w)/gm
const SYSTEM_FOLDER = /^\/(?:usr|etc|var|tmp|opt|home|root|mnt|dev|bin|srv|proc)\//
const CAPITALS = /(?<![\w./-])[A-Z][A-Za-z\d]+(?:\.js)?(?: [A-Z][A-Za-z\d]+(?:\.js)?)*(?![\w/]|[-.'’]\w)/g
const IN_SENTENCE = /(?:\b[a-z]+|[,+]) $|\($/
const LABEL_END = /^[*_]{0,2}(?::|$)|^\*\*/
const LONGEST_PHRASE = 3
const NO_PRODUCT =
  /^(?:(?:Jan|Febr)uary|March|April|June|July|August|(?:Sept|Nov|Dec)ember|October|[A-Z][a-z]+days?|DONE|TODO|NOTE|ONLY|ALWAYS|IMPORTANT|CRITICAL|COMPLETED?|CRUD)$/
/** The endings of English words that describe a thing and are not its name. */
export const DESCRIBES = /[a-z]{2}(?:ed|ing|ly|al|ive|[ai]ble|ic|ous|[ae]nt|[ae]nc[ey]|ity|ful|ary|i[sz]e|ify)$/
/** "The Maps API" is in the code as `maps`. */
const SORT_OF_THING = / (?:API|SDK|UI|CLI|ORM|URL|Framework)s?$/

export function termsOf(claim: Claim, usage: Usage): Term[] {
  const terms = termsIn(claim.form === 'code' ? claim.text : wordingOf(claim), usage)
  // A heading's capitals say nothing, nor do those of code.
  return claim.form === 'code' || claim.form === 'heading' ? terms.filter(isSpelled) : terms
}

/** Those of the headings and the item that a passage stands under. */
export function termsAbove({ note, start, lead, form }: Claim, usage: Usage): Term[] {
  const headings = headingsOver(note.headings, start).map(({ raw }) => `# ${raw}`)
  const leading = lead && form !== 'row' ? termsIn(note.text.slice(lead.start, lead.end), usage) : []
  return [...termsIn(headings.join('\n'), usage).filter(isSpelled), ...leading.filter(({ kind }) => kind !== 'capital')]
}

function isSpelled({ kind }: Term): boolean {
  return kind === 'literal' || kind === 'route'
}

function termsIn(text: string, usage: Usage): Term[] {
  const plain = text.replace(ADDRESS, ' ')
  const routes = (plain.match(ROUTE) ?? []).filter((route) => !SYSTEM_FOLDER.test(route))
  const terms = [
    ...routes.map((written): Term => ({ written: written.replace(/[*?]+$/, ''), kind: 'route' })),
    ...(plain.match(LITERAL) ?? []).map((written): Term => ({ written, kind: 'literal' })),
    ...productsIn(plain.replace(/`[^`\n]*`/g, '`'), usage),
  ]
  return [...new Map(terms.map((term) => [term.written, term])).values()].slice(0, MOST_TERMS)
}

/** Each run of capitals, and then its words. */
function productsIn(text: string, { plain, proper }: Usage): Term[] {
  const isPlain = (word: string): boolean =>
    [word, word.replace(/(?<=ss)es$|s$/, '')].some((form) => plain.has(form.toLowerCase())) ||
    stemsOf(word).length === 0
  return matchesOf(CAPITALS, text).flatMap(({ 0: whole, index }) => {
    const run = whole.replace(SORT_OF_THING, '')
    const words = run.split(' ')
    const isInSentence = IN_SENTENCE.test(text.slice(Math.max(0, index - 20), index))
    const isTitle = LABEL_END.test(text.slice(index + whole.length, index + whole.length + 3))
    // "Use React Query" opens with a verb, and "Error Handling:" is a title.
    const phrase = isInSentence || proper.has(run) ? words : isTitle ? [] : words.slice(isPlain(words[0] ?? '') ? 1 : 0)
    const alone = words
      .filter((word) => /[a-z].|.{4}/.test(word) && !NO_PRODUCT.test(word) && !isCompound(word))
      .flatMap((written): Term[] => {
        if (isInSentence && words.length === 1) return [{ written, kind: 'product' }]
        if (isPlain(written)) return []
        return proper.has(written) || run !== whole
          ? [{ written, kind: 'product' }]
          : DESCRIBES.test(written)
            ? []
            : [{ written, kind: 'capital' }]
      })
    const isPhrase =
      phrase.length > 1 &&
      phrase.length <= LONGEST_PHRASE &&
      !phrase.some((word) => isCompound(word) || NO_PRODUCT.test(word))
    return isPhrase ? [{ written: phrase.join(' '), kind: 'product' }, ...alone] : alone
  })
}

export function usageIn(texts: Iterable<string>): Usage {
  const usage = { plain: new Set<string>(), proper: new Set<string>() }
  for (const text of texts) {
    const prose = text.replace(/```.*?```|`[^`\n]*`/gs, '`')
    for (const word of prose.match(/(?<= )[a-z]{2,}(?=[ ,]|\.?$|\. )/gm) ?? []) usage.plain.add(word)
    for (const [, run = ''] of matchesOf(/ [a-z]+ ([A-Z]\w+(?: [A-Z]\w+)*)/g, prose))
      usage.proper.add(run.replace(SORT_OF_THING, ''))
  }
  return usage
}
