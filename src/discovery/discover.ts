import { compareText } from '../collections.js'
import { UsageError } from '../errors.js'
import { absolutePath, isInside, isMarkdown, relativePath } from '../paths.js'
import { autoMemoryPreset, basePreset } from '../presets/index.js'
import { gitRootOf } from '../source/gitignore.js'
import type { Source } from '../source/source.js'
import { autoMemoryOf, type Machine } from './auto-memory.js'
import { folderOpener } from './folder.js'
import type { VaultPlan } from './plan.js'
import { defaultProjectOf } from './project.js'
import { CONFIG_NAME, enclosingVault, layoutByMarksOrNotes, takesIn } from './recognise.js'
import { configuredPreset, type Explorer, planFolder, planInstructions, planVault } from './scope.js'
import { type SetupRequest, setupFinder } from './setup.js'

export interface DiscoveryRequest extends SetupRequest {
  /** Absolute. None means the current folder's project, with its auto-memory. */
  paths: readonly string[]
  preset?: string
  /** Absolute. */
  project?: string
}

interface Search extends Explorer {
  request: DiscoveryRequest
  machine: Machine
}

/** Works out which vaults a run is about, and which config and layout each has. */
export async function discoverVaults(
  request: DiscoveryRequest,
  source: Source,
  machine: Machine,
): Promise<VaultPlan[]> {
  const search: Search = {
    source,
    open: folderOpener(source),
    setupAt: setupFinder(request, source, machine),
    request,
    machine,
  }
  const plans = request.paths.length === 0 ? await plansWithoutPath(search) : []
  for (const path of request.paths) plans.push(...(await plansForPath(search, path)))
  return completed(search, plans)
}

async function plansWithoutPath(search: Search): Promise<VaultPlan[]> {
  const { source, machine, request } = search
  const { cwd, env } = machine
  const here = await plansForPath(search, cwd)
  if (request.preset) return here
  const top = gitRootOf(source, cwd) ?? cwd
  const isKnown = (plans: VaultPlan[]): boolean =>
    plans.some((plan) => plan.preset !== basePreset || plan.configFile?.folder === plan.root)
  const above = isKnown(here) || top === cwd || isInside(top, machine.home) ? [] : await planFolder(search, top)
  const local = [here, above].find(isKnown)

  const brain = !local && env.BRAIN_PATH ? absolutePath(cwd, env.BRAIN_PATH) : undefined
  if (brain && source.kind(brain) !== 'folder')
    throw new UsageError(`BRAIN_PATH names ${env.BRAIN_PATH}, which is not a folder.`)
  const inBrain = brain ? await plansForPath(search, brain) : []
  const memory = autoMemoryOf(source, machine, cwd)
  if (!memory) return local ?? (brain ? inBrain : here)

  // The project's config governs its auto-memory, unless that has a config of its own.
  const setup = await search.setupAt(search.open(memory).has(CONFIG_NAME) ? memory : cwd)
  const preset = layoutByMarksOrNotes(search.open(memory), setup.registry.presets) ?? autoMemoryPreset
  const project = local ?? (await planFolder(search, top, { isProject: true }))
  return [...project, ...inBrain, { ...planVault(memory, preset, setup), project: top, instructionsAt: top }]
}

