import { addTo } from '../../base/collections.js'
import type { Edit, Span } from '../../base/text/span.js'
import { type Move, pathAfter } from '../../edit/plan.js'

/** Text as it stands in a file. It is copied from the file's own bytes, so its secrets are whole. */
export interface Stretch extends Span {
  file: string
}

export type Part = string | Stretch

/** An edit whose new text may come from other places. */
export interface Splice extends Span {
  parts: readonly Part[]
}

export interface TextPoint {
  file: string
  offset: number
}

/** Where files and their text go. It says nothing of links, which `relink` works out. Paths are those before it. */
export interface Rearrangement {
  moves?: readonly Move[]
  /** A file that does not exist is created. */
  splices?: ReadonlyMap<string, readonly Splice[]>
  /** Notes that are deleted, each with the one that stands for it from now on. */
  successors?: ReadonlyMap<string, string>
  /** Anchors that are dropped, each with the one that stands for it. */
  twins?: readonly (readonly [dropped: TextPoint, kept: TextPoint])[]
}

/** Tells where things are after a rearrangement. */
export interface Trail {
  placeOf(path: string): string
  /** The copies of a character, then the character itself. None if it is dropped. */
  pointsOf(point: TextPoint): TextPoint[]
  /** Where a link to an anchor should lead. */
  heirOf(anchor: TextPoint): TextPoint | undefined
}

export function spliceOf({ start, end, text }: Edit): Splice {
  return { start, end, parts: text === '' ? [] : [text] }
}

export function addition(at: number, parts: readonly Part[]): Splice {
  return { start: at, end: at, parts }
}

/** Drops a span and writes in its place, so that unlike with rewording, a link there is not followed. */
export function replacement({ start, end }: Span, text: string): Splice[] {
  return [addition(start, [text]), { start, end, parts: [] }]
}

/** A stretch, with those of the edits made that lie in it. */
export function partsOf({ file, start, end }: Stretch, edits: readonly Edit[] = []): Part[] {
  const parts: Part[] = []
  let from = start
  for (const edit of inOrder(edits.filter((one) => one.start >= start && one.end <= end))) {
    parts.push({ file, start: from, end: edit.start }, edit.text)
    from = edit.end
  }
  return [...parts, { file, start: from, end }]
}

export function joined(groups: readonly (readonly Part[])[], separator: string): Part[] {
  return groups.flatMap((parts, at) => (at === 0 ? parts : [separator, ...parts]))
}

export function trailOf({ moves = [], splices = new Map(), successors = new Map(), twins = [] }: Rearrangement): Trail {
  const moved = pathAfter(moves)
  const copies = new Map<string, (Span & { to: TextPoint })[]>()
  for (const [file, own] of splices) {
    let growth = 0
    for (const splice of inOrder<Splice>(own)) {
      let offset = splice.start + growth
      for (const part of splice.parts) {
        if (typeof part !== 'string') addTo(copies, part.file, { ...part, to: { file: moved(file), offset } })
        offset += lengthOf(part)
      }
      growth = offset - splice.end
    }
  }

  const remainsOf = ({ file, offset }: TextPoint): TextPoint[] => {
    if (successors.has(file)) return []
    let growth = 0
    for (const { start, end, parts } of (splices.get(file) ?? []) as readonly Splice[]) {
      if (end <= offset) growth += parts.reduce((sum, part) => sum + lengthOf(part), start - end)
      // What is reworded still starts where it did.
      else if (start < offset || (start === offset && parts.length === 0)) return []
    }
    return [{ file: moved(file), offset: offset + growth }]
  }
  const pointsOf = (point: TextPoint): TextPoint[] => [
    ...(copies.get(point.file) ?? [])
      .filter(({ start, end }) => start <= point.offset && point.offset < end)
      .map(({ start, to }) => ({ file: to.file, offset: to.offset + point.offset - start })),
    ...remainsOf(point),
  ]
  return {
    placeOf: (path) => moved(successors.get(path) ?? path),
    pointsOf,
    heirOf: (anchor) => pointsOf(twins.find(([dropped]) => isSamePoint(dropped, anchor))?.[1] ?? anchor)[0],
  }
}

function isSamePoint(a: TextPoint | undefined, b: TextPoint | undefined): boolean {
  return a?.file === b?.file && a?.offset === b?.offset
}

function lengthOf(part: Part): number {
  return typeof part === 'string' ? part.length : part.end - part.start
}

/** As `applyEdits` takes them. */
function inOrder<Item extends Span>(spans: readonly Item[]): Item[] {
  return spans.toSorted((a, b) => a.start - b.start || a.end - b.end)
}
