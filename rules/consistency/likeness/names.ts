import { foldCase, lazy, memoizeRecent, oncePer } from 'brainlint/api'
import { rootOf } from '../claims/tokens.js'
import { type ExtraCues, phrasesOf, SYNONYMS } from '../cues.js'

const anyWord = lazy(
  () => /[\u3040-\u30ff\u3400-\u9fff]|\d+|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{M}])+(?:\+\+|#)?/gu,
)
/** Unicode classes are slow to compile and to run. */
const LATIN_WORD = /\d+|[a-zªµºß-öø-ÿ]+(?:\+\+|#)?/g
const NOT_LATIN = /[^\0-\xbfß-ÿ\u2000-\u206f]/
const ASCII_WORD = /\d+|[a-z]+(?:\+\+|#)?/g

const LONGEST_NAME = 200

const lexiconOf = oncePer((extra: ExtraCues) => {
  const filler = new Set(phrasesOf('filler', extra))
  const grammar = new Set(
    (['article', 'be', 'and', 'place', 'pronoun'] as const).flatMap((list) => phrasesOf(list, extra)),
  )
  return {
    order: new Set(phrasesOf('order', extra)),
    entryOf: memoizeRecent((word) => ({
      root: rootOf(SYNONYMS.get(word) ?? word),
      isFiller: filler.has(word),
      isGrammar: grammar.has(word),
    })),
  }
})

function plainWords(text: string): string[] {
  const spaced = /[a-z][A-Z]/.test(text) ? text.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' ') : text
  if (!/[^\0-\x7f]/.test(text)) return spaced.toLowerCase().match(ASCII_WORD) ?? []
  // Only on Latin letters, where file names often drop them.
  const plain = foldCase(spaced).replace(/[\u00c0-\u024f]/g, withoutAccent)
  return plain.match(NOT_LATIN.test(plain) ? anyWord() : LATIN_WORD) ?? []
}

const withoutAccent = memoizeRecent((letter) => letter.normalize('NFD').charAt(0))

/** The roots of the words that carry a name's or description's meaning, in order. */
export function meaningfulWords(text: string, extra: ExtraCues): string[] {
  return rootsOf(plainWords(text), extra)
}

function rootsOf(words: string[], extra: ExtraCues): string[] {
  const { entryOf } = lexiconOf(extra)
  const roots: string[] = []
  words.forEach((word, index) => {
    const { root, isFiller, isGrammar } = entryOf(word)
    // The "a" of `plan-a` is a number of sorts.
    const isLabel = word.length === 1 && index === words.length - 1
    if (!isFiller && (!isGrammar || isLabel)) roots.push(root)
  })
  return roots
}

/** Equal for names that differ only in letter case and separators. */
export function spellingKey(name: string, words = plainWords(name)): string {
  return words.join(/\d\D\d/.test(name) ? ' ' : '')
}

/** They have the very same words, in any order and with any separators. */
export function haveSameWords(a: string, b: string): boolean {
  return spellingKey(a) === spellingKey(b) || plainWords(a).sort().join() === plainWords(b).sort().join()
}

/** Two names share a key if they differ only in separators, or only in word order, endings and filler words. */
export function nameKeys(name: string, extra: ExtraCues): string[] {
  const words = plainWords(name.slice(0, LONGEST_NAME))
  const roots = rootsOf(words, extra)
  const { order } = lexiconOf(extra)
  // `json-to-yaml` is not `yaml-to-json`, and in Chinese or Japanese the order of characters makes the word.
  const keepsOrder =
    /[\u3040-\u9fff→]|->/.test(name) || words.some((word, index) => order.has(word) && words[index - 1] !== 'how')
  const isNumber = (word: string): boolean => word < ':'
  const meaning = keepsOrder ? roots : [...roots.filter((word) => !isNumber(word)).sort(), ...roots.filter(isNumber)]
  return [`=${spellingKey(name, words)}`, `~${meaning.join(' ')}`].filter((key) => key.length > 1)
}

export function numbersIn(text: string): string {
  return (text.match(/\d+/g) ?? []).map(Number).join(' ')
}
