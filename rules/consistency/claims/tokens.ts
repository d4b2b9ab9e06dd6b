import { foldCase, memoizeRecent, oncePer, type Span } from 'brainlint/api'
import { CUES, type CueList, type ExtraCues, phrasesOf, SYNONYMS } from '../cues.js'

/** A word, a code span, an address, or a cue of several words. */
export interface Token extends Span {
  /** As written, without backticks. */
  text: string
  /** In folded case and its usual spelling. */
  word: string
  isCode: boolean
  /** The punctuation before it, without spaces and emphasis. */
  gap: string
  cues: readonly CueList[]
}

interface Lexicon {
  lists: Map<string, CueList[]>
  /** The first words of each cue that has more. */
  openings: Set<string>
}

const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff'
const LETTER = `[^\\0-/:-@[-\`{-\\xbf\\xd7\\u2000-\\u303f${UNSPACED}\\ud800-\\udfff\\ufe00-\\ufe0f\\uff00-\\uff0f\\uff1a-\\uff20]`
/** In order: what is skipped (struck-out text, link addresses, tags), a code span, a URL, a word. */
const TOKEN = new RegExp(
  `(~~[^~]*~~|\\]\\([^()\\s]*\\)|</?[a-z]+>|['’]s\\b)|\`+([^\`]+)\`+|[a-z]{2,12}://[^\\s<>()[\\]\`*|]*[\\w/]|[${UNSPACED}]|${LETTER}+(?:(?:_+|[-./:@]|,(?=\\d{3}\\b)|['’](?!s\\b))${LETTER}+)*(?:\\+\\+?|[#%])?`,
  'g',
)
const NO_CUES: readonly CueList[] = []

const lexiconOf = oncePer((extra: ExtraCues): Lexicon => {
  const lexicon: Lexicon = { lists: new Map(), openings: new Set() }
  for (const list of Object.keys(CUES) as CueList[]) {
    for (const phrase of phrasesOf(list, extra)) {
      const words = /^[a-z ]+$/.test(phrase) ? phrase.split(' ').map(usualSpelling) : plainTokens(phrase, 0).map(wordOf)
      const key = words.join(' ')
      lexicon.lists.set(key, [...(lexicon.lists.get(key) ?? []), list])
      for (let count = 1; count < words.length; count++) lexicon.openings.add(words.slice(0, count).join(' '))
    }
  }
  return lexicon
})

/** The tokens of a short text that starts at `offset` in its note. Of cues that overlap, the longest wins. */
export function tokenize(text: string, offset: number, extra: ExtraCues): Token[] {
  const { lists, openings } = lexiconOf(extra)
  const plain = plainTokens(text, offset)
  const tokens: Token[] = []
  for (let index = 0; index < plain.length; index++) {
    const token = plain[index] as Token
    tokens.push(token)
    if (token.isCode) continue
    token.cues = lists.get(token.word) ?? NO_CUES
    for (let phrase = token.word, ahead = index + 1; openings.has(phrase); ahead++) {
      const next = plain[ahead]
      if (next?.gap !== '' || next.isCode) break
      phrase += ` ${next.word}`
      const cues = lists.get(phrase)
      if (!cues) continue
      token.word = phrase
      token.text = text.slice(token.start - offset, next.end - offset)
      token.end = next.end
      token.cues = cues
      index = ahead
    }
  }
  return tokens
}

function plainTokens(text: string, offset: number): Token[] {
  const tokens: Token[] = []
  let gap = ''
  let from = 0
  TOKEN.lastIndex = 0
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { index } = match
    const isJustSpace = index === from + 1 && text[from] === ' '
    if (!isJustSpace) gap += marksIn(text.slice(from, index))
    from = TOKEN.lastIndex
    if (match[1]) continue
    const written = match[2]?.trim() ?? match[0]
    const word = spellingOf(written)
    const isCode = match[2] !== undefined
    tokens.push({ start: offset + index, end: offset + from, text: written, word, isCode, gap, cues: NO_CUES })
    gap = ''
  }
  return tokens
}

const marksIn = memoizeRecent((gap) => gap.replace(/[\s*_[\]]+/g, ''))
const spellingOf = memoizeRecent((written) => usualSpelling(foldCase(written)))

function usualSpelling(word: string): string {
  return SYNONYMS.get(word) ?? (word.includes('’') ? word.replaceAll('’', "'") : word)
}

export function wordOf(token: Token): string {
  return token.word
}

export function is(token: Token | undefined, ...lists: CueList[]): boolean {
  return token !== undefined && token.cues.length > 0 && isInAny(token, lists)
}

export function hasCue(tokens: readonly Token[], ...lists: CueList[]): boolean {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token
    if (token.cues.length > 0 && isInAny(token, lists)) return true
  }
  return false
}

function isInAny({ cues }: Token, lists: readonly CueList[]): boolean {
  for (let at = 0; at < cues.length; at++) if (lists.includes(cues[at] as CueList)) return true
  return false
}

/** A word that only holds a sentence together. */
export function isGrammar(token: Token | undefined): boolean {
  return is(token, 'article', 'be', 'was', 'and', 'place', 'pronoun', 'reader')
}

/** Cuts before each token that `startsPart`. */
export function splitTokens(tokens: readonly Token[], startsPart: (token: Token) => boolean): Token[][] {
  const parts: Token[][] = []
  for (const token of tokens) {
    const last = parts.at(-1)
    if (last && !startsPart(token)) last.push(token)
    else parts.push([token])
  }
  return parts
}

export function spanOver(tokens: readonly Token[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 }
}

/** Takes common English endings off, so that `merging`, `merged` and `merges` are one word. */
export function rootOf(word: string): string {
  return word.length < 3 || !'sgdey'.includes(word.charAt(word.length - 1)) ? word : withoutEnding(word)
}

function withoutEnding(word: string): string {
  let root = word
  if (root.endsWith('ies') || root.endsWith('ied')) root = `${root.slice(0, -3)}y`
  if (root.endsWith('s')) root = root.replace(/(?<=..[^su])s$/, '')
  if (root.endsWith('ing') || root.endsWith('ed')) root = root.replace(/(?<=[aeiouy].{1,20})(?:ing|ed)$/, '')
  if (root.endsWith('e')) root = root.replace(/e$(?<=...)/, '')
  const last = root.charAt(root.length - 1)
  return last === root.charAt(root.length - 2) && 'bgmnpt'.includes(last) ? root.slice(0, -1) : root
}

export function isInCapitals({ text }: Token): boolean {
  return /^\p{Lu}{3}/u.test(text)
}
