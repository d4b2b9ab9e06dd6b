import { wildcardTest } from '../../base/globs.js'
import { isMarkdown } from '../../base/paths.js'
import { hashOf } from '../../base/text/hash.js'
import type { Source } from '../../reading/source/source.js'
import { discoverVaults } from '../discovery/discover.js'
import { type Configured, configureVault } from '../discovery/layers.js'
import type { VaultPlan } from '../discovery/plan.js'
import { type CheckRequest, NO_RULES } from './request.js'

export interface FoundVault {
  plan: VaultPlan
  configured: Configured
  /** Equal for two searches that give a vault the same settings. */
  settingsKey: string
}

export interface Found {
  vaults: FoundVault[]
  /** The files whose text had a say. Settings may read more of them later. */
  consulted: ReadonlySet<string>
}

/** Finds the vaults of a request, each with its settings. */
export async function findVaults(request: CheckRequest, source: Source, isLive: boolean): Promise<Found> {
  const { machine, rules } = request
  const consulted = new Set<string>()
  const noting = (onRead?: (file: string, bytes: Uint8Array) => void): Source => ({
    ...source,
    read(file, mostBytes) {
      consulted.add(file)
      const bytes = source.read(file, mostBytes)
      onRead?.(file, bytes)
      return bytes
    },
  })
  const plans = request.plans ?? (await discoverVaults(request, noting(), machine))
  for (const pattern of request.plans || rules === NO_RULES ? [] : rules) {
    const matches = wildcardTest([pattern])
    if (!plans.some(({ registry }) => registry.rules.some(({ id }) => matches(id)))) plans[0]?.registry.rule(pattern)
  }
  const vaults: FoundVault[] = []
  for (const plan of plans) {
    // Schemas are compiled into functions, so their files stand for them.
    const files: string[] = []
    const configured = await configureVault(
      plan,
      noting((file, bytes) => isLive && !isMarkdown(file) && files.push(hashOf(bytes))),
      machine,
    )
    const { layers, vocabulary } = configured.settings
    const { root, preset, project, outerRoot, instructionFiles, configFile } = plan
    const key = [root, preset.name, project, outerRoot, !instructionFiles, configFile?.config, vocabulary, files]
    vaults.push({
      plan,
      configured,
      settingsKey: isLive || request.resume ? JSON.stringify([key, layers.map(({ config }) => config)]) : '',
    })
  }
  return { vaults, consulted }
}
