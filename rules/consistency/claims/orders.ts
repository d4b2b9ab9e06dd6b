import type { Span } from 'brainlint/api'
import { qualifiersIn, type Statement } from './statements.js'
import { hasCue, is, isGrammar, rootOf, spanOver, splitTokens, type Token, wordOf } from './tokens.js'

/** "Never squash commits before merging". */
export interface OrderClaim extends Span {
  /** The action's words in one spelling. */
  action: string
  isBan: boolean
  /** Words such as `staging`, from what it stands under. */
  qualifiers: string
  section: number
  /** What leads its list item. */
  owner?: string
  /** "Never writes" describes something that the sentence does not name. */
  isOfOwner?: true
}

const LONGEST_ACTION = 12
const CLAUSE_GAP = /[;:—–(]|^--?$/

/** `following` is the text after the statement, which may name an exception. */
export function orderClaims(statement: Statement, following: () => Token[]): OrderClaim[] {
  const { tokens, form, section } = statement
  const label = form === 'item' ? statement.label() : []
  const inherited =
    label.length <= 2 && !hasCue(tokens, 'always', 'never')
      ? label.find((token) => is(token, 'always', 'never'))
      : undefined
  // A heading such as "Never translate" only leads in to what is meant.
  if (
    form === 'cell' ||
    (form === 'heading' && !is(tokens[0], 'always', 'never', 'prefer')) ||
    (form === 'heading' && tokens.length <= 2) ||
    !(inherited || hasCue(tokens, 'always', 'never', 'prefer'))
  )
    return []
  if (hasCue(tokens, 'exception') || tokens.some(({ gap }) => /["“]/.test(gap))) return []
  const whole =
    inherited && tokens[0]
      ? [{ ...inherited, start: tokens[0].start }, { ...tokens[0], gap: '' }, ...tokens.slice(1)]
      : tokens
  const clauses = splitTokens(
    whole,
    (token) => (CLAUSE_GAP.test(token.gap) && !is(token, 'place')) || is(token, 'reason'),
  )
  const claims = clauses.flatMap((clause, index) =>
    is(clause[0], 'reason') || (lacksObject(clause) && (clauses[index + 1] ?? following())[0]?.gap.includes(':'))
      ? []
      : clauseOrders(clause),
  )
  // The "must fix" of "Findings (must fix)" is about the rest of its sentence.
  if (
    clauses.length > 1 &&
    claims.some(({ action, start }) => !action.includes(' ') && start > (tokens[0]?.start ?? 0))
  )
    return []
  if (
    claims.length === 0 ||
    is(
      following().find((token) => !is(token, 'article')),
      'exception',
    )
  )
    return []
  // "Staging: never …" narrows the rule as a heading does.
  const labels = clauses.filter((clause) => clause.length <= 3 && !hasCue(clause, 'always', 'never'))
  const named = labels.flat().filter((token) => token.isCode && token.start < (claims[0]?.start ?? 0))
  const qualifiers = [...qualifiersIn([...statement.scope(), ...labels.flat()]), ...named.map(wordOf)].join(' ')
  const owner = statement.owner()
  return claims.map((claim) => ({ ...claim, qualifiers, section, ...(owner ? { owner } : {}) }))
}

/** Before a colon, "must expose" and "never send the following" only lead in to what is meant. */
function lacksObject(clause: Token[]): boolean {
  const last = clause.at(-1)
  return is(clause.at(-2), 'always', 'never') || is(last, 'place') || /^(?:following|below)$/.test(last?.word ?? '')
}

type Order = Pick<OrderClaim, 'start' | 'end' | 'action' | 'isBan' | 'isOfOwner'>

function clauseOrders(clause: Token[]): Order[] {
  const at = clause.findIndex((token) => is(token, 'always', 'never'))
  const verbAt = clause.findIndex((token) => !is(token, 'reader', 'always'))
  const order = (tokens: Token[], isBan: boolean): Order[] => {
    const action = actionOf(tokens)
    return action ? [{ ...spanOver(clause), action, isBan }] : []
  }

  // "Use tabs, not spaces" is one order and one ban.
  const instead = is(clause[verbAt], 'prefer')
    ? clause.findIndex((token, index) => index > verbAt + 1 && is(token, 'instead'))
    : -1
  if (instead !== -1 && (clause[instead]?.word !== 'over' || clause[verbAt]?.word === 'prefer')) {
    const use = { ...(clause[verbAt] as Token), word: 'use' }
    const rejected = clause.slice(instead + 1).filter((token) => !is(token, 'prefer'))
    const scope = rejected.findIndex((token) => is(token, 'place', 'hedge'))
    // In "use it as evidence, not as truth", the prepositions open the two choices.
    const shared = scope < 1 ? [] : rejected.slice(scope)
    const wanted = clause.slice(verbAt + 1, instead).filter((token) => !is(token, 'and'))
    const ownScope = wanted.findIndex((token) => is(token, 'place', 'hedge'))
    return [
      ...order([use, ...wanted, ...shared], false),
      ...order([use, ...rejected, ...(ownScope < 1 ? [] : wanted.slice(ownScope))], true),
    ]
  }

  const cue = clause[at]
  if (!cue) return []
  // "Functions that do not exist" gives no order.
  if (clause[at - 1]?.word === 'that') return []
  // In "the user wants us to never…", all before the cue only says who asked.
  const isRelayed = clause[at - 1]?.word === 'to'
  const subject = isRelayed ? [] : clause.slice(0, at)
  if (isRelayed && hasCue(clause.slice(0, at), 'not', 'hedge', 'was')) return []
  // "It never fails" and "tests don't run" describe; they do not order.
  const describes =
    /^do/.test(cue.word) &&
    subject.length > 0 &&
    !subject.every((token) => is(token, 'reader')) &&
    !cue.gap.includes(',')
  if (describes || hasCue(subject, 'pronoun', 'not', 'was')) return []
  const rest = clause.slice(at + 1)
  const aside = rest.findIndex(
    (token) =>
      (token.gap.includes(',') && !is(token, 'place', 'hedge')) || (is(token, 'always', 'never') && token !== rest[0]),
  )
  const action = aside === -1 ? rest : rest.slice(0, aside)
  if (hasCue(action, 'not')) return []
  const second = is(rest[aside], 'always', 'never') ? clauseOrders(rest.slice(aside)) : []
  const isOfOwner =
    subject.length === 0 &&
    /^(?:always|never)$/.test(cue.word) &&
    !action[0]?.isCode &&
    /^[a-z]+[^sua]s$/.test(action[0]?.word ?? '')
  const orders = order([...action, ...subject], is(cue, 'never'))
  return [...orders.map((one) => (isOfOwner ? { ...one, isOfOwner } : one)), ...second]
}

/** The words in any order, but each stays on its side of "before", "to" and the like. */
function actionOf(tokens: Token[]): string | undefined {
  const parts = splitTokens(tokens, (token) => is(token, 'order')).map((part) =>
    part
      .filter((token) => (is(token, 'order') || !isGrammar(token)) && !is(token, 'always'))
      .flatMap((token) =>
        token.isCode && /\W-/.test(` ${token.word}`) ? [token.word] : token.word.split(/[- ]/).map(rootOf),
      )
      .sort(),
  )
  const count = parts.flat().length
  // One word is an action only if it is all that was said, as in "Never rebase".
  if (
    count < Math.min(2, Math.max(1, tokens.length)) ||
    count > LONGEST_ACTION ||
    is(tokens.at(-1), 'pronoun') ||
    is(tokens[1], 'pronoun')
  )
    return undefined
  return parts.map((words) => words.join(' ')).join(', ')
}
