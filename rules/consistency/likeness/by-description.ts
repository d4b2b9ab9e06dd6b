import { lazy, type Note, type RowKey, type Vault } from 'brainlint/api'
import { qualifiersIn } from '../claims/statements.js'
import { tokenize } from '../claims/tokens.js'
import { likelyPairs } from './likely-pairs.js'
import { meaningfulWords, numbersIn } from './names.js'
import { areInSeries, areLinked, comparedNotes, mayBeOne, type Twins } from './pairs.js'
import { descriptionWordsIn, wordsIn } from './prints.js'
import { addressOf } from './purposes.js'
import { overlapOf, weigher } from './word-sets.js'

/** A description that more notes share comes from a template. */
const MOST_SHARERS = 3
const ALIKE = 0.6
/** Up to four words that each start with a capital, or are in a script without case. */
const properName = lazy(() => /^(?:[\p{Lu}\p{Lo}][^ ]*(?: |$)){1,4}$/u)

const described = comparedNotes.map((_, note) => (descriptionWordsIn(note).length >= 3 ? note : undefined))
const weighDescriptions = weigher(described, descriptionWordsIn)
const templates = described.groupBy(
  (_, note) => {
    const text = note.string('description')
    return text === undefined ? undefined : [[text, true]]
  },
  { fewest: MOST_SHARERS + 1 },
)
const closePairs = described.index(() =>
  likelyPairs(descriptionWordsIn, (a, b) => overlapOf(descriptionWordsIn(a), descriptionWordsIn(b)) >= ALIKE),
)

/** Notes with nearly one description. */
export const likeDescriptions = closePairs.map((vault, { earlier, later }) => {
  const twins = earlier.flatMap((note) => twinsOf(vault, note, later) ?? [])
  return twins.length > 0 ? twins : undefined
})

/** Their descriptions are alike, and differ just as their names do. The later note is given by the key of its row. */
export function areSiblings(vault: Vault, earlier: Note, later: RowKey): boolean {
  const pairs = closePairs.get(vault, later)
  return pairs?.earlier.includes(earlier) === true && differencesOf(vault, earlier, pairs.later).areAsInNames
}

function twinsOf(vault: Vault, a: Note, b: Note): Twins | undefined {
  const [textA = '', textB = ''] = [a.string('description'), b.string('description')]
  if (areInSeries(a, b) || numbersIn(textA) !== numbersIn(textB) || templates.get(vault, textA)) return undefined
  const { areAsInNames, areOnBothSides } = differencesOf(vault, a, b)
  const isOfKind = describesTheirKind(vault, a, b)
  if (isOfKind && textA === textB && [a, b].every(({ title }) => properName().test(title))) return undefined
  if (areAsInNames || !mayBeOne(vault, a, b)) return undefined
  // A site gives all its pages one description.
  if (addressOf(a) !== addressOf(b) && addressOf(a) && addressOf(b)) return undefined
  const isBackedUp = overlapOf(wordsIn(a), wordsIn(b)) >= 0.1
  if (descriptionWordsIn(a).length < 4 && !isBackedUp) return undefined
  const [scopeA, scopeB] = [textA, textB].map((text) => qualifiersIn(tokenize(text, 0, vault.settings.cues)).join())
  const areScopedApart = scopeA !== '' && scopeB !== '' && scopeA !== scopeB
  if (textA !== textB && (areLinked(vault, a, b) || areScopedApart)) return undefined
  return {
    notes: [a, b],
    by: 'description',
    evidence: `${textA === textB ? '' : 'nearly '}the same description`,
    isWeak: isOfKind || a.folder !== b.folder || areOnBothSides || (textA !== textB && !isBackedUp),
    weighsEnough: (today) => weighDescriptions(today, a, b).weighted >= 0.5,
  }
}

/** "Accountant at the head office" fits many: each note has a name of its own, of which the descriptions say nothing. */
function describesTheirKind(vault: Vault, a: Note, b: Note): boolean {
  const wordsOf = (text: string): string[] => meaningfulWords(text, vault.settings.cues)
  const described = wordsOf(`${a.string('description')} ${b.string('description')}`)
  const hasOwnName = (note: Note, other: Note): boolean => {
    const known = wordsOf(`${other.stem} ${other.title}`)
    const own = wordsOf(`${note.stem} ${note.title}`).filter((word) => !known.includes(word))
    return own.length > 0 && !own.some((word) => described.includes(word))
  }
  return hasOwnName(a, b) && hasOwnName(b, a)
}

/** Of the words that only one of the two descriptions has. */
function differencesOf(vault: Vault, a: Note, b: Note): { areAsInNames: boolean; areOnBothSides: boolean } {
  const wordsOf = (text = ''): string[] => meaningfulWords(text, vault.settings.cues)
  const lacking = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word))
  const [wordsA, wordsB] = [wordsOf(a.string('description')), wordsOf(b.string('description'))]
  const [onlyA, onlyB] = [lacking(wordsA, wordsB), lacking(wordsB, wordsA)]
  const [nameA, nameB] = [wordsOf(`${a.stem} ${a.title}`), wordsOf(`${b.stem} ${b.title}`)]
  const isNamedBy = (name: string[], other: string[], words: string[]): boolean =>
    lacking(name, other).some((word) => words.includes(word))
  const [isNamedA, isNamedB] = [isNamedBy(nameA, nameB, onlyA), isNamedBy(nameB, nameA, onlyB)]
  const addsNothing = (name: string[], other: string[], words: string[]): boolean =>
    words.length === 0 || lacking(name, other).length === 0
  return {
    areAsInNames:
      (isNamedA && (isNamedB || addsNothing(nameB, nameA, onlyB))) || (isNamedB && addsNothing(nameA, nameB, onlyA)),
    areOnBothSides: onlyA.length > 0 && onlyB.length > 0,
  }
}
