import { lazy } from '../base/collections.js'
import { globForm } from '../base/globs.js'
import { folderOf, stemOf } from '../base/paths.js'
import { type Position, positionFinder, type Span } from '../base/text/span.js'
import type { Reader } from '../reading/agents/types.js'
import type { RuleChoices } from '../reading/config/rule-settings.js'
import type { Settings } from '../reading/config/settings.js'
import type { Role } from '../reading/config/types.js'
import { contentStart, eachValue, fieldNamed, scalarsOf } from '../reading/note/frontmatter/values.js'
import type { KnownSecrets } from '../reading/note/secrets/known.js'
import type { MaskedText } from '../reading/note/secrets/mask.js'
import type {
  Frontmatter,
  Heading,
  Import,
  Link,
  MalformedLink,
  NoteData,
  NoteSize,
  Ref,
  Secret,
  Suppression,
  Tag,
  YamlEntry,
  YamlScalar,
} from '../reading/note/types.js'
import { isUrl } from '../reading/note/url.js'
import type { Source } from '../reading/source/source.js'
import { type Extractor, factsKey } from './extractor.js'
import { maskedTextIfAny, secretsOfUnreadable } from './read.js'
import type { Reading } from './reader.js'
import type { Standing, StandingEvidence } from './standing/evidence.js'
import { standingEvidence } from './standing/standing.js'
import type { Vault } from './vault.js'

/** A `#` further down is a section, or a wrapped line that starts with a ticket number. */
const TITLE_WITHIN = 300

export interface NotePlace {
  file: string
  path: string
  role: Role
  isLinted: boolean
  /** The real path of a file that is reached through a symbolic link. */
  linkedTo?: string
  readers: readonly Reader[]
  isLenient: boolean
}

/** What a note has from its vault. */
export interface NoteHome {
  root: string
  settings: Settings
  /** Gives the text again, when the cache made it needless to read it. */
  source: Source
  secrets: KnownSecrets
  /** The vault as it is now, since a note that does not change outlives versions of it. */
  vault(): Vault
}

/** A Markdown file in its vault: what its text says, and what the settings make of it. */
export class Note implements NoteData {
  /** Absolute. */
  readonly file: string
  /** The root of its vault. */
  readonly root: string
  /** From the vault's root. */
  readonly path: string
  /** From the vault's root; empty at the root. */
  readonly folder: string
  /** The file name without `.md`. */
  readonly stem: string
  readonly role: Role
  /** Where its text really lies, if it is reached through a symbolic link. */
  readonly linkedTo: string | undefined
  /** False for a note that is only a link target, such as an ignored one. */
  readonly isLinted: boolean
  /** The configured types that it is held to. */
  readonly types: readonly string[]
  readonly frontmatter?: Frontmatter
  readonly bodyStart: number
  readonly hasBody: boolean
  readonly blockIds: string[]
  readonly anchors: string[]
  readonly htmlLinks: Link[]
  readonly malformedLinks: MalformedLink[]
  /** Only of the kinds that the settings know. */
  readonly refs: Ref[]
  readonly imports: Import[]
  readonly inlineTags: Tag[]
  readonly suppressions: Suppression[]
  readonly size: NoteSize
  readonly unreadable?: NoteData['unreadable']
  /** What the settings say of each rule for this note. */
  readonly ruleChoices: RuleChoices
  /** The settings list it as loaded on every turn. `alwaysLoaded()` also knows the exceptions and the imports. */
  readonly isListedAsLoaded: boolean
  /** The agents that read it or that it is meant for, under its own name first and then under those of links to it. */
  readonly readers: readonly Reader[]
  /** Only an agent brings it into the check, so unless a config says otherwise, only a secret in it is an error. */
  readonly isLenient: boolean
  /** An agent's own settings keep it from loading. */
  readonly isExcluded: boolean
  readonly #lineLengths: readonly number[] | undefined
  #findPosition: ((offset: number) => Position) | undefined
  readonly #data: NoteData
  #links: Link[] | undefined
  #headings: Heading[] | undefined
  readonly #home: NoteHome
  readonly #secrets: Secret[]
  /** Stands in for the text of a note that is unreadable. */
  readonly #salvaged: (() => MaskedText) | undefined
  readonly #facts: Reading['entry']['facts']
  readonly #hash: string
  #text: string | undefined

  constructor(place: NotePlace, { entry: { note, lineLengths, facts, hash }, text }: Reading, home: NoteHome) {
    const { settings, source } = home
    this.root = home.root
    this.file = place.file
    this.path = place.path
    this.folder = folderOf(place.path)
    this.stem = stemOf(place.path)
    this.role = place.role
    this.linkedTo = place.linkedTo
    this.isLinted = place.isLinted
    this.frontmatter = note.frontmatter
    this.bodyStart = note.bodyStart
    this.hasBody = note.hasBody
    this.#data = note
    this.blockIds = note.blockIds
    this.anchors = note.anchors
    this.htmlLinks = note.htmlLinks
    this.malformedLinks = note.malformedLinks
    this.refs = note.refs.filter((ref) => Object.hasOwn(settings.refs, ref.kind))
    this.imports = note.imports
    this.inlineTags = note.inlineTags
    this.suppressions = note.suppressions
    this.#secrets = note.secrets
    this.#salvaged = note.unreadable && lazy(() => secretsOfUnreadable(source, place.file))
    this.size = note.size
    this.unreadable = note.unreadable
    this.#lineLengths = lineLengths
    this.#home = home
    this.#facts = facts
    this.#hash = hash
    this.#text = text
    const path = globForm(place.path)
    const declared = this.string('type')
    this.readers = place.readers
    this.isLenient = place.isLenient
    this.isExcluded = settings.isExcluded(path)
    // A file that its agent never reads has that one fault, whatever its fields are.
    const types = place.readers[0]?.fault ? [] : settings.types
    this.types = types.filter((type) => type.appliesTo(path, place.role, declared)).map((type) => type.name)
    this.ruleChoices = settings.rulesFor({
      path,
      role: place.role,
      types: this.types,
      kind: place.readers[0]?.files.kind,
    })
    this.isListedAsLoaded = settings.isAlwaysLoaded(path)
  }

