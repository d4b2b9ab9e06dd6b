import { DEFAULT_ROLES, type Rule } from '../../api/rule.js'
import { memoize, oncePer } from '../../base/collections.js'
import { wildcardTest } from '../../base/globs.js'
import type { RuleChoices } from '../../reading/config/rule-settings.js'
import type { Settings } from '../../reading/config/settings.js'
import type { Level, RuleSetting } from '../../reading/config/types.js'
import type { Note } from '../../vault/note.js'
import type { RulesInForce } from '../../vault/vault.js'
import type { VaultPlan } from '../discovery/plan.js'
import type { CheckRequest } from './request.js'

/** Which rules run in a vault, and how loudly. */
export interface Selection {
  /** In running order. */
  rules: readonly Rule[]
  /** Those of them whose work is needed. */
  working: readonly Rule[]
  /** False for a rule that runs only so that a last rule can see its effect. */
  isShown(rule: Rule): boolean
  levelOf(rule: Rule, choices: RuleChoices): Level
  /** `off` for a note that the rule does not judge. */
  levelAt(rule: Rule, note: Note): Level
  inForce: RulesInForce
}

/** The patterns of `rules` are those of `--rule`: only they run, and an exact id runs even where it is off. */
export function selectRules(
  { root, registry }: Pick<VaultPlan, 'root' | 'registry'>,
  settings: Settings,
  { rules: patterns, keepsRule, wanted }: Pick<CheckRequest, 'rules' | 'keepsRule' | 'wanted'>,
): Selection {
  const matches = patterns.length === 0 ? () => true : wildcardTest(patterns)
  const isOnSomewhere = (rule: Rule): boolean =>
    rule.level !== 'off' || levelsOf(rule.id, settings).some((level) => level !== 'off')
  const isForced = (rule: Rule): boolean => patterns.includes(rule.id)

  const known = registry.rules.filter((rule) => keepsRule?.(rule) ?? true)
  const shown = new Set(known.filter((rule) => isForced(rule) || (matches(rule.id) && isOnSomewhere(rule))))
  const needsAll = [...shown].some((rule) => rule.runsLast)
  const running = known.filter((rule) => shown.has(rule) || (needsAll && isOnSomewhere(rule)))
  const byId = new Map(running.map((rule) => [rule.id, rule]))

  const levelOf = (rule: Rule, choices: RuleChoices): Level => {
    const own = rule.level ?? 'warning'
    const level = choices.get(rule.id)?.level ?? own
    return level !== 'off' || !isForced(rule) ? level : own === 'off' ? 'warning' : own
  }
  const levelAt = (rule: Rule, note: Note): Level =>
    note.isLinted && note.root === root && (rule.roles ?? DEFAULT_ROLES).includes(note.role)
      ? levelOf(rule, note.ruleChoices)
      : 'off'
  const isOnAt = (rule: Rule | undefined, note: Note): rule is Rule =>
    rule !== undefined && levelAt(rule, note) !== 'off'
  const optionsFor = memoize((id: string) => oncePer((choices: RuleChoices) => optionsOf(registry.rule(id), choices)))
  const rules = running.toSorted((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false))
  const isWanted = ({ id }: Rule): boolean => wanted?.has(id) ?? true
  return {
    rules,
    working: rules.some((rule) => rule.runsLast && isWanted(rule)) ? rules : rules.filter(isWanted),
    isShown: (rule) => shown.has(rule),
    levelOf,
    levelAt,
    inForce: {
      judges: (id, note) => isOnAt(byId.get(id), note),
      isReporting(id, note) {
        const rule = byId.get(id)
        return isOnAt(rule, note) && shown.has(rule)
      },
      optionsOf: <Options>(id: string, note?: Note) =>
        optionsFor(id)(note?.ruleChoices ?? settings.rulesFor()) as Options,
    },
  }
}

/** Every level that some setting gives a rule, for any note. */
export function levelsOf(id: string, { layers }: Settings): Level[] {
  return layers
    .flatMap(({ config }) => [config.rules, ...(config.overrides ?? []).map(({ rules }) => rules)])
    .flatMap((rules): RuleSetting[] => (rules?.[id] ? [rules[id]] : []))
    .map((setting) => (typeof setting === 'string' ? setting : setting[0]))
}

/** A rule's options under some choices: its defaults, then what was set. */
export function optionsOf(rule: Rule, choices: RuleChoices): Record<string, unknown> {
  const defaults = Object.entries(rule.options ?? {}).map(([key, schema]) => [key, schema.default])
  const merged = { ...Object.fromEntries(defaults), ...choices.get(rule.id)?.options }
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null && value !== undefined))
}
