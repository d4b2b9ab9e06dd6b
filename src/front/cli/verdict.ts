import { type CacheFile, cacheFile } from '../../base/cache-file.js'
import { cacheFolder } from '../../base/folders.js'
import { hasOpenEntry } from '../../edit/journal.js'
import type { Answers } from '../../reading/source/recording.js'
import { surroundingsAt } from '../../workspace/surroundings.js'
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

const LONGEST_KEPT = 8 * 2 ** 20

export async function deliver({ output, complaints, status }: Verdict): Promise<void> {
  await print(output)
  complaints.forEach(complain)
  process.exitCode ||= status
}

export function keepVerdict(args: readonly string[], hour: number, grounded: Grounded): void {
  // A check also tells of a fix that was cut off, which no answer shows.
  if (grounded.verdict.output.length > LONGEST_KEPT || hasOpenEntry(process.env)) return
  fileFor(args).write([Buffer.from(JSON.stringify([occasionAt(hour), grounded]))])
}

/** What this command line gave last, if it ran in the same surroundings. */
export function keptVerdict(args: readonly string[], hour: number): Grounded | undefined {
  const bytes = fileFor(args).read()
  if (!bytes || hasOpenEntry(process.env)) return undefined
  const [occasion, grounded] = JSON.parse(bytes.toString()) as [string, Grounded]
  return occasion === occasionAt(hour) ? grounded : undefined
}

function fileFor(args: readonly string[]): CacheFile {
  return cacheFile(cacheFolder(process.env), 'verdict', JSON.stringify([process.cwd(), args]))
}

function occasionAt(hour: number): string {
  return JSON.stringify([surroundingsAt(hour), hasColors(), terminalWidth()])
}
