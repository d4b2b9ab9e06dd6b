import { memoizeRecent, type Note, oncePer, type Vault, wordsOf } from 'brainlint/api'
import type { ExtraCues } from '../cues.js'
import { type Ranked, rankOf } from '../ranks.js'
import { meaningfulWords, spellingKey } from './names.js'
import { areInSeries, areLinked, comparedNotes, mayBeOne, type Twins, weighTexts } from './pairs.js'
import { addressOf, isNamedAfterItsSubject } from './purposes.js'

/** Something that a note shows of what it is about, other than by its name. */
interface Sign extends Ranked {
  note: Note
  kind: 'name' | 'alias' | 'initials' | 'address' | 'links'
  text: string
}

/** What more notes show is a topic's, not one subject's. */
const MOST_HOLDERS = 3
const FEWEST_LINKS = 3
const ACRONYM = /^(?:\p{Lu}{2,6}s?|[a-z]{2,6})$/u
const ADDED_ACRONYM = / ?\(\p{Lu}{2,6}\)$/u
const OPENING = 400
/** The share of their rarer words that two notes on one subject have in common, though written apart. */
const SOMEWHAT_ALIKE = 0.15
/** Several notes may be drawn from one web page, so its address needs more support. */
const MUCH_ALIKE = 0.4

function neighbours(edges: readonly Note[], note: Note): string[] {
  return [...new Set(edges.filter((other) => other !== note && other.role === 'note').map(({ path }) => path))].sort()
}

const linksOut = (vault: Vault, note: Note): string[] =>
  neighbours(
    vault.edgesFrom(note).map(({ to }) => to),
    note,
  )
const linksIn = (vault: Vault, note: Note): string[] =>
  neighbours(
    vault.edgesTo(note).map(({ from }) => from),
    note,
  )

const greatWordTest = oncePer((cues: ExtraCues) =>
  memoizeRecent((word) => meaningfulWords(`${word} 0`, cues).length > 1),
)

/** With and without the small words, as in "LOC" and "DRY". */
function initialsOf(vault: Vault, name: string): string[] {
  const words = /\d/.test(name) ? [] : wordsOf(name)
  if (words.length < 2 || words.length > 7) return []
  const great = words.filter(greatWordTest(vault.settings.cues))
  return [words, great].map((some) => some.map((word) => word[0]).join('')).filter(({ length }) => length > 1)
}

function signsOf(vault: Vault, note: Note): [key: string, kind: Sign['kind'], text: string][] {
  const names = [...new Set([note.title.replace(ADDED_ACRONYM, ''), note.stem])]
  const aliases = [...note.strings('aliases'), ...note.strings('alias')]
  const [address, links] = [addressOf(note), linksOut(vault, note)]
  const named = (kind: Sign['kind'], text: string): [string, Sign['kind'], string] => [
    `=${spellingKey(text)}`,
    kind,
    text,
  ]
  const signs = [...names.map((name) => named('name', name)), ...aliases.map((alias) => named('alias', alias))]
  for (const name of names) for (const letters of initialsOf(vault, name)) signs.push([`=${letters}`, 'initials', name])
  if (address) signs.push([`@${address}`, 'address', address])
  if (links.length >= FEWEST_LINKS) signs.push([`>${links.join('\n')}`, 'links', ''])
  return signs.filter(([key]) => key.length > 2)
}

/** Notes that an alias, an acronym, a web address or their links show to be one. */
export const likeIdentities = comparedNotes
  .groupBy(
    (vault, note, row) => {
      const byKey = new Map<string, Sign>()
      for (const [key, kind, text] of signsOf(vault, note))
        if (!byKey.has(key)) byKey.set(key, { note, kind, text, rank: rankOf(row, byKey.size) })
      return [...byKey]
    },
    { fewest: 2 },
  )
  .map((vault, signs) => {
    // Any number of names may have the same initials by chance.
    const held = signs.filter(({ kind }) => kind !== 'initials')
    if (!held[0] || held.length > MOST_HOLDERS) return undefined
    const others = signs.filter(({ kind }) => kind === 'initials')
    const twins = held.flatMap((sign, index) =>
      [...held.slice(index + 1), ...others].flatMap((other) => twinsOf(vault, sign, other) ?? []),
    )
    return twins.length > 0 ? { rank: held[0].rank, twins } : undefined
  })

