import { groupBy } from '../../../base/collections.js'
import { wordsOf } from '../../../base/text/fold.js'
import type { Edit, Span } from '../../../base/text/span.js'
import { MASK } from '../../../reading/note/secrets/mask.js'
import type { Heading } from '../../../reading/note/types.js'
import { headingKey } from '../../../vault/anchors.js'
import { labelsOf, wordingOf } from '../anchors.js'
import { indentEdits, indentOf } from '../fields.js'
import { headingLinesOf, isWithin, levelEdits } from '../outline.js'
import { addition, joined, type Part, partsOf, type Splice, type TextPoint } from '../rearrangement.js'
import { relabelling } from './labels.js'
import { type Block, type Passage, type Section, sectionsOf, withDescendants } from './sections.js'
import type { Disagreement, Side } from './side.js'

export interface BodyOptions {
  /** What the merged note is called where its text is marked. */
  name: string
  /** The notes are on one subject, so their sections are joined. Else the merged note becomes a section. */
  isOneSubject: boolean
  /** Offsets in the note that stays and in the other, at which the rules have found them in conflict. */
  conflicts: readonly (readonly [number, number])[]
  /** A last paragraph for the opening of the note that stays. */
  remark?: string
}

export interface MergedBody {
  splices: Splice[]
  twins: [TextPoint, TextPoint][]
  disagreements: Disagreement[]
  /** How many passages stood in both. */
  repeats: number
}

interface Placed {
  section: Section
  block: Block
  passage: Passage
}

