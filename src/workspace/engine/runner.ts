import type { NoteContext, Report, Rule, RuleContext } from '../../api/rule.js'
import { areSameLists, groupBy, isSameData, lazy } from '../../base/collections.js'
import { Cell } from '../../base/graph.js'
import { reportProgress } from '../../base/progress.js'
import { MappedRows, type Rows } from '../../base/rows.js'
import { type Derivations, derived } from '../../vault/derived.js'
import type { Note } from '../../vault/note.js'
import { type Declaration, declare } from '../../vault/trace/declarations.js'
import type { Location, Reported } from './finding.js'
import type { OpenVault } from './open-vaults.js'
import type { Pace } from './pace.js'
import { hasRemarks, type Said, Tally } from './tally.js'

/** What the rules that run last are told. */
export type Idle = Pick<RuleContext<unknown>, 'idleRulesOf' | 'idleIgnores'>

const notesJudgedBy = derived(
  (vault, rule: string) => vault.notes.filter((note) => vault.rules.judges(rule, note)),
  areSameLists,
)

const [LOCAL_RUNS, OTHER_RUNS, VAULT_RUNS] = [
  declare({ kind: 'stored' }),
  declare({ kind: 'stored' }),
  declare({ kind: 'stored' }),
]

/** The runs of some rules on each note. The last two are views of the first, so that no snapshot goes over every run. */
interface NoteRuns {
  tallies: MappedRows<Note, NoteTally>
  findings(): Rows<Reported[]>
  remarks(): Rows<NoteTally>
}

type NoteTally = Said & { note: Note }

/** Equal offsets are equal places only in a text that has not changed. */
function isSameTally(old: NoteTally, fresh: NoteTally): boolean {
  const isSettled = ({ file, end }: Location): boolean => end === 0 || file === fresh.note.file
  const arePlacesSettled = fresh.findings.every((finding) => isSettled(finding) && finding.related.every(isSettled))
  const areOnlyFindings = !hasRemarks(old) && !hasRemarks(fresh)
  return old.note === fresh.note && areOnlyFindings && arePlacesSettled && isSameData(old.findings, fresh.findings)
}

/** Holds each run of a rule, for as long as what it asked the vault stays true. */
export class Runner {
  readonly #byNote: NoteRuns[]
  readonly #byRule = new Map<Rule, Cell<Promise<Said>>>()
  readonly #selection: OpenVault['selection']
  readonly #registry: OpenVault['registry']

  constructor(
    private readonly derivations: Derivations,
    { selection, registry }: OpenVault,
  ) {
    this.#selection = selection
    this.#registry = registry
    const { graph, notes } = derivations
    // An edit reaches the notes that link to the edited one, but not their rules that look at no other note.
    const kinds = groupBy(selection.working, ({ checkNote, isLocal }) => checkNote && isLocal === true)
    this.#byNote = [...kinds].map(([areLocal, rules]) => {
      const tallyOf = (note: Note): NoteTally | undefined => {
        const said = this.#traced(areLocal ? LOCAL_RUNS : OTHER_RUNS, note, () => this.#checkNote(note, rules))
        return said && { ...said, note }
      }
      const tallies = new MappedRows(graph, notes, tallyOf, isSameTally)
      return {
        tallies,
        findings: lazy(() => new MappedRows(graph, tallies, ({ findings }) => findings)),
        remarks: lazy(() => new MappedRows(graph, tallies, (tally) => (hasRemarks(tally) ? tally : undefined))),
      }
    })
  }

  /** `remarks` are the runs that gave more than findings. */
  async checkNotes(pace: Pace): Promise<{ findings: (readonly Reported[])[]; remarks: Said[] }> {
    const waiting = (): number => this.#byNote.reduce((sum, { tallies }) => sum + tallies.waiting, 0)
    const total = waiting()
    for (const { tallies } of this.#byNote) {
      while (tallies.step()) {
        reportProgress('Checking notes', total - waiting(), total)
        const pause = pace()
        if (pause) await pause
      }
    }
    return {
      findings: ([] as (readonly Reported[])[]).concat(...this.#byNote.map(({ findings }) => findings().all())),
      remarks: this.#byNote.flatMap(({ remarks }) => remarks().all()),
    }
  }

  checkVault(rule: Rule, idle: Idle): Promise<Said> {
    const { graph } = this.derivations
    // What a plugin asks after an `await`, or keeps in a cache of its own, cannot be seen.
    if (!graph.isTracking || rule.runsLast || this.#registry.pluginOf(rule)) return this.#checkVault(rule, idle)
    const known = new WeakMap<Report, Reported>()
    const cell = this.#byRule.get(rule) ?? new Cell(graph, () => this.#checkVault(rule, idle, known))
    this.#byRule.set(rule, cell)
    return cell.get()
  }

  #checkNote(note: Note, rules: readonly Rule[]): Said | undefined {
    const { vault } = this.derivations
    const { isReporting, optionsOf } = vault.rules
    const tally = new Tally(this.#selection)
    let rule: Rule
    // One context serves all the rules in turn, since making one costs more than most rules do.
    const context: NoteContext<Record<string, unknown>> = {
      note,
      vault,
      get project() {
        return vault.projectTree
      },
      now: vault.now,
      isReporting,
      options: (other = note) => optionsOf(rule.id, other),
      notice: (message) => tally.notice(rule, message),
      report: (report) =>
        tally.report(
          vault,
          rule,
          (report.note || report.file ? report : Object.assign({}, report, { note })) as Report,
        ),
    }
    for (rule of rules) {
      if (this.#selection.levelAt(rule, note) === 'off') continue
      try {
        rule.checkNote?.(context)
      } catch (error) {
        tally.fail(rule, error)
      }
    }
    return tally.said.findings.length > 0 || hasRemarks(tally.said) ? tally.said : undefined
  }

  async #checkVault(rule: Rule, idle: Idle, known?: WeakMap<Report, Reported>): Promise<Said> {
    const tally = new Tally(this.#selection, known)
    let running: Promise<void> | undefined
    const start = (): Said => {
      running = this.#runCheck(rule, idle, tally)
      return tally.said
    }
    // What is idle comes from the other rules, and not from the vault.
    const said = rule.runsLast ? start() : this.#traced(VAULT_RUNS, rule.id, start)
    await running
    return said
  }

  #traced<Result>(runs: Declaration, key: Note | string, run: () => Result): Result {
    const { derivations } = this
    return derivations.tracer ? derivations.tracer.valueAt(derivations, runs, key, run) : run()
  }

  async #runCheck(rule: Rule, idle: Idle, tally: Tally): Promise<void> {
    const { vault } = this.derivations
    try {
      await rule.check?.({
        vault,
        now: vault.now,
        ruleIds: this.#registry.rules.map(({ id }) => id),
        isReporting: vault.rules.isReporting,
        // A rule that does not take the notes does not depend on them.
        get notes() {
          return [...notesJudgedBy(vault, rule.id)]
        },
        options: (note) => vault.rules.optionsOf(rule.id, note),
        ...idle,
        notice: (message) => tally.notice(rule, message),
        report: (report) => tally.report(vault, rule, report),
      })
    } catch (error) {
      tally.fail(rule, error)
    }
  }
}
