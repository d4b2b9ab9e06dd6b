import { familyOfRule } from '../../../rules/index.js'
import type { Rule } from '../../api/rule.js'
import { toJson } from '../../base/text/to-json.js'
import { rulePage } from '../../jobs/report/rule-page.js'
import { setupFinder } from '../../workspace/discovery/setup.js'
import { requestOf } from '../../workspace/options.js'
import { colors, print } from './terminal.js'

export async function runRules(id: string | undefined, flags: { config?: string; format: string }): Promise<void> {
  const request = requestOf({ config: flags.config })
  const { registry } = await setupFinder(request, request.source, request.machine)(request.machine.cwd)
  const familyOf = (rule: Rule): string => familyOfRule(rule.id) ?? `plugin ${registry.pluginOf(rule)}`
  const dataOf = (rule: Rule): object => {
    const { id, summary, why, level = 'warning', fixes = null, options = {} } = rule
    return { id, family: familyOf(rule), level, summary, why, fixes, options }
  }
  if (id !== undefined)
    return print(flags.format === 'json' ? toJson(dataOf(registry.rule(id))) : rulePage(registry.rule(id)))
  if (flags.format === 'json') return print(toJson(registry.rules.map(dataOf)))

  const { bold, dim } = colors()
  const widest = Math.max(...registry.rules.map((rule) => rule.id.length))
  const lines = registry.rules.flatMap((rule, index) => {
    const previous = registry.rules[index - 1]
    const heading =
      previous && familyOf(previous) === familyOf(rule) ? [] : [...(previous ? [''] : []), bold(familyOf(rule))]
    return [
      ...heading,
      `  ${rule.id.padEnd(widest)}  ${dim((rule.level ?? 'warning').padEnd(7))}  ${rule.fixes ? 'fix' : '   '}  ${rule.summary ?? ''}`,
    ]
  })
  await print(`${lines.join('\n')}\n\nA layout may set other levels. \`brainlint rules <id>\` explains a rule.\n`)
}
