import { readlinkSync } from 'node:fs'
import { addTo, memoize, oncePer } from '../../base/collections.js'
import { absolutePath, childPath, folderOf, isInside, isMarkdown, relativePath } from '../../base/paths.js'
import { decodeText } from '../../base/text/decode.js'
import type { Edit } from '../../base/text/span.js'
import { type Boundary, obstacleTo } from '../../edit/boundary.js'
import type { Draft } from '../../edit/draft.js'
import { pathAfter } from '../../edit/plan.js'
import { bytesLike, spliceBytes } from '../../edit/splice.js'
import { MASK } from '../../reading/note/secrets/mask.js'
import type { Source } from '../../reading/source/source.js'
import { walkFiles } from '../../reading/source/walk.js'
import { foldersOf } from '../../vault/file-index.js'
import type { VaultPlan } from '../../workspace/discovery/plan.js'
import { anchorAt, fragmentsFor, spelledFragment } from './anchors.js'
import { isCanvas } from './canvas.js'
import { namedFilesOf, type Pointer, pointersOf } from './pointers.js'
import { type Part, type Rearrangement, type TextPoint, type Trail, trailOf } from './rearrangement.js'
import { Refusal } from './refusal.js'
import { isSymlink, nextState, type Seat, type State } from './state.js'

export interface Relinked extends State {
  /** How many links, refs and imports were rewritten in each note, by its new path. */
  rewritten: Map<string, number>
}

/** A pointer that was alive, on its way through a rearrangement. */
interface Thread {
  pointer: Pointer
  /** Where it stood at the start. */
  origin: Seat
  /** Where its address starts now. */
  at: TextPoint
  /** The file that it must lead to, and the anchor there. */
  goal: { file: string; offset?: number }
  isRewritten?: boolean
}

/**
 * Carries out a rearrangement in a draft, and rewrites whatever would no longer lead where it did, in the notes that
 * `isMinded` picks. The result is read again to prove that. Throws a `Refusal`.
 */
export async function relink(
  before: State,
  change: Rearrangement,
  boundary: Boundary,
  isMinded: (file: string) => boolean = () => true,
): Promise<Relinked> {
  const trail = trailOf(change)
  refuseBreakingSymlinks(before, trail)
  let state = await nextState(before, rearranged(before, change), plansAfter(before, change))
  refuseStrangers(before, state, change, isMinded)

  const threads = [...before.seats].flatMap(([file, seat]) => (isMinded(file) ? threadsOf(seat, before, trail) : []))
  // A link in a heading is part of that heading's name, so the names are settled only once the paths are.
  for (const editsFor of [pathEdits, fragmentEdits]) {
    const edits = new Map<string, Edit[]>()
    for (const thread of threads) {
      const needed = editsFor(thread, state, trail, before)
      if (!needed) throw refusalOf(thread, before)
      for (const edit of needed) addTo(edits, thread.at.file, edit)
      thread.isRewritten ||= needed.length > 0
    }
    state = await withLinkEdits(state, edits, threads, boundary)
  }
  verify(threads, before, state)

  const rewritten = new Map<string, number>()
  for (const { at, isRewritten } of threads) if (isRewritten) rewritten.set(at.file, (rewritten.get(at.file) ?? 0) + 1)
  return { ...state, rewritten }
}

/** The draft with its text and files in their new places, and no link touched. */
function rearranged({ draft, seats }: State, { moves = [], splices = new Map(), successors }: Rearrangement): Draft {
  const plainText = memoize((file: string) => decodeText(draft.bytesOf(file) ?? new Uint8Array()))
  const textOf = (part: Part): string =>
    typeof part === 'string' ? part : plainText(part.file).slice(part.start, part.end)
  const contents = new Map<string, Uint8Array | undefined>()
  for (const [file, own] of splices as NonNullable<Rearrangement['splices']>) {
    const edits = own.map(({ start, end, parts }) => ({ start, end, text: parts.map(textOf).join('') }))
    const old = draft.bytesOf(file)
    const model = own.flatMap(({ parts }) => parts).find((part) => typeof part !== 'string')
    const text = edits.map((edit) => edit.text).join('')
    contents.set(file, old ? edited(old, edits, seats.get(file)) : bytesLike(model && draft.bytesOf(model.file), text))
  }
  for (const file of successors?.keys() ?? []) contents.set(file, undefined)
  // A note that moves is listed even if its bytes stay, so that a later edit of it can be told.
  const placeOf = pathAfter(moves)
  for (const [file, { note }] of seats)
    if (placeOf(file) !== file && !note.unreadable && !contents.has(file)) contents.set(file, draft.bytesOf(file))
  return draft.withContents(contents, { followsMoves: moves.length > 0 }).withMoves(moves)
}

function edited(bytes: Uint8Array, edits: readonly Edit[], seat: Seat | undefined): Uint8Array {
  return spliceBytes(bytes, seat?.canvas ? edits.map(seat.canvas.inJson) : edits)
}

