import { readSync } from 'node:fs'
import { codeOf, UsageError } from '../../errors.js'

/** After a write, the input holds the file three times: old, new and as a patch. */
const MOST_MEBIBYTES = 64
const CHUNK_BYTES = 64 * 1024
const RETRY_MS = 2

/** All of standard input. It is read without a stream, which would take longer to load than the rest of most runs. */
export function readInput(): string {
  const chunks: Buffer[] = []
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  let total = 0
  for (let size = readSome(buffer); size > 0; size = readSome(buffer)) {
    total += size
    if (total > MOST_MEBIBYTES * 2 ** 20)
      throw new UsageError(`The hook input is past the limit of ${MOST_MEBIBYTES} MiB.`)
    chunks.push(Buffer.from(buffer.subarray(0, size)))
  }
  return Buffer.concat(chunks).toString()
}

function readSome(buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(0, buffer)
    } catch (error) {
      // Windows reports the end of a pipe as an error, and a pipe that does not block may be empty for a moment.
      if (codeOf(error) === 'EOF') return 0
      if (codeOf(error) !== 'EAGAIN') throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS)
    }
  }
}
