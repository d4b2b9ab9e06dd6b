import type { Command } from 'commander'

export function addGuardsCommands(_program: Command): void {}
