import { wildcardTest } from '../config/globs.js'
import type { RuleChoices } from '../config/rule-settings.js'
import type { Settings } from '../config/settings.js'
import type { Level, RuleSetting } from '../config/types.js'
import type { Registry } from './registry.js'
import type { Rule } from './rule.js'

/** Which rules run in a vault, and how loudly. */
export interface Selection {
  /** In running order. */
  rules: readonly Rule[]
  /** False for a rule that runs only so that a last rule can see its effect. */
  isShown(rule: Rule): boolean
  levelOf(rule: Rule, choices: RuleChoices): Level
}

/** `patterns` are those of `--rule`: only they run, and an exact id runs even where it is off. */
export function selectRules(registry: Registry, settings: Settings, patterns: readonly string[]): Selection {
  const matches = patterns.length === 0 ? () => true : wildcardTest(patterns)
  const settingsOf = (id: string): RuleSetting[] =>
    settings.layers
      .flatMap(({ config }) => [config.rules, ...(config.overrides ?? []).map(({ rules }) => rules)])
      .flatMap((rules) => (rules?.[id] ? [rules[id]] : []))
  const isOn = (setting: RuleSetting): boolean => (typeof setting === 'string' ? setting : setting[0]) !== 'off'
  const isOnSomewhere = (rule: Rule): boolean => rule.level !== 'off' || settingsOf(rule.id).some(isOn)
  const isForced = (rule: Rule): boolean => patterns.includes(rule.id)

  const shown = registry.rules.filter((rule) => isForced(rule) || (matches(rule.id) && isOnSomewhere(rule)))
  const needsAll = shown.some((rule) => rule.runsLast)
  const running = needsAll ? registry.rules.filter((rule) => shown.includes(rule) || isOnSomewhere(rule)) : shown
  return {
    rules: running.toSorted((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false)),
    isShown: (rule) => shown.includes(rule),
    levelOf(rule, choices) {
      const own = rule.level ?? 'warning'
      const level = choices.get(rule.id)?.level ?? own
      return level !== 'off' || !isForced(rule) ? level : own === 'off' ? 'warning' : own
    },
  }
}

/** A rule's options under some choices: its defaults, then what was set. */
export function optionsOf(rule: Rule, choices: RuleChoices): Record<string, unknown> {
  const defaults = Object.entries(rule.options ?? {}).map(([key, schema]) => [key, schema.default])
  const merged = { ...Object.fromEntries(defaults), ...choices.get(rule.id)?.options }
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null && value !== undefined))
}
