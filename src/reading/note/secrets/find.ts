import { hashOf } from '../../../base/text/hash.js'
import { spanAt } from '../../../base/text/span.js'
import type { Secret } from '../types.js'
import { assignedValues, urlPasswords } from './assigned.js'
import { type Candidate, HARMLESS } from './candidate.js'
import { literalCredentials } from './creds.js'
import { prefixedKeys, privateKeys, webTokens } from './formats.js'
import { reachOf } from './reach.js'
import { respell } from './spelling.js'

// secretlint's rules do not serve here. Masking is part of every synchronous read, the write hook's too, and
// their 1 MB takes 20 ms to load. They also lack GitLab, Stripe, Google keys, JWTs and assigned values.

/** The surest evidence first: where two overlap, the earlier names the kind. */
const DETECTORS = [privateKeys, webTokens, prefixedKeys, urlPasswords, assignedValues, literalCredentials]
const MOST_ECHOED = 50
const SHORTEST_ECHO = 8

/** The secrets of a text, sorted and not overlapping. */
export function findSecrets(text: string): Secret[] {
  const written = secretsAsWritten(text)
  const respelt = respell(text)
  if (!respelt) return written
  // What looks like markup may be part of a password, so the second reading only adds to the first.
  const more = secretsAsWritten(respelt.text)
    .map((secret) => ({ ...secret, ...respelt.sourceOf(secret) }))
    .filter(({ start, end }) => !spanAt(written, start) || !spanAt(written, end - 1))
  return joined([...written, ...more])
}

function secretsAsWritten(text: string): Secret[] {
  const found = DETECTORS.reduce<Candidate[]>((known, detect) => merged(known, detect(text)), [])
  if (found.length === 0) return []
  const real = found.filter(({ kind }) => kind !== HARMLESS)
  return merged(real, echoesOf(real, text)).map(({ reach: byName, ...secret }) => {
    const reach = reachOf(text, secret) ?? byName
    return { ...secret, mark: hashOf(text.slice(secret.start, secret.end), 4), ...(reach && { reach }) }
  })
}

/** Adds candidates to the known ones, which are sorted. Those that overlap become one. */
function merged(known: Candidate[], candidates: Iterable<Candidate>): Candidate[] {
  const fresh: Candidate[] = []
  for (const candidate of candidates) if (!spanAt(known, candidate.start)) fresh.push(candidate)
  return fresh.length === 0 ? known : joined([...known, ...fresh])
}

function joined<Found extends Candidate>(candidates: Found[]): Found[] {
  const result: Found[] = []
  for (const candidate of candidates.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1)
    if (last && candidate.start < last.end) last.end = Math.max(last.end, candidate.end)
    else result.push(candidate)
  }
  return result
}

/** A password that one line gives away is the same secret where another line has it bare. */
function* echoesOf(secrets: readonly Candidate[], text: string): Generator<Candidate> {
  const byValue = new Map(secrets.map((secret) => [text.slice(secret.start, secret.end), secret]))
  for (const [value, { kind, reach }] of [...byValue].slice(0, MOST_ECHOED)) {
    if (value.length < SHORTEST_ECHO || /^[a-z]+$/i.test(value)) continue
    for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length))
      yield { kind, reach, start, end: start + value.length }
  }
}
