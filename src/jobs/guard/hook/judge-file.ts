import { lazy, memoize } from '../../../base/collections.js'
import { shorten } from '../../../base/text/phrases.js'
import type { FileWrite } from '../../../edit/plan.js'
import { repositoryAround } from '../../../reading/git/repository.js'
import type { Note } from '../../../vault/note.js'
import type { Reading } from '../../../vault/reader.js'
import type { Vault } from '../../../vault/vault.js'
import { type CheckRequest, check, type Run } from '../../../workspace/check.js'
import type { Place } from '../../../workspace/discovery/locate.js'
import { plansAround } from '../../../workspace/discovery/memory.js'
import type { Failure, Finding } from '../../../workspace/engine/finding.js'
import { SECRET_RULE } from '../../secret-rule.js'
import { compareRuns, plansAt } from '../compare-runs.js'
import type { Trail } from './change.js'
import { hiddenSecrets } from './hidden-secrets.js'
import { aloneRequest, denyTest, isLinted, type LoneNote, loneNoteAt } from './lone-note.js'
import { lossOf, mayLose } from './loss.js'
import { shownPath } from './wording.js'

/** One file before and after a tool's call. */
export interface Outcome extends Trail {
  present?: Uint8Array
  old?: string
  /** `null` once it is deleted, and `undefined` where that cannot be foreseen. */
  text?: string | null
}

export interface Judgement {
  /** They deny the call. */
  errors: Finding[]
  notices: string[]
  failures: readonly Failure[]
  /** `deed` goes on from "this write". */
  loss?: { deed: string; root: string; write: FileWrite }
}

/** The disk as it is, and as all of the call's writes together would leave it. */
interface Trial {
  today: CheckRequest
  proposed: CheckRequest
  renames: ReadonlyMap<string, string>
  places: ReadonlyMap<string, Place>
}

type Runner = (moment: CheckRequest) => Promise<Run>

/** Gives what there is to say of one of a call's files: one judgement, or none. */
export function fileJudge({ today, proposed, renames, places }: Trial): (outcome: Outcome) => Promise<Judgement[]> {
  const wholeRunners = new Map<string, Runner>()
  /** The rest of the vault is read only when a rule that may deny cannot do without it, and then once. */
  const runnerFor = async (place: Place, lone: LoneNote): Promise<Runner> => {
    const keepsRule = denyTest(lone.settings)
    if (lone.standsAlone) return (moment) => check({ ...aloneRequest(lone, moment), keepsRule })
    const key = [lone.plan.root, lone.plan.instructionFiles].join()
    if (!wholeRunners.has(key)) {
      const plans = await plansAround(place, lone.plan, proposed)
      const run: Runner = (moment) => check({ ...moment, plans: plansAt(plans, moment.source), keepsRule })
      wholeRunners.set(key, memoize(run))
    }
    return wholeRunners.get(key) as Runner
  }

  return async (outcome) => {
    const { origin, file, old, text } = outcome
    const [oldPlace, newPlace] = [places.get(origin), text === null ? undefined : places.get(file)]
    const formerNote = lazy(async () => (oldPlace && old !== undefined ? loneNoteAt(oldPlace, today) : undefined))
    // A layout may be known by its notes' frontmatter, which this very write could take away.
    const lone = (newPlace && (await loneNoteAt(newPlace, proposed))) ?? (await formerNote())
    const place = lone && places.get(lone.file)
    if (!lone || !place) return []

    const run = await runnerFor(place, lone)
    const after = await run(proposed)
    const earlier = lazy(async () => {
      const former = origin !== lone.file && lone.standsAlone && (await formerNote())
      return former && oldPlace ? (await runnerFor(oldPlace, former))(today) : run(today)
    })
    const errors = after.findings.filter(({ severity }) => severity === 'error')
    const before = errors.length > 0 ? (await earlier()).findings : []
    const { fresh, grown, unchanged } = compareRuns(before, errors, renames)
    const next = noteIn(after.vaults, file)
    const reported = new Set(
      errors.flatMap((one) => (one.rule === SECRET_RULE && one.file === file ? [one.start] : [])),
    )
    if (next && next.secrets.length > reported.size) {
      const hidden = hiddenSecrets(noteIn((await earlier()).vaults, origin), next, reported)
      if (hidden) fresh.push(...(await secretErrors(lone, proposed, hidden)))
    }
    const shown = shownPath(today.machine.cwd, file)
    const notices = [...overCapNotices(grown, unchanged, file, shown), ...uncheckedNotices(next, shown)]
    const mayHaveLost = old && fresh.length === 0 && mayLose(old, text ?? '')
    const loss = mayHaveLost ? lossIn(outcome, noteIn((await earlier()).vaults, origin), next, shown) : undefined
    const { failures } = after
    if (fresh.length + notices.length + failures.length === 0 && !loss) return []
    if (isLinted(lone, (proposed.source.kind(lone.file) ? proposed : today).source))
      return [{ errors: fresh, notices, failures, loss: loss && { ...loss, root: lone.plan.root } }]
    // Git ignores the note, but commits it all the same if it tracks it.
    const secrets = fresh.filter(({ rule }) => rule === SECRET_RULE)
    const isTracked = secrets.length > 0 && repositoryAround(today.source, lone.plan.root, {})?.isTracked(file)
    return isTracked ? [{ errors: secrets, notices: [], failures: [] }] : []
  }
}

function lossIn(
  { origin, file, present, text }: Outcome,
  before: Note | undefined,
  after: Note | undefined,
  shown: string,
): { deed: string; write: FileWrite } | undefined {
  if (!before) return undefined
  const write = {
    file: origin,
    before: present,
    after: origin === file && text !== null ? Buffer.from(text ?? '') : undefined,
  }
  if (text === null) return { deed: `deletes ${shown}`, write }
  const lost = after && !after.unreadable && lossOf(before, after)
  return lost ? { deed: `drops from ${shown} ${lost}`, write } : undefined
}

async function secretErrors(lone: LoneNote, proposed: CheckRequest, standIn: Reading): Promise<Finding[]> {
  const mayDeny = denyTest(lone.settings)
  const { findings } = await check({
    ...aloneRequest(lone, proposed),
    standIn,
    keepsRule: (rule) => rule.id === SECRET_RULE && mayDeny(rule),
  })
  const reason =
    'A write cannot exempt a secret, by a disable comment or otherwise. If it is a sample, put EXAMPLE in it.'
  return findings
    .filter(({ severity }) => severity === 'error')
    .map((finding) => ({ ...finding, help: `${finding.help} ${reason}`, fix: undefined }))
}

function noteIn(vaults: readonly Vault[], file: string): Note | undefined {
  return vaults.flatMap((vault) => vault.noteAt(file) ?? [])[0]
}

function overCapNotices(grown: Finding[], unchanged: Finding[], file: string, shown: string): string[] {
  const over = [...grown, ...unchanged].find((finding) => finding.file === file && finding.amount !== undefined)
  if (!over) return []
  const change = grown.includes(over) ? 'takes it further over' : 'leaves it over'
  const detail = shorten(`${over.message} ${over.help ?? ''}`, 900)
  return [`brainlint: ${shown} was already over its cap, and this write ${change}. ${detail}`]
}

/** Silence would pass for a clean result. */
function uncheckedNotices(note: Note | undefined, shown: string): string[] {
  return note?.unreadable ? [`brainlint could not check this write to ${shown}. ${note.unreadable.reason}`] : []
}
