import { characterCount, estimateTokens, lineSpans, type Note, type Span } from 'brainlint/api'
import { listsOf } from '../index/items.js'

export interface Caps {
  lines?: number
  bytes?: number
  lineLength?: number
  tokens?: number
  entries?: number
}

interface Measure {
  says(size: string): string
  help: string
  /** The sizes of a note or of its parts: all that are over `most`, and the largest in any case. */
  measure(note: Note, most: number): { size: number; at?: Span }[]
}

const CUT_DOWN = 'Cut it down, or move detail into a linked note.'

const MEASURES: Record<keyof Caps, Measure> = {
  lines: {
    says: (size) => `This file has ${size} lines`,
    help: CUT_DOWN,
    measure: (note, most) => [
      { size: note.size.lines, at: note.size.lines > most ? lineSpans(note.text)[most] : undefined },
    ],
  },
  bytes: {
    says: (size) => `This file has ${size} bytes`,
    help: CUT_DOWN,
    measure: (note) => [{ size: note.size.bytes }],
  },
  lineLength: {
    says: (size) => `This line has ${size} characters`,
    help: 'Shorten it, or move detail into a linked note.',
    measure({ text }, most) {
      let longest = 0
      return lineSpans(text).flatMap((at) => {
        // A line never has more characters than units, and units are free to count.
        if (at.end - at.start <= Math.min(most, longest)) return []
        const size = characterCount(text.slice(at.start, at.end))
        longest = Math.max(longest, size)
        return [{ size, at }]
      })
    },
  },
  tokens: {
    says: (size) => `This file has an estimated ${size} tokens`,
    help: CUT_DOWN,
    measure: (note) => [{ size: estimateTokens(note.text) }],
  },
  entries: {
    says: (size) => `This file has ${size} entries`,
    help: 'Merge related entries, and archive those that are done with.',
    measure(note, most) {
      const items = listsOf(note).flat()
      return [{ size: items.length, at: items[most] }]
    },
  },
}

/** The caps that are set, each with the way to measure it. */
export function capsIn(caps: Caps): (Measure & { name: keyof Caps; most: number })[] {
  return (Object.keys(MEASURES) as (keyof Caps)[]).flatMap((name) => {
    const most = caps[name]
    return most === undefined ? [] : [{ name, most, ...MEASURES[name] }]
  })
}
