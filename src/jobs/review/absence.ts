import { oncePer } from '../../base/collections.js'
import type { Claim } from './claims.js'
import type { Sheet } from './line-search.js'
import { isOpenWork, isOrder } from './odds.js'
import type { Inquiry } from './question.js'
import { DESCRIBES, type Term } from './terms.js'
import type { Locator } from './whereabouts.js'
import { stemsOf, TOKEN } from './words.js'

/** What a passage speaks of and the code does not. That there is no "Redis" can decide a claim, and no excerpt shows it. */
export interface Absence {
  /** Its own terms that the code has nowhere, or only in comments. */
  terms: (Term & { isInComments: boolean })[]
  /** Those of the item or the heading that it stands under. */
  above: string[]
  /** Plain words, which count only in a short item. */
  words: string[]
  /** What the code has, but not in the one file that the passage names. */
  elsewhere?: { path: string; names: string[] }
}

export const NO_ABSENCE: Absence = { terms: [], above: [], words: [] }

const FEW_STEMS = 7
const MOST_TERMS = 6
const MOST_WORDS = 3

const foldedText = oncePer(({ path, lines }: Sheet) => [path, ...lines].join('\n').toLowerCase())

export function absenceIn(
  claim: Claim,
  inquiry: Inquiry,
  locator: Locator,
  { terms, above, missing }: { terms: readonly Term[]; above: readonly Term[]; missing: readonly string[] },
): Absence {
  const { prose, own, search, project, names, files, mentions } = inquiry
  if (search.sheets.length === 0 || !project.code.isWhole()) return NO_ABSENCE
  const presenceOf = (term: Term) => locator.whereaboutsOf(term).presence
  const isTold = (word: string, told: readonly string[]): boolean =>
    told.some((other) => other !== word && other.toLowerCase().includes(word.toLowerCase()))
  const lacking = terms.filter(
    (term) =>
      (presenceOf(term) === 'nowhere' || (presenceOf(term) === 'aside' && term.kind !== 'capital')) &&
      !missing.some((name) => name.includes(term.written.replace(/^@/, ''))),
  )
  // Beside a name that is surely one, a word that only opens its sentence is noise.
  const sure = lacking.filter(({ kind }) => kind !== 'capital')
  const absent = sure.length + missing.length > 0 ? sure : lacking
  const told = [...missing, ...absent.map(({ written }) => written)]
  const isShort = own.size <= FEW_STEMS && (isOpenWork(claim) || (claim.form === 'item' && !isOrder(claim)))
  const isUnknown = (word: string): boolean =>
    /^[A-Za-z][a-z]{4,}$/.test(word) &&
    !DESCRIBES.test(word) &&
    stemsOf(word).some((stem) => own.has(stem) && !search.has(stem)) &&
    !project.code.has(word.toLowerCase())

  // A file that is run, as in `bin/lint`, is not said to hold anything.
  const isAboutFile = files.length === 1 && mentions.length === 1 && mentions[0]?.written.includes('.')
  const sheet = isAboutFile && claim.form !== 'code' ? files[0]?.sheet : undefined
  // "PostgreSQL" has the form of a name, but is none that a file could be said to hold.
  const isOfCode = (name: string): boolean =>
    !/^[A-Z]/.test(name) || claim.text.includes(`\`${name}`) || locator.declarationsOf(name).length > 0
  const spelled = [
    ...names.filter(isOfCode),
    ...terms.flatMap(({ written, kind }) => (kind === 'literal' ? written : [])),
  ]
  const others = sheet?.worth
    ? spelled.filter((name) => !told.includes(name) && !foldedText(sheet).includes(name.toLowerCase()))
    : []
  return {
    terms: absent
      .filter(({ written }) => !isTold(written, told))
      .slice(0, MOST_TERMS)
      .map((term) => ({ ...term, isInComments: presenceOf(term) === 'aside' })),
    above: above
      .filter((term) => presenceOf(term) === 'nowhere' && !term.written.includes(' ') && !told.includes(term.written))
      .map(({ written }) => written)
      .slice(0, MOST_WORDS),
    words: isShort && told.length === 0 ? [...new Set(prose.match(TOKEN))].filter(isUnknown).slice(0, MOST_WORDS) : [],
    elsewhere: sheet && others.length > 0 ? { path: sheet.path, names: others.slice(0, MOST_TERMS) } : undefined,
  }
}
