import type { Span } from 'brainlint/api'
import { qualifiersIn, type Statement, subjectKey } from './statements.js'
import { hasCue, is, isGrammar, rootOf, splitTokens, type Token, wordOf } from './tokens.js'
import { looseReadings, mayBeValue, type Phrase, type Reading, readingsAt } from './value-shapes.js'

/** "The staging Grafana runs on port 3000". The span is the value's. */
export interface ValueClaim extends Span, Reading {
  /** Empty for a bare label such as `Port: 3000`, which speaks of its note or section. */
  subject: string
  /** The subject as written. */
  name: string
  /** Words such as `staging`, from the sentence and what it stands under. */
  qualifiers: string
  /** Where it holds, as in "on the NAS". */
  where?: string
  /** `change` is "moved to port 3001". */
  form: 'sentence' | 'label' | 'change'
  section: number
  /** What leads its list item or row. */
  owner?: string
}

const LONGEST_SUBJECT = 4
/** A finding would quote its value. */
const CREDENTIAL = /^.+(?:password|secret|[_.](?:pass|pwd|token|key))$/
const LABEL_GAP = /^(?:[:=：—–-]|→|->)?\(?[:<>=^~≥]{0,2}["'“]?$/
/** `MAX_RETRIES`, `pool.size`, `maxRetries`. Not `is_active`, which each record has a value of. */
const SETTING_NAME =
  /^(?!(?:is|has|can)[_A-Z])[a-z][a-z\d]*(?:(?:[_.][a-z\d]+)+|(?:[A-Z][a-z\d]+)+)$|^(?!IS_)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/

export function valueClaims(statement: Statement): ValueClaim[] {
  if (statement.form === 'heading' || !statement.tokens.some(mayBeValue)) return []
  const claims: ValueClaim[] = []
  const tokens = withSplitAssignments(withoutOldValues(statement.tokens))
  for (const part of splitTokens(tokens, ({ gap }) => gap.includes(';'))) {
    if (hasCue(part, 'hedge')) continue
    const clauses = splitTokens(part, (token) => is(token, 'and', 'reason') || token.gap.includes(','))
    const opening = openingOf(part, clauses)
    clauses.forEach((clause, index) => {
      if (!clause.some(mayBeValue)) return
      const next = clauses[index + 1] ?? []
      // "ports 80 and 443" gives no one value.
      const isListed = /^\d[\d.]*$/.test(next.find((token) => !is(token, 'and'))?.word ?? '')
      const isPast = hasCue(clause, 'change') ? clause.some(({ word }) => word.endsWith('from')) : hasCue(clause, 'was')
      if (isListed || isPast || hasCue(clause, 'not', 'never', 'removed', 'retired')) return
      // "…, in staging" narrows the clause before it.
      claims.push(...clauseClaims(clause, is(next[0], 'place') ? [...opening, ...next] : opening, statement))
    })
  }
  return claims
}

/** "In staging, …" and "staging: …" narrow every clause that follows. */
function openingOf(part: Token[], [first = [], ...rest]: Token[][]): Token[] {
  if (rest.length === 0 || !is(part[0], 'place', 'qualifier')) return []
  if (!first.some(mayBeValue)) return first
  return part[1]?.gap.includes(':') ? part.slice(0, 1) : []
}

/** Drops "(was 3000)", and the "from 3000" of "moved from 3000 to 3001". */
function withoutOldValues(tokens: readonly Token[]): readonly Token[] {
  if (!hasCue(tokens, 'was', 'past', 'not', 'change')) return tokens
  const kept = splitTokens(tokens, ({ gap }) => /[()]/.test(gap))
    .filter((part) => !(part[0]?.gap.includes('(') && hasCue(part, 'was', 'past', 'not')))
    .flat()
  const from = kept.findIndex(
    (token, index) => /(?:^| )from$/.test(token.word) && hasCue(kept.slice(0, index), 'change'),
  )
  const to = from === -1 ? -1 : kept.findIndex((token, index) => index > from && token.word === 'to')
  return to === -1
    ? kept
    : [...kept.slice(0, from), ...kept.slice(from, to).filter((token) => is(token, 'port')), ...kept.slice(to)]
}

function withSplitAssignments(tokens: readonly Token[]): readonly Token[] {
  return tokens.some(({ isCode, text }) => isCode && /[=:]/.test(text)) ? tokens.flatMap(splitAssignment) : tokens
}

/** `` `POOL_SIZE=10` `` is a name and a value. */
function splitAssignment(token: Token): Token[] {
  const [, name, value] = (token.isCode && /^([\w.]+)(?: ?= ?|: )["']?([^\s"']+)["']?$/.exec(token.text)) || []
  if (!name || !value) return [token]
  return [
    { ...token, text: name, word: name.toLowerCase() },
    { ...token, text: value, word: value.toLowerCase(), gap: '=' },
  ]
}

function clauseClaims(clause: Token[], around: Token[], statement: Statement): ValueClaim[] {
  for (let index = 0; index < clause.length; index++) {
    const value = clause[index] as Token
    if (!mayBeValue(value) || !LABEL_GAP.test(value.gap)) continue
    const phrase = phraseBefore(clause, index)
    if (!phrase || phrase.subject.some(({ word }) => CREDENTIAL.test(word))) continue
    const after = clause.slice(index + 1)
    const { before, links, attribute } = phrase
    const isNamedSetting = phrase.subject.length === 1 && SETTING_NAME.test(phrase.subject[0]?.text ?? '')
    const isLabel =
      (followsLabel(value) || links.some(followsLabel) || attribute.some(followsLabel)) && !hasCue(links, 'be', 'link')
    const candidate = {
      value,
      after,
      clause,
      before,
      subject: phrase.subject,
      attribute,
      links,
      isNamedSetting,
      isLabel,
    }
    const stated = readingsAt(candidate)
    const readings = stated.length > 0 ? stated : looseReadings(candidate, statement.listed)
    if (readings.length === 0) continue

    const tail = after.findIndex((token) => is(token, 'place') && token.gap === '')
    const where = tail === -1 || tail > 2 ? [] : after.slice(tail + 1, tail + 1 + LONGEST_SUBJECT)
    // "Use port 3000 for Grafana", "port 3000 belongs to Grafana", "port 3000: Grafana"
    const opensWithPort = phrase.subject.length === 0 && is(clause[0], 'port')
    const glossed = opensWithPort && /^[:—–→=-]/.test(after[0]?.gap ?? '') && after.length <= 2 ? after : undefined
    const isNamedLast = phrase.subject.length === 0 && (after[tail]?.word === 'for' || (opensWithPort && tail > 0))
    const subject = (glossed ?? (isNamedLast ? where : phrase.subject)).filter((token) => !isGrammar(token))
    // "The backend" is a name where it stands alone.
    const proper = subject.filter((token) => !is(token, 'qualifier', 'generic'))
    const named = proper.length > 0 ? proper : subject.filter(({ word }) => word.endsWith('end'))
    const isBare = subject.length === 0 && isLabel && is(clause[0], 'port', 'address', 'version')
    // "The default branch" and "the dev server" have no other name.
    const isOwnName = hasCue(subject, 'qualifier') && (hasCue(attribute, 'setting') || hasCue(subject, 'generic'))
    if (!isBare && !isOwnName && named.every((token) => is(token, 'nameless'))) return []
    const place = [...around, ...(isNamedLast ? [] : where), ...before].filter(
      (token) =>
        !isGrammar(token) &&
        !is(token, 'verb', 'link', 'uses', 'qualifier', 'version', 'change', 'remark') &&
        rootOf(token.word) !== statement.listed()?.word &&
        !/^\d{4}-/.test(token.word),
    )
    const owner = statement.owner()
    return readings.map((reading) => ({
      start: value.start,
      end: value.end,
      ...reading,
      subject: subjectKey(named.length > 0 ? named : subject),
      name: subject.map(({ text }) => text).join(' '),
      qualifiers: qualifiersIn([...clause, ...around, ...statement.scope()]).join(' '),
      ...(place.length > 0 ? { where: place.map(wordOf).join(' ') } : {}),
      form:
        hasCue([...before, ...links], 'change') || (reading.attribute === 'version' && /→|->/.test(value.gap))
          ? 'change'
          : isLabel
            ? 'label'
            : 'sentence',
      section: statement.section,
      ...(owner ? { owner } : {}),
    }))
  }
  return []
}

function followsLabel({ gap }: Token): boolean {
  return /[:=：—–→-]/.test(gap)
}

/** Reads backwards from a value: over "is on port", then over the name. */
function phraseBefore(clause: Token[], valueAt: number): Phrase | undefined {
  const isAttribute = (token: Token | undefined): boolean => is(token, 'port', 'address', 'version', 'setting')
  const isLink = (token: Token | undefined): boolean =>
    is(token, 'be', 'was', 'place', 'link', 'change', 'uses', 'at-least', 'article') || token?.word === 'default'
  let end = valueAt
  while (end > 0 && (isLink(clause[end - 1]) || isAttribute(clause[end - 1]))) end--
  // In "the default branch is", that word is the name.
  if (is(clause[end], 'article')) end++
  if (clause[end]?.word === 'default' && isAttribute(clause[end + 1])) end++
  const between = clause.slice(end, valueAt)
  if (between.some((token, index) => (end > 0 || index > 0) && !LABEL_GAP.test(token.gap))) return undefined
  const attribute = between.filter(isAttribute)

  const endsName = (token: Token | undefined): boolean =>
    isGrammar(token) ||
    is(token, 'verb', 'uses', 'at-least', 'change', 'always') ||
    token?.word === 'set' ||
    token?.word === 'pin' ||
    /^[\d-]+$/.test(token?.word ?? '')
  let start = end
  while (start > 0 && !endsName(clause[start - 1]) && (start === end || clause[start]?.gap === '')) start--
  // A name such as "Open WebUI" or "Go" may start like a verb.
  if (start === end && is(clause[start - 1], 'verb')) start--
  if (end - start > LONGEST_SUBJECT || (start === end && is(clause[start - 1], 'pronoun'))) return undefined
  const subject = clause.slice(start, end)

  // "The port of the billing service is"
  let lead = is(clause[start - 1], 'article') ? start - 1 : start
  if (/^(?:of|for)$/.test(clause[lead - 1]?.word ?? '') && isAttribute(clause[lead - 2])) {
    for (lead--; isAttribute(clause[lead - 1]); lead--) attribute.unshift(clause[lead - 1] as Token)
    if (lead > 0 && !endsName(clause[lead - 1])) subject.push(clause[--lead] as Token)
  }
  // "We pin Terraform at 1.5"
  if (clause[lead - 1]?.word === 'pin') attribute.push(clause[lead - 1] as Token)
  return { before: clause.slice(0, lead), subject, attribute, links: between.filter(isLink) }
}
