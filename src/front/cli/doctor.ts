import { UsageError } from '../../base/errors.js'
import { relativePath } from '../../base/paths.js'
import { listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import type { Diagnosis } from '../../jobs/guard/doctor/probe.js'
import { allInstallKinds } from '../../jobs/guard/kinds/table.js'
import type { Vault } from '../../vault/vault.js'
import { loadVaults } from '../../workspace/check.js'
import { guardedPlans } from '../../workspace/discovery/memory.js'
import { requestOf } from '../../workspace/options.js'
import { colors, complain, print } from './terminal.js'

export async function runDoctor(): Promise<void> {
  const request = requestOf({ plugins: false })
  const { machine } = request
  const guarded = await vaultsOf(guardedPlans(request).then((plans) => loadVaults({ ...request, plans })))
  const vaultsIn = (folder: string): Promise<Vault[]> => vaultsOf(loadVaults({ ...request, paths: [folder] }))
  const shown = (file: string): string => relativePath(machine.cwd, file)
  const { green, red } = colors()
  const diagnoses: Diagnosis[] = []
  const lines: string[] = []
  const others: string[] = []
  for (const { name, kind } of await allInstallKinds()) {
    const own = await kind.examine({ machine, guarded, vaultsIn })
    diagnoses.push(...own)
    for (const { file, blocks, detail } of own)
      lines.push(
        `${name}: ${blocks ? green(kind.onlyAnswers ? 'answered' : 'blocked') : red('FAILED')} (${printable(shown(file))}). ${printable(detail)}`,
      )
    if (own.length > 0) continue
    const files = printable(listOf(kind.filesOf(machine).map(shown)))
    if (files)
      lines.push(`${name}: set up in ${files}, which doctor cannot try. Send a bad note through it to see it block.`)
    else if (kind.isWanted?.(machine) === false) others.push(name)
    else lines.push(`${name}: not installed. ${kind.advice(machine)}`)
  }
  if (others.length > 0) lines.push(`\`brainlint install\` can also set up ${listOf(others, { most: others.length })}.`)
  await print(`${lines.join('\n')}\n`)
  process.exitCode ||= diagnoses.length > 0 && diagnoses.every(({ blocks }) => blocks) ? 0 : 1
}

/** A broken config is one of the things that the guards are examined for. */
async function vaultsOf(opening: Promise<{ vault: Vault }[]>): Promise<Vault[]> {
  try {
    return (await opening).map(({ vault }) => vault)
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    complain(error.message)
    process.exitCode = 1
    return []
  }
}
