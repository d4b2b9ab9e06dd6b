import { areSameLists, memoize } from '../../base/collections.js'
import { globForm } from '../../base/globs.js'
import { spareMemory } from '../../base/host.js'
import { childPath, isInside, isMarkdown, relativePath } from '../../base/paths.js'
import { reportProgress } from '../../base/progress.js'
import type { Role } from '../../reading/config/types.js'
import type { KnownSecrets } from '../../reading/note/secrets/known.js'
import { folderWith } from '../../reading/records.js'
import type { Source } from '../../reading/source/source.js'
import { type CachedNote, type NoteCache, openNoteCache } from '../../vault/cache.js'
import type { Extractor } from '../../vault/extractor.js'
import { type Listing, listVault } from '../../vault/listing.js'
import { Note, type NotePlace } from '../../vault/note.js'
import { type NoteReader, noteReader, type Reading } from '../../vault/reader.js'
import { standingMarks } from '../../vault/standing/marks.js'
import { importedFile, type Vault } from '../../vault/vault.js'
import type { Configured } from '../discovery/layers.js'
import type { VaultPlan } from '../discovery/plan.js'
import type { Failure } from './finding.js'
import type { Pace } from './pace.js'
import type { CheckRequest } from './request.js'
import { type Selection, selectRules } from './selection.js'

/** So many take about 300 MB. */
const MANY_NOTES = 25_000

/** The files as they are for one reading. */
export interface Moment {
  source: Source
  /** Gives one file as `source` does, and holds on to no other file's unsaved text. */
  sourceOf(file: string): Source
  secrets: KnownSecrets
  pace: Pace
}

interface Slot {
  place: NotePlace
  reading: Reading
  note: Note
  modified: number | undefined
}

/** The notes of one vault under one set of settings, each as it was last read. */
export class Shelf {
  readonly selection: Selection
  listing: Listing = { files: [], places: [], unlinted: { gitIgnored: [], carried: [] } }
  /** In the order of the listing, and then of import. */
  notes: readonly Note[] = []
  /** The secrets of each note that has some, as they are written. */
  readonly secretValues = new Map<string, readonly string[]>()
  /** Its present version, which is made once the notes have been read. */
  vault!: Vault
  readonly #failures = new Map<string, Reading['failures']>()
  readonly #read: NoteReader
  readonly #presentVault = (): Vault => this.vault
  #slots = new Map<string, Slot>()
  #extractorsWith: (role: Role) => readonly Extractor[] = () => []
  #cache: NoteCache | undefined

  constructor(
    public plan: VaultPlan,
    readonly configured: Configured,
    private readonly request: CheckRequest,
    private readonly isLive: boolean,
  ) {
    const { parser, cacheFolder, noteCaches } = request
    const { settings } = configured
    this.selection = selectRules(plan, settings, request)
    // The build's id stands for the built-in extractors' code, but not for a plugin's.
    const key = JSON.stringify([plan.root, parser, settings.cues, plan.registry.pluginCode])
    if (noteCaches || cacheFolder !== undefined)
      this.#cache = memoize(() => openNoteCache(cacheFolder, key), noteCaches)(key)
    this.#read = noteReader({ parser, cues: settings.cues, isKept: isLive || this.#cache !== undefined })
  }

  /** `otherRoots` are the real paths of the other vaults. */
  list(source: Source, otherRoots: readonly string[]): void {
    const { root, innerRoots, instructionFiles: only, project } = this.plan
    const { settings } = this.configured
    const { alone, carried, extractors = [] } = this.request
    const seen = alone === undefined ? source : towards(source, alone)
    this.listing = listVault(seen, { root, innerRoots, otherRoots, only, carried }, settings)
    const has = (path: string): boolean => source.kind(childPath(root, path)) !== undefined
    const hasAbove = (name: string): boolean => folderWith(source, root, name) !== undefined
    // Any rule may ask for standing, but the built-in rules that judge a write by its note alone do not.
    const mayAskStanding =
      !this.request.keepsRule || this.selection.rules.some((rule) => !rule.isLocal || this.plan.registry.pluginOf(rule))
    const needed = [
      ...(mayAskStanding ? [standingMarks] : []),
      ...new Set([...this.selection.rules.flatMap((rule) => rule.extractors ?? []), ...extractors]),
    ].filter(
      (extractor) => extractor.isNeeded?.({ settings, hasProject: project !== undefined, has, hasAbove }) ?? true,
    )
    this.#extractorsWith = memoize((role) => needed.filter(({ roles }) => !roles || roles.includes(role)))
  }

