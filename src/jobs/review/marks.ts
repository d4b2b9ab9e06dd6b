import { lazy, memoize, oncePer } from '../../base/collections.js'
import { hashOf } from '../../base/text/hash.js'
import type { Verdict } from '../../vault/review/verdicts.js'
import { type Claim, wordsIdOf } from './claims.js'
import { talliesFor } from './counts.js'
import type { Evidence, Inquirer } from './evidence.js'
import { missingIn } from './lookups.js'
import type { CodeSheet } from './project.js'

// A verdict keeps a mark of each piece of its evidence, and holds while each mark still fits. Searching again would not
// do: any commit moves the weights of words a little, and may so reorder what is found.

const HASH_LENGTH = 8
/** Passages that were nearly shown are marked too, so that only a new one lapses a verdict by coming first. */
const FAINT_LIKENESS = 0.25
const MOST_LIKE = 4
/** A line bears on a claim if it has so many of its stems, and this share of them. */
const LEAST_STEMS = 2
const LEAST_SHARE = 0.3

/** Each mark is its kind and then its parts, with a space between them. A path comes last. */
export function marksOf(
  claim: Claim,
  { inquiry, excerpts, folders, tallies, absence, relative }: Evidence,
  inquirer: Inquirer,
): string[] {
  return [
    ...excerpts.map(
      ({ sheet, from, to }) => `code ${hashOfLines(sheet.lines.slice(from, to))} ${to - from} ${sheet.path}`,
    ),
    ...folders.map(({ path, entries }) => `folder ${hashOfLines(entries)} ${path}`),
    ...(relative ? [`note ${wordsIdOf(relative)}`] : []),
    `missing ${hashOfMissing(claim, inquirer)}`,
    ...tallies.map(({ text }) => `count ${hashOfLines([text])}`),
    ...absence.terms.map(({ written }) => `absent ${hashOfLines([written])}`),
    ...(inquiry?.isOpen ? [`nearest-path ${nearestPath(claim, inquirer)}`] : []),
    `nearest ${nearestLine(claim, inquirer)}`,
    ['like', ...inquirer.relatives.of(claim, FAINT_LIKENESS).slice(0, MOST_LIKE).map(wordsIdOf)].join(' '),
  ]
}

/** Tells whether all that a verdict rested on is as it was, and nothing has come that bears more closely on its passage. */
export function markChecker(inquirer: Inquirer): (claim: Claim, verdict: Verdict) => boolean {
  const wordings = lazy(() => new Set(inquirer.passages.map(wordsIdOf)))
  const runsIn = oncePer(({ lines }: CodeSheet) =>
    memoize((count: number) => new Set(lines.map((_, at) => hashOfLines(lines.slice(at, at + count))))),
  )
  const fits = (claim: Claim, mark: string): boolean => {
    const project = inquirer.projectOf(claim.vault)
    const [kind, first = '', ...rest] = mark.split(' ')
    switch (kind) {
      case 'code': {
        const sheet = project?.sheetAt(rest.slice(1).join(' '))
        return sheet !== undefined && runsIn(sheet)(Number(rest[0])).has(first)
      }
      case 'folder':
        return hashOfLines(project?.entriesOf(rest.join(' ')) ?? []) === first
      case 'note':
        return wordings().has(first)
      case 'missing':
        return hashOfMissing(claim, inquirer) === first
      case 'count': {
        const inquiry = inquirer.inquiryOf(claim)
        return inquiry !== undefined && talliesFor(claim, inquiry).some(({ text }) => hashOfLines([text]) === first)
      }
      case 'absent': {
        const term = inquirer.termsOf(claim).find(({ written }) => hashOfLines([written]) === first)
        return !term || !project || inquirer.locatorIn(project).whereaboutsOf(term).presence !== 'code'
      }
      case 'nearest-path':
        return nearestPath(claim, inquirer) <= Number(first)
      case 'nearest':
        return nearestLine(claim, inquirer) <= Number(first)
      case 'like':
        return inquirer.relatives
          .of(claim)
          .slice(0, 1)
          .every((other) => [first, ...rest].includes(wordsIdOf(other)))
      default:
        // A later release may keep more kinds.
        return true
    }
  }
  return (claim, { evidence }) => evidence.every((mark) => fits(claim, mark))
}

function hashOfLines(lines: readonly string[]): string {
  return hashOf(lines.map((line) => line.replace(/\s+/g, '')).join('\n'), HASH_LENGTH)
}

function hashOfMissing(claim: Claim, inquirer: Inquirer): string {
  const inquiry = inquirer.inquiryOf(claim)
  return hashOfLines(inquiry ? missingIn(inquiry) : [])
}

/** It rises when work that a passage calls pending is done, though none of the old evidence changes. */
function nearestLine(claim: Claim, inquirer: Inquirer): number {
  const { own, search } = inquirer.inquiryOf(claim) ?? {}
  return own && search
    ? ifBearing(
        search.mostOnOneLine([...own], ({ worth }) => worth === 1),
        own.size,
      )
    : 0
}

/** The same for work that leaves only a file, such as a page that was to be written. */
function nearestPath(claim: Claim, inquirer: Inquirer): number {
  const { own, project } = inquirer.inquiryOf(claim) ?? {}
  return own && project ? ifBearing(inquirer.pathSearchIn(project).mostInOnePath(own), own.size) : 0
}

function ifBearing(count: number, of: number): number {
  return count >= Math.max(LEAST_STEMS, of * LEAST_SHARE) ? count : 0
}
