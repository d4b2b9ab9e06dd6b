import { runHook } from '../guards/hook/main.js'

/** The hook runs on every write of an agent, so it is reached without loading the other commands. */
export async function main(args: readonly string[]): Promise<void> {
  const [command, ...rest] = args
  if (command === 'hook' && !rest.includes('--help') && !rest.includes('-h')) return runHook(rest)
  return (await import('./command-line.js')).runCommandLine(args)
}
