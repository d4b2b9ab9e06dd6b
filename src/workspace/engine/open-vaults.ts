import { addTo, areSameLists } from '../../base/collections.js'
import { baseName, isMarkdown } from '../../base/paths.js'
import { announceSecrets, KnownSecrets, NO_SECRETS } from '../../reading/note/secrets/known.js'
import { abandonRecording } from '../../reading/source/recording.js'
import type { Source } from '../../reading/source/source.js'
import type { Note } from '../../vault/note.js'
import type { Vault } from '../../vault/vault.js'
import { createVault, type VaultChange, type VaultParts, type VaultVersion } from '../../vault/versions.js'
import { pathsInVaults } from '../discovery/discover.js'
import type { VaultPlan } from '../discovery/plan.js'
import type { Registry } from '../registry/registry.js'
import { type Found, findVaults } from './find-vaults.js'
import type { Failure } from './finding.js'
import type { CheckRequest } from './request.js'
import type { Selection } from './selection.js'
import { type Moment, Shelf } from './shelf.js'

/** A vault that has been read, with the rules that are to run on it. */
export interface OpenVault {
  vault: Vault
  registry: Registry
  selection: Selection
  /** Linted or not, readable or not. */
  notes: readonly Note[]
  /** As in `FoundVault`. */
  settingsKey: string
  /** From extractors, which ran while the notes were read. */
  failures: Failure[]
  startOver(): void
}

interface Held {
  shelf: Shelf
  settingsKey: string
  version?: VaultVersion
}

type Files = Omit<Moment, 'secrets'>

const IGNORE_FILES = ['.gitignore', 'exclude']
const SETTINGS_FILE = /\/settings(?:\.local)?\.json$/

/** The vaults of a request as they were last read. Each change brings them up to date with as little work as it allows. */
export class OpenVaults {
  #held: Held[] = []
  #consulted: Found['consulted'] = new Set()
  /** The last reading came to its end. */
  #isWhole = false
  #secrets = NO_SECRETS
  #values: readonly string[] = []
  /** The notes that are symbolic links, by their real path. */
  #links = new Map<string, string[]>()

  constructor(
    private readonly request: CheckRequest,
    private readonly isLive: boolean,
  ) {}