/** Words as few as "Port: 80" mean something else under another heading. */
const SHORTEST_ALONE = 30
/** The share of their words that two passages have in common if they are versions of one. */
const ALIKE = 0.6
const LABEL = /^[\s>*_|+-]*(\p{L}[^:：|\n[]{0,30}?)[\s*_]*(?:[:：](?!\/)|\|)/u
/** Of the things that are added at one offset, the lower go first. */
const TURNS = { blockId: 0, passage: 1, version: 2, block: 3, section: 4 }

/** Brings the text of one note into another. Nothing that the other has is changed or moved. */
export function mergeBody(into: Side, from: Side, options: BodyOptions): MergedBody {
  return new BodyMerge(into, from, options).run()
}

class BodyMerge {
  private readonly result: MergedBody = { splices: [], twins: [], disagreements: [], repeats: 0 }
  private readonly additions: { at: number; turn: number; parts: Part[] }[] = []
  private readonly root: Section
  private readonly theirs: Placed[]
  private readonly byGist: Map<string, Placed[]>
  private readonly own: Section
  private readonly ownGists: Set<string | undefined>
  private readonly labels: ReturnType<typeof relabelling>
  private readonly versioned = new Set<Block>()

  constructor(
    private readonly into: Side,
    private readonly from: Side,
    private readonly options: BodyOptions,
  ) {
    this.root = sectionsOf(into)
    this.own = sectionsOf(from)
    this.theirs = placedIn(this.root)
    this.byGist = groupBy(this.theirs, ({ passage }) => passage.gist)
    this.ownGists = new Set(placedIn(this.own).map(({ passage }) => passage.gist))
    this.labels = relabelling(into, from)
  }

  run(): MergedBody {
    const { root, own, options, labels } = this
    const { note } = this.from
    const title = own.heading
    // A title that holds more than a name cannot give way to the other's.
    const isRich =
      title &&
      (title.raw.includes(MASK) || title.raw !== title.text || labelsOf(note).some((one) => isWithin(title, one)))
    const isJoined =
      options.isOneSubject && !(isRich && root.heading && this.from.gistOf(title) !== this.into.gistOf(root.heading))
    if (options.remark) this.add(root.end, TURNS.block, [[options.remark]])
    const section = isJoined ? [] : this.carried(own, root, depthBelow(root))
    if (isJoined) this.join(own, root)
    if (section.length > 0) this.add(endOf(root), TURNS.section, section)
    else if (title) this.takeTitle(title)

    for (const [dropped, kept] of labels.repeated) this.pairAnchors(dropped, kept)
    const definitions = labels.fresh.map((one) => this.parts(one))
    this.add(Math.max(endOf(root), ...this.into.definitions.map(({ end }) => end)), TURNS.section, definitions)
    return { ...this.result, splices: this.splices() }
  }

  private takeTitle(title: Heading): void {
    const { note } = this.into
    const kept = this.root.heading ?? note.headings.find(({ depth }) => depth === 1)
    if (kept) this.pairHeadings(title, kept)
    else this.add(note.frontmatter?.end ?? -1, TURNS.blockId, [this.parts(headingLinesOf(this.from.note.text, title))])
  }

  /** Adds what is new in a section to its counterpart, and its new children before the next one that both have. */
  private join(section: Section, counterpart: Section): void {
    const blocks = this.newBlocks(section, counterpart, true)
    const last = counterpart.blocks.findLast(({ end }) => end <= counterpart.end)
    // Markdown would make one list of two, and take indented code for a part of the list above it.
    const wouldFuse = last?.type === 'list' && /^(?:\s|[-*+] |\d+[.)] )/.test(this.openingOf(blocks[0]))
    this.add(
      counterpart.end,
      TURNS.block,
      wouldFuse ? [[`*From the merged note "${this.options.name}":*`], ...blocks] : blocks,
    )

    const pairs = this.childPairs(section, counterpart)
    for (const [at, [child, match]] of pairs.entries()) {
      if (match) {
        this.pairHeadings(child.heading, match.heading)
        this.join(child, match)
        continue
      }
      const next = pairs.slice(at).find(([, later]) => later)?.[1]
      const previous = next ? counterpart.children[counterpart.children.indexOf(next) - 1] : counterpart.children.at(-1)
      const depth = (next ?? previous)?.heading?.depth ?? depthBelow(counterpart)
      this.add(previous ? endOf(previous) : counterpart.end, TURNS.section, this.carried(child, undefined, depth))
    }
  }

  /** The blocks of a section that moves as a whole, less what is repeated. None if its counterpart says it all. */
  private carried(section: Section, counterpart: Section | undefined, depth: number): Part[][] {
    const { heading } = section
    const own = this.newBlocks(section, counterpart, false)
    const below = this.childPairs(section, counterpart).flatMap(([child, match]) =>
      this.carried(child, match, depth + 1),
    )
    if (counterpart && own.length + below.length === 0) {
      if (section !== this.own) this.pairHeadings(heading, counterpart.heading)
      return []
    }
    const { text } = this.from.note
    const opening = heading
      ? this.parts(headingLinesOf(text, heading), levelEdits(text, heading, depth))
      : [`${'#'.repeat(depth)} ${this.options.name}`]
    // The heading alone would no longer say what it was written above.
    const twin =
      own.length === 0 && !counterpart
        ? placedIn({ ...section, children: [] })
            .map((one) => this.twinOf(one))
            .find(Boolean)
        : undefined
    const there = twin?.section === this.root ? undefined : twin?.section.heading?.text.replaceAll(MASK, '')
    const pointer = twin ? [[there ? `The same as under "${there}".` : 'The same as at the top of this note.']] : []
    return [opening, ...pointer, ...own, ...below]
  }

  private childPairs(section: Section, counterpart: Section | undefined): [Section, Section | undefined][] {
    const keyOf = (side: Side, { heading }: Section): string =>
      heading ? headingKey(side.gistOf(wordingOf(side.note, heading))) || heading.raw : ''
    const unmatched = groupBy(counterpart?.children ?? [], (child) => keyOf(this.into, child))
    return section.children.map((child) => [child, unmatched.get(keyOf(this.from, child))?.shift()])
  }

  /** What a section has that the other note lacks. If `isJoined`, what belongs at a place of its own is put there. */
  private newBlocks(section: Section, counterpart: Section | undefined, isJoined: boolean): Part[][] {
    const blocks = section.blocks.flatMap((block, at) => {
      const passages = block.passages.filter((passage) => {
        const placed = { section, block, passage }
        const twin = this.twinOf(placed, counterpart)
        if (twin) this.drop(placed, twin)
        const version = twin ? undefined : this.versionOf(placed, counterpart)
        if (version) this.disagree(placed, version)
        const goesBeside = version && isJoined && version.block.kind === block.kind
        if (goesBeside) this.addVersion(placed, version)
        return !twin && !goesBeside
      })
      const host =
        isJoined && (block.head || block.kind.startsWith('items')) ? hostOf(block, at, counterpart) : undefined
      if (host) this.addPassages(passages, host)
      return host || passages.length === 0 ? [] : [{ block, passages }]
    })
    const isRule = ({ block }: (typeof blocks)[number]): boolean => block.type === 'thematicBreak'
    return blocks
      .slice(
        Math.max(
          0,
          blocks.findIndex((one) => !isRule(one)),
        ),
        blocks.findLastIndex((one) => !isRule(one)) + 1,
      )
      .map(({ block, passages }) => this.blockWith(block, passages))
  }

  /** A lead-in says how its passages are meant, and so does the heading above a short one. */
  private twinOf({ block, passage }: Placed, counterpart?: Section): Placed | undefined {
    const same = this.byGist.get(passage.gist ?? '\0') ?? []
    const isBare = !block.lead && !block.head
    return (
      same.find((one) => one.section === counterpart && one.block.kind === block.kind) ??
      same.find((one) => {
        const isAsMeant = one.block.kind === block.kind || (isBare && !one.block.lead)
        return isAsMeant && (one.section === counterpart || passage.end - passage.start >= SHORTEST_ALONE)
      })
    )
  }

  /** The passage of the other note that says nearly the same, and has no exact twin in this one. */
  private versionOf({ block, passage }: Placed, counterpart: Section | undefined): Placed | undefined {
    const [conflict] = this.options.conflicts.find(([, start]) => isWithin(passage, { start })) ?? []
    if (conflict !== undefined) return this.theirs.find((one) => isWithin(one.passage, { start: conflict }))
    if (passage.gist === undefined) return undefined
    const said = textOf(this.from, passage)
    return this.theirs
      .filter(
        (one) => one.section === counterpart && one.block.kind === block.kind && !this.ownGists.has(one.passage.gist),
      )
      .map((one) => ({ one, likeness: likenessOf(said, textOf(this.into, one.passage)) }))
      .filter(({ likeness }) => likeness >= ALIKE)
      .sort((a, b) => b.likeness - a.likeness)[0]?.one
  }

  private disagree({ passage }: Placed, version: Placed): void {
    const [kept, other] = [textOf(this.into, version.passage), textOf(this.from, passage)]
    this.result.disagreements.push({ kept, other, from: this.from.note.file })
  }

  private drop({ block, passage }: Placed, twin: Placed): void {
    this.result.repeats++
    this.pairAnchors(passage, twin.passage)
    if (block.lead && twin.block.lead) this.pairAnchors(block.lead, twin.block.lead)
  }

  /** Below the block that has the other version, and marked, so that a reader sees that one must be chosen. */
  private addVersion({ block, passage }: Placed, version: Placed): void {
    const isFirst = !this.versioned.has(version.block)
    this.versioned.add(version.block)
    const at = version.block.end
    if (isFirst)
      this.add(at, TURNS.version, [
        [`*The merged note "${this.options.name}" put this differently:*`],
        this.blockWith({ ...block, lead: undefined }, [passage]),
      ])
    else
      this.additions.push({
        at,
        turn: TURNS.version,
        parts: [block.passages.length > 1 ? '\n' : '\n\n', ...this.parts(passage)],
      })
  }

  /** As further items of a list, with its bullet and indent, or as further rows of a table. */
  private addPassages(passages: readonly Passage[], host: Block): void {
    const [theirs, own] = [this.into.note, this.from.note]
    const [first, second] = host.passages
    const gap = first && second ? theirs.text.slice(first.end, second.start) : '\n'
    const indent = indentOf(theirs, host.start)
    for (const passage of passages) {
      const bullet = passage.start + indentOf(own, passage.start)
      const restyling = [
        ...indentEdits(own, passage, indent - (bullet - passage.start)),
        { start: bullet, end: bullet + 1, text: theirs.text.charAt(host.start + indent) },
      ]
      this.additions.push({
        at: host.end,
        turn: TURNS.passage,
        parts: [gap, ...this.parts(passage, host.head ? [] : restyling)],
      })
    }
  }

  /** A block with only some of its passages. */
  private blockWith(block: Block, passages: readonly Passage[]): Part[] {
    const { text } = this.from.note
    const [first, second] = block.passages
    const gap = first && second ? text.slice(first.end, second.start) : '\n'
    const rows = [...(block.head ? [block.head] : []), ...passages].map((span) => this.parts(span))
    const body = passages.length === block.passages.length ? this.parts(block) : joined(rows, block.head ? '\n' : gap)
    if (!block.lead) return body
    return [...this.parts(block.lead), block.start - block.lead.end > 1 ? '\n\n' : '\n', ...body]
  }

  private parts({ start, end }: Span, edits: readonly Edit[] = []): Part[] {
    return partsOf({ file: this.from.note.file, start, end }, [...this.labels.edits, ...edits])
  }

  private openingOf(block: readonly Part[] = []): string {
    const [first] = block
    return typeof first === 'object' ? this.from.note.text.slice(first.start, first.end) : ''
  }

  private pairHeadings(dropped: Heading | undefined, kept: Heading | undefined): void {
    if (dropped && kept) this.pairAnchors(dropped, kept)
  }

  /** Has links into a dropped stretch lead to its twin. A block id that the twin lacks goes there. */
  private pairAnchors(dropped: Span, kept: Span): void {
    const anchorsIn = ({ note }: Side, span: Span): Span[] =>
      [...note.headings.map((heading) => wordingOf(note, heading)), ...labelsOf(note)]
        .filter((one) => isWithin(span, one))
        .sort((a, b) => a.start - b.start)
    const theirs = anchorsIn(this.into, kept)
    anchorsIn(this.from, dropped).forEach((anchor, at) => {
      const twin = theirs[at]
      const [from, into] = [this.from.note, this.into.note]
      if (twin)
        this.result.twins.push([
          { file: from.file, offset: anchor.start },
          { file: into.file, offset: twin.start },
        ])
      else if (from.text[anchor.start - 1] === '^')
        this.additions.push({ at: kept.end, turn: TURNS.blockId, parts: [' ^', ...this.parts(anchor)] })
    })
  }

  private add(at: number, turn: number, blocks: readonly Part[][]): void {
    if (blocks.length > 0) this.additions.push({ at, turn, parts: ['\n\n', ...joined(blocks, '\n\n')] })
  }

  private splices(): Splice[] {
    const { text } = this.into.note
    const sorted = this.additions.toSorted((a, b) => a.turn - b.turn)
    return [...groupBy(sorted, ({ at }) => at)].map(([at, own]) => {
      const parts = own.flatMap((one) => one.parts)
      if (at === -1) return addition(0, [...parts.slice(1), text.trim() === '' ? '\n' : '\n\n'])
      const isCrowded = /^\n[^\n]/.test(text.slice(at, at + 2)) && own.some(({ turn }) => turn > TURNS.passage)
      return addition(at, isCrowded ? [...parts, '\n'] : parts)
    })
  }
}

