import { memoize, oncePer, partitionPoint } from '../../base/collections.js'
import type { Note } from '../../vault/note.js'
import type { Claim } from './claims.js'
import { alteredLinesOf } from './copies.js'
import { requirementsFor } from './manifests.js'
import { codeNamesIn, pathsIn } from './mentions.js'
import type { Project } from './project.js'
import type { Inquiry } from './question.js'
import { bareName, declaredOn, isComment } from './sources.js'
import type { Term } from './terms.js'
import { type Locator, type Spot, textAt } from './whereabouts.js'

/** A line that has the very thing that a passage names. It is shown before any that only shares its words. */
interface Sought {
  spot: Spot
  /** How many lines of its block are worth showing. */
  most: number
  /** The passage quotes it otherwise than it stands. */
  isAltered?: boolean
}

/** What is known of where to look, before any search by words. */
export interface Pointers {
  sought: readonly Sought[]
  /** A line for each product that the passage names, in case no other has its first word, which is in small letters. */
  mentioned: readonly { word: string; spot: Spot }[]
  /** The files that declare what the passage or its heading names, and those that its section names. */
  homes: ReadonlySet<string>
}

const [ONE_LINE, FEW_LINES, BODY_LINES, COPY_LINES] = [1, 3, 12, 18]
const MOST_NAMES = 5
const MOST_USED = 3
/** A name that so many files declare is no one thing. */
const MOST_DECLARATIONS = 2
/** A longer section, or one that names more files, is not about one of them. */
const [LONGEST_SECTION, MOST_HOMES] = [3000, 3]

export function pointersFor(
  claim: Claim,
  inquiry: Inquiry,
  locator: Locator,
  { terms, scripts, others }: { terms: readonly Term[]; scripts: readonly Spot[]; others: readonly Spot[] },
): Pointers {
  const { names, spans, project } = inquiry
  const required = requirementsFor(claim, [...terms.map(({ written }) => written), ...names, ...spans], project)
  const declaring = [...names, ...codeNamesIn(claim.context)].flatMap((name) => declarationOf(name, inquiry, locator))
  return {
    sought: [
      ...required.map((spot) => ({ spot, most: ONE_LINE })),
      ...scripts.map((spot) => ({ spot, most: scripts.length > 2 ? ONE_LINE : FEW_LINES })),
      ...soughtFor(claim, inquiry, terms, locator),
      ...others.map((spot) => ({ spot, most: ONE_LINE })),
    ],
    mentioned: terms.flatMap((term) => {
      const [spot] = term.kind === 'product' ? locator.whereaboutsOf(term).spots : []
      return spot ? [{ spot, word: term.written.replace(/[ .].*/, '').toLowerCase() }] : []
    }),
    homes: new Set([...declaring.map(([{ path }]) => path), ...pathsOfSection(claim, project)]),
  }
}

function pathsOfSection({ note, start }: Claim, project: Project): string[] {
  return sectionPathsIn(project)(note)(partitionPoint(note.headings, (heading) => heading.start <= start))
}

const sectionPathsIn = oncePer((project: Project) =>
  oncePer((note: Note) =>
    memoize((next: number) => {
      const section = note.text.slice(note.headings[next - 1]?.start ?? 0, note.headings[next]?.start)
      const named =
        section.length <= LONGEST_SECTION ? pathsIn(section, note, project).flatMap(({ paths }) => paths) : []
      return named.length <= MOST_HOMES ? named : []
    }),
  ),
)

/** The declarations of a passage's routes and names, and the lines that spell its literals. */
function soughtFor(claim: Claim, inquiry: Inquiry, terms: readonly Term[], locator: Locator): Sought[] {
  const spotsOf = (kind: Term['kind']): Spot[][] =>
    terms.filter((term) => term.kind === kind).map((term) => locator.whereaboutsOf(term).spots)
  const routes = spotsOf('route')
  const declared = inquiry.names.flatMap((name) => declarationOf(name, inquiry, locator)).slice(0, MOST_NAMES)
  // A block that copies a declaration can only be held against the whole of it.
  const copied =
    claim.form === 'code'
      ? declared.filter((spot) => {
          const names = declaredOn(textAt(spot), spot[0].path)
          return claim.text
            .split('\n')
            .some((line) => declaredOn(line, spot[0].path).some((one) => names.includes(one)))
        })
      : []
  const count = routes.length + declared.length
  const most = count === 1 ? BODY_LINES : count <= 3 ? FEW_LINES : ONE_LINE
  return [
    ...alteredLinesOf(claim, inquiry).map((spot) => ({ spot, most: ONE_LINE, isAltered: true })),
    ...copied.map((spot) => ({ spot, most: Math.ceil(COPY_LINES / copied.length) })),
    // One address may be declared once for each method.
    ...routes.flatMap((spots) =>
      spots.slice(0, count === 1 ? 3 : 1).map((spot, at) => ({ spot, most: at ? ONE_LINE : most })),
    ),
    // A class's first lines say little, so its own words are searched for in its file.
    ...declared.map((spot) => ({ spot, most: /\bclass |^object /.test(textAt(spot)) ? ONE_LINE : most })),
    ...inquiry.names
      .slice(0, MOST_USED)
      .flatMap((name) => useOf(name, inquiry))
      .map((spot) => ({ spot, most: FEW_LINES })),
    ...spotsOf('literal').flatMap((spots) => spots.slice(0, 1).map((spot) => ({ spot, most: ONE_LINE }))),
  ]
}

function declarationOf(name: string, { files }: Inquiry, locator: Locator): Spot[] {
  const spots = locator.declarationsOf(name)
  const named = spots.filter(([sheet]) => files.some((file) => file.sheet === sheet))
  return (named.length > 0 ? named : spots.length <= MOST_DECLARATIONS ? spots : []).slice(0, 1)
}

/** The first call of a function in a file that the passage names, if it is declared elsewhere. */
function useOf(name: string, { files }: Inquiry): Spot[] {
  const call = new RegExp(`(?<!\\w)${name}\\(`)
  return files.slice(0, 1).flatMap(({ sheet }): Spot[] => {
    const at =
      sheet.worth > 0 ? sheet.lines.findIndex((line) => line.includes(name) && call.test(line) && !isComment(line)) : -1
    return at === -1 ? [] : [[sheet, at]]
  })
}

/** A line of another file that uses a file by its name, which tells what it is for. */
export function userOf({ path }: { path: string }, { search }: Inquiry): Spot | undefined {
  const name = bareName(path)
  const stems = search.stemsIn(name).slice(-1)
  if (!stems[0]?.includes('_')) return undefined
  return search.linesWith(stems, 50)?.find(([sheet]) => sheet.path !== path && sheet.worth > 0.5)
}