async function plansForPath(search: Search, path: string): Promise<VaultPlan[]> {
  const { source, open, request, machine } = search
  const kind = source.kind(path)
  const shown = relativePath(machine.cwd, path)
  if (!kind) throw new UsageError(`No such file or folder: ${shown}`)
  if (kind !== 'folder' && !isMarkdown(path)) throw new UsageError(`${shown} is neither a folder nor a Markdown file.`)
  const start = kind === 'folder' ? path : absolutePath(path, '..')
  const setup = await search.setupAt(start)
  const configFolder = setup.configFile && isInside(setup.configFile.folder, path) ? setup.configFile.folder : undefined
  const enclosing = enclosingVault(open, start, setup.registry.presets, machine.home)?.root
  // A lone file gives no hint of where its vault starts.
  const plainRoot =
    kind === 'folder'
      ? path
      : isInside(machine.cwd, path) && takesIn({ root: machine.cwd, preset: basePreset }, start)
        ? machine.cwd
        : start

  if (request.preset) {
    const root = kind === 'folder' ? path : (enclosing ?? configFolder ?? plainRoot)
    return [planVault(root, setup.registry.preset(request.preset), setup)]
  }
  const { preset, vaults } = setup.configFile?.config ?? {}
  const isExplicit = request.config !== undefined
  if (isExplicit && preset && !vaults)
    return planFolder(search, enclosing ?? plainRoot, { preset: configuredPreset(setup) })

  const configTop = vaults ? setup.configFile?.folder : isExplicit ? undefined : configFolder
  const holder = kind === 'folder' ? undefined : (defaultProjectOf(source, open, machine, start) ?? plainRoot)
  for (const top of preset || vaults ? [configTop, enclosing] : [enclosing, configTop, holder]) {
    const plans = top === undefined ? [] : await planFolder(search, top)
    const isPlainHolder = top === holder && plans.every((plan) => plan.preset === basePreset)
    if (!isPlainHolder && plans.some((plan) => covers(plan, path))) return plans
  }
  return planFolder(search, plainRoot).then((plans) =>
    plans.some((plan) => covers(plan, path)) ? plans : [planVault(plainRoot, basePreset, setup)],
  )
}

/** Some of what the plan lints is at or below the path. */
function covers(plan: VaultPlan, path: string): boolean {
  if (isInside(path, plan.root)) return true
  if (plan.instructionFiles) return plan.instructionFiles.includes(path)
  if (!isInside(plan.root, path)) return false
  return takesIn(plan, path) || takesIn({ root: plan.root, preset: basePreset }, path)
}

/** Drops repeats, and gives each vault its project, its instruction files and its inner vaults. */
async function completed(search: Search, found: VaultPlan[]): Promise<VaultPlan[]> {
  const byRoot = new Map<string, VaultPlan>()
  for (const plan of found) {
    const known = byRoot.get(plan.root)
    if (!known || (known.instructionFiles && !plan.instructionFiles))
      byRoot.set(plan.root, { ...plan, project: projectOf(search, plan) })
  }
  for (const plan of [...byRoot.values()]) {
    if (plan.preset === basePreset || plan.instructionFiles) continue
    const at =
      plan.instructionsAt ??
      /^(.+)\/(?:\.claude\/(?!projects\/).*|\.brain|memory-bank)$/.exec(plan.root)?.[1] ??
      plan.project
    plan.instructionsAt = at
    if (at && !byRoot.has(at))
      byRoot.set(at, { ...planInstructions(search, at, await search.setupAt(at)), project: plan.project })
  }
  const plans = [...byRoot.values()].sort((a, b) => compareText(a.root, b.root))
  for (const plan of plans)
    plan.innerRoots = plans.flatMap(({ root }) => (root !== plan.root && isInside(plan.root, root) ? [root] : []))
  return plans
}

function projectOf(
  { request, source, open, machine }: Search,
  { root, configFile, entryIndex, project, instructionFiles }: VaultPlan,
): string | undefined {
  if (request.project) {
    if (source.kind(request.project) === 'folder') return request.project
    throw new UsageError(`--project: no such folder: ${relativePath(machine.cwd, request.project)}`)
  }
  const own = entryIndex === undefined ? undefined : configFile?.config.vaults?.[entryIndex]?.project
  const named = own ?? configFile?.config.project
  if (!configFile || named === undefined)
    return project ?? defaultProjectOf(source, open, machine, root) ?? (instructionFiles && root)
  const folder = absolutePath(configFile.folder, named)
  if (source.kind(folder) === 'folder') return folder
  return configFile.fail(own ? ['vaults', entryIndex ?? 0, 'project'] : ['project'], `there is no folder "${named}".`)
}
