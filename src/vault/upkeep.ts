import { baseName, childPath, folderOf, isInside, relativePath } from '../base/paths.js'
import { derived } from './derived.js'
import type { Note } from './note.js'
import type { Vault } from './vault.js'

/** The last word of a folder's name, before any date: `memory-backup`, `Export 2026-04-30`, `_drafts`. */
const LEFT_AS_IT_IS =
  /(?:^|[ ._-])(?:backups?|bak)[\d ._-]*$|^[\d ._-]*drafts?$|(?:^|[ ._-])exports?[ ._-]\d{4}[\d._-]*$/i
const IN_SKILL = /^(?:.*\/)?skills\/[^/]+(?=\/)/
/** What an installer, or the author of a published skill, leaves in its folder. */
const RECEIPTS = ['_meta.json', '.clawhub', '.clawdhub', 'LICENSE.txt']
const LOCK_FILES = ['skills-lock.json', '.clawhub/lock.json']
const LOCK_OF_PATHS = 'prpm.lock'

/** Why the owner would leave a note as it is, whatever its faults, as a sentence. */
export function whyLeftAlone(vault: Vault, note: Note): string | undefined {
  const skill = IN_SKILL.exec(pathInProject(vault, note))?.[0]
  if (skill && isInstalled(vault, childPath(topOf(vault, note), skill)))
    return 'This skill was installed from elsewhere, and an update would undo a change.'
  const folder = frozenFolderOf(vault, note)
  return folder && `The folder "${folder}" seems to hold backups, drafts or exports.`
}

/** The answer for such a note depends on other files. */
export function liesInSkill(vault: Vault, note: Note): boolean {
  return IN_SKILL.test(pathInProject(vault, note))
}

/** A backup of a whole memory is a vault of its own, so the folders above the vault count too. */
function topOf({ project }: Vault, { file, root }: Note): string {
  return project !== undefined && isInside(project, file) ? project : root
}

function pathInProject(vault: Vault, note: Note): string {
  return relativePath(topOf(vault, note), note.file)
}

function frozenFolderOf(vault: Vault, note: Note): string | undefined {
  // An agent loads what lies in its own folders, whatever they are called, and a role that a config gives is final.
  if (note.readers.some(({ files }) => files.folder)) return undefined
  const folder = pathInProject(vault, note)
    .split('/')
    .slice(0, -1)
    .find((name) => LEFT_AS_IT_IS.test(name))
  return folder && !vault.settings.chooseRole(note.path).isConfigured ? folder : undefined
}

const isInstalled = derived((vault, skill: string): boolean => {
  if (RECEIPTS.some((name) => vault.kindOf(childPath(skill, name)))) return true
  const above = folderOf(folderOf(skill))
  const home = baseName(above).startsWith('.') ? folderOf(above) : above
  if (isListedByPath(vault, home, skill)) return true
  return LOCK_FILES.some((name) => isLocked(vault, childPath(home, name), baseName(skill)))
})

function lockText(vault: Vault, file: string): string | undefined {
  return vault.kindOf(file) === 'file' ? vault.textOf(file) : undefined
}

function isListedByPath(vault: Vault, home: string, skill: string): boolean {
  const text = lockText(vault, childPath(home, LOCK_OF_PATHS))
  return ['/', '"'].some((end) => text?.includes(`"${relativePath(home, skill)}${end}`))
}

function isLocked(vault: Vault, file: string, name: string): boolean {
  const text = lockText(vault, file)
  if (text === undefined) return false
  try {
    const entry: { sourceType?: unknown } | undefined = JSON.parse(text).skills[name]
    return entry !== undefined && entry.sourceType !== 'local'
  } catch {
    return false
  }
}
