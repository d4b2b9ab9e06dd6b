import type { Rule } from '../../api/rule.js'
import type { GitOptions } from '../../reading/git/repository.js'
import type { ParserName } from '../../reading/note/parser.js'
import type { Changes } from '../../reading/source/overlay.js'
import type { Source } from '../../reading/source/source.js'
import type { NoteCache } from '../../vault/cache.js'
import type { Extractor } from '../../vault/extractor.js'
import type { Reading } from '../../vault/reader.js'
import type { Machine } from '../discovery/auto-memory.js'
import type { DiscoveryRequest } from '../discovery/discover.js'
import type { VaultPlan } from '../discovery/plan.js'
import type { resume } from './resume.js'

/** All that a workspace is opened with. Paths are absolute. */
export interface CheckRequest extends DiscoveryRequest, GitOptions {
  source: Source
  /** An editor's buffers. A job that looks at the disk anew lays them over it, and can then only be a dry run. */
  unsaved?: Changes
  machine: Machine
  parser: ParserName
  /** Milliseconds since 1970. */
  now: number
  /** As given to `--rule`. */
  rules: readonly string[]
  /** Leaves out some of the rules that would run. */
  keepsRule?(rule: Rule): boolean
  /** Only these rules' findings matter. The others need not run, but unlike with `keepsRule` these act as if they did. */
  wanted?: ReadonlySet<string>
  /** For a command that opens several workspaces, each of which then starts from what the last one read. */
  noteCaches?: Map<string, NoteCache>
  /** Stands around the run of the rules, to resume it from an earlier process's. It is passed in so that the hook need not load it. */
  resume?: typeof resume
  /** Vaults that are already found. They are judged whole, so that both sides of a change are held to one layout. */
  plans?: readonly VaultPlan[]
  /** Each vault is read as if this were its only file, which serves the rules that are `isLocal`. */
  alone?: string
  /** Stands in for the reading of that file. */
  standIn?: Reading
  /** Facts that a command needs, besides those of the rules. */
  extractors?: readonly Extractor[]
  /** Files that the change under judgement brings. Those that are not linted are still searched for secrets. */
  carried?: readonly string[]
}

/** A pattern that no rule's id fits, for when the vaults are only to be read. */
export const NO_RULES = ['']
