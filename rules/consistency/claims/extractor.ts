import { defineExtractor, type ExtractInput, type Note, type Span, scalarsOf } from 'brainlint/api'
import { type OrderClaim, orderClaims } from './orders.js'
import { type Retirement, retirementsIn } from './retirements.js'
import { type Statement, statementsOf } from './statements.js'
import { bodyStatuses, type StatusClaim } from './statuses.js'
import { is, type Token, tokenize } from './tokens.js'
import { type ValueClaim, valueClaims } from './values.js'

/** What a note's body asserts. A list that would be empty is left out, to keep the cache small. */
export interface Claims {
  values?: ValueClaim[]
  orders?: OrderClaim[]
  retirements?: Retirement[]
  statuses?: StatusClaim[]
  /** An opening line such as "Superseded by …". */
  banner?: Span
}

const LOOK_AHEAD = 40
const OPENS_LIST = /:\**$/
const SELF = /^(?:this|note|page|status|warning|memory|decision|document)$/

export const claims = defineExtractor<Claims | undefined>({
  id: 'claims',
  version: 3,
  roles: ['note', 'index', 'instruction'],
  extract(input) {
    const { text, cues } = input
    const statements = statementsOf(input)
    const lists: Required<Omit<Claims, 'banner'>> = { values: [], orders: [], retirements: [], statuses: [] }
    for (const statement of statements) {
      const following = (): Token[] => {
        const { tokens, end } = statement
        // From the last word, so that the first gap shows a closing colon.
        const from = Math.min(tokens.at(-1)?.end ?? end, end)
        return tokenize(text.slice(from, end + LOOK_AHEAD), from, cues)
      }
      lists.values.push(...valueClaims(statement))
      lists.orders.push(...orderClaims(statement, following))
      lists.retirements.push(...retirementsIn(statement))
      lists.statuses.push(...bodyStatuses(statement))
    }
    const banner = bannerOf(statements, input)
    const filled = [
      ...Object.entries(lists).filter(([, list]) => list.length > 0),
      ...(banner ? [['banner', banner]] : []),
    ]
    return filled.length > 0 ? Object.fromEntries(filled) : undefined
  },
})

export function claimsOf(note: Note): Claims {
  return note.facts(claims) ?? {}
}

function bannerOf(statements: Statement[], { note, cues, text }: ExtractInput): Span | undefined {
  const described = scalarsOf(note.frontmatter?.entries.find(({ key }) => key === 'description')?.value)
  // "Deprecated. Use X" describes a thing; only capitals or a successor speak of the note.
  const marked = described.find(
    (value) =>
      /^\W*(?:\p{Lu}{4}|[Ss]uperseded)/u.test(value.text) &&
      opensAsRetired(tokenize(value.text.slice(0, LOOK_AHEAD), 0, cues)),
  )
  const banner =
    marked ??
    statements.find(
      ({ isLead, section, tokens, end }) =>
        isLead && section === 0 && opensAsRetired(tokens) && !OPENS_LIST.test(text.slice(end - 3, end)),
    )
  return banner && { start: banner.start, end: banner.end }
}

function opensAsRetired(tokens: Token[]): boolean {
  const at = tokens.findIndex((token) => !is(token, 'be', 'was') && !SELF.test(token.word))
  const next = tokens[at + 1]
  return is(tokens[at], 'retired') && (next?.gap !== '' || is(next, 'place') || /^\d/.test(next.word))
}
