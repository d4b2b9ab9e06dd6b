import { isInside, relativePath } from '../../base/paths.js'
import type { Config, VaultConfig } from '../../reading/config/types.js'
import type { Vault } from '../../vault/vault.js'
import { CODE_LAYER } from '../../workspace/discovery/layers.js'
import { inferSettings } from './infer.js'

export interface ConfigDraft {
  /** Where the config belongs. */
  folder: string
  config: Config
}

/** The config that checks the same files as discovery did, for the vault around `folder` or the project at it. */
export function draftConfig(vaults: readonly Vault[], folder: string, infer: boolean): ConfigDraft {
  const own = (vault: Vault): VaultConfig & { preset: string } => ({
    preset: vault.preset,
    ...vault.settings.layers.find(({ origin }) => origin === CODE_LAYER)?.config,
    ...(infer ? inferSettings(vault) : {}),
  })
  const real = vaults.filter(({ kind }) => kind === 'vault')
  const around = real.findLast(({ root }) => isInside(root, folder))
  const top = around?.root ?? folder
  const inside = real.filter(({ root }) => isInside(top, root))
  if (around && inside.length === 1) return { folder: top, config: own(around) }
  const hasOwnConfig = ({ root, settings }: Vault): boolean =>
    settings.layers.some(({ file }) => file?.folder === root && root !== top)
  const entries = inside.map((vault) => ({
    root: relativePath(top, vault.root),
    ...(hasOwnConfig(vault) ? {} : own(vault)),
  }))
  return { folder: top, config: { vaults: entries } }
}

/** JSON with each list of words on one line, which is how a person would write it. */
export function formatConfig(config: Config): string {
  const text = JSON.stringify(config, null, 2).replace(/\[\n((?:\s+".*",?\n)+)\s*\]/g, (whole, items: string) => {
    const line = `[${items.trim().replace(/\n\s*/g, ' ')}]`
    return line.length <= 100 ? line : whole
  })
  return `${text}\n`
}
