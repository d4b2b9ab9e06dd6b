import { thisHour } from '../../base/text/dates.js'
import { changedFiles } from '../../reading/source/answers.js'
import { diskSource } from '../../reading/source/disk.js'
import { deliver, keptVerdict } from './verdict.js'

/**
 * A check is a function of its command line, its surroundings, and what the disk and git tell it. While all of
 * those are as they were, its last verdict is still right, and asking again is far quicker than judging again.
 */
export async function replay(args: readonly string[]): Promise<boolean> {
  try {
    const kept = args.includes('--no-cache') ? undefined : keptVerdict(args, thisHour())
    if (!kept || !changedFiles(kept.answers, diskSource())) return false
    await deliver(kept.verdict)
    return true
  } catch {
    // The whole run meets the same fault, such as a note that is gone or a full disk, and explains it.
    return false
  }
}