function twinsOf(vault: Vault, first: Sign, second: Sign): Twins | undefined {
  const [a, b] = [first.note, second.note]
  const likeness = likenessOf(vault, first, second)
  const areTwoKinds = a.folder !== b.folder && [a, b].some((note) => isNamedAfterItsSubject(vault, note))
  return likeness && !areTwoKinds && !areInSeries(a, b) && !areLinked(vault, a, b) && mayBeOne(vault, a, b)
    ? { notes: [a, b], ...likeness }
    : undefined
}

function likenessOf(vault: Vault, first: Sign, second: Sign): Omit<Twins, 'notes'> | undefined {
  const [a, b] = [first.note, second.note]
  const areAlike = (today: Vault): boolean => weighTexts(today, a, b).weighted >= SOMEWHAT_ALIKE
  const shareLinks = (): boolean => {
    const known = new Set([...linksOut(vault, a), ...linksIn(vault, a)])
    return new Set([...linksOut(vault, b), ...linksIn(vault, b)].filter((path) => known.has(path))).size > 1
  }
  if (second.kind === 'initials') {
    if (first.kind !== 'name' || !ACRONYM.test(first.text)) return undefined
    const evidence = `an acronym and its expansion as names, "${first.text}" and "${second.text}"`
    if (opensWith(a, second.text) || opensWith(b, `(${first.text.toUpperCase()})`, String))
      return { by: 'acronym', evidence }
    return { by: 'acronym', evidence, isWeak: true, weighsEnough: shareLinks() ? undefined : areAlike }
  }
  if (first.kind === 'address') {
    const weighsEnough = (today: Vault): boolean => weighTexts(today, a, b).weighted >= MUCH_ALIKE
    return { by: 'address', evidence: 'the same web address', isWeak: true, weighsEnough }
  }
  if (first.kind === 'links') {
    if (linksIn(vault, a).join() !== linksIn(vault, b).join() || !isNameWithin(vault, a, b)) return undefined
    return { by: 'links', evidence: 'the same links in and out, and related names', isWeak: true }
  }
  if (first.kind === 'name' && second.kind === 'name') return undefined
  if (first.kind !== second.kind) {
    const alias = first.kind === 'alias' ? first : second
    return { by: 'alias', evidence: `"${alias.text}" as the name of one and an alias of the other`, isWeak: true }
  }
  const evidence = `the same alias, "${first.text}"`
  return { by: 'alias', evidence, isWeak: true, weighsEnough: shareLinks() ? undefined : areAlike }
}

function opensWith(note: Note, name: string, fold = (text: string): string => ` ${wordsOf(text).join(' ')}`): boolean {
  return fold(`${note.title} ${note.text.slice(note.bodyStart, note.bodyStart + OPENING)}`).includes(fold(name))
}

/** `postgres` and `postgresql-database`. Siblings have the same links too, but each has a word of its own. */
function isNameWithin(vault: Vault, a: Note, b: Note): boolean {
  const [first = [], second = []] = [a, b].map(({ title }) => meaningfulWords(title, vault.settings.cues))
  const isAkin = (word: string, other: string): boolean =>
    word === other || (Math.min(word.length, other.length) > 2 && (word.startsWith(other) || other.startsWith(word)))
  const isWithin = (words: string[], others: string[]): boolean =>
    words.length > 0 && words.every((word) => others.some((other) => isAkin(word, other)))
  return isWithin(first, second) || isWithin(second, first)
}
