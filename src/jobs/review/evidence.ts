import { lazy, memoize, oncePer, partitionPoint } from '../../base/collections.js'
import { baseName, childPath, isInside } from '../../base/paths.js'
import { shorten } from '../../base/text/phrases.js'
import { estimateTokens } from '../../base/text/tokens.js'
import type { Note } from '../../vault/note.js'
import { headingsOver } from '../../vault/review/passages.js'
import { type Absence, absenceIn, NO_ABSENCE } from './absence.js'
import { wordingOf } from './blocks.js'
import { type Claim, isStatement, wordsIdOf } from './claims.js'
import { type Tally, talliesFor } from './counts.js'
import { type Excerpt, excerptsFor } from './excerpts.js'
import { type Like, likenessFinder } from './likeness.js'
import { LineSearch, weightOf } from './line-search.js'
import { foldersFor, type Listing, missingIn, onlyInSamples } from './lookups.js'
import { requirementsFor, scriptsFor } from './manifests.js'
import { codeNamesIn, pathsIn } from './mentions.js'
import { movedFrom, PathSearch } from './namesakes.js'
import { areAtOdds, callsOpen, isOrder, mayEnd, tellsOfChange } from './odds.js'
import { type Project, pagesAmong, projectFinder } from './project.js'
import { type Inquiry, inquiryInto, OF_WORK } from './question.js'
import { declarationOf, type Sought, soughtFor } from './sought.js'
import { isSpelled, type Term, termsIn, usageIn } from './terms.js'
import { Locator } from './whereabouts.js'
import { pairsIn, stemmer } from './words.js'

/** What the project and the other notes say about a passage today. History has no part in it. */
export interface Evidence {
  inquiry?: Inquiry
  excerpts: Excerpt[]
  folders: Listing[]
  /** The paths that it names and the project has, where nothing else shows them. */
  found: string[]
  /** The paths and names that it gives and the project lacks. */
  missing: string[]
  absence: Absence
  tallies: Tally[]
  /** Files that are named like its open work, with the share of its words, or like a path that is missing. */
  namesakes: { path: string; share: number }[]
  /** The passage of another note or section that is like it: one that is at odds with it, else the nearest. */
  relative?: Claim
  /** That passage says that its open work is done, or that what it speaks of has gone. */
  isEnded?: boolean
}

export const NO_EVIDENCE: Evidence = {
  excerpts: [],
  folders: [],
  found: [],
  missing: [],
  absence: NO_ABSENCE,
  tallies: [],
  namesakes: [],
}

/** The tokens of a packet without its history. A long passage still gets the least. */
const PACKET_TOKENS = 400
const LEAST_EVIDENCE_TOKENS = 220
/** An order is shown only code that has this share of its words. */
const LEAST_FIT_OF_ORDER = 0.6
const LEAST_LIKENESS = 0.4
const LEAST_LIKENESS_OF_ENDING = 0.35
const LEAST_FIT_OF_PAGE = 0.5
const MOST_NAMESAKES = 4
const RECIPE_LINES = 4
/** A longer section, or one that names more files, is not about one of them. */
const [LONGEST_SECTION, MOST_HOMES] = [3000, 3]
const NAME_OF_A_STYLE = /^(?:upper|lower|screaming|snake|camel|pascal|kebab)[a-z_]*case$/i
const MOST_RELATIVES = 12
/** Without a bound, each passage of a huge memory would be compared with most others. */
const MOST_COMPARED = 5000
export const LONGEST_RELATIVE = 200

