import { UsageError } from '../../base/errors.js'
import { absolutePath, isInside, relativePath } from '../../base/paths.js'
import { listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import { Draft } from '../../edit/draft.js'
import { reasonOf, WriteError } from '../../edit/write-error.js'
import type { GuardChange } from '../../jobs/guard/install/guard-file.js'
import { saveChange } from '../../jobs/guard/install/save.js'
import type { InstallKind, InstallRequest, Scope } from '../../jobs/guard/kinds/kind.js'
import { INSTALL_KINDS, type InstallName } from '../../jobs/guard/kinds/table.js'
import { requestOf } from '../../workspace/options.js'
import { complain, print } from './terminal.js'
import { printDiff } from './writing.js'

interface InstallFlags {
  scope?: Scope
  plugins?: boolean
  print?: boolean
}

export async function runInstall(name: InstallName, dir: string | undefined, flags: InstallFlags): Promise<void> {
  const kind: InstallKind = await INSTALL_KINDS[name]()
  const request = installRequest(kind, dir, flags)
  const change = kind.install(request)
  await carryOut(change, flags, request.machine.cwd, (file) =>
    change.before === change.after
      ? `The ${kind.noun} is already in ${file}.`
      : `Installed the ${kind.noun} in ${file}. \`brainlint doctor\` tries it.`,
  )
}

export async function runUninstall(name: InstallName, flags: InstallFlags): Promise<void> {
  const kind: InstallKind = await INSTALL_KINDS[name]()
  const request = installRequest(kind, undefined, flags)
  const change = kind.uninstall(request)
  const hint = kind.takes.scopes && !flags.scope ? ' --scope names other settings.' : ''
  await carryOut(change, flags, request.machine.cwd, (file) =>
    change.before === change.after
      ? `There is no ${kind.noun} in ${file}.${hint}`
      : `Removed the ${kind.noun} from ${file}.`,
  )
}

function installRequest({ noun, takes }: InstallKind, dir: string | undefined, flags: InstallFlags): InstallRequest {
  const { scope, plugins = false } = flags
  const stray =
    (scope && !takes.scopes && '--scope') ||
    (plugins && !takes.plugins && '--plugins') ||
    (dir !== undefined && !takes.folder && 'folder')
  if (stray) throw new UsageError(`The ${noun} takes no ${stray}.`)
  if (scope && takes.scopes && !takes.scopes.includes(scope))
    throw new UsageError(`The ${noun} has no scope "${scope}", only ${listOf(takes.scopes)}.`)
  const { machine } = requestOf({})
  return { machine, scope: scope ?? 'project', plugins, folder: dir && absolutePath(machine.cwd, dir) }
}

async function carryOut(
  change: GuardChange,
  flags: InstallFlags,
  cwd: string,
  outcome: (file: string) => string,
): Promise<void> {
  const shown = (file: string): string => (isInside(cwd, file) ? relativePath(cwd, file) : file)
  const changes = change.alongside ? [change, change.alongside] : [change]
  const { notes } = change
  if (flags.print && changes.some(({ before, after }) => before !== after)) {
    const contents = changes
      .filter(({ isBinary }) => !isBinary)
      .map(({ file, after, isSpent }): [string, Buffer] => [file, Buffer.from((!isSpent && after) || '')])
    await printDiff(Draft.ofDisk().withContents(contents), cwd)
    for (const note of [...notes, 'Nothing was written.']) complain(note)
    return
  }
  for (const one of flags.print ? [] : changes) {
    try {
      saveChange(one)
    } catch (error) {
      throw new UsageError(
        error instanceof WriteError ? error.message : `${shown(one.file)} was not changed: ${reasonOf(error)}.`,
      )
    }
  }
  const lines = [outcome(shown(change.file)), ...notes.map((note) => `Note: ${note}`)]
  await print(lines.map((line) => `${printable(line)}\n`).join(''))
}
