import { diskSource } from '../../../reading/source/disk.js'
import { examineMcp } from '../doctor/mcp.js'
import { fileSays } from '../install/guard-file.js'
import { installMcp, MCP_SCOPES, ownEntryIn, serverPlaceOf, uninstallMcp } from '../install/mcp.js'
import type { InstallKind } from './kind.js'

/** It is a function because `scripts/build-command.js` can load only a function on demand. */
export function mcpServer(): InstallKind {
  return {
    noun: 'MCP server',
    onlyAnswers: true,
    takes: { scopes: MCP_SCOPES, plugins: true },
    install: installMcp,
    uninstall: uninstallMcp,
    filesOf: (machine) =>
      MCP_SCOPES.map((scope) => serverPlaceOf(scope, machine))
        .filter((place) => fileSays(place.file, (text) => ownEntryIn(text, place, place.file)))
        .map(({ file }) => file),
    advice: () => 'Run `brainlint install mcp`, so that the agent can search, check and mend its memory.',
    isWanted: (machine) => diskSource().kind(serverPlaceOf('project', machine).file) !== undefined,
    examine: examineMcp,
  }
}
