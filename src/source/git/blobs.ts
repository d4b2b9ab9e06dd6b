import { UnreadableError } from '../../errors.js'
import { LIMITS } from '../../limits.js'
import { refuseOversized } from '../source.js'
import type { Repository } from './repository.js'

/** `likelyNext` names blobs to fetch in the same call of git, should one be needed. */
export type BlobReader = (file: string, id: string, likelyNext: () => string[]) => Uint8Array

export function blobReader(repository: Repository): BlobReader {
  const sizes = new Map<string, number | undefined>()
  const contents = new Map<string, Uint8Array>()
  const catFile = (mode: string, ids: string[]): Buffer =>
    repository.git(['cat-file', mode], ids.map((id) => `${id}\n`).join(''))

  const fetch = (ids: string[]): void => {
    for (const line of String(catFile('--batch-check', ids)).trimEnd().split('\n')) {
      const [id = '', type, size] = line.split(' ')
      sizes.set(id, type === 'blob' ? Number(size) : undefined)
    }
    const wanted = ids.filter((id) => (sizes.get(id) ?? Infinity) <= LIMITS.fileBytes)
    const output = catFile('--batch', wanted)
    let at = 0
    for (const id of wanted) {
      const start = output.indexOf('\n', at) + 1
      const end = start + (sizes.get(id) ?? 0)
      contents.set(id, output.subarray(start, end))
      at = end + 1
    }
  }

  return (file, id, likelyNext) => {
    if (!sizes.has(id)) fetch([...new Set([id, ...likelyNext()])].filter((other) => !sizes.has(other)))
    refuseOversized(sizes.get(id) ?? 0, file)
    const content = contents.get(id)
    if (content) return content
    throw new UnreadableError('This clone does not hold its content.', 'Clone the repository without --filter.')
  }
}
