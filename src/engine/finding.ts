import type { Severity } from '../config/types.js'
import type { Span } from '../text/span.js'
import type { Vault } from '../vault/vault.js'
import type { Fix } from './rule.js'

export interface Location extends Span {
  /** Absolute. */
  file: string
}

/** A finding inside the engine. `src/report/result.ts` turns it into the public form. */
export interface Finding extends Location {
  rule: string
  severity: Severity
  message: string
  help?: string
  /** With the rule and the file, these are its keys. */
  subjects: readonly string[]
  amount?: number
  group?: string
  related: (Location & { message: string })[]
  fix?: Fix
  vault: Vault
}

/** A rule that threw. Its findings may be incomplete; the other rules' are not. */
export interface Failure {
  rule: string
  plugin?: string
  message: string
}
