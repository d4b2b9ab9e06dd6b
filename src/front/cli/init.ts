import { UsageError } from '../../base/errors.js'
import { childPath, relativePath } from '../../base/paths.js'
import { countOf, listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import { editing } from '../../edit/apply.js'
import { rootOf } from '../../edit/boundary.js'
import { entryAt } from '../../edit/on-disk.js'
import { boundaryOf } from '../../edit/reach.js'
import { draftConfig, formatConfig } from '../../jobs/setup/config-draft.js'
import type { Config } from '../../reading/config/types.js'
import { check, NO_RULES } from '../../workspace/check.js'
import { autoMemoryOf } from '../../workspace/discovery/auto-memory.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'
import { CONFIG_NAME } from '../../workspace/discovery/recognise.js'
import { requestOf } from '../../workspace/options.js'
import { lintOptionsOf, type VaultFlags } from './flags.js'
import { print } from './terminal.js'

const INSTALLED_SCHEMA = 'node_modules/brainlint/dist/schemas/config.json'

export async function runInit(dir: string, flags: VaultFlags & { infer?: boolean; print?: boolean }): Promise<void> {
  const request = requestOf(lintOptionsOf([dir], flags))
  const { source, machine } = request
  const [start = machine.cwd] = request.paths
  if (source.kind(start) === 'file')
    throw new UsageError(`${dir} is a file; init takes the folder of a vault or project.`)
  // A project whose only memory is Claude Code's own must not turn into a plain vault of its READMEs.
  const isProject = start === machine.cwd && !flags.preset && autoMemoryOf(source, machine, start) !== undefined
  const plans = await discoverVaults(isProject ? { ...request, paths: [] } : request, source, machine)
  const { vaults } = await check({ ...request, rules: NO_RULES, plans })
  const { folder, config } = draftConfig(vaults, start, flags.infer ?? false)
  const project = request.project && { project: relativePath(folder, request.project) }
  const text = formatConfig({
    ...(source.kind(childPath(folder, INSTALLED_SCHEMA)) && { $schema: `./${INSTALLED_SCHEMA}` }),
    ...project,
    ...config,
  })
  if (flags.print) return print(text)

  const file = childPath(folder, CONFIG_NAME)
  const shown = relativePath(machine.cwd, file)
  if (entryAt(file))
    throw new UsageError(`${shown} exists already and was left as it is. With --print, init shows what it would write.`)
  const boundary = [start, ...(await boundaryOf(request, plans)).map(rootOf)]
  await editing(boundary, machine, (writer) =>
    writer.write({ writes: [{ file, before: undefined, after: Buffer.from(text) }] }),
  )
  await print(
    `${printable(`Wrote ${shown}: ${describe(config)}.`)}\n${flags.infer ? 'The draft describes the notes as they are; trim it to what you want to keep true. ' : ''}Run brainlint to check.\n`,
  )
}

function describe(config: Config): string {
  const parts = config.vaults ?? [config]
  const total = (count: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((sum, part) => sum + count(part), 0)
  const drafted: [number, string, string?][] = [
    [total(({ types = {} }) => Object.keys(types).length), 'type'],
    [total(({ vocabulary }) => (Array.isArray(vocabulary) ? vocabulary.length : 0)), 'tag'],
    [total(({ links }) => Object.keys(links?.prefixes ?? {}).length), 'link prefix', 'link prefixes'],
  ]
  const layout = config.vaults
    ? `a project with ${countOf(config.vaults.length, 'vault')}`
    : `the layout ${config.preset}`
  return listOf([layout, ...drafted.filter(([count]) => count > 0).map((words) => countOf(...words))])
}
