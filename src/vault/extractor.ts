import { addTo } from '../base/collections.js'
import type { Settings } from '../reading/config/settings.js'
import type { Role } from '../reading/config/types.js'
import type { ParsedNote } from '../reading/note/parse-note.js'

export interface ExtractInput extends ParsedNote {
  /** The config's extra cue words. Facts are cached for each set of them. */
  cues: Readonly<Record<string, readonly string[]>>
}

/** What is known of a vault before its notes are read. */
export interface VaultOutline {
  settings: Settings
  hasProject: boolean
  /** Takes a path from the vault's root. */
  has(path: string): boolean
  /** A file of this name stands in the vault's root, or above it in its repository. */
  hasAbove(name: string): boolean
}

/**
 * Draws a rule's own facts from one note. It sees neither options nor other notes, so its result,
 * which must be plain JSON data, is cached with the note. Several rules can share one.
 */
export interface Extractor<Facts = unknown> {
  id: string
  /** Raise it when what `extract` calls changes, so that cached facts are dropped. */
  version: number
  /** Only notes with these roles have the facts; by default all do. */
  roles?: readonly Role[]
  /** Spares drawing facts that no rule will ask for in this vault. */
  isNeeded?(vault: VaultOutline): boolean
  /** @internal Rules ask few notes for these facts. A run that keeps no reading parses those notes again, and spares the rest. */
  isSeldomAsked?: true
  extract(input: ExtractInput): Facts
}

export function defineExtractor<Facts>(extractor: Extractor<Facts>): Extractor<Facts> {
  return extractor
}

/** The extractors of plugins, by their id and version. Each has a key of its own, so that none reads another's facts. */
const claimed = new Map<string, { extractor: Extractor; key: string }[]>()
const keys = new WeakMap<Extractor, string>()

/** Puts an extractor's facts in a plugin's namespace. */
export function claimExtractor(extractor: Extractor, namespace: string): void {
  if (keys.has(extractor)) return
  const name = `${extractor.id}@${extractor.version}`
  const key = `${namespace} ${name}`
  keys.set(extractor, key)
  addTo(claimed, name, { extractor, key })
}

export function factsKey(extractor: Extractor): string {
  const known = keys.get(extractor)
  if (known !== undefined) return known
  const name = `${extractor.id}@${extractor.version}`
  // A plugin may make its extractor anew each time that it asks for the facts.
  const twin = claimed.get(name)?.find((one) => String(one.extractor.extract) === String(extractor.extract))
  keys.set(extractor, twin?.key ?? name)
  return twin?.key ?? name
}
