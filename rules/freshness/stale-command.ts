import {
  defineRule,
  folderOf,
  gapNotice,
  type Note,
  relativePath,
  type Span,
  STANDING_CUES,
  type Vault,
  whenOf,
} from 'brainlint/api'
import { scriptCalls } from './commands/calls.js'
import { lossOf, missingScripts, scriptHistory, scriptsOfKind } from './commands/lost-scripts.js'
import { instructsAgent } from './instructs-agent.js'

export default defineRule({
  id: 'stale-command',
  summary: 'A note runs a package script, or a make or just target, that the project once had and no longer has.',
  why: 'The agent runs it, fails, and guesses at another.',
  roles: ['index', 'instruction', 'note'],
  extractors: [scriptCalls],
  cueLists: STANDING_CUES,
  examples: {
    history: [
      { 'package.json': '{ "scripts": { "seed": "node seed.js" } }\n' },
      { 'package.json': '{ "scripts": { "db:seed": "node seed.js" } }\n' },
    ],
    bad: { 'setup.md': 'Fill the database with `npm run seed`.\n' },
    good: { 'setup.md': 'Fill the database with `npm run db:seed`.\n' },
  },
  checkNote({ vault, note, project, report, notice }) {
    const missing = missingScripts(vault, note)
    if (missing.length === 0) return
    if (!vault.code?.isWhole())
      return notice('stale-command could not see all files of the project, so it judged no scripts.')
    for (const { call, kind, question } of missing) {
      const { answer: loss } = question.changes.length > 0 ? lossOf(vault, question) : {}
      const { files, has } = scriptsOfKind(vault, kind)
      const { gap } = scriptHistory(vault)
      if (!loss && gap && files > 0) notice(gapNotice('stale-command', 'scripts', gap))
      if (!loss || isRunElsewhere(vault, note, call)) continue
      const manifest = relativePath(vault.project ?? vault.root, loss.file)
      const heir = loss.heir && has(loss.heir.name) ? loss.heir : undefined
      report({
        at: call,
        subject: `${kind.id} ${call.script}`,
        group: call.script,
        // A part of the project that went as a whole may live on elsewhere, with the notes about it.
        atMost: instructsAgent(note) || project?.has(folderOf(loss.file)) ? undefined : 'info',
        message: `The ${kind.noun} "${call.script}" no longer exists.`,
        help: heir
          ? `It ${heir.isSame ? 'was renamed to' : 'was probably replaced by'} "${heir.name}" in ${manifest} ${whenOf(loss)}.`
          : `It was removed from ${manifest} ${whenOf(loss)}. Update the note, or say beside the command that it is gone.`,
      })
    }
  },
})

const PLACE_AFTER = /^[^`\n]{0,60}` in `([\w.-]+)\/[\w.-]+`/

/** "`make check` in `owner/name`", where that is no folder of the project, names another repository. */
function isRunElsewhere(vault: Vault, { text }: Note, { end }: Span): boolean {
  const owner = PLACE_AFTER.exec(text.slice(end, end + 200))?.[1]
  return owner !== undefined && vault.projectTree?.repository?.pathsEndingIn(owner).length === 0
}
