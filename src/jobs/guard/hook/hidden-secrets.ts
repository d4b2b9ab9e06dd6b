import { groupBy } from '../../../base/collections.js'
import { lineLengthsOf, type Span } from '../../../base/text/span.js'
import { type NoteData, type Secret, type Suppression, unreadableNote } from '../../../reading/note/types.js'
import type { Note } from '../../../vault/note.js'
import type { Reading } from '../../../vault/reader.js'
import { SECRET_RULE } from '../../secret-rule.js'

// A write must not decide how it is judged. It could hide a secret behind a disable comment, or behind a type for
// which the rule is off.

/** A comment that switches off the secret check. */
interface Cover extends Span {
  /** 0 for a line, 1 for a stretch, 2 for the file. */
  reach: number
}

/**
 * The proposed note with nothing but the secrets that it hides by its own doing, under the frontmatter that it had
 * before. `reported` are the offsets of those that need no second look.
 */
export function hiddenSecrets(
  before: Note | undefined,
  after: Note,
  reported: ReadonlySet<number>,
): Reading | undefined {
  const { text, secrets: all } = after
  const [oldCovers, covers] = [coversOf(before), coversOf(after)]
  const reachBefore = new Map(
    [...groupBy(before?.secrets ?? [], ({ mark }) => mark)].map(([mark, same]) => [mark, widestOver(oldCovers, same)]),
  )
  const wasCovered = ({ mark }: Secret, { reach }: Cover): boolean => (reachBefore.get(mark) ?? -1) >= reach
  const isWider = hasWidened(before?.text ?? '', oldCovers, text, covers)
  // A stretch or file that a person has set aside for samples may get more of them.
  const setAside = covers.filter(
    (cover) =>
      cover.reach > (isWider ? 1 : 0) && all.some((secret) => holds(cover, secret) && wasCovered(secret, cover)),
  )
  const secrets = all.filter((secret) => {
    if (reported.has(secret.start)) return false
    const over = covers.filter((cover) => holds(cover, secret))
    // Nothing tells what the comments of an unreadable note covered.
    if (over.length === 0 || before?.unreadable) return !reachBefore.has(secret.mark)
    return !over.every((cover) => wasCovered(secret, cover) || isWithin(cover, setAside, secret))
  })
  if (secrets.length === 0) return undefined
  const note: NoteData = {
    ...unreadableNote('', ''),
    unreadable: undefined,
    frontmatter: before?.frontmatter,
    secrets,
  }
  return {
    entry: { file: '', hash: '', note, lineLengths: lineLengthsOf(text), facts: {} },
    text,
    values: [],
    failures: [],
  }
}

function coversOf(note: Note | undefined): Cover[] {
  return (note?.suppressions ?? []).flatMap(({ covers, end }: Suppression) => {
    const span = covers[SECRET_RULE] ?? covers['*']
    return span ? [{ ...span, reach: span.start === 0 ? 2 : span.start === end ? 1 : 0 }] : []
  })
}

function holds(cover: Cover, { start }: Span): boolean {
  return cover.start <= start && start < cover.end
}

function isWithin({ reach }: Cover, setAside: readonly Cover[], secret: Secret): boolean {
  return setAside.some((cover) => cover.reach >= reach && holds(cover, secret))
}

function widestOver(covers: readonly Cover[], secrets: readonly Secret[]): number {
  return Math.max(-1, ...covers.filter((cover) => secrets.some((one) => holds(cover, one))).map(({ reach }) => reach))
}

/** A stretch has lost its closing comment, or has taken in a line that stood outside. */
function hasWidened(oldText: string, oldCovers: readonly Cover[], text: string, covers: readonly Cover[]): boolean {
  const [before, after] = [linesAround(oldText, oldCovers), linesAround(text, covers)]
  const count = (lines: Map<string, string[]>, line: string): number => lines.get(line)?.length ?? 0
  const isTakenIn = (line: string): boolean =>
    count(after.inside, line) > count(before.inside, line) && count(after.outside, line) < count(before.outside, line)
  return (after.isOpen && !before.isOpen) || [...after.inside.keys()].some(isTakenIn)
}

function linesAround(text: string, covers: readonly Cover[]) {
  const stretches = covers.filter(({ reach }) => reach > 0)
  const lines = [...text.matchAll(/\S.*/g)]
  const sides = groupBy(lines, ({ index }) => stretches.some((cover) => holds(cover, { start: index, end: index })))
  const tally = (isInside: boolean) =>
    groupBy(
      (sides.get(isInside) ?? []).map(([line]) => line),
      String,
    )
  return { inside: tally(true), outside: tally(false), isOpen: stretches.some(({ end }) => end > text.length) }
}
