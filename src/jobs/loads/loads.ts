import { UsageError } from '../../base/errors.js'
import { absolutePath, childPath, folderOf, isInside, relativePath, upwardsFrom } from '../../base/paths.js'
import { nearest } from '../../base/text/nearest.js'
import { formatNumber, listOf } from '../../base/text/phrases.js'
import { estimateTokens } from '../../base/text/tokens.js'
import type { AgentModel, Reader, When } from '../../reading/agents/types.js'
import { cutOf } from '../../vault/agents/cuts.js'
import { tokensOf } from '../../vault/agents/every-turn.js'
import { agentsInUse } from '../../vault/agents/in-use.js'
import { type Loading, loadingOrder, scopeFolderOf } from '../../vault/agents/order.js'
import { patternTest } from '../../vault/agents/patterns.js'
import { patternsOf, triggerOf, whenLoaded } from '../../vault/agents/triggers.js'
import { loadLimitOf, loadOf } from '../../vault/loading.js'
import type { Note } from '../../vault/note.js'
import { maskedTextIfAny } from '../../vault/read.js'
import type { Vault } from '../../vault/vault.js'
import type { CheckRequest } from '../../workspace/check.js'
import { projectVaults } from './project-vaults.js'

/** Paths are relative to the current folder. */
export interface FileLoad {
  /** As the agent knows it, which for a symbolic link is not where the text lies. */
  file: string
  when: When
  /** Why it loads then, as a clause. */
  reason: string
  /** An estimate, of the part that is loaded. */
  tokens: number
  /** The first line that the agent does not get whole, and the limit that ends the file there. */
  cut: { line: number; limit: string } | null
  importedBy: string | null
}

export interface AgentLoad {
  name: string
  title: string
  /** The tokens of the files that load `always`. */
  tokens: number
  files: FileLoad[]
}

export interface Loads {
  version: 1
  path: string
  agents: AgentLoad[]
}

/** Where the agent works: in a folder, and perhaps on one file of it. */
interface Workplace {
  folder: string
  file?: string
}

const ORDER: readonly When[] = ['always', 'glob', 'on-demand']

/** What one agent, or each that is in use, loads when it works on an absolute path. */
export async function loadsAt(path: string, name: string | undefined, request: CheckRequest): Promise<Loads> {
  const { source, machine } = request
  const isFolder = source.kind(path) === 'folder'
  const workplace = isFolder ? { folder: path } : { folder: folderOf(path), file: path }
  const start = [...upwardsFrom(workplace.folder)].find((folder) => source.kind(folder) === 'folder') ?? machine.cwd
  const { vaults, known } = await projectVaults(start, request)
  const used = new Set(vaults.flatMap((vault) => agentsInUse(vault).map((agent) => agent.name)))
  const chosen = name === undefined ? known.filter((agent) => used.has(agent.name)) : [agentNamed(name, known)]
  const agents = chosen.map((agent): AgentLoad => {
    const all = [
      ...personalFiles(agent, request),
      ...vaults.flatMap((vault) => filesIn(vault, agent, workplace, machine.cwd)),
    ]
    const files = ORDER.flatMap((when) => all.filter((one) => one.when === when)).filter(
      (one, at, list) => list.findIndex(({ file }) => file === one.file) === at,
    )
    const tokens = files.reduce((sum, one) => sum + (one.when === 'always' ? one.tokens : 0), 0)
    return { name: agent.name, title: agent.title, tokens, files }
  })
  return { version: 1, path: relativePath(machine.cwd, path), agents }
}

function agentNamed(name: string, known: readonly AgentModel[]): AgentModel {
  const agent = known.find((one) => one.name === name.toLowerCase())
  if (agent) return agent
  const names = known.map((one) => one.name)
  const guess = nearest(name, names)
  throw new UsageError(
    `Unknown agent "${name}".${guess ? ` Did you mean "${guess}"?` : ''} The agents are ${names.join(', ')}.`,
  )
}

function personalFiles({ personal }: AgentModel, { source, machine: { cwd, home, env } }: CheckRequest): FileLoad[] {
  if (!personal) return []
  const folder = absolutePath(home, (personal.variable && env[personal.variable]) || personal.folder)
  const file = personal.names.map((name) => childPath(folder, name)).find((one) => source.kind(one) === 'file')
  if (!file) return []
  const tokens = estimateTokens(maskedTextIfAny(source, file) ?? '')
  const reason = 'your own, for every project'
  return [{ file: relativePath(cwd, file), when: 'always', reason, tokens, cut: null, importedBy: null }]
}

