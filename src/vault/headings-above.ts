import { oncePer, partitionPoint } from '../base/collections.js'
import type { Heading } from '../reading/note/types.js'

const chainsOf = oncePer((headings: readonly Heading[]) => {
  let chain: Heading[] = []
  return headings.map((heading) => {
    chain = [heading, ...chain.filter(({ depth }) => depth < heading.depth)]
    return chain
  })
})

/** The headings whose sections hold an offset, the nearest first. A heading's own line is part of its section. */
export function headingsAbove(headings: readonly Heading[], offset: number): readonly Heading[] {
  return chainsOf(headings)[partitionPoint(headings, ({ start }) => start <= offset) - 1] ?? []
}
