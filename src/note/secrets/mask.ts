import { fillSpans } from '../../text/span.js'
import type { Secret } from '../types.js'
import { findSecrets } from './find.js'

/** Stands in for each character of a secret. It has no meaning in Markdown or YAML. */
export const MASK = '▒'

export interface MaskedText {
  text: string
  secrets: Secret[]
}

/**
 * Hides secrets before anything else sees the text, and keeps every offset. So no rule, cache, index
 * or code frame can hold one.
 */
export function maskSecrets(text: string): MaskedText {
  const secrets = findSecrets(text)
  return { text: secrets.length > 0 ? fillSpans(text, secrets, MASK) : text, secrets }
}
