import { isInside } from '../base/paths.js'
import { gitStateOf } from '../reading/git/state.js'
import { gitRootOf } from '../reading/source/gitignore.js'
import { type Changes, overlaySource } from '../reading/source/overlay.js'
import type { Source } from '../reading/source/source.js'
import { type OpenVault, OpenVaults } from './engine/open-vaults.js'
import { paceFor } from './engine/pace.js'
import type { CheckRequest } from './engine/request.js'
import { type RuleRun, runRules } from './engine/run-rules.js'
import { Snapshot, shownVaults } from './engine/snapshot.js'

/** The disk and the link resolver remember each half-typed path that they are asked for, so now and then both start afresh. */
const MOST_SNAPSHOTS_IN_A_ROW = 1000

export interface WorkspaceOptions {
  /** It will be told of changes, so it records what each result rests on. A single run is quicker without. */
  isLive?: boolean
  /** Gives the present for each snapshot. By default it stays the request's. */
  clock?(): number
}

/** Owns the state of a request: it is opened once, told of changes, and asked for snapshots. Paths are absolute. */
export class Workspace {
  readonly #vaults: OpenVaults
  /** What the next snapshot will lay over the source. */
  #proposed = new Map<string, string | Uint8Array | null>()
  #invalid = new Set<string>()
  /** What the last snapshot laid over it. */
  #overlay: Changes = new Map()
  /** Changes that no snapshot has yet taken in whole. */
  readonly #changed = new Set<string>()
  #isRearranged = true
  #snapshots = 0
  #gitStates = new Map<string, string>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(
    readonly request: CheckRequest,
    private readonly options: WorkspaceOptions = {},
  ) {
    this.#vaults = new OpenVaults(request, options.isLive ?? false)
  }

  /** Lays contents over the source. `null` deletes a file, and `undefined` goes back to the source. */
  propose(changes: Iterable<readonly [string, string | Uint8Array | null | undefined]>): void {
    for (const [file, content] of changes) {
      if (content === undefined) this.#proposed.delete(file)
      else this.#proposed.set(file, content)
    }
  }

  /** These files or folders have changed on the disk. */
  invalidate(paths: Iterable<string>): void {
    for (const path of paths) this.#invalid.add(path)
  }

  /** The vaults as they are now, without running a rule. */
  read(signal?: AbortSignal): Promise<OpenVault[]> {
    return this.#inTurn(signal, async (opened) => opened)
  }

  /** Judges the files as they are at this call. Rejects with a `UsageError` when it cannot run. */
  snapshot(signal?: AbortSignal): Promise<Snapshot> {
    return this.#inTurn(signal, async (opened, request) => {
      const { vaults, paths } = shownVaults(opened, request)
      const run = (): Promise<RuleRun[]> => runRules(vaults, request, paceFor(signal))
      return new Snapshot(
        await (request.resume?.({ vaults: opened, judged: vaults, request, run }) ?? run()),
        paths,
        request,
      )
    })
  }

  /** Differs whenever git could answer differently about one of the vaults. It starts no git. */
  gitState(): string {
    return [...this.#gitStates.keys()].map(gitStateOf).join('\n')
  }

  /** It lies in the current folder, a path of the request, or a vault, its project or its repository. */
  isNear(path: string): boolean {
    const { machine, paths } = this.request
    return [machine.cwd, ...paths, ...this.#gitStates.keys()].some((folder) => isInside(folder, path))
  }

  /** Git's state is no longer the one that the vaults were read in. */
  hasGitMoved(): boolean {
    return this.gitState() !== [...this.#gitStates.values()].join('\n')
  }

  /** One snapshot is made at a time, each of the changes that were told before it was asked for. */
  #inTurn<Result>(
    signal: AbortSignal | undefined,
    use: (opened: OpenVault[], request: CheckRequest) => Promise<Result>,
  ): Promise<Result> {
    const [overlay, invalid] = [new Map(this.#proposed), this.#invalid]
    this.#invalid = new Set()
    const result = this.#queue.then(async () => {
      this.#takeIn(overlay, invalid)
      signal?.throwIfAborted()
      const { source: base } = this.request
      const source = overlay.size > 0 || this.options.isLive ? overlaySource(base, overlay) : base
      const request = { ...this.request, source, now: this.options.clock?.() ?? this.request.now }
      return use(await this.#catchUp(request, signal), request)
    })
    this.#queue = result.catch(() => {})
    return result
  }

  #takeIn(overlay: Changes, invalid: ReadonlySet<string>): void {
    const { source } = this.request
    const earlier = this.#overlay
    this.#overlay = overlay
    const spellings = [...invalid].flatMap((path) => this.#vaults.spellingsOf(path, source))
    if (
      spellings.some((path) => source.refresh?.(path)) ||
      this.hasGitMoved() ||
      ++this.#snapshots > MOST_SNAPSHOTS_IN_A_ROW
    ) {
      source.forgetAll?.()
      this.#isRearranged = true
      this.#snapshots = 0
    }
    for (const path of spellings) this.#changed.add(path)
    const exists = (changes: Changes, file: string): boolean =>
      changes.has(file) ? changes.get(file) !== null : source.kind(file) === 'file'
    for (const file of [...earlier.keys(), ...overlay.keys()]) {
      if (earlier.get(file) === overlay.get(file)) continue
      this.#changed.add(file)
      this.#isRearranged ||= exists(earlier, file) !== exists(overlay, file)
    }
  }

  async #catchUp({ source, now }: CheckRequest, signal: AbortSignal | undefined): Promise<OpenVault[]> {
    const { source: base } = this.request
    const overlay = this.#overlay
    const sourceOf = (file: string): Source =>
      overlay.has(file) ? overlaySource(base, new Map([[file, overlay.get(file) ?? null]])) : base
    const change = { files: new Set(this.#changed), isRearranged: this.#isRearranged }
    const opened = await this.#vaults.catchUp({ source, sourceOf, pace: paceFor(signal) }, change, now)
    this.#changed.clear()
    this.#isRearranged = false
    if (change.isRearranged && this.options.isLive) {
      const folders = opened.flatMap(({ vault }) => [vault.root, vault.project ?? vault.root])
      this.#gitStates = new Map(
        folders.map((folder) => gitRootOf(source, folder) ?? folder).map((top) => [top, gitStateOf(top)]),
      )
    }
    return opened
  }
}
