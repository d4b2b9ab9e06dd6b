import { addTo, groupBy } from '../../base/collections.js'
import { UsageError } from '../../base/errors.js'
import { relativePath } from '../../base/paths.js'
import { listOf, shorten } from '../../base/text/phrases.js'
import type { RecordChange } from '../../edit/records.js'
import { maskSecrets } from '../../reading/note/secrets/mask.js'
import { recordFolderOf } from '../../vault/records.js'
import { ANSWERS, type Answer, VERDICTS, type Verdict } from '../../vault/review/verdicts.js'
import type { Vault } from '../../vault/vault.js'
import { checkedReason, storedReason } from '../reasons.js'
import { type Claim, linesOf, passagesIn, wordsIdOf } from './claims.js'
import { Inquirer } from './evidence.js'
import { marksOf } from './marks.js'
import { refuseUnreadableVerdicts } from './verified.js'

/** A reader's answer to one packet. */
export interface Reply {
  id: string
  verdict: Answer
  why: string
}

export interface Recording {
  /** For `changeRecords`, which writes it. */
  change: RecordChange<Verdict>
  /** Paths are from the current folder. */
  recorded: (Reply & { file: string; line: number })[]
}

/** Throws a `UsageError` for what is no reply. */
export function replyOf(id: string, answer: string | undefined, why: string | undefined): Reply {
  const verdict = ANSWERS.find((one) => one === answer?.toLowerCase())
  const shown = (text: string): string => shorten(maskSecrets(text).text, 40)
  if (!/^[\da-f]{10}(?:-[\da-f]{4}){0,2}$/i.test(id))
    throw new UsageError(`"${shown(id)}" is not the id of a packet. \`brainlint review\` gives one such as 3f9a1c07be.`)
  if (!verdict)
    throw new UsageError(
      `The verdict on ${id} must be true, false or unsure${answer ? `, and not "${shown(answer)}"` : ''}.`,
    )
  return { id: id.toLowerCase(), verdict, why: checkedReason(why, `The verdict on ${id}`) }
}

/** Works out the verdicts to store for some replies. Throws a `UsageError` if any fits no passage. */
export function recordingOf(
  vaults: readonly Vault[],
  replies: readonly Reply[],
  { cwd, now }: { cwd: string; now: number },
): Recording {
  refuseUnreadableVerdicts(vaults, cwd)
  const passages = passagesIn(vaults)
  const byId = new Map<string, Claim[]>()
  for (const passage of passages) for (const id of passage.ids) addTo(byId, id, passage)
  const unknown = replies.filter(({ id }) => !byId.has(id)).map(({ id }) => id)
  if (unknown.length > 0)
    throw new UsageError(
      `Nothing was recorded: no passage has the id ${listOf(unknown, { last: 'or' })}. It may have been edited since, so run \`brainlint review\` again. For a vault outside this project, add --in.`,
    )
  // Of two replies to one passage, the later counts.
  const judged = new Map(replies.map((reply) => [onlyPassage(reply.id, byId.get(reply.id) ?? []), reply]))
  const inquirer = new Inquirer(passages, [...judged.keys()])
  const at = new Date(now).toISOString().replace(/\.\d+/, '')
  const entries = [...judged].map(([claim, { id, verdict, why: said }]) => {
    const { vault, note } = claim
    const folder = recordFolderOf(vault, VERDICTS.name)
    const why = storedReason(said, vault)
    // `false` holds whatever becomes of the evidence.
    const marks = verdict === 'false' ? [] : marksOf(claim, inquirer.evidenceFor(claim), inquirer)
    const file = vault.secrets.conceal(relativePath(folder, note.file))
    const record: Verdict = {
      file,
      id,
      verdict,
      why,
      at,
      evidence: marks.filter((mark) => vault.secrets.conceal(mark) === mark),
    }
    return { folder, claim, record }
  })

  const wordings = new Set(passages.map(wordsIdOf))
  const updates = [...groupBy(entries, ({ folder }) => folder)].map(([folder, own]) => {
    const read = new Set(vaults.flatMap(({ notes }) => notes.map(({ file }) => relativePath(folder, file))))
    // An older verdict under another id of the passage goes too, unless a copy of the passage still needs it.
    const replaced = new Set(own.flatMap(({ claim }) => claim.ids.filter((id) => byId.get(id)?.length === 1)))
    const isKept = (old: Verdict): boolean =>
      !replaced.has(old.id) && (wordings.has(wordsIdOf(old)) || !read.has(old.file))
    return [
      folder,
      (records: readonly Verdict[]) => [...records.filter(isKept), ...own.map(({ record }) => record)],
    ] as const
  })
  return {
    change: {
      format: VERDICTS,
      updates: new Map(updates),
      command: `verdict ${listOf(
        entries.map(({ record }) => record.id),
        { most: 3 },
      )}`,
    },
    recorded: entries.map(({ claim, record: { id, verdict, why } }) => ({
      id,
      file: relativePath(cwd, claim.note.file),
      line: linesOf(claim).line,
      verdict,
      why,
    })),
  }
}

function onlyPassage(id: string, passages: readonly Claim[]): Claim {
  if (passages.length === 1) return passages[0] as Claim
  const ids = listOf(passages.map((passage) => passage.id))
  throw new UsageError(
    `Nothing was recorded: the words of ${id} now stand in several places, as ${ids}. Name one of those.`,
  )
}
