import type { LintFinding, RelatedPlace } from '../report/result.js'
import type { Overview } from './types.js'

/** One line of a file, cut where it is long, in three parts. */
export type QuotedLine = [before: string, marked: string, after: string]

export interface Quote {
  /** The number of the first of `lines`. */
  line: number
  lines: QuotedLine[]
}

export interface PageFinding extends Omit<LintFinding, 'related' | 'endLine' | 'endColumn'> {
  quote?: Quote
  /** The first few. */
  related: (RelatedPlace & { quote?: Quote })[]
  moreRelated: number
}

export interface Point {
  x: number
  y: number
}

export interface GraphNode extends Point {
  /** A `missing` node is the target of broken links. */
  kind: 'note' | 'orphan' | 'missing'
  /** A note's path, or a missing target as it is written. */
  name: string
  title: string
  type: string
}

/** Indexes of nodes. */
export type GraphLink = [from: number, to: number]

export interface Graph {
  nodes: GraphNode[]
  links: GraphLink[]
}

/** All that the page's script is given. */
export interface PageData {
  title: string
  /** The day on which ages were judged. */
  day: string
  overview: Overview
  findings: PageFinding[]
  /** Why each built-in rule with findings matters. */
  reasons: Record<string, string>
  graph: Graph
}
