import { type Check, type CheckRequest, check } from '../engine/check.js'

export interface FixFlags {
  fix?: boolean
  unsafeFixes?: boolean
  diff?: boolean
  format: string
}

/** Gives what is left to report, or nothing when it has said all and set the exit status itself. */
export async function runFix(request: CheckRequest, _flags: FixFlags): Promise<Check | undefined> {
  return check(request)
}
