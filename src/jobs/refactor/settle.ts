import { addTo, groupBy } from '../../base/collections.js'
import { UsageError } from '../../base/errors.js'
import type { Boundary } from '../../edit/boundary.js'
import { Draft } from '../../edit/draft.js'
import { pathAfter } from '../../edit/plan.js'
import type { CheckRequest } from '../../workspace/check.js'
import type { Finding } from '../../workspace/engine/finding.js'
import { filesChangedBy } from '../../workspace/engine/protection.js'
import { applyBatch, chooseBatch, WHOLE_BATCH } from './batch.js'
import { type Choice, choiceOf } from './chosen-fixes.js'
import { type JudgedDraft, judgeDraft, newErrors, plansOf, requestOn } from './judged-draft.js'
import { Refusal } from './refusal.js'
import { relink } from './relink.js'
import type { Spot } from './spots.js'
import { stateOf } from './state.js'
import { type Fixable, isRegeneration, vetter, type Withheld } from './vetting.js'

export interface SettleOptions {
  unsafe: boolean
  boundary: Boundary
  /** Files of the disk that someone else is writing. */
  busyFiles: ReadonlySet<string>
  /** Only the findings at these are fixed. */
  spots?: readonly Spot[]
}

export interface Settled {
  first: JudgedDraft
  last: JudgedDraft
  applied: Fixable[]
  /** Among the findings of `last`. */
  withheld: Withheld[]
  /** The findings of `last` that were asked for and have only an unsafe fix. */
  guesses: Finding[]
}

/** Harm that a batch did, and the files that it may come from. */
interface Harm {
  files: string[]
  reason: string
  /** It is a cap that was passed, which any like fix would pass too. */
  isCap?: boolean
}

/** A rule that has changed one file in this many passes never settles. */
const MOST_PASSES = 30
const MOST_TRIALS = 400

/** Applies fixes in memory, pass after pass, until none is left that can be applied without harm. */
export async function settle(request: CheckRequest, options: SettleOptions): Promise<Settled> {
  const first = await judgeDraft(Draft.ofDisk(request.unsaved), request)
  const restless = new Set<string>()
  for (;;) {
    const outcome = await new Settling(request, options, first, restless).run()
    if (!Array.isArray(outcome)) return outcome
    for (const rule of outcome) restless.add(rule)
  }
}

class Settling {
  private current: JudgedDraft
  private readonly applied: Fixable[] = []
  /** Regenerations that applied fixes have made necessary, whichever rules were asked for. */
  private readonly owed = new Set<string>()
  private keys = new Map<Fixable, string>()
  /** Reasons, by key. */
  private readonly harmful = new Map<string | undefined, string>()
  /** How many fixes may change a file in one trial. It is halved to find the harmful one among several. */
  private readonly quotas = new Map<string, number>()
  private readonly passes = new Map<string, number>()
  private readonly isChosen: Choice

  constructor(
    private readonly request: CheckRequest,
    private readonly options: SettleOptions,
    private readonly first: JudgedDraft,
    private readonly restless: ReadonlySet<string>,
  ) {
    this.current = first
    this.isChosen = options.spots ? choiceOf(options.spots, first, request.machine.cwd) : () => true
  }

  /** Gives the outcome, or else the rules that do not settle. */
  async run(): Promise<Settled | string[]> {
    let isBlameOld = false
    for (let trial = 0; ; trial++) {
      const { candidates, withheld } = await this.sort()
      const batch = chooseBatch(candidates, this.quotas)
      if (trial === MOST_TRIALS)
        withheld.push(...candidates.map((finding) => ({ finding, reason: 'this run has tried enough; run it again' })))
      if (trial === MOST_TRIALS || (batch.length === 0 && !isBlameOld)) {
        const guesses = this.current.checked.findings.filter(
          (one) => one.fix?.safety === 'unsafe' && this.isChosen(one),
        )
        return { first: this.first, last: this.current, applied: this.applied, withheld, guesses }
      }
      if (batch.length === 0) {
        // What did harm then may do none now, and a second run must find nothing left to do.
        this.harmful.clear()
        isBlameOld = false
        continue
      }
      const isFullPass = batch.length === chooseBatch(candidates, new Map()).length
      const harms = await this.attempt(batch)
      this.blame(harms, batch, candidates)
      if (harms.length > 0) continue
      isBlameOld = this.harmful.size > 0
      const restless = isFullPass ? this.count(batch) : []
      if (restless.length > 0) return restless
    }
  }

