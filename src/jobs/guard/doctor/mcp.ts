import { folderOf, relativePath } from '../../../base/paths.js'
import { jsonObjectIn } from '../../../base/text/json.js'
import { countOf, shorten } from '../../../base/text/phrases.js'
import { fileSays, readGuardFile } from '../install/guard-file.js'
import { MCP_SCOPES, ownEntryIn, type ServerEntry, serverPlaceOf } from '../install/mcp.js'
import type { Examination } from '../kinds/kind.js'
import { BAD_NOTE, type Diagnosis, faultOfSettings, probeFiles, runInstalled } from './probe.js'

interface Reply {
  id?: number
  result?: { tools?: unknown[]; content?: { text?: string }[]; isError?: boolean }
  error?: { message: string }
}

const [OPEN, LIST, CHECK] = [1, 2, 3]

/** One diagnosis for each scope that has the server. Nothing is written. */
export function examineMcp(examination: Examination): Diagnosis[] {
  const diagnoses = MCP_SCOPES.flatMap((scope): Diagnosis[] => {
    const place = serverPlaceOf(scope, examination.machine)
    const { file, project } = place
    try {
      const entry = ownEntryIn(readGuardFile(file) ?? '', place, 'It')
      return entry ? [{ file, ...tryServer(entry, project, examination) }] : []
    } catch (error) {
      // A broken file that never mentions brainlint is no concern of ours.
      const isOurs = fileSays(file, (text) => text.includes('"brainlint"'))
      return isOurs ? [{ file, blocks: false, detail: faultOfSettings(error) }] : []
    }
  })
  return [...new Map(diagnoses.map((diagnosis) => [JSON.stringify(diagnosis), diagnosis])).values()]
}

/** Starts the server as its client would, and has it check a bad draft. */
function tryServer(entry: ServerEntry, project: string, { guarded, machine }: Examination): Omit<Diagnosis, 'file'> {
  const [probe = project] = probeFiles(guarded, project)
  const opening = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: '1' } }
  const input = [
    { id: OPEN, method: 'initialize', params: opening },
    { method: 'notifications/initialized' },
    { id: LIST, method: 'tools/list' },
    { id: CHECK, method: 'tools/call', params: { name: 'check', arguments: { paths: [probe], draft: BAD_NOTE } } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('')
  const filled = (word: string): string =>
    word.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (whole, name, usual) => machine.env[name] ?? usual ?? whole)
  const { stdout, complaint } = runInstalled(
    { command: filled(entry.command), args: entry.args.map(filled) },
    { cwd: project, env: { ...machine.env, CLAUDE_PROJECT_DIR: project, ...entry.env }, input },
  )
  const replies = stdout.split('\n').flatMap((line): Reply[] => [jsonObjectIn(line) ?? {}])
  const [listed, checked] = [LIST, CHECK].map((id) => replies.find((reply) => reply.id === id))
  const failing = (detail: string): Omit<Diagnosis, 'file'> => ({ blocks: false, detail })
  if (!listed?.result?.tools || !checked) return failing(`The server did not answer: ${complaint}`)
  const text = checked.result?.content?.[0]?.text ?? checked.error?.message ?? ''
  const folder = relativePath(machine.cwd, folderOf(probe))
  if (checked.result?.isError || !/^[\d,]+ errors?\b/.test(text)) {
    const said = text.split('\n').flatMap((line) => /^\| (.*)/.exec(line)?.[1] ?? [])
    return failing(`The server found no error in a bad draft for ${folder}. ${shorten(said.join(' ') || text, 400)}`)
  }
  const tools = countOf(listed.result.tools.length, 'tool')
  return { blocks: true, detail: `The server offers ${tools}, and found the errors in a bad draft for ${folder}.` }
}