  /** Every path by which the vaults know a file. */
  spellingsOf(file: string, source: Source): string[] {
    const roots = this.#held.map(({ shelf }) => shelf.plan.root)
    return [...pathsInVaults([file], roots, source), ...(this.#links.get(source.realPath(file)) ?? [])]
  }

  /** If it throws, as when it is cancelled, the next call must name the same files again. */
  async catchUp(files: Files, change: VaultChange, now: number): Promise<OpenVault[]> {
    const mayBeEdits = this.#isWhole && !change.isRearranged
    this.#isWhole = false
    const isRearranged = !(mayBeEdits && (await this.#readEdits(files, change.files)))
    if (isRearranged) await this.#readEverything(files, change.files)
    this.#isWhole = true
    const opened: OpenVault[] = []
    for (const held of this.#held) {
      const { shelf, settingsKey, version: earlier } = held
      const parts = this.#partsOf(shelf, files.source, now, opened)
      const version =
        earlier?.vault.now === now ? earlier.next(parts, { ...change, isRearranged }) : createVault(parts, this.isLive)
      held.version = version
      shelf.vault = version.vault
      const { plan, selection, notes } = shelf
      opened.push({ ...version, registry: plan.registry, selection, notes, settingsKey, failures: shelf.failures() })
    }
    return opened
  }

  /** `false` if the edits reach further than the text of their notes. */
  async #readEdits(files: Files, edited: ReadonlySet<string>): Promise<boolean> {
    const consulted = [...edited].filter((file) => this.#consulted.has(file) || IGNORE_FILES.includes(baseName(file)))
    if (!consulted.every(isMarkdown)) return false
    // A layout is also known by what its notes say.
    if (consulted.length > 0 && !this.#isHeld(await findVaults(this.request, files.source, true))) return false
    // Reading a few edited notes cannot be cancelled, since every note would then have to be looked at again.
    const moment = { ...files, pace: () => undefined, secrets: this.#secrets }
    for (const { shelf } of this.#held) if (!(await shelf.readAgain(edited, moment))) return false
    return areSameLists(this.#values, this.#secretValues())
  }

  #isHeld({ vaults, consulted }: Found): boolean {
    this.#consulted = new Set([...this.#consulted, ...consulted])
    const extentOf = (plan: VaultPlan): string => JSON.stringify([plan.instructionFiles, plan.instructionsAt])
    return areSameLists(
      vaults.map(({ plan, settingsKey }) => settingsKey + extentOf(plan)),
      this.#held.map(({ shelf, settingsKey }) => settingsKey + extentOf(shelf.plan)),
    )
  }

  async #readEverything(files: Files, changed: ReadonlySet<string>): Promise<void> {
    const { source } = files
    const { vaults, consulted } = await findVaults(this.request, source, this.isLive)
    // Settings read some files only when a note needs them, so a change to any of those starts all settings afresh.
    const isReconfigured = [...changed].some((file) => SETTINGS_FILE.test(file))
    this.#consulted = consulted
    this.#held = vaults.map(({ plan, configured, settingsKey }): Held => {
      const held = isReconfigured ? undefined : this.#held.find((one) => one.settingsKey === settingsKey)
      if (!held) return { shelf: new Shelf(plan, configured, this.request, this.isLive), settingsKey }
      held.shelf.plan = { ...plan, registry: held.shelf.plan.registry }
      return held
    })
    const shelves = this.#held.map(({ shelf }) => shelf)
    const roots = shelves.flatMap(({ plan }) => (plan.instructionFiles ? [] : [source.realPath(plan.root)]))
    for (const shelf of shelves) shelf.list(source, roots)
    const paths = shelves.flatMap(({ listing }) => listing.files)
    // A secret is known only once its note has been read, and then the notes that repeat it are read again.
    for (const shelf of shelves) await shelf.readAll({ ...files, secrets: this.#secrets })
    this.#values = this.#secretValues()
    const secrets = new KnownSecrets(this.#values, paths)
    if (!secrets.equals(this.#secrets)) {
      this.#secrets = secrets
      announceSecrets(secrets)
      for (const held of this.#held) held.version = undefined
      for (const shelf of shelves) await shelf.readAll({ ...files, secrets })
    }
    if (secrets.areInNames) abandonRecording()
    for (const shelf of shelves) shelf.saveCache({ ...files, secrets })
    const linked = shelves.flatMap(({ listing }) => listing.places.filter(({ linkedTo }) => linkedTo))
    this.#links = new Map()
    for (const { file, linkedTo = '' } of linked) addTo(this.#links, linkedTo, file)
  }

  #secretValues(): string[] {
    return [...new Set(this.#held.flatMap(({ shelf }) => [...shelf.secretValues.values()].flat()))].sort()
  }

  #partsOf(shelf: Shelf, source: Source, now: number, outer: readonly OpenVault[]): VaultParts {
    const { root, preset, project, outerRoot, instructionFiles, instructionsAt, isForced, configFile, entryIndex } =
      shelf.plan
    const { machine, config, cacheFolder, baseRevision, withoutGit } = this.request
    const holder = outer.find(({ vault }) => vault.root === instructionsAt)
    return {
      ...shelf.configured,
      root,
      kind: instructionFiles ? 'instructions' : 'vault',
      preset: preset.name,
      lookup: {
        preset: isForced ? preset.name : undefined,
        config,
        isUnmarked: !preset.recognise && configFile?.folder !== root && entryIndex === undefined,
      },
      project,
      outerRoot,
      instructionsAt,
      rules: shelf.selection.inForce,
      now,
      secrets: this.#secrets,
      files: shelf.listing.files,
      unlinted: shelf.listing.unlinted,
      allNotes: shelf.notes,
      instructions: holder?.vault.notesWithRole('instruction') ?? [],
      source,
      git: { cacheFolder, baseRevision, withoutGit },
      home: machine.home,
    }
  }
}
