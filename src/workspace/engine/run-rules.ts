import type { Rule } from '../../api/rule.js'
import { groupBy, lazy } from '../../base/collections.js'
import { reportProgress } from '../../base/progress.js'
import type { Vault } from '../../vault/vault.js'
import type { Failure, Reported } from './finding.js'
import { applyIgnores, type Found, type Ignored, type Ignoring } from './ignoring.js'
import type { OpenVault } from './open-vaults.js'
import type { Pace } from './pace.js'
import type { CheckRequest } from './request.js'
import { type Idle, Runner } from './runner.js'
import { idleNames, placeOfComment } from './suppressions.js'
import type { Said } from './tally.js'

/** What the rules made of one vault. */
export interface RuleRun {
  vault: Vault
  /** In running order. */
  rules: readonly Rule[]
  /** In parts, most of which are those of the run before. */
  findings: (readonly Reported[])[]
  ignored: Ignored[]
  failures: Failure[]
  notices: string[]
}

const NOTHING_IDLE: Idle = { idleRulesOf: () => [], idleIgnores: [] }

/** Runs the vaults' rules, or after a change just those runs of them whose answers from a vault have changed. */
export async function runRules(vaults: readonly OpenVault[], request: CheckRequest, pace: Pace): Promise<RuleRun[]> {
  const started: StartedRun[] = []
  for (const opened of vaults) started.push(await startRun(opened, pace))
  // One ignore may serve several vaults, so all of them are judged before any is told which are idle.
  const ignoring = applyIgnores(started, request)
  const runs: RuleRun[] = []
  for (const { finish } of started) runs.push(await finish(ignoring))
  return runs
}

/** A vault that only the rules that run last have yet to judge. */
interface StartedRun extends Found {
  finish(ignoring: Ignoring): Promise<RuleRun>
}

async function startRun(opened: OpenVault, pace: Pace): Promise<StartedRun> {
  const { vault, registry, selection } = opened
  try {
    vault.derivations.graph.settle()
  } catch {
    // From a fresh start the same fault is met inside a rule, which is then named.
    opened.startOver()
  }
  const { derivations } = vault
  const runner = derivations.stateOf(selection, () => new Runner(derivations, opened))
  const { findings, remarks } = await runner.checkNotes(pace)
  const failuresSoFar = (): Failure[] => {
    const errors = remarks.flatMap((one) => one.errors)
    const firsts = selection.rules.flatMap((rule) => {
      const first = errors.find((one) => one.rule === rule.id)
      return first ? [{ rule: rule.id, plugin: registry.pluginOf(rule), message: first.message }] : []
    })
    return [...opened.failures, ...firsts]
  }
  const checkVault = async (idle?: Idle): Promise<void> => {
    for (const [index, rule] of selection.working.entries()) {
      if (!rule.check || (rule.runsLast ?? false) !== (idle !== undefined)) continue
      reportProgress(`Checking ${rule.id}`, index, selection.working.length)
      await pace()
      const tally = await runner.checkVault(rule, idle ?? NOTHING_IDLE)
      findings.push(tally.findings)
      remarks.push(tally)
    }
  }
  await checkVault()
  const hasJudged = judgedTest(opened, lazy(failuresSoFar))
  return {
    vault,
    hasJudged,
    all: () => [...findings.flat(), ...remarks.flatMap(({ unshown }) => unshown)],
    async finish({ ignored, idle, notices: others }) {
      await checkVault({ idleRulesOf: idleRulesFinder(remarks, hasJudged), idleIgnores: idle.get(vault) ?? [] })
      derivations.graph.sweep()
      const notices = groupBy(
        remarks.flatMap((one) => one.notices),
        ({ rule }) => rule,
      )
      const said = selection.rules.flatMap((rule) => notices.get(rule.id) ?? []).map(({ message }) => message)
      const isKept = (finding: Reported): boolean => !ignored.has(finding)
      return {
        vault,
        rules: selection.rules,
        findings:
          ignored.size > 0 ? findings.map((part) => (part.every(isKept) ? part : part.filter(isKept))) : findings,
        ignored: [...ignored.values()].filter(({ finding }) => finding.vault === vault),
        failures: failuresSoFar(),
        notices: [...new Set([...others, ...said])],
      }
    },
  }
}

/** A comment or an ignore for a rule that is off, or that failed, may well be needed on another run. */
function judgedTest({ vault, registry, selection }: OpenVault, failures: () => Failure[]): Found['hasJudged'] {
  return (id, file) => {
    if (failures().some((failure) => id === '*' || failure.rule === id)) return false
    if (!registry.rules.some((rule) => rule.id === id)) return registry.isComplete
    const rule = selection.rules.find((candidate) => candidate.id === id)
    const choices = (file && vault.noteAt(file)?.ruleChoices) || vault.settings.rulesFor()
    return rule !== undefined && !rule.runsLast && selection.levelOf(rule, choices) !== 'off'
  }
}

function idleRulesFinder(tallies: readonly Said[], hasJudged: Found['hasJudged']): Idle['idleRulesOf'] {
  const uses = lazy(() =>
    groupBy(
      tallies.flatMap((tally) => tally.uses),
      ({ comment }) => comment,
    ),
  )
  return (note, suppression) =>
    idleNames(suppression, uses().get(placeOfComment(note, suppression)) ?? []).filter((id) => hasJudged(id, note.file))
}
