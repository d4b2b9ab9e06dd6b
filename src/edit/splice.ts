import { partitionPoint } from '../base/collections.js'
import { savedText } from '../base/text/decode.js'
import { applyEdits, type Edit } from '../base/text/span.js'

const BOM = '\ufeff'

interface LineEnd {
  /** In the decoded text. */
  at: number
  /** As it is saved. */
  text: string
  /** The units that decoding drops, up to and with it. */
  dropped: number
}

/**
 * Applies edits whose offsets are those of the decoded text to the bytes of the file. An inserted `\n`
 * becomes the line end of the line that it is put in, and no byte outside the edits changes.
 */
export function spliceBytes(bytes: Uint8Array, edits: readonly Edit[]): Uint8Array {
  const saved = savedText(bytes)
  const skipped = saved.startsWith(BOM) ? 1 : 0
  const lineEnds: LineEnd[] = []
  let dropped = skipped
  for (const { index, 0: text } of saved.matchAll(/\r\n?|\n/g)) {
    lineEnds.push({ at: index - dropped, text, dropped: dropped + text.length - 1 })
    dropped += text.length - 1
  }
  const lineOf = (offset: number): number => partitionPoint(lineEnds, ({ at }) => at < offset)
  const savedOffset = (offset: number): number => offset + (lineEnds[lineOf(offset) - 1]?.dropped ?? skipped)
  const inSaved = edits.map(({ start, end, text }) => ({
    start: savedOffset(start),
    end: savedOffset(end),
    text: text.replaceAll('\n', (lineEnds[lineOf(start)] ?? lineEnds.at(-1))?.text ?? '\n'),
  }))
  return Buffer.from(applyEdits(saved, inSaved))
}

/** The bytes of a new file, with the line ends of the one that its text comes from. */
export function bytesLike(model: Uint8Array | undefined, text: string): Uint8Array {
  const at = model?.indexOf(0x0a) ?? -1
  return Buffer.from(model?.[at - 1] === 0x0d ? text.replaceAll('\n', '\r\n') : text)
}
