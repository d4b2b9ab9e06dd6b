import { maskSecrets } from '../note/secrets/mask.js'
import { childPath, relativePath } from '../paths.js'
import type { Source } from '../source/source.js'
import { decodeText } from '../text/decode.js'
import { askGitForBytes } from './run.js'
import type { TreeEntry } from './tree.js'

/**
 * The committed text, in the form of `Note.text`, of those files that the source has otherwise.
 * `undefined` stands for a text that git lacks, as a partial clone may.
 */
export function changedTexts(
  source: Source,
  top: string,
  tree: ReadonlyMap<string, TreeEntry>,
  files: readonly string[],
): Map<string, string | undefined> {
  const changed = files.flatMap((file) => {
    const entry = tree.get(relativePath(top, file))
    return entry?.kind === 'file' && blobIdOf(source.read(file), entry.id) !== entry.id ? [entry] : []
  })
  const texts = new Map<string, string | undefined>()
  if (changed.length === 0) return texts
  const output = askGitForBytes(top, ['cat-file', '--batch'], changed.map(({ id }) => `${id}\n`).join(''))
  let at = 0
  for (const { path } of changed) {
    const start = (output?.indexOf('\n', at) ?? -1) + 1
    const size = /blob (\d+)\n$/.exec(output?.toString('latin1', at, start) ?? '')?.[1]
    at = size === undefined ? start : start + Number(size) + 1
    texts.set(childPath(top, path), size === undefined ? undefined : textOf(output?.subarray(start, at - 1)))
  }
  return texts
}

function blobIdOf(bytes: Uint8Array, like: string): string {
  const hash = process.getBuiltinModule('node:crypto').createHash(like.length === 40 ? 'sha1' : 'sha256')
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

function textOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && maskSecrets(decodeText(bytes)).text
  } catch {
    return undefined
  }
}
