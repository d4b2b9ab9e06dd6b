import { lazy } from '../../../base/collections.js'
import type { SecretReach } from '../types.js'

/** Document stores call the id of each of these its token. */
const RESOURCE =
  '(?:folder|node|parent|file|doc(?:ument|x)?|(?:spread)?sheet|obj(?:ect)?|block|image|media|(?:white)?board|bitable)'
const NAMES_RESOURCE = new RegExp(`(?:^|[^a-z])${RESOURCE}[-_ ]?$`, 'i')
/** The line above a bare name is a label that ends in such a word. */
const belowResource = lazy(() => new RegExp(`\\b${RESOURCE}[*_:]*\\n[^\\p{L}\\n]*$`, 'iu'))
/** A service shows a part of a token so that it can be told from others. */
const NAMES_A_PART = /(?:partial|masked|truncated)[-_ ]?$/i
const bareName = lazy(() => /(?:^|\n|[{,])[^\p{L}\n]*$/u)
const SAYS_CREDENTIAL = /auth|bearer|cred|secret|passw|log ?in|access|admin|\b(?:bot|keys?)\b/i
/** The token that joins a node to a cluster is longer, as most credentials are. */
const LIKE_AN_ID = /^[A-Za-z\d]{1,31}$/

/** What the name "token" leaves open about a value. `before` is the text that leads up to the name. */
export function doubtOfName(before: string, name: string, value: string): SecretReach | undefined {
  if (!/^tokens?$/i.test(name) || !LIKE_AN_ID.test(value)) return undefined
  const near = before.slice(-80)
  if (NAMES_RESOURCE.test(near) || NAMES_A_PART.test(near)) return { limit: 'identifier' }
  const section = before.slice(before.lastIndexOf('\n## ') + 1)
  if (!bareName().test(near) || SAYS_CREDENTIAL.test(section)) return undefined
  if (belowResource().test(near)) return { limit: 'identifier' }
  return /\bapi\b/i.test(section) ? undefined : { limit: 'unknown' }
}