/** Gathers evidence for some passages of a memory. The code is read once, and only when it is needed. */
export class Inquirer {
  readonly stemsIn = stemmer()
  readonly projectOf = projectFinder()
  /** The stems that any question may ask for. */
  readonly wanted = lazy(
    () =>
      new Set(
        this.asked.flatMap((claim) => [...this.stemsIn(`${claim.text}\n${claim.context}`), ...pairsIn(claim.text)]),
      ),
  )
  readonly #searchIn = memoize((project: Project) => new LineSearch(project.sheets(), this.wanted()))
  readonly #likeClaims = lazy(() =>
    likenessFinder(this.passages.filter(isStatement), (claim) => this.#stemsOf(claim), MOST_COMPARED),
  )
  readonly #likeChanges = lazy(() =>
    likenessFinder(this.passages.filter(tellsOfChange), (claim) => this.#stemsOf(claim), MOST_COMPARED),
  )
  readonly locatorIn = memoize((project: Project) => new Locator(project, this.#searchIn(project)))
  readonly pathSearchIn = memoize((project: Project) => new PathSearch(this.#besideMemory(project), this.stemsIn))
  readonly #pagesIn = memoize(
    (project: Project) => new LineSearch(pagesAmong(this.#besideMemory(project), project), this.wanted()),
  )
  readonly #notes = lazy(() => [...new Set(this.passages.map(({ note }) => note))])
  readonly #usage = lazy(() => usageIn(this.#notes().map(({ text }) => text)))

  readonly #pathsIn = oncePer((note: Note) => {
    const known = new Map<string, string[]>()
    return (text: string, project: Project): string[] =>
      memoize(() => pathsIn(text, note, project).flatMap(({ paths }) => paths), known)(text)
  })

  constructor(
    /** All that the memory has. */
    readonly passages: readonly Claim[],
    private readonly asked: readonly Claim[],
  ) {}

  readonly inquiryOf = oncePer((claim: Claim): Inquiry | undefined => {
    const project = this.projectOf(claim.vault)
    return project && inquiryInto(claim, project, this.#searchIn(project), this.stemsIn)
  })

  evidenceFor(claim: Claim): Evidence {
    const inquiry = this.inquiryOf(claim)
    const relatives = this.relativesOf(claim)
    const ending = this.#endingOf(claim)
    const relative = ending ?? relatives.find((other) => areAtOdds(claim, other)) ?? relatives[0]
    if (!inquiry) return { ...NO_EVIDENCE, relative, isEnded: ending !== undefined }
    const { project } = inquiry
    const locator = this.locatorIn(project)
    const terms = this.termsOf(claim)
    const scripts = scriptsFor(claim.text, project)
    const missing = [
      ...missingIn(inquiry).filter((name) => !NAME_OF_A_STYLE.test(name)),
      ...onlyInSamples(claim, inquiry).map((name) => `${name} (but in tests or samples)`),
      ...scripts.absent,
    ]
    const absence = absenceIn(claim, inquiry, locator, { terms, above: this.#termsAbove(claim), missing })
    const folders = foldersFor(claim, inquiry)
    const tallies = talliesFor(claim, inquiry)
    const named = inquiry.mentions.flatMap(({ paths }) => paths)
    const alike = inquiry.isOpen
      ? this.pathSearchIn(project)
          .find(new Set([...inquiry.own].filter((stem) => !OF_WORK.has(stem))))
          .filter(({ path }) => !named.includes(path))
      : []
    const namesakes = [...movedFrom(inquiry, project).map((path) => ({ path, share: 0 })), ...alike].slice(
      0,
      MOST_NAMESAKES,
    )

    const beside = [...folders, ...tallies].map(({ text }) => text)
    const fixed = [claim.text, claim.context, ...missing, ...beside, ...namesakes.map(({ path }) => path)].join('\n')
    const room = Math.max(LEAST_EVIDENCE_TOKENS, PACKET_TOKENS - estimateTokens(fixed))
    const forRelative = estimateTokens(shorten(relative?.text ?? '', LONGEST_RELATIVE)) / 2
    const settings = requirementsFor(claim, [...terms, ...inquiry.names, ...inquiry.spans], project)
    const sought = [
      ...settings.map((spot) => ({ spot, most: 1 })),
      ...scripts.spots.map((spot) => ({ spot, most: scripts.spots.length > 2 ? 1 : RECIPE_LINES })),
      ...tallies.flatMap(({ sample }) => (sample ? [{ spot: sample, most: 1 }] : [])),
      ...soughtFor(claim, inquiry, terms, locator),
      ...(inquiry.isOpen ? this.#documentedIn(inquiry) : []),
    ]
    const least = isOrder(claim) ? inquiry.whole * LEAST_FIT_OF_ORDER : 0
    const mentioned = terms
      .filter(({ kind }) => kind === 'product')
      .flatMap((term) =>
        locator
          .whereaboutsOf(term)
          .spots.slice(0, 1)
          .map((spot) => ({ spot, word: term.written })),
      )
    const pointers = { sought, mentioned, homes: this.#homesOf(claim, inquiry) }
    const excerpts = excerptsFor(inquiry, pointers, (room - forRelative) / (inquiry.partlyDrawn ? 2 : 1)).filter(
      ({ weight }) => weight >= least,
    )
    const shown = [...excerpts.map(({ sheet }) => sheet.path), ...folders.map(({ path }) => path)]
    const found = inquiry.mentions.flatMap(({ written, paths: [path] }) =>
      path && !shown.includes(path) ? [inquiry.partlyDrawn ? baseName(written) : written] : [],
    )
    return {
      inquiry,
      excerpts,
      folders,
      tallies,
      namesakes,
      found,
      missing,
      absence,
      relative,
      isEnded: ending !== undefined,
    }
  }

  readonly termsOf = oncePer((claim: Claim): Term[] => {
    const terms = termsIn(claim.form === 'code' ? claim.text : wordingOf(claim), this.#usage())
    // A heading's capitals say nothing, nor do those of code.
    return claim.form === 'code' || claim.form === 'heading' ? terms.filter(isSpelled) : terms
  })

  /** Those of the item that it stands under, and the literals of its headings. */
  #termsAbove({ note, start, lead, form }: Claim): Term[] {
    const headings = headingsOver(note.headings, start).map(({ raw }) => `# ${raw}`)
    return [
      ...termsIn(headings.join('\n'), this.#usage()).filter(isSpelled),
      ...(lead && form !== 'row' ? termsIn(note.text.slice(lead.start, lead.end), this.#usage()) : []),
    ]
  }

  #homesOf(claim: Claim, inquiry: Inquiry): Set<string> {
    const { note, start, context } = claim
    const locator = this.locatorIn(inquiry.project)
    const declaring = [...inquiry.names, ...codeNamesIn(context)].flatMap((name) =>
      declarationOf(name, inquiry, locator),
    )
    const next = partitionPoint(note.headings, (heading) => heading.start <= start)
    const section = note.text.slice(note.headings[next - 1]?.start ?? 0, note.headings[next]?.start)
    const named = section.length <= LONGEST_SECTION ? this.#pathsIn(note)(section, inquiry.project) : []
    return new Set([...declaring.map(([{ path }]) => path), ...(named.length <= MOST_HOMES ? named : [])])
  }

  /** The line of the project's own pages that is most like some open work, which may be to write that page. */
  #documentedIn(inquiry: Inquiry): Sought[] {
    const own = new Map([...inquiry.query].filter(([stem]) => inquiry.own.has(stem)))
    const [best] = this.#pagesIn(inquiry.project)
      .find(own, [], () => 1)
      .map((hit) => ({ hit, weight: weightOf(hit, own) }))
      .filter(({ hit }) => !callsOpen(hit.sheet.lines[hit.at] ?? ''))
      .filter(({ hit, weight }) => hit.nearness.size > 1 && weight >= inquiry.whole * LEAST_FIT_OF_PAGE)
      .sort((a, b) => b.weight - a.weight)
    return best ? [{ spot: [best.hit.sheet, best.hit.at], most: 1 }] : []
  }

  /** A passage that tells of the end of what this one says. A log may, though it claims nothing itself. */
  #endingOf(claim: Claim): Claim | undefined {
    return this.#witnesses(claim, this.#likeChanges(), LEAST_LIKENESS_OF_ENDING).find((other) => mayEnd(other, claim))
  }

  /** The passages that say much the same in other words, the nearest first. A copy is no second opinion. */
  relativesOf(claim: Claim, least = LEAST_LIKENESS): Claim[] {
    return this.#witnesses(claim, this.#likeClaims(), least)
  }

  #witnesses(claim: Claim, like: (stems: readonly string[], least: number) => Like<Claim>[], least: number): Claim[] {
    const stems = this.#stemsOf(claim)
    const { note, vault } = claim
    return like(stems, least)
      .slice(0, MOST_RELATIVES)
      .map(({ item }) => item)
      .filter(
        (other) =>
          (other.note !== note || other.context !== claim.context) &&
          other.form !== 'code' &&
          wordsIdOf(other) !== wordsIdOf(claim) &&
          // A verdict that is shared must not rest on memory that only one machine has.
          (other.vault === vault || isInside(vault.project ?? vault.root, other.note.file)) &&
          new Set(this.#stemsOf(other).filter((stem) => stems.includes(stem))).size > 1,
      )
  }

  #besideMemory({ root, paths }: Project): string[] {
    const notes = new Set(this.#notes().map(({ file }) => file))
    return paths().filter((path) => !notes.has(childPath(root, path)))
  }

  readonly #stemsOf = oncePer((claim: Claim) => this.stemsIn(wordingOf(claim)))
}
