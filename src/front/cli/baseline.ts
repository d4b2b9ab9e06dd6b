import { relativePath } from '../../base/paths.js'
import { countOf, formatNumber } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import { type Recorded, recordBaselines } from '../../jobs/baseline.js'
import { requestOf } from '../../workspace/options.js'
import { lintOptionsOf, type VaultFlags } from './flags.js'
import { complain, print } from './terminal.js'

export async function runBaseline(
  paths: string[],
  flags: VaultFlags & { prune?: boolean; rule?: string[] },
): Promise<void> {
  const request = requestOf({ ...lintOptionsOf(paths, flags), rules: flags.rule })
  const tell = ({ file, findings, change }: Recorded): Promise<void> => {
    const since = change
      ? `: ${formatNumber(change.added)} added, ${formatNumber(change.dropped)} fixed and dropped`
      : ''
    return print(
      `${printable(relativePath(request.machine.cwd, file))} records ${countOf(findings, 'finding')}${since}.\n`,
    )
  }
  await recordBaselines(request, { prune: flags.prune, warn: complain, tell })
}