/** A file that is an instruction because one imports it must stay in view while that import is broken. */
function plansAfter({ plans, vaults, draft }: State, change: Rearrangement): VaultPlan[] {
  const { placeOf } = trailOf(change)
  const created = [...(change.splices?.keys() ?? [])].filter((file) => !draft.source.kind(file))
  const strays = created.filter((file) => !plans.some((plan) => !plan.instructionFiles && isInside(plan.root, file)))
  return plans.map((plan, at) => {
    const notes = (vaults[at]?.notes ?? []).map(({ file }) => file)
    const files = [...(plan.instructionFiles ?? []), ...notes, ...strays.filter((file) => isInside(plan.root, file))]
    return { ...plan, instructionFiles: plan.instructionFiles && [...new Set(files.map(placeOf))] }
  })
}

function threadsOf(origin: Seat, before: State, trail: Trail): Thread[] {
  const pointers = [...pointersOf(origin, before.request.machine.home), ...namedFilesOf(origin)]
  // A YAML alias shows one written link twice.
  return [...new Map(pointers.map((pointer) => [addressStart(pointer), pointer])).values()].flatMap((pointer) => {
    const { file, link } = pointer
    if (file === undefined) return []
    const target = before.seats.get(file)
    const offset = link?.fragment ? target && anchorAt(origin.vault, target.note, link.form, link.fragment) : undefined
    const goal = offset === undefined ? { file: trail.placeOf(file) } : trail.heirOf({ file, offset })
    const points = trail.pointsOf({ file: origin.note.file, offset: addressStart(pointer) })
    if (goal) return points.map((at) => ({ pointer, origin, at, goal }))
    if (points.length === 0) return []
    const shown = (path: string): string => relativePath(before.request.machine.cwd, path)
    throw new Refusal(file, `${pointer.text} in ${shown(origin.note.file)} leads to a place that would be gone`)
  })
}

/** A pointer is followed by its address, as its label may be changed on the way. */
function addressStart({ link, start }: Pointer): number {
  return link?.targetAt.start ?? start
}

/** Both kinds of edits are `undefined` if no text would do. */
function pathEdits({ pointer, at, goal }: Thread, { seats }: State, trail: Trail): Edit[] | undefined {
  const seat = seats.get(at.file)
  const placeOf = (path: string): string => (path === pointer.file ? goal.file : trail.placeOf(path))
  const edits = seat && pointer.follow(seat, at.offset - addressStart(pointer), placeOf)
  return edits?.filter(({ start, end, text }) => seat?.note.text.slice(start, end) !== text)
}

function fragmentEdits(thread: Thread, state: State, _: Trail, before: State): Edit[] | undefined {
  const { pointer, goal } = thread
  if (goal.offset === undefined) return []
  const [seat, target, old] = [
    state.seats.get(thread.at.file),
    state.seats.get(goal.file),
    before.seats.get(pointer.file ?? ''),
  ]
  const link = counterpartOf(thread, state)?.link
  if (!seat || !target || !old || !link?.fragment || !link.fragmentAt) return undefined
  if (anchorAt(seat.vault, target.note, link.form, link.fragment) === goal.offset) return []
  const [fragment] = fragmentsFor(seat.vault, target.note, goal.offset, link, old.note)
  const holdsSecret = link.fragment.includes(MASK)
  if (fragment === undefined || holdsSecret) return undefined
  return [{ ...link.fragmentAt, text: spelledFragment(fragment, seat.note, link.form, link.fragmentAt) }]
}

/** Makes the edits, and takes the threads along to their new offsets. */
async function withLinkEdits(
  state: State,
  edits: ReadonlyMap<string, Edit[]>,
  threads: readonly Thread[],
  boundary: Boundary,
): Promise<State> {
  if (edits.size === 0) return state
  const { draft, seats, request } = state
  const contents = [...edits].map(([file, own]) => {
    const obstacle = obstacleTo(draft.originOf(file), boundary)
    const shown = relativePath(request.machine.cwd, draft.originOf(file))
    if (obstacle) throw new Refusal(draft.originOf(file), `links in ${shown} would have to change, but ${obstacle}`)
    return [file, edited(draft.bytesOf(file) ?? new Uint8Array(), own, seats.get(file))] as const
  })
  const next = await nextState(state, draft.withContents(contents, { followsMoves: true }))
  const broken = [...edits.keys()].find((file) => faultsOf(next.seats.get(file)) > faultsOf(seats.get(file)))
  if (broken) {
    const shown = relativePath(request.machine.cwd, draft.originOf(broken))
    throw new Refusal(draft.originOf(broken), `the new name would break the frontmatter of ${shown}`)
  }

  const grown = ({ file, offset }: TextPoint): number =>
    (edits.get(file) ?? []).reduce(
      (sum, { start, end, text }) => (start < offset && end <= offset ? sum + text.length - (end - start) : sum),
      offset,
    )
  for (const thread of threads) {
    const { file, offset } = thread.goal
    thread.at = { file: thread.at.file, offset: grown(thread.at) }
    if (offset !== undefined) thread.goal = { file, offset: grown({ file, offset }) }
  }
  return next
}

