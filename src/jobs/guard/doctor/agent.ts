import type { Json } from '../../../agents/hooks/wiring.js'
import { folderOf, relativePath } from '../../../base/paths.js'
import { isJsonObject, jsonObjectIn } from '../../../base/text/json.js'
import { listOf } from '../../../base/text/phrases.js'
import type { Vault } from '../../../vault/vault.js'
import type { Machine } from '../../../workspace/discovery/auto-memory.js'
import { type HookedAgent, projectOf, scopesOf, settingsFileOf, switchedOffNote } from '../install/agent.js'
import { readGuardFile } from '../install/guard-file.js'
import { isOutdated, withFlags } from '../install/hook-command.js'
import { type InstalledHandler, installedHandlers, parseSettings } from '../install/hook-settings.js'
import {
  BAD_NOTE,
  type Diagnosis,
  faultOfSettings,
  hookShells,
  probeFiles,
  type Ran,
  runInstalled,
  type Shell,
} from './probe.js'

interface Trial {
  agent: HookedAgent
  handler: InstalledHandler['handler']
  shell: Shell
  machine: Machine
}

/** One diagnosis for each settings file that has the hook, or that cannot be read. Nothing is written. */
export function examineAgent(agent: HookedAgent, vaults: readonly Vault[], machine: Machine): Diagnosis[] {
  // From the settings that win to those that yield.
  const scopes = scopesOf(agent).toSorted((a, b) => Number(b === 'local') - Number(a === 'local'))
  const files = [...new Set(scopes.map((scope) => settingsFileOf(agent, scope, machine)))]
  const read = files.flatMap((file): { file: string; settings: Json; fault?: string }[] => {
    let text = ''
    try {
      text = readGuardFile(file) ?? ''
      return [{ file, settings: parseSettings(agent, text, 'It') }]
    } catch (error) {
      // Broken settings of an agent that nobody meant to guard are no failure of a guard.
      if (!agent.isDefault && !text.includes('brainlint')) return []
      return [{ file, settings: {}, fault: faultOfSettings(error) }]
    }
  })
  const deciding = read.find(({ settings }) => agent.switchIn?.(settings))
  const offNote =
    deciding && switchedOffNote(agent, deciding.settings, `in ${relativePath(machine.cwd, deciding.file)}`)

  return read.flatMap(({ file, settings, fault }): Diagnosis[] => {
    const installed = installedHandlers(agent, settings)
    if (!fault && installed.length === 0) return []
    const upgrade = upgradeAdvice(agent, installed, file, machine)
    const failing = (detail: string): Diagnosis[] => [{ file, blocks: false, detail: detail + upgrade }]
    const flaw = fault ?? offNote ?? installed.map(({ handler }) => agent.faultIn?.(handler)).find(Boolean)
    if (flaw) return failing(flaw)
    const guards = installed.filter(({ event }) => event === agent.events.before)
    const guardOf = (tool: string): InstalledHandler | undefined => guards.find(({ matcher }) => matches(matcher, tool))
    const unguarded = agent.tools.filter((tool) => !guardOf(tool) && !agent.optionalTools?.includes(tool))
    const handler = guardOf(agent.tools[0] ?? '')?.handler
    if (!handler || unguarded.length > 0)
      return failing(`No ${agent.events.before} hook matches ${listOf(unguarded)}. Install it again.`)

    const probes = probeFiles(vaults, projectOf(agent, machine))
    // An outdated command was written for one shell, and the advice says so.
    const shells = hookShells(machine).slice(0, upgrade ? 1 : undefined)
    const [problem] = shells.flatMap((shell) =>
      probes.flatMap((probe) => problemWith(probe, { agent, handler, shell, machine }) ?? []),
    )
    if (problem) return failing(problem)
    const absent = Object.values(agent.events).filter((event) => !installed.some((one) => one.event === event))
    const folders = listOf(probes.map((probe) => relativePath(machine.cwd, folderOf(probe))))
    const sentences = [
      `A bad write to ${folders} was denied${shells.length > 1 ? `, in ${listOf(shells.map(({ name }) => name))}` : ''}.`,
      absent.length > 0 && `Not installed: ${listOf(absent)}.`,
      agent.trust,
    ]
    return [{ file, blocks: true, detail: sentences.filter(Boolean).join(' ') + upgrade }]
  })
}

function upgradeAdvice(
  agent: HookedAgent,
  installed: readonly InstalledHandler[],
  file: string,
  machine: Machine,
): string {
  const commands = installed.map(({ handler }) => [handler.command, handler.args].flat().join(' '))
  if (!commands.some(isOutdated)) return ''
  const scope = scopesOf(agent).find((one) => settingsFileOf(agent, one, machine) === file)
  const plugins = commands.some((command) => /\s--plugins\b/.test(command)) ? ' --plugins' : ''
  return ` The hook is outdated: it can fail in PowerShell or where brainlint is missing, and some agents then deny every write. \`brainlint install ${agent.name} --scope ${scope}${plugins}\` upgrades it.`
}

function problemWith(probe: string, { agent, handler: { command, args }, shell, machine }: Trial): string | undefined {
  const cwd = projectOf(agent, machine)
  const variable = agent.projectVariable
  const filled = (word: string): string => word.replaceAll(`\${${variable}}`, () => cwd)
  const send = (input: string, more = ''): Ran =>
    runInstalled(
      args
        ? { command: filled(command), args: [...args.map(filled), more.trim()].filter(Boolean) }
        : { command: withFlags(command, more) },
      { cwd, env: { ...machine.env, ...(variable && { [variable]: cwd }) }, input },
      shell,
    )
  const { status, stdout, complaint } = send(JSON.stringify(agent.sample({ cwd, file: probe, content: BAD_NOTE })))
  const answer = jsonObjectIn(stdout) ?? {}
  if (status === 0 && isDenial(answer, agent)) return undefined
  const lead = `A bad write to ${relativePath(machine.cwd, folderOf(probe))} was let through.`
  if (status !== 0) return `${lead} The command is broken in ${shell.name}: ${complaint}`
  // The command hides a missing brainlint, but one that runs always gives its help.
  if (!stdout && !send('', ' --help').stdout)
    return `${lead} In ${shell.name}, the command finds no brainlint that starts. Install the project's dependencies, or the hook again.`
  return `${lead} ${answer.systemMessage ?? 'See "hook.deny" and the rules in its config.'}`
}

/** It has each value that the agent's own form of a denial has, whatever the reason. */
function isDenial(answer: Json, { protocol }: HookedAgent): boolean {
  const reason = 'any reason'
  const fits = (given: unknown, wanted: unknown): boolean =>
    isJsonObject(wanted)
      ? isJsonObject(given) && Object.entries(wanted).every(([key, value]) => fits(given[key], value))
      : wanted === undefined || (wanted === reason ? typeof given === 'string' : given === wanted)
  return fits(answer, protocol.answer({ denial: reason }, 'before'))
}

/** As agents read a matcher: nothing or `*`, a list of names, or else a regular expression. */
function matches(matcher: string | undefined, tool: string): boolean {
  if (!matcher || matcher === '*') return true
  if (/^[\w ,|-]+$/.test(matcher)) return matcher.split(/[ ,|]+/).includes(tool)
  try {
    return new RegExp(matcher).test(tool)
  } catch {
    return false
  }
}
