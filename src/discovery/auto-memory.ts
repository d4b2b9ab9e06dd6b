import { absolutePath, baseName, childPath, isInside } from '../paths.js'
import { gitRootOf } from '../source/gitignore.js'
import { type Source, textIfAny } from '../source/source.js'
import { jsonObjectIn } from '../text/json.js'

/** The parts of the process that discovery depends on. */
export interface Machine {
  cwd: string
  home: string
  env: Readonly<Record<string, string | undefined>>
}

/** Past this, Claude Code cuts a slug and appends a hash. */
const LONGEST_SLUG = 200

function slugOf(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '-')
}

export function claudeFolder({ home, env, cwd }: Machine): string {
  return env.CLAUDE_CONFIG_DIR ? absolutePath(cwd, env.CLAUDE_CONFIG_DIR) : childPath(home, '.claude')
}

/** Where Claude Code keeps its memory of the project that holds `folder`, if it has any. */
export function autoMemoryOf(source: Source, machine: Machine, folder: string): string | undefined {
  const repository = gitRootOf(source, folder)
  const checkout = repository ?? folder
  // Claude Code's settings are not ours to judge: what cannot be read sets nothing.
  const settings = [
    `${checkout}/.claude/settings.local.json`,
    `${checkout}/.claude/settings.json`,
    `${claudeFolder(machine)}/settings.json`,
  ].map((file) => jsonObjectIn(textIfAny(source, file)) ?? {})
  const setting = (key: string): unknown => settings.find((values) => values[key] !== undefined)?.[key]
  if (machine.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY === '1' || setting('autoMemoryEnabled') === false) return undefined

  const chosen = setting('autoMemoryDirectory')
  const candidates =
    typeof chosen === 'string'
      ? [
          absolutePath(
            checkout,
            chosen.replace(/^~(?=[/\\]|$)/, () => machine.home),
          ),
        ]
      : slugFolders(source, machine, repository ? mainCheckoutOf(source, repository) : folder)
  return candidates.find((path) => source.kind(path) === 'folder')
}

/** The slug in the path of an auto-memory folder. */
export function autoMemorySlug(machine: Machine, root: string): string | undefined {
  const slug = /\/projects\/([^/]+)\/memory$/.exec(root)?.[1]
  return isInside(claudeFolder(machine), root) || root.includes('/.claude/projects/') ? slug : undefined
}

/** The folder that a slug stands for. A `-` may be any mark, so the disk decides. */
export function folderOfSlug(source: Source, slug: string): string | undefined {
  const drive = /^([A-Za-z])--/.exec(slug)?.[1]
  const isCut = slug.length > LONGEST_SLUG
  const search = (folder: string): string | undefined => {
    for (const { name, kind } of source.list(folder)) {
      const path = childPath(folder, name)
      const candidate = slugOf(path)
      if (kind !== 'folder') continue
      if (
        isCut
          ? candidate.length > LONGEST_SLUG && candidate.startsWith(slug.slice(0, LONGEST_SLUG))
          : candidate === slug
      )
        return path
      const found = slug.startsWith(`${candidate}-`) ? search(path) : undefined
      if (found) return found
    }
    return undefined
  }
  return search(drive ? `${drive}:/` : '/')
}

function slugFolders(source: Source, machine: Machine, project: string): string[] {
  const projects = childPath(claudeFolder(machine), 'projects')
  const { CLAUDE_CONFIG_DIR, CLAUDE_CODE_PROJECT_DIR_NAME } = machine.env
  const slugs =
    CLAUDE_CONFIG_DIR && CLAUDE_CODE_PROJECT_DIR_NAME
      ? [CLAUDE_CODE_PROJECT_DIR_NAME]
      : [project, source.realPath(project)].map(slugOf)
  return slugs
    .flatMap((slug) =>
      slug.length <= LONGEST_SLUG
        ? [slug]
        : source
            .list(projects)
            .flatMap(({ name }) => (name.startsWith(`${slug.slice(0, LONGEST_SLUG)}-`) ? [name] : [])),
    )
    .map((slug) => `${projects}/${slug}/memory`)
}

/** Linked worktrees share the memory of the checkout that they belong to. */
function mainCheckoutOf(source: Source, repository: string): string {
  const gitFolder = /^gitdir: (.+?)[/\\]worktrees[/\\][^/\\]+$/m.exec(
    textIfAny(source, `${repository}/.git`) ?? '',
  )?.[1]
  const common = gitFolder && absolutePath(repository, gitFolder)
  return common && baseName(common) === '.git' ? absolutePath(common, '..') : repository
}