  /**
   * The text, with `\n` line ends, no byte-order mark, and secrets masked. Every span points into it.
   * Asking opens the file, so what is needed of every note belongs in an extractor.
   */
  get text(): string {
    if (this.#salvaged) return this.#salvaged().text
    this.#text ??= maskedTextIfAny(this.#home.source, this.file, this.#home.secrets, this.#hash) ?? ''
    return this.#text
  }

  get headings(): Heading[] {
    this.#headings ??= this.#data.headings
    return this.#headings
  }

  /** With the bare file names in the fields that the settings name. */
  get links(): Link[] {
    this.#links ??= withFieldLinks(this.#data, this.#home.settings.links.fields)
    return this.#links
  }

  /** Even an unreadable note is searched for them. */
  get secrets(): Secret[] {
    return this.#salvaged?.().secrets ?? this.#secrets
  }

  /** Its `title`, else a top heading near its start, else its `name`, else its file name. */
  get title(): string {
    return (
      this.string('title') ??
      ((this.headings[0]?.depth === 1 &&
        this.headings[0].start - this.bodyStart < TITLE_WITHIN &&
        this.headings[0].text) ||
        undefined) ??
      this.string('name') ??
      this.stem
    )
  }

  /** The tags of its frontmatter, without a leading `#`. */
  get tags(): string[] {
    return this.strings('tags')
      .flatMap((tag) => (this.field('tags')?.value.kind === 'list' ? [tag] : tag.split(/[,\s]+/)))
      .map((tag) => tag.replace(/^#/, ''))
      .filter(Boolean)
  }

  /** Its frontmatter is invalid beyond repair, so fields and even text may only seem to be missing. */
  get isGarbled(): boolean {
    return this.frontmatter?.faults.some(({ repair }) => !repair) ?? false
  }

  /** When the file last changed, where the source knows. */
  get modified(): number | undefined {
    return this.#home.source.stamp(this.file).modified
  }

  /** The line and column of an offset, found without opening the file. */
  positionAt(offset: number): Position {
    this.#findPosition ??= positionFinder(this.#salvaged?.().text ?? this.#lineLengths ?? this.text)
    return this.#findPosition(offset)
  }

  /** A frontmatter key, in any letter case, at the top or under `metadata`. */
  field(name: string): YamlEntry | undefined {
    return this.frontmatter && fieldNamed(this.frontmatter.entries, name)
  }

  /** The value of a field, or the items of its list, with their places. */
  scalars(name: string): YamlScalar[] {
    return scalarsOf(this.field(name)?.value)
  }

  strings(name: string): string[] {
    const field = this.field(name)
    return field ? scalarsOf(field.value).map((scalar) => scalar.text) : []
  }

  /** A field's single value as text. */
  string(name: string): string | undefined {
    const value = this.field(name)?.value
    return value?.kind === 'scalar' && value.text !== '' ? value.text : undefined
  }

  /** Whether a passage, a name in it, or without either the whole note, claims anything about today. A place opens the file. */
  standingAt(place?: number | Span): Standing {
    return this.standingEvidenceAt(place).standing
  }

  /** The same, with what decided it and how firmly. */
  standingEvidenceAt(place?: number | Span): StandingEvidence {
    return standingEvidence(this.#home.vault(), this, place)
  }

  /** What an extractor drew from it. The rule must list the extractor, and the note must have one of its roles. */
  facts<Facts>(extractor: Extractor<Facts>): Facts | undefined {
    const facts = this.#facts[factsKey(extractor)]
    return ((extractor.isSeldomAsked && typeof facts === 'function' ? facts() : facts) ?? undefined) as
      | Facts
      | undefined
  }
}

const FILE_NAME = /^[^\n]*\.(?:md|txt|pdf|jsonl?|html?|csv|png|jpe?g)$/i

function withFieldLinks({ frontmatter, links }: NoteData, fields: readonly string[]): Link[] {
  if (!frontmatter || fields.length === 0) return links
  const named: Link[] = []
  eachValue(frontmatter.entries, (value, field) => {
    if (value.kind !== 'scalar' || !fields.includes(field) || !FILE_NAME.test(value.text) || isUrl(value.text)) return
    // `a.md, b.md` is a list in all but its brackets.
    for (const match of value.text.matchAll(/[^,\s].*?\.\w+(?=\s*,|$)/g)) {
      const start = contentStart(value) + match.index
      const targetAt = { start, end: start + match[0].length }
      named.push({ form: 'field', field, target: match[0], targetAt, ...targetAt })
    }
  })
  return named.length === 0 ? links : [...named, ...links].sort((a, b) => a.start - b.start)
}
