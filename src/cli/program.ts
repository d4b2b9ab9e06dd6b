import { Command } from 'commander'
import { build } from '../build-info.js'
import { REPORTERS } from '../report/index.js'
import { formatFlag, repeatable, wholeNumber, withVaultFlags } from './flags.js'

const EXAMPLES = `
Examples:
  brainlint                          this project's memory, with its Claude Code auto-memory
  brainlint ~/notes                  one vault; its layout is recognised
  brainlint notes/db.md              one note's findings, judged against its whole vault
  brainlint --rule 'broken-*' --all  some rules, every finding
  brainlint check --help             all flags of a check

Exit status: 0 no errors, 1 errors or too many warnings, 2 could not run.`

/** Every command with its flags. A command's own code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('brainlint')
    .description('A type checker for the Markdown vaults that AI coding agents use as memory.')
    .usage('[command] [options] [paths...]')
    .version(build.version)
    .addHelpText('after', EXAMPLES)
    .configureOutput({ outputError() {} })
    .exitOverride()

  withVaultFlags(program.command('check', { isDefault: true }))
    .description('lint vaults or notes (the default command)')
    .argument('[paths...]', 'folders or notes; with none, the current project')
    .option('--rule <id>', 'run only this rule; repeatable, and * is a wildcard', repeatable)
    .addOption(formatFlag(Object.keys(REPORTERS)))
    .option('--all', 'list every finding, infos too, without folding')
    .option('--quiet', 'list errors only')
    .option('--max-warnings <n>', 'exit 1 with more warnings than this', wholeNumber)
    .action(async (paths, flags) => (await import('./check.js')).runCheck(paths, flags))

  program
    .command('rules')
    .description('list the rules, or explain one')
    .argument('[id]', 'the rule to explain')
    .option('--config <file>', 'also know the plugins of this config')
    .addOption(formatFlag(['pretty', 'json']))
    .action(async (id, flags) => (await import('./rules.js')).runRules(id, flags))

  return program
}
