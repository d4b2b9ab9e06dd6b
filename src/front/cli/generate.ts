import { relativePath } from '../../base/paths.js'
import { countOf, listOf } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import { type GenerateOptions, generateFiles } from '../../jobs/generate/generate.js'
import { requestOf } from '../../workspace/options.js'
import { lintOptionsOf, type VaultFlags } from './flags.js'
import { complain, print } from './terminal.js'

export async function runIndex(
  dir: string | undefined,
  flags: VaultFlags & Omit<GenerateOptions, 'tell'>,
): Promise<void> {
  const request = requestOf(lintOptionsOf([dir], flags))
  let status = 0
  const tell: GenerateOptions['tell'] = async (vault, outcomes) => {
    status = Math.max(status, ...outcomes.map((outcome) => outcome.status))
    const title = `${relativePath(request.machine.cwd, vault.root)} (${vault.preset}, ${countOf(vault.notes.length, 'note')})`
    const lines = outcomes.map(
      ({ word, name, reason }) => `  ${word.padEnd(10)}  ${name}${reason ? `: ${reason}` : ''}`,
    )
    await print(`${[title, ...lines].map(printable).join('\n')}\n`)
    const unread = vault.unreadable.map(({ path }) => path)
    if (unread.length > 0) complain(`left out, as unreadable: ${listOf(unread)}. \`brainlint check\` says why.`)
  }
  await generateFiles(request, { ...flags, tell })
  if (status === 1) await print('\nRun the command without --check to bring them up to date.\n')
  if (status === 2) complain('some files were left wholly as they were. Mend the cause, and run the command again.')
  process.exitCode = status
}
