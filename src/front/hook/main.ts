import { claudeProtocol } from '../../agents/hooks/claude.js'
import { builtInProtocols, protocolOfInput } from '../../agents/hooks/index.js'
import { fieldsOf } from '../../agents/hooks/reading.js'
import type { HookAnswer, HookEvent, HookInput, HookProtocol } from '../../api/hook.js'
import { isUsageError, messageOf, UsageError } from '../../base/errors.js'
import { absolutePath, homeFolder, isMarkdown } from '../../base/paths.js'
import type { Place } from '../../workspace/discovery/locate.js'
import { hookPath } from './file-path.js'
import { send } from './output.js'
import { readInput } from './streams.js'

// This runs before and after every write of an agent, so it loads nothing that the event does not need.

/** Answers the event on standard input. It never fails: an agent must be able to write when brainlint cannot run. */
export async function runHook(args: readonly string[]): Promise<void> {
  const { agent, plugins, unknown } = flagsOf(args)
  const named = agent !== undefined && Object.hasOwn(builtInProtocols, agent) ? builtInProtocols[agent] : undefined
  let protocol = named ?? claudeProtocol
  let event: HookEvent | undefined
  try {
    const input = parseInput(readInput())
    // Even a complaint has to be in the right protocol: Cursor blocks on JSON that it does not know.
    if (protocol === claudeProtocol) protocol = protocolOfInput(input)
    if (unknown !== undefined)
      throw new UsageError(`\`brainlint hook\` takes only --agent NAME and --plugins, not ${unknown}.`)
    if (agent !== undefined && !named) protocol = await protocolOfPlugin(agent, plugins)
    event = protocol.read(input)
    if (event?.fault) throw new UsageError(event.fault)
    send(event ? await answerTo(event, protocol, plugins) : {}, protocol, event?.moment)
  } catch (error) {
    const problem = isUsageError(error) ? error.message : `Internal error: ${messageOf(error)}.`
    if (process.env.BRAINLINT_DEBUG) console.error(error)
    try {
      send({ notice: `brainlint checked nothing and blocked nothing. ${problem}` }, protocol, event?.moment)
    } catch {
      // A plugin's protocol that cannot answer leaves no way to say so.
    }
  }
}

function flagsOf(args: readonly string[]): { agent?: string; plugins: boolean; unknown?: string } {
  const words = args.flatMap((arg) => (arg.startsWith('--agent=') ? ['--agent', arg.slice('--agent='.length)] : arg))
  const at = words.indexOf('--agent')
  const [, agent] = at === -1 || at === words.length - 1 ? [] : words.splice(at, 2)
  return { agent, plugins: words.includes('--plugins'), unknown: words.find((word) => word !== '--plugins') }
}

function parseInput(text: string): HookInput {
  try {
    return fieldsOf(JSON.parse(text.replace(/^\uFEFF/, '')))
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new UsageError(text.trim() === '' ? 'The hook got no input.' : 'The hook input is not valid JSON.')
  }
}

/** A plugin's protocol is code of the repository, so it too runs only with `--plugins`. */
async function protocolOfPlugin(agent: string, plugins: boolean): Promise<HookProtocol> {
  if (plugins) return (await import('../../jobs/guard/hook/plugin-protocol.js')).pluginProtocol(agent)
  const known = Object.keys(builtInProtocols).join(', ')
  throw new UsageError(`The hook knows no agent "${agent}", only ${known}. That of a plugin needs --plugins.`)
}

/** An agent's file that is not Markdown is hidden, or lies in a hidden folder. */
function mayBeMemory(file: string): boolean {
  return isMarkdown(file) || /\/\.[a-z]+$|\/\.[a-z].*\.(?:mdc|txt)$/.test(file)
}

async function answerTo(event: HookEvent, protocol: HookProtocol, plugins: boolean): Promise<HookAnswer> {
  const cwd = hookPath(event.cwd ?? '.', absolutePath('.'))
  const options = { cwd, plugins }
  if (event.moment === 'start')
    return (await import('../../jobs/guard/hook/session-start.js')).onSessionStart(event, options)
  if (event.moment === 'stop') return (await import('../../jobs/guard/hook/stop.js')).onStop(event, options)

  const { writes = [], tool = 'write' } = event
  const located = new Map<string, Place>()
  for (const path of new Set(writes.flatMap(({ file, movedTo }) => (movedTo ? [file, movedTo] : file)))) {
    if (!mayBeMemory(hookPath(path, cwd))) continue
    const { locate } = await import('../../workspace/discovery/locate.js')
    const place = locate(hookPath(path, cwd), { cwd, home: homeFolder(), env: process.env })
    if (place) located.set(path, place)
  }
  if (located.size === 0) return {}
  const nameOf = (path: string): string => located.get(path)?.file ?? hookPath(path, cwd)
  const change = {
    ...event,
    tool,
    writes: writes.map((write) => ({
      ...write,
      file: nameOf(write.file),
      movedTo: write.movedTo && nameOf(write.movedTo),
    })),
    places: new Map([...located.values()].map((place) => [place.file, place])),
    tellsOriginal: protocol.tellsOriginal,
    isDeafBefore: protocol.isDeafBefore,
  }
  return event.moment === 'before'
    ? (await import('../../jobs/guard/hook/before-write.js')).beforeWrite(change, options)
    : (await import('../../jobs/guard/hook/after-write.js')).afterWrite(change, options)
}
