import type { Reporter } from './reporter.js'

/** Each format's code is loaded only when it is asked for. */
export const REPORTERS: Record<string, () => Promise<Reporter>> = {
  pretty: async () => (await import('./pretty.js')).pretty,
  compact: async () => (await import('./compact.js')).compact,
  json: async () => (await import('./json.js')).json,
}
