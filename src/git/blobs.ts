import { UnreadableError } from '../errors.js'
import { LIMITS } from '../limits.js'
import { refuseOversized } from '../source/source.js'
import type { WorkTree } from './work-tree.js'

/** `likelyNext` names blobs to fetch in the same call of git, should one be needed. */
export type BlobReader = (file: string, id: string, likelyNext: () => string[]) => Uint8Array

export function blobReader(workTree: WorkTree): BlobReader {
  const sizes = new Map<string, number | undefined>()
  const contents = new Map<string, Uint8Array>()
  const catFile = (mode: string, ids: string[]): Buffer =>
    workTree.git(['cat-file', mode], ids.map((id) => `${id}\n`).join(''))

  const fetch = (ids: string[]): void => {
    for (const line of String(catFile('--batch-check', ids)).trimEnd().split('\n')) {
      const [id = '', type, size] = line.split(' ')
      sizes.set(id, type === 'blob' ? Number(size) : undefined)
    }
    const wanted = ids.filter((id) => (sizes.get(id) ?? Infinity) <= LIMITS.fileBytes)
    for (const [id, content] of parseBlobs(catFile('--batch', wanted))) contents.set(id, content)
  }

  return (file, id, likelyNext) => {
    if (!sizes.has(id)) fetch([...new Set([id, ...likelyNext()])].filter((other) => !sizes.has(other)))
    refuseOversized(sizes.get(id) ?? 0, file)
    const content = contents.get(id)
    if (content) return content
    throw new UnreadableError('This clone does not hold its content.', 'Clone the repository without --filter.')
  }
}

/** The output of `git cat-file --batch`, by id. A blob that git lacks is left out. */
export function parseBlobs(output: Buffer): Map<string, Uint8Array> {
  const blobs = new Map<string, Uint8Array>()
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1
    const [id = '', , size] = output.toString('latin1', at, start).split(' ')
    at = size === undefined ? start : start + Number(size) + 1
    if (size !== undefined) blobs.set(id, output.subarray(start, at - 1))
  }
  return blobs
}
