import { print } from '../../cli/terminal.js'
import { toJson } from '../../report/json.js'
import { printable } from '../../text/printable.js'
import type { HookAnswer } from './protocol.js'

/** Past this, Claude Code hands the model a preview in place of the text. */
const MOST_CHARACTERS = 10_000

export async function send(answer: HookAnswer): Promise<void> {
  if (Object.values(answer).every((value) => value === undefined)) return
  const cutTo = (most: number): string =>
    toJson(
      JSON.parse(JSON.stringify(answer), (_, value) =>
        typeof value === 'string' ? clipped(value.split('\n').map(printable).join('\n'), most) : value,
      ),
    )
  let most = MOST_CHARACTERS
  while (cutTo(most).length > MOST_CHARACTERS) most = Math.floor(most * 0.8)
  // With no one left to tell, the exit status must still be 0.
  await print(cutTo(most)).catch(() => {})
}

function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text
}
