import { homedir } from 'node:os'

/** Those that discovery reads. Git's are not here, since git is asked again. */
const VARIABLES = ['BRAIN_PATH', 'CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_DISABLE_AUTO_MEMORY', 'CLAUDE_CODE_PROJECT_DIR_NAME']

/** What a run's findings depend on besides its request, the disk and git. */
export function surroundingsAt(time: number): unknown[] {
  const variables = VARIABLES.map((name) => process.env[name])
  return [time, new Date(time).getTimezoneOffset(), process.version, homedir(), variables]
}
