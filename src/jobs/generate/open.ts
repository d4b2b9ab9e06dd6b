import { UsageError } from '../../base/errors.js'
import { isInside, relativePath } from '../../base/paths.js'
import type { Extractor } from '../../vault/extractor.js'
import type { Vault } from '../../vault/vault.js'
import { type CheckRequest, check, NO_RULES } from '../../workspace/check.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'

/** The vaults in a request's folder, else the one around it, read without the facts that only rules need. */
export async function vaultsAt(request: CheckRequest, extractors: readonly Extractor[] = []): Promise<Vault[]> {
  const { source, machine, paths } = request
  const [folder] = paths
  if (folder !== undefined && source.kind(folder) === 'file')
    throw new UsageError(`${relativePath(machine.cwd, folder)} is a file. Name the folder of a vault.`)
  const plans = await discoverVaults(request, source, machine)
  const around = plans.findLast(({ root }) => folder !== undefined && isInside(root, folder))
  const chosen = plans.filter((plan) => folder === undefined || plan === around || isInside(folder, plan.root))
  const {
    vaults,
    failures: [failure],
  } = await check({ ...request, rules: NO_RULES, extractors, plans })
  if (failure) throw new Error(failure.message)
  return vaults.filter((vault) => chosen.some(({ root }) => root === vault.root))
}
