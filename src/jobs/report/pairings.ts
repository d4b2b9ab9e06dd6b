import type { Location } from '../../workspace/engine/finding.js'
import type { RelatedPlace, Shown } from '../../workspace/result.js'

/** A place in both forms: as it is printed, and as a span of text. */
export interface ShownPlace extends Omit<RelatedPlace, 'beside'> {
  location: Location
}

/** A passage of a finding's file, and the places that go with it. */
export interface Pairing {
  own: ShownPlace
  others: ShownPlace[]
}

/** A finding's places, with at most `most` related ones. The first pairing is that of the finding's own place. */
export function pairingsOf({ finding, origin }: Shown, most = Infinity): Pairing[] {
  const { file, line, column } = finding
  const first: Pairing = { own: { file, line, column, message: '', location: origin }, others: [] }
  const byStart = new Map([[origin.start, first]])
  for (const [index, location] of origin.related.slice(0, most).entries()) {
    const { beside: position, ...place } = finding.related[index] as RelatedPlace
    const { start, end } = location.beside ?? origin
    const own = { ...first.own, ...position, location: { file: origin.file, start, end } }
    const pairing = byStart.get(start) ?? { own, others: [] }
    pairing.others.push({ ...place, location })
    byStart.set(start, pairing)
  }
  return [...byStart.values()]
}
