import {
  agentNotes,
  baseName,
  childPath,
  derived,
  escapeRegExp,
  folderOf,
  isForPeople,
  isInside,
  isMarkdown,
  type Note,
  relativePath,
  SKILL_FILE,
  stemOf,
  type Vault,
} from 'brainlint/api'

const INSTRUCTIONS = /^(?:agents|claude)(?![a-z])/i
/** A script or a table of the skill may name a page too. */
const MAY_NAME = /\.(?:md|txt|json|ya?ml|toml|csv|py|sh|[cm]?[jt]s)$/i
/** A skill with more files is a library that is searched, not read by name. */
const MOST_FILES = 60

const filesOfSkills = derived(({ projectTree, settings }): string[] => {
  const folders = settings.agents.flatMap(({ files }) =>
    files.flatMap(({ kind, folder }) => (kind === 'skill' && folder) || []),
  )
  const paths = projectTree?.files()?.filter((path) => folders.some((folder) => path.includes(folder))) ?? []
  return projectTree ? paths.map((path) => childPath(projectTree.root, path)) : []
})

/** The Markdown files in a skill's folder that no other file of it, and no file of an agent, names or gives the folder of. */
export function unnamedFilesOf(vault: Vault, skill: Note): string[] {
  const folder = folderOf(skill.file)
  const files = filesOfSkills(vault).filter((file) => file !== skill.file && isInside(folder, file))
  if (files.length > MOST_FILES || files.some((file) => baseName(file) === SKILL_FILE)) return []
  const names = (file: string, other: string): boolean =>
    other !== file && mentionOf(relativePath(folder, file)).test(vault.textOf(other) ?? '')
  return files.filter(
    (file) =>
      isMarkdown(file) &&
      !isForPeople(baseName(file)) &&
      !INSTRUCTIONS.test(baseName(file)) &&
      !/(?:^|\/)\./.test(relativePath(folder, file)) &&
      ![skill.file, ...files.filter((other) => MAY_NAME.test(other))].some((other) => names(file, other)) &&
      !agentNotes.all(vault).some(({ text }) => text.includes(`${baseName(folder)}/${relativePath(folder, file)}`)),
  )
}

/** Its name, with or without `.md`, or a folder that holds it, alone or before a wildcard or a placeholder. */
function mentionOf(path: string): RegExp {
  const steps = path.split('/')
  const name = steps.length === 1 && !/[-_]/.test(path) ? path : stemOf(path)
  const folders = steps.slice(0, -1).map((step) => `${escapeRegExp(step)}/(?![\\w-]+[./]\\w)`)
  return new RegExp(`(?<![\\w-])(?:${[`${escapeRegExp(name)}(?![\\w-])`, ...folders].join('|')})`)
}
