// The reason that is stored with an ignore or a verdict, in a file that people commit.
import { UsageError } from '../base/errors.js'
import { formatNumber } from '../base/text/phrases.js'
import { maskSecrets } from '../reading/note/secrets/mask.js'
import { withoutPasswords } from '../reading/note/secrets/passwords.js'
import type { Vault } from '../vault/vault.js'

const LONGEST_REASON = 1000

/** Throws a `UsageError` for a reason that is blank or too long. `owner` opens the sentence, as "An ignore" does. */
export function checkedReason(why: string | undefined, owner: string): string {
  if (!why?.trim()) throw new UsageError(`${owner} needs a reason: say with --why what it rests on.`)
  if (why.length > LONGEST_REASON)
    throw new UsageError(`${owner} has a reason past the limit of ${formatNumber(LONGEST_REASON)} characters.`)
  return why
}

/** On one line, and without any secret that the reason shows or that the vault knows. */
export function storedReason(why: string, { secrets }: Vault): string {
  return secrets
    .conceal(withoutPasswords(maskSecrets(why).text))
    .replace(/\s+/g, ' ')
    .trim()
}