function placedIn(root: Section): Placed[] {
  return withDescendants(root).flatMap((section) =>
    section.blocks.flatMap((block) => block.passages.map((passage) => ({ section, block, passage }))),
  )
}

function textOf({ note }: Side, { start, end }: Span): string {
  return note.text.slice(start, end)
}

function endOf(section: Section): number {
  return withDescendants(section).at(-1)?.end ?? section.end
}

function depthBelow({ heading, children }: Section): number {
  return children.at(-1)?.heading?.depth ?? (heading?.depth ?? 1) + 1
}

/** The list or table that a block's passages can go on. Without a lead-in or a head, both must open their sections. */
function hostOf({ kind, lead, head }: Block, at: number, counterpart: Section | undefined): Block | undefined {
  const blocks = lead || head ? counterpart?.blocks : at === 0 ? counterpart?.blocks.slice(0, 1) : []
  return blocks?.find((block) => block.kind === kind)
}

/** From 0 to 1. Two values under one label, as in "Port: 80", are versions of one passage whatever their words. */
function likenessOf(a: string, b: string): number {
  const [own, other] = [a, b].map((text) => new Set(wordsOf(text))) as [Set<string>, Set<string>]
  const share = (2 * [...own].filter((word) => other.has(word)).length) / Math.max(1, own.size + other.size)
  const [label, otherLabel] = [a, b].map((text) => LABEL.exec(text)?.[1]?.toLowerCase())
  return label !== undefined && label === otherLabel ? Math.max(share, ALIKE) : share
}