  /** Parts the fixes on offer into those to try and those to withhold. */
  private async sort(): Promise<{ candidates: Fixable[]; withheld: Withheld[] }> {
    const { draft, checked, errors } = this.current
    const chosen = checked.findings.filter(this.isChosen)
    const asked = new Set(chosen.map(({ rule, file }) => `${rule}\0${file}`))
    const isOwed = ({ rule, file }: Finding): boolean => this.owed.has(file) && !asked.has(`${rule}\0${file}`)
    const offered = [...chosen, ...(this.owed.size > 0 ? (await errors()).filter(isOwed) : [])].filter(
      (finding): finding is Fixable =>
        finding.fix?.safety === 'safe' || (finding.fix !== undefined && this.options.unsafe),
    )
    this.keys = keysOf(offered)
    const vet = vetter(draft, this.options.boundary, this.options.busyFiles)
    const objections = offered.map((finding) => {
      const reason = this.restless.has(finding.rule)
        ? 'the fixes of this rule never settle'
        : this.harmful.get(this.keys.get(finding))
      return reason === undefined ? vet(finding) : { finding, reason }
    })
    return {
      candidates: offered.filter((_, at) => !objections[at]),
      withheld: objections.filter((one) => one !== undefined),
    }
  }

  /** Keeps the batch if it does no harm. */
  private async attempt(batch: readonly Fixable[]): Promise<Harm[]> {
    const moves = batch.flatMap(({ fix }) => fix.moves ?? [])
    let draft = applyBatch(this.current.draft, batch)
    let next: JudgedDraft
    try {
      if (moves.length > 0) {
        const plans = await plansOf(draft, this.request)
        const before = await stateOf(draft, plans, requestOn(draft, this.request))
        draft = (await relink(before, { moves }, this.options.boundary)).draft
      }
      next = await judgeDraft(draft, this.request)
    } catch (error) {
      if (error instanceof Refusal) return [{ files: error.file ? [error.file] : [], reason: error.reason }]
      if (error instanceof UsageError) return [{ files: [], reason: 'the vault could not be checked after it' }]
      throw error
    }
    const fresh = newErrors(await this.current.errors(), await next.errors(), pathAfter(moves))
    const outdated = fresh.filter(({ fix }) => fix && isRegeneration(fix))
    const placeBefore = (file: string): string => this.current.draft.placeOf(draft.originOf(file))
    const harms = fresh
      .filter((error) => !outdated.includes(error))
      .map(({ rule, file, related, amount }) => ({
        files: [file, ...related.map((place) => place.file)].map(placeBefore),
        reason: `it would bring a new ${rule} error`,
        isCap: amount !== undefined,
      }))
    if (harms.length > 0) return harms
    for (const { file } of outdated) this.owed.add(file)
    for (const finding of batch) this.applied.push(finding)
    for (const [file, quota] of this.quotas) this.quotas.set(file, quota * 2)
    this.current = next
    return []
  }

  /** Marks a lone suspect as harmful, and has several tried in smaller numbers. */
  private blame(harms: readonly Harm[], batch: readonly Fixable[], candidates: readonly Fixable[]): void {
    const byFile = new Map<string, Fixable[]>()
    for (const finding of batch) for (const file of filesChangedBy(finding)) addTo(byFile, file, finding)
    for (const { files, reason, isCap } of harms) {
      const file = files.find((one) => byFile.has(one)) ?? WHOLE_BATCH
      const [suspect, ...others] = byFile.get(file) ?? batch
      if (!suspect) continue
      if (others.length > 0) {
        this.quotas.set(file, Math.ceil((others.length + 1) / 2))
        continue
      }
      const alike = isCap
        ? candidates.filter((one) => one.rule === suspect.rule && filesChangedBy(one).includes(file))
        : []
      for (const finding of [suspect, ...alike]) this.harmful.set(this.keys.get(finding), reason)
    }
  }

  /** Counts a pass, and gives the rules that have had too many. */
  private count(batch: readonly Fixable[]): string[] {
    const rulesByKey = new Map(batch.map(({ rule, file }) => [`${rule}\0${this.current.draft.originOf(file)}`, rule]))
    return [...rulesByKey].flatMap(([key, rule]) => {
      const passes = (this.passes.get(key) ?? 0) + 1
      this.passes.set(key, passes)
      return passes < MOST_PASSES ? [] : [rule]
    })
  }
}

/** Keys that are the same from pass to pass, wherever a finding has got to. Like findings are numbered. */
function keysOf(findings: readonly Fixable[]): Map<Fixable, string> {
  const alike = groupBy(findings, ({ rule, file, subjects, fix }) =>
    [rule, file, fix.description, ...subjects].join('\0'),
  )
  return new Map([...alike].flatMap(([key, some]) => some.map((finding, at) => [finding, `${key}\0${at}`] as const)))
}
