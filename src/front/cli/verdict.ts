import { homedir } from 'node:os'
import { type CacheFile, cacheFile } from '../../base/cache-file.js'
import { cacheFolder } from '../../base/folders.js'
import { hasOpenEntry } from '../../edit/journal.js'
import type { Answers } from '../../reading/source/recording.js'
import type { Occasion } from '../../workspace/engine/resume.js'
import { complain, hasColors, print, terminalWidth } from './terminal.js'

/** All that a check says. */
export interface Verdict {
  output: string
  complaints: string[]
  status: number
}

/** A verdict with all that the disk and git told the run. */
export interface Grounded {
  verdict: Verdict
  answers: Answers
}

/** Those that discovery reads. Git's are not here, since git is asked again. */
const VARIABLES = ['BRAIN_PATH', 'CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_DISABLE_AUTO_MEMORY', 'CLAUDE_CODE_PROJECT_DIR_NAME']
const LONGEST_KEPT = 8 * 2 ** 20

export async function deliver({ output, complaints, status }: Verdict): Promise<void> {
  await print(output)
  complaints.forEach(complain)
  process.exitCode ||= status
}

export function keepVerdict(args: readonly string[], hour: number, grounded: Grounded): void {
  // A check also tells of a fix that was cut off, which no answer shows.
  if (grounded.verdict.output.length > LONGEST_KEPT || hasOpenEntry(process.env)) return
  fileFor(args).write([Buffer.from(JSON.stringify([surroundingsAt(hour), grounded]))])
}

/** What this command line gave last, if it ran in the same surroundings. */
export function keptVerdict(args: readonly string[], hour: number): Grounded | undefined {
  const bytes = fileFor(args).read()
  if (!bytes || hasOpenEntry(process.env)) return undefined
  const [surroundings, grounded] = JSON.parse(bytes.toString()) as [string, Grounded]
  return surroundings === surroundingsAt(hour) ? grounded : undefined
}

export function occasionOf(args: readonly string[], hour: number): Occasion {
  return { name: nameOf(args), surroundings: surroundingsAt(hour) }
}

function fileFor(args: readonly string[]): CacheFile {
  return cacheFile(cacheFolder(process.env), 'verdict', nameOf(args))
}

function nameOf(args: readonly string[]): string {
  return JSON.stringify([process.cwd(), args])
}

function surroundingsAt(hour: number): string {
  const variables = VARIABLES.map((name) => process.env[name])
  const zone = new Date(hour).getTimezoneOffset()
  return JSON.stringify([hour, zone, process.version, homedir(), variables, hasColors(), terminalWidth()])
}
