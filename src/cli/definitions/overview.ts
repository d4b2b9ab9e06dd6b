import type { Command } from 'commander'

export function addOverviewCommands(_program: Command): void {}
