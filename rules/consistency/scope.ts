import type { Span, Vault } from 'brainlint/api'
import { qualifiersIn } from './claims/statements.js'
import { type Token, tokenize } from './claims/tokens.js'
import { areKeptApart, type Side } from './sides.js'

type Qualified = Side<Span & { qualifiers: string }>

export function nameTokens(vault: Vault, name: string): Token[] {
  return tokenize(name.replace(/[-_/]/g, ' '), 0, vault.settings.cues)
}

/**
 * Whether two claims speak of the same circumstances. A "staging" in a note's path or title is only a hint:
 * it counts where the other side has a qualifier too.
 */
export function haveOneScope(vault: Vault, a: Qualified, b: Qualified): boolean {
  if (areKeptApart(vault, a.note, b.note)) return false
  const [first, second] = [a, b].map(({ note, claim }) =>
    qualifiersIn(nameTokens(vault, `${claim.qualifiers} ${note.path.slice(0, -3)} ${note.title}`)).join(' '),
  )
  const areAlike = a.claim.qualifiers === b.claim.qualifiers
  return first === second ? areAlike || first !== '' : areAlike && (first === '' || second === '')
}
