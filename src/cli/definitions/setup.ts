import type { Command } from 'commander'
import { formatFlag } from '../flags.js'

export function addSetupCommands(program: Command): void {
  program
    .command('rules')
    .description('list the rules, or explain one')
    .argument('[id]', 'the rule to explain')
    .option('--config <file>', 'also know the plugins of this config')
    .addOption(formatFlag(['pretty', 'json']))
    .action(async (id, flags) => (await import('../rules.js')).runRules(id, flags))
}
