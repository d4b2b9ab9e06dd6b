import { lazy, memoize, oncePer } from '../../base/collections.js'
import { baseName, childPath } from '../../base/paths.js'
import { shorten } from '../../base/text/phrases.js'
import { estimateTokens } from '../../base/text/tokens.js'
import { type Absence, absenceIn, NO_ABSENCE } from './absence.js'
import type { Claim } from './claims.js'
import { type Tally, talliesFor } from './counts.js'
import { type Excerpt, excerptsFor } from './excerpts.js'
import { LineSearch } from './line-search.js'
import { foldersFor, type Listing, missingIn, onlyInSamples } from './lookups.js'
import { scriptsFor } from './manifests.js'
import { type Namesake, namesakesFor, PathSearch } from './namesakes.js'
import { isOrder } from './odds.js'
import { pagesAmong, reportOn } from './pages.js'
import { type Project, projectFinder } from './project.js'
import { type Inquiry, inquiryInto } from './question.js'
import { Relatives } from './relatives.js'
import { pointersFor } from './sought.js'
import { type Term, termsAbove, termsOf, usageIn } from './terms.js'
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
  namesakes: Namesake[]
  /** The passage of another note or section that bears most on it. */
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
const NAME_OF_A_STYLE = /^(?:upper|lower|screaming|snake|camel|pascal|kebab)[a-z_]*case$/i
export const LONGEST_RELATIVE = 200

function isPattern(name: string, text: string): boolean {
  return text.replaceAll('**', '').includes(`*${name}`)
}

/** Gathers evidence for some passages of a memory. The code is read once, and only when it is needed. */
export class Inquirer {
  readonly stemsIn = stemmer()
  readonly projectOf = projectFinder()
  readonly relatives: Relatives
  /** The stems that any question may ask for. */
  readonly wanted = lazy(() => {
    const stems = new Set<string>()
    for (const { text, context } of this.asked)
      for (const some of [this.stemsIn(text), this.stemsIn(context), pairsIn(text)])
        for (const stem of some) stems.add(stem)
    return stems
  })
  readonly locatorIn = memoize((project: Project) => new Locator(project, this.#searchIn(project)))
  readonly pathSearchIn = memoize((project: Project) => new PathSearch(this.#besideMemory(project), this.stemsIn))
  readonly termsOf = oncePer((claim: Claim): Term[] => termsOf(claim, this.#usage()))
  readonly #searchIn = memoize((project: Project) => new LineSearch(project.sheets(), this.wanted()))
  readonly #pagesIn = memoize(
    (project: Project) => new LineSearch(pagesAmong(this.#besideMemory(project), project), this.wanted()),
  )
  readonly #notes = lazy(() => [...new Set(this.passages.map(({ note }) => note))])
  readonly #usage = lazy(() => usageIn(this.#notes().map(({ text }) => text)))

  constructor(
    /** All that the memory has. */
    readonly passages: readonly Claim[],
    private readonly asked: readonly Claim[],
  ) {
    this.relatives = new Relatives(passages, this.stemsIn)
  }

  readonly inquiryOf = oncePer((claim: Claim): Inquiry | undefined => {
    const project = this.projectOf(claim.vault)
    return project && inquiryInto(claim, project, this.#searchIn(project), this.stemsIn)
  })

  evidenceFor(claim: Claim): Evidence {
    const inquiry = this.inquiryOf(claim)
    const { relative, isEnded } = this.relatives.bestFor(claim)
    if (!inquiry) return { ...NO_EVIDENCE, relative, isEnded }
    const { project } = inquiry
    const locator = this.locatorIn(project)
    const terms = this.termsOf(claim)
    const scripts = scriptsFor(claim.text, project)
    const missing = [
      // Neither `snake_case` nor `*_test.go` is said to be in the project.
      ...missingIn(inquiry).filter((name) => !NAME_OF_A_STYLE.test(name) && !isPattern(name, claim.text)),
      ...onlyInSamples(claim, inquiry).map((name) => `${name} (but in tests or samples)`),
      ...scripts.absent,
    ]
    const absence = absenceIn(claim, inquiry, locator, { terms, above: termsAbove(claim, this.#usage()), missing })
    const folders = foldersFor(claim, inquiry)
    const tallies = talliesFor(claim, inquiry)
    const namesakes = namesakesFor(inquiry, () => this.pathSearchIn(project))

    const listed = [...[...folders, ...tallies].map(({ text }) => text), ...namesakes.map(({ path }) => path)]
    const fixed = [claim.text, claim.context, ...missing, ...listed].join('\n')
    const room = Math.max(LEAST_EVIDENCE_TOKENS, PACKET_TOKENS - estimateTokens(fixed))
    const beside = estimateTokens(shorten(relative?.text ?? '', LONGEST_RELATIVE)) / 2
    const report = inquiry.isOpen ? reportOn(inquiry, this.#pagesIn(project)) : undefined
    const others = [...tallies.map(({ sample }) => sample), report].filter((spot) => spot !== undefined)
    const pointers = pointersFor(claim, inquiry, locator, { terms, scripts: scripts.spots, others })
    const least = isOrder(claim) ? inquiry.whole * LEAST_FIT_OF_ORDER : 0
    const excerpts = excerptsFor(inquiry, pointers, (room - beside) / (inquiry.partlyDrawn ? 2 : 1)).filter(
      ({ weight }) => weight >= least,
    )
    const shown = [...excerpts.map(({ sheet }) => sheet.path), ...folders.map(({ path }) => path)]
    const found = inquiry.mentions.flatMap(({ written, paths: [path] }) =>
      path && !shown.includes(path) ? [inquiry.partlyDrawn ? baseName(written) : written] : [],
    )
    return { inquiry, excerpts, folders, tallies, namesakes, found, missing, absence, relative, isEnded }
  }

  #besideMemory({ root, paths }: Project): string[] {
    const notes = new Set(this.#notes().map(({ file }) => file))
    return paths().filter((path) => !notes.has(childPath(root, path)))
  }
}
