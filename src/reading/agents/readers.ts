import { oncePer } from '../../base/collections.js'
import { baseName, folderOf, isForPeople, isMarkdown } from '../../base/paths.js'
import type { AgentFiles, AgentModel, Reader } from './types.js'

export const SKILL_FILE = 'SKILL.md'
const PROSE = /\.(?:md[cx]?|markdown|txt)$/i
const INDEX = /^_?index(?:\.|$)/i
const NOBODY: readonly Reader[] = []

/** The names with which the places of agents start, such as `CLAUDE.md` and `.cursor`. A path without one is nobody's. */
export const firstStepsOf = oncePer(
  (agents: readonly AgentModel[]) =>
    new Set(agents.flatMap(({ files }) => files.flatMap(placesOf)).map((place) => place.split('/')[0])),
)

/** The paths and folders, from a project's root, at which a set of files is looked for. */
export function placesOf({ names = [], folder, misplaced = [] }: AgentFiles): string[] {
  return [...names, ...(folder === undefined ? [] : [folder]), ...misplaced]
}

/** The agents that read a path from a project's root, or that it is meant for. Those whose own file it is come first. */
export function readersOf(agents: readonly AgentModel[], path: string): readonly Reader[] {
  const known = firstStepsOf(agents)
  if (!path.split('/').some((step) => known.has(step))) return NOBODY
  const readers = agents.flatMap((agent) =>
    agent.files.flatMap((files) => {
      const claim = files.folder === undefined ? claimByName(files, path) : claimByFolder(files, files.folder, path)
      // A folder's own instruction file is no rule or skill that has gone astray.
      const isStray =
        claim?.fault !== undefined &&
        (files.isBorrowed || (claim.fault !== 'place' && claim.fault !== 'link' && known.has(baseName(path))))
      return claim && !isStray ? [{ agent, files, path, ...claim }] : []
    }),
  )
  // A file that one agent reads is in no wrong place for another.
  const reading = readers.filter(({ fault }) => !fault)
  return (reading.length > 0 ? reading : readers).sort(
    (a, b) => Number(a.files.isBorrowed ?? 0) - Number(b.files.isBorrowed ?? 0),
  )
}

/** Its readers from the nearest folder that could be its project, for a file that is known by its absolute path alone. */
export function readersAnywhere(
  agents: readonly AgentModel[],
  file: string,
): { top: string; reader: Reader } | undefined {
  const steps = file.split('/')
  const claims = steps.flatMap((step, at) => {
    const [reader] = firstStepsOf(agents).has(step) ? readersOf(agents, steps.slice(at).join('/')) : []
    return reader && reader.scope === '' ? [{ top: steps.slice(0, at).join('/') || '/', reader }] : []
  })
  return claims.findLast(({ reader }) => reader.path.includes('/')) ?? claims.at(-1)
}

type Claim = Pick<Reader, 'scope' | 'fault'>

function claimByName({ names = [], misplaced = [], nested }: AgentFiles, path: string): Claim | undefined {
  if (names.includes(path)) return { scope: '' }
  if (misplaced.includes(path)) return { scope: '', fault: 'place' }
  const name = nested && names.find((one) => path.endsWith(`/${one}`))
  const scope = name ? path.slice(0, -name.length - 1) : undefined
  return scope === undefined || isHidden(scope) ? undefined : { scope }
}

function claimByFolder(files: AgentFiles, folder: string, path: string): Claim | undefined {
  const name = baseName(path)
  if (path === folder) return { scope: '', fault: 'link' }
  const at = `/${path}`.indexOf(`/${folder}/`)
  if (at < 0) {
    const isMisplaced = files.misplaced?.includes(folderOf(path)) && hasSuffix(files, name)
    return isMisplaced ? { scope: '', fault: 'place' } : undefined
  }
  const scope = path.slice(0, Math.max(0, at - 1))
  const below = path.slice(at + folder.length + 1)
  const [first = ''] = below.split('/')
  if ((at > 0 && (!files.nested || isHidden(scope))) || isHidden(below) || files.except?.includes(first))
    return undefined
  const depth = below.split('/').length - 1
  const isTooDeep = depth > (files.depth ?? Infinity)
  const isBystander = isForPeople(name) || INDEX.test(name)
  const isMeantForAgent = PROSE.test(name) && !isBystander
  if (depth === 0 && !name.includes('.') && !isBystander) return { scope, fault: 'link' }
  if (files.kind !== 'skill') {
    if (hasSuffix(files, name)) return { scope, fault: isTooDeep ? 'deep' : undefined }
    return isMeantForAgent ? { scope, fault: 'suffix' } : undefined
  }
  if (depth === 0) return isMeantForAgent && isMarkdown(name) ? { scope, fault: 'flat' } : undefined
  if (name === SKILL_FILE) return { scope, fault: isTooDeep ? 'deep' : undefined }
  return depth === 1 && (/^skills?\.md$/i.test(name) || name === `${first}.md`) ? { scope, fault: 'suffix' } : undefined
}

function hasSuffix({ suffixes = ['.md'] }: AgentFiles, name: string): boolean {
  return suffixes.some((suffix) => name.endsWith(suffix))
}

function isHidden(path: string): boolean {
  return path.startsWith('.') || path.includes('/.')
}