  /** Looks at every listed file. A note that is as it was stays the same object. */
  async readAll(moment: Moment): Promise<void> {
    const places = [...this.listing.places]
    if (places.length > MANY_NOTES) spareMemory()
    const listed = new Set(places.map(({ file }) => file))
    const notes: Note[] = []
    // The list grows as imports are met.
    for (const place of places) {
      reportProgress('Reading notes', notes.length, places.length)
      const note = await this.#readPlace(place, moment)
      notes.push(note)
      places.push(...this.#importsOf(note, moment.source).filter(({ file }) => !listed.has(file) && listed.add(file)))
    }
    for (const file of this.#slots.keys()) {
      if (!listed.has(file)) for (const byFile of [this.#slots, this.secretValues, this.#failures]) byFile.delete(file)
    }
    this.notes = notes
  }

  /** Looks at some files whose content has changed. `false` if that changes which files are notes. */
  async readAgain(files: Iterable<string>, moment: Moment): Promise<boolean> {
    for (const file of files) {
      const old = this.#slots.get(file)
      if (!old) continue
      const note = await this.#readPlace(old.place, moment)
      this.notes = this.notes.with(this.notes.indexOf(old.note), note)
      const [before, after] = [old.note, note].map((one) => JSON.stringify(this.#importsOf(one, moment.source)))
      if (before !== after) return false
    }
    return true
  }

  /** Stores the first reading for the next process. Nothing that is unsaved or secret goes into the cache. */
  saveCache({ source, secrets }: Moment): void {
    const cache = this.#cache
    this.#cache = undefined
    if (!cache) return
    const entries = [...this.#slots].flatMap(([file, { reading }]): CachedNote[] => {
      if (source.stamp(file).isUnsaved) return cache.entries.has(file) ? [cache.entries.get(file) as CachedNote] : []
      return reading.entry.note.unreadable || (secrets.areInNames && secrets.mask(file) !== file) ? [] : [reading.entry]
    })
    // Unsaved text may take a secret away that the disk still has, and then other notes were read without its mask.
    const mayLackMasks = [...cache.entries.values()].some(
      ({ file, note }) => note.secrets.length > 0 && source.stamp(file).isUnsaved,
    )
    if (!mayLackMasks) cache.save(entries)
  }

  /** The first failure of each rule's extractors. */
  failures(): Failure[] {
    const byRule = new Map<string, Failure>()
    for (const file of [...this.#failures.keys()].sort()) {
      for (const { extractor, message } of this.#failures.get(file) ?? []) {
        const rule = this.selection.rules.find((one) => one.extractors?.includes(extractor))
        const [id, plugin] = [rule?.id ?? extractor.id, rule && this.plan.registry.pluginOf(rule)]
        const place = relativePath(this.request.machine.cwd, file)
        if (!byRule.has(id)) byRule.set(id, { rule: id, plugin, message: `${message} (in ${place})` })
      }
    }
    return [...byRule.values()]
  }

  async #readPlace(place: NotePlace, { source, sourceOf, secrets, pace }: Moment): Promise<Note> {
    await pace()
    const { file, role, isLinted } = place
    const old = this.#slots.get(file)
    const known = old ? old.reading.entry : this.#cache?.entries.get(file)
    const extractors = isLinted ? this.#extractorsWith(role) : []
    const job = { file, extractors, source, secrets, known, knownText: old?.reading.text }
    const reading = this.request.standIn ?? (await this.#read(job))
    const modified = this.isLive ? source.stamp(file).modified : undefined
    const isSame =
      old?.reading.entry.facts === reading.entry.facts &&
      old.modified === modified &&
      old.place.role === role &&
      old.place.isLinted === isLinted &&
      old.place.linkedTo === place.linkedTo &&
      old.place.isLenient === place.isLenient &&
      areSameLists(old.place.readers, place.readers, (a, b) => a.files === b.files && a.path === b.path)
    const { settings } = this.configured
    const home = { root: this.plan.root, settings, source: sourceOf(file), secrets, vault: this.#presentVault }
    const note = isSame ? old.note : new Note(place, reading, home)
    this.#slots.set(file, { place, reading, note, modified })
    keepIfAny(this.secretValues, file, reading.values)
    keepIfAny(this.#failures, file, reading.failures)
    return note
  }

  /** What an instruction file imports from its project is an instruction too, unless a vault has it. */
  #importsOf(note: Note, source: Source): NotePlace[] {
    const { root, innerRoots, instructionFiles } = this.plan
    if (!instructionFiles || !note.isLinted || this.request.alone) return []
    if (note.isLenient && note.readers.length > 0 && !note.readers.some(({ files, fault }) => files.imports && !fault))
      return []
    return note.imports
      .map(({ path }) => importedFile(note.file, path, this.request.machine.home))
      .filter((file) => isMarkdown(file) && isInside(root, file) && source.kind(file) === 'file')
      .filter((file) => !innerRoots.some((inner) => isInside(inner, file)))
      .map((file) => {
        const path = relativePath(root, file)
        const isLinted = !this.configured.settings.isIgnored(globForm(path))
        return { file, path, role: 'instruction', isLinted, readers: [], isLenient: note.isLenient }
      })
  }
}

function keepIfAny<Item>(byFile: Map<string, readonly Item[]>, file: string, items: readonly Item[]): void {
  if (items.length > 0) byFile.set(file, items)
  else byFile.delete(file)
}

/** A source whose folders hold only what leads to one file. */
export function towards(source: Source, file: string): Source {
  return {
    ...source,
    list: (folder) => source.list(folder).filter(({ name }) => isInside(childPath(folder, name), file)),
  }
}
