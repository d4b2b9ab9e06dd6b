import { claudeFolder, type Machine } from '../../discovery/auto-memory.js'
import { childPath, isInside, relativePath, upwardsFrom } from '../../paths.js'
import { diskSource } from '../../source/disk.js'
import { gitRootOf } from '../../source/gitignore.js'
import { parseSettings, withHooks, withoutHooks } from './claude-settings.js'
import { type GuardChange, readGuardFile } from './guard-file.js'
import { localLauncher, sharedLauncher } from './launcher.js'

export const SCOPES = ['project', 'local', 'user'] as const
export type Scope = (typeof SCOPES)[number]

/** Where Claude Code is started: the nearest folder of the repository that has a `.claude`, else its top. */
export function claudeProjectOf({ cwd, home }: Machine): string {
  const disk = diskSource()
  const top = gitRootOf(disk, cwd)
  if (!top || isInside(top, home)) return cwd
  return [...upwardsFrom(cwd)].find((folder) => folder === top || disk.kind(childPath(folder, '.claude'))) ?? top
}

export function settingsFileOf(scope: Scope, machine: Machine): string {
  const folder = scope === 'user' ? claudeFolder(machine) : childPath(claudeProjectOf(machine), '.claude')
  return childPath(folder, scope === 'local' ? 'settings.local.json' : 'settings.json')
}

export function installClaude(scope: Scope, plugins: boolean, machine: Machine): GuardChange {
  const file = settingsFileOf(scope, machine)
  const shown = relativePath(machine.cwd, file)
  const isShared = scope === 'project' && file !== settingsFileOf('user', machine)
  const launcher = isShared
    ? sharedLauncher(claudeProjectOf(machine), '"$CLAUDE_PROJECT_DIR"/', machine)
    : localLauncher()
  const before = readGuardFile(file)
  const after = withHooks(before ?? '', `${launcher.command} hook${plugins ? ' --plugins' : ''}`, shown)
  const notes = [
    isShared &&
      launcher.isLocal &&
      'The command names a path on this machine. Before you commit the file, add brainlint to the project and install again; or use --scope local.',
    plugins &&
      scope === 'user' &&
      'With --plugins, any repository that you open can run its own code through the hook.',
    parseSettings(after, shown).disableAllHooks === true && '"disableAllHooks" is set there, so no hook runs.',
  ]
  return { file, before, after, notes: notes.filter((note) => note !== false) }
}

export function uninstallClaude(scope: Scope, machine: Machine): GuardChange {
  const file = settingsFileOf(scope, machine)
  const before = readGuardFile(file)
  const rest = before && withoutHooks(before, relativePath(machine.cwd, file))
  return { file, before, after: rest, isSpent: rest?.trim() === '{}', notes: [] }
}