/** A new name may mean something else once it stands in the text, so every pointer in a changed note is read again. */
function verify(threads: readonly Thread[], before: State, state: State): void {
  const changed = new Set(state.draft.editedFiles.map(state.draft.placeOf))
  const holds = (thread: Thread): boolean => {
    const { file, offset } = thread.goal
    const { file: reached, link } = counterpartOf(thread, state) ?? {}
    // A link to a bare folder may have gained that folder's note.
    if (reached !== file && folderOf(reached ?? '') !== file) return false
    const [seat, target] = [state.seats.get(thread.at.file), state.seats.get(file)]
    if (offset === undefined) return true
    return (
      !!seat && !!target && !!link?.fragment && anchorAt(seat.vault, target.note, link.form, link.fragment) === offset
    )
  }
  const lost = threads.find(
    (thread) =>
      !thread.pointer.isOnlyNamed && (changed.has(thread.at.file) || changed.has(thread.goal.file)) && !holds(thread),
  )
  if (lost) throw refusalOf(lost, before)
}

const pointersByStart = oncePer((state: State) =>
  memoize((seat: Seat) => new Map(pointersOf(seat, state.request.machine.home).map((one) => [addressStart(one), one]))),
)

function counterpartOf({ at }: Thread, state: State): Pointer | undefined {
  const seat = state.seats.get(at.file)
  const pointers = seat && pointersByStart(state)(seat)
  // A name in a field may have been put in quotes.
  return pointers?.get(at.offset) ?? pointers?.get(at.offset + 1)
}

function refusalOf({ pointer: { file, text }, origin: { note }, goal }: Thread, { request }: State): Refusal {
  const shown = (path: string): string => relativePath(request.machine.cwd, path)
  const place = `${goal.offset === undefined ? '' : 'its place in '}${shown(goal.file)}`
  return new Refusal(
    file === undefined || file === goal.file ? note.file : file,
    `${text} in ${shown(note.file)} cannot be written so that it leads to ${place}`,
  )
}

function faultsOf(seat: Seat | undefined): number {
  return seat?.note.frontmatter?.faults.length ?? 0
}

/** Every Markdown file that moves must be a note before and after, or its links are not known. */
function refuseStrangers(
  before: State,
  after: State,
  change: Rearrangement,
  isMinded: (file: string) => boolean,
): void {
  const shown = (path: string): string => relativePath(before.request.machine.cwd, path)
  const stranger = (change.moves ?? [])
    .flatMap(({ from }) => markdownAt(before.draft.source, from))
    .find((file) => isMinded(file) && !before.seats.has(file))
  if (stranger) {
    const remedy = 'With --preset base --vault DIR, every Markdown file in DIR is a note'
    throw new Refusal(stranger, `${shown(stranger)} is no note of a vault, so its links are not known. ${remedy}`)
  }
  const { placeOf } = trailOf(change)
  for (const file of [...before.seats.keys(), ...(change.splices?.keys() ?? [])]) {
    const seat = after.seats.get(placeOf(file))
    const where = placeOf(file) === file ? '' : `at ${shown(placeOf(file))}, `
    if (isMinded(file) && !seat && !isCanvas(file))
      throw new Refusal(file, `${where}${shown(file)} would not be a note of its vault`)
    if (seat?.note.unreadable && !before.seats.get(file)?.note.unreadable)
      throw new Refusal(file, `${shown(file)} could no longer be read. ${seat.note.unreadable.reason.slice(0, -1)}`)
  }
}

function markdownAt(source: Source, path: string): string[] {
  const files =
    source.kind(path) === 'folder' ? walkFiles(source, path).files.map((one) => childPath(path, one)) : [path]
  return files.filter((file) => isMarkdown(file) && !isSymlink(source, file))
}

function refuseBreakingSymlinks({ vaults, draft, request }: State, { placeOf }: Trail): void {
  const shown = (path: string): string => relativePath(request.machine.cwd, path)
  const paths = vaults.flatMap(({ root, files }) =>
    [...files, ...foldersOf(files)].map((path) => childPath(root, path)),
  )
  for (const link of paths.filter((path) => isSymlink(draft.source, path))) {
    const written = readlinkSync(draft.originOf(link))
    const target = absolutePath(folderOf(link), written)
    if (absolutePath(folderOf(placeOf(link)), written) === placeOf(target)) continue
    const mover = placeOf(link) === link ? target : link
    throw new Refusal(mover, `the symbolic link ${shown(link)} would no longer lead to ${shown(placeOf(target))}`)
  }
}

/** The vaults with one more note, an empty one, to learn what it would be and how to link to it. */
export function withNewNote(before: State, file: string): Promise<State> {
  const change = { splices: new Map([[file, []]]) }
  return nextState(before, rearranged(before, change), plansAfter(before, change))
}
