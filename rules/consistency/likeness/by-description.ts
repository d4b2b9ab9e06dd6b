import { groupBy, type Note, type Vault } from 'brainlint/api'
import { qualifiersIn } from '../claims/statements.js'
import { tokenize } from '../claims/tokens.js'
import { areKeptApart } from '../sides.js'
import { meaningfulWords, numbersIn } from './names.js'
import { areInSeries, areLinked, pairKey, type Twins } from './pairs.js'
import { descriptionWordsIn, wordsIn } from './prints.js'
import { WordSets } from './word-sets.js'

/** A description that more notes share comes from a template. */
const MOST_SHARERS = 3
const ALIKE = 0.6

/** Notes with nearly one description. `siblings` has the pairs whose descriptions differ just as their names do. */
export function likeDescriptions(
  vault: Vault,
  notes: Note[],
  texts: WordSets,
): { twins: Twins[]; siblings: Set<string> } {
  const wordsOf = (text: string): string[] => meaningfulWords(text, vault.settings.cues)
  const scopeOf = (text: string): string => qualifiersIn(tokenize(text, 0, vault.settings.cues)).join()
  const lacking = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word))
  const described = notes.filter((note) => descriptionWordsIn(note).length >= 3)
  const sets = described.map(descriptionWordsIn)
  const descriptions = new WordSets(sets)
  const sharers = groupBy(described, (note) => note.string('description'))
  const twins: Twins[] = []
  const siblings = new Set<string>()
  descriptions.eachLikelyPair((earlier, later) => {
    const [first, second] = [sets[earlier] as Uint16Array, sets[later] as Uint16Array]
    const { plain, weighted } = descriptions.overlap(first, second)
    if (plain < ALIKE) return
    const [a, b] = [described[earlier] as Note, described[later] as Note]
    if (areKeptApart(vault, a, b)) return
    const [textA = '', textB = ''] = [a.string('description'), b.string('description')]
    const [onlyA, onlyB] = [lacking(wordsOf(textA), wordsOf(textB)), lacking(wordsOf(textB), wordsOf(textA))]
    const [nameA, nameB] = [wordsOf(`${a.stem} ${a.title}`), wordsOf(`${b.stem} ${b.title}`)]
    const isNamedBy = (name: string[], other: string[], words: string[]): boolean =>
      lacking(name, other).some((word) => words.includes(word))
    const [isNamedA, isNamedB] = [isNamedBy(nameA, nameB, onlyA), isNamedBy(nameB, nameA, onlyB)]
    const addsNothing = (name: string[], other: string[], words: string[]): boolean =>
      words.length === 0 || lacking(name, other).length === 0
    if (
      (isNamedA && (isNamedB || addsNothing(nameB, nameA, onlyB))) ||
      (isNamedB && addsNothing(nameA, nameB, onlyA))
    ) {
      siblings.add(pairKey(a, b))
      return
    }
    const isTemplate = weighted < 0.5 || (sharers.get(textA)?.length ?? 0) > MOST_SHARERS
    if (isTemplate || areInSeries(a, b) || numbersIn(textA) !== numbersIn(textB)) return
    const isBackedUp = texts.overlap(wordsIn(a), wordsIn(b)).plain >= 0.1
    if (first.length < 4 && !isBackedUp) return
    const [scopeA, scopeB] = [scopeOf(textA), scopeOf(textB)]
    const areScopedApart = scopeA !== '' && scopeB !== '' && scopeA !== scopeB
    if (textA !== textB && (areLinked(vault, a, b) || areScopedApart)) return
    twins.push({
      notes: [a, b],
      by: 'description',
      evidence: `${textA === textB ? '' : 'nearly '}the same description`,
      isWeak: onlyA.length > 0 && onlyB.length > 0 && !isBackedUp,
    })
  })
  return { twins, siblings }
}