function filesIn(vault: Vault, agent: AgentModel, workplace: Workplace, cwd: string): FileLoad[] {
  const unloaded = new Set<string | undefined>()
  // The memory of a subagent loads with that subagent alone.
  const owner = /\/agent-memory(?:-local)?\/([^/]+)$/.exec(vault.root)?.[1]
  return loadingOrder(vault, agent, workplace.folder).flatMap((loading): FileLoad[] => {
    const { file, reader, importedBy } = loading
    const note = importedBy === undefined ? vault.noteAt(file) : undefined
    const reason =
      note && reader ? reasonFor(vault, note, reader, loading.when, workplace) : plainReason(vault, loading, owner)
    if (reason === undefined || unloaded.has(importedBy)) {
      unloaded.add(file)
      return []
    }
    return [
      {
        file: relativePath(cwd, note && reader ? childPath(note.root, reader.path) : file),
        when: owner !== undefined && note?.root === vault.root ? 'on-demand' : loading.when,
        reason,
        tokens: tokensOf(vault, loading),
        cut: (note && cutIn(vault, note, reader)) ?? null,
        importedBy: importedBy === undefined ? null : relativePath(cwd, importedBy),
      },
    ]
  })
}

function plainReason(vault: Vault, { importedBy }: Loading, owner: string | undefined): string {
  if (importedBy !== undefined) return `imported by ${relativePath(vault.project ?? vault.root, importedBy)}`
  return owner === undefined ? `memory of the layout ${vault.preset}` : `memory of the subagent ${owner}`
}

/** Nothing for a file that does not load at this workplace. */
function reasonFor(vault: Vault, note: Note, reader: Reader, when: When, workplace: Workplace): string | undefined {
  const { files, scope } = reader
  const base = scopeFolderOf(note, reader)
  const isBelow = !isInside(base, workplace.folder) && isInside(workplace.folder, base)
  if (!isInside(base, workplace.folder) && (!isBelow || workplace.file !== undefined)) return undefined
  if (when === 'glob' && files.globs) {
    const patterns = patternsOf(note, files.globs)
    const paths = workplace.file === undefined ? filesUnder(vault, workplace.folder) : [workplace.file]
    const fits = patternTest(patterns, files.globs)
    const isAnywhere = workplace.file === undefined && isInside(workplace.folder, base) && patterns.length > 0
    const isTried = isAnywhere || paths.some((path) => fits(relativePath(base, path)))
    return isTried ? `${files.globs.key}: ${listOf(patterns, { most: 3 })}` : undefined
  }
  if (files.kind === 'skill') return 'a skill, whose description alone is always there'
  if (files.kind === 'command') return 'a command, when it is called'
  if (files.kind === 'subagent') return 'a subagent, when work is handed to it'
  if (isBelow && whenLoaded(note, files) === 'always') return `when it works on a file in ${scope}/`
  if (files.kind === 'instructions') return `instructions for ${scope === '' ? 'the project' : `${scope}/`}`
  const trigger = triggerOf(note, files)
  if (when === 'on-demand')
    return note.string('description') ? 'when its description fits the task' : 'when it is named'
  return trigger ? `${trigger.key}: ${note.strings(trigger.key).join(', ')}` : 'a rule with no condition'
}

function filesUnder({ projectTree: tree }: Vault, folder: string): string[] {
  return (tree?.files() ?? []).map((path) => childPath(tree?.root ?? '', path)).filter((file) => isInside(folder, file))
}

function cutIn(vault: Vault, note: Note, reader: Reader | undefined): FileLoad['cut'] {
  const cut = reader && cutOf(vault, note, reader)
  if (cut) {
    const limit = `${formatNumber(cut.limit.most)} ${cut.limit.unit}${cut.spent > 0 ? ' with the files above' : ''}`
    return { line: note.positionAt(cut.at).line, limit }
  }
  const limit = loadLimitOf(note)
  const { lines, kept } = loadOf(note, limit)
  const lost = lines[kept]
  const reached =
    kept === limit.lines ? `${formatNumber(kept)} lines` : `${formatNumber(limit.characters ?? 0)} characters`
  return lost ? { line: note.positionAt(lost.start).line, limit: reached } : null
}
