import {
  countOf,
  defineRule,
  type Fix,
  isMarkdown,
  isProgramFile,
  type Link,
  listOf,
  type Note,
  noteTable,
  type Report,
  relativePath,
  shorten,
  targetOf,
  type Vault,
  writtenTarget,
} from 'brainlint/api'
import { redirecting } from '../commands.js'
import { byNameFault, isFoundOnlyByName } from './by-name.js'
import { type DeadLink, deadLinksOf, extensionOf, judgedDeadLinks } from './dead-links.js'
import { excuseFor } from './excuses.js'
import { type Intent, intentOf, NAMES } from './intent.js'
import { prefixedLinkReports } from './prefixed.js'
import { commonCauses, hasCommonCause, type PrefixCause } from './prefixes.js'
import { renameRemedy, wasDeleted } from './renames.js'
import { FROM_ROOT, isRootedByHabit } from './rooted.js'
import { suggestionFor } from './suggestions.js'

export default defineRule<{ forwardLinks: boolean }>({
  id: 'broken-link',
  summary:
    'A wikilink, embed or Markdown link leads to nothing. In a running log, or where the target may exist elsewhere or is yet to be written, it is only an info.',
  why: 'The agent follows it, finds nothing, and goes on without the fact or makes one up.',
  fixes: 'safe: follow a rename that git knows; unsafe: mend a mistyped name or a wrong number of `../`',
  options: {
    forwardLinks: {
      type: 'boolean',
      default: false,
      description: 'A wikilink may name a note yet to be written, so a dead one is at most a warning.',
    },
  },
  examples: {
    bad: { 'garden.md': 'Turn the [[Compots]] weekly.\n', 'Compost.md': 'Keep it damp.\n' },
    good: { 'garden.md': 'Turn the [[Compost]] weekly.\n', 'Compost.md': 'Keep it damp.\n' },
  },
  checkNote({ vault, note, options, report }) {
    prefixedLinkReports(vault, note).forEach(report)
    for (const one of vault.linksOf(note))
      if (isFoundOnlyByName(vault, note, one)) report({ at: one.link, ...byNameFault(note, one) })
    for (const one of deadLinksOf(vault, note)) {
      if (hasCommonCause(vault, one)) continue
      const { link } = one
      const isForward = link.form === 'wiki' && options().forwardLinks
      const rename = isRootedByHabit(vault, one) ? undefined : renameRemedy(vault, one)
      const intent = rename ? undefined : reasonFor(vault, one)
      if (intent?.kind) continue
      const excuse = intent?.help
      report({
        at: link,
        subject: link.target,
        group: shorten(link.target, 40),
        atMost: excuse || isHistory(vault, one) ? 'info' : isForward ? 'warning' : undefined,
        message:
          link.form === 'wiki' && !link.embed
            ? `No note is named "${shorten(link.target, 120)}".`
            : `There is no file "${shorten(link.target, 120)}".`,
        ...(excuse ? { help: excuse } : (rename ?? remedyOf(vault, one, isForward))),
      })
    }
  },
  check({ vault, report }) {
    const causes = commonCauses(vault)
    if (causes.length > 0) report(causeReport(causes))
    conventionReports.all(vault).forEach(report)
  },
})

/** A log tells how things were, and so does a passage about the past that cites code. A dated document is still read for its subject, so its links to notes should work. */
function isHistory(vault: Vault, dead: DeadLink): boolean {
  const { note, link } = dead
  if (note.role === 'note')
    return isProgramFile(link.target.replace(/:[\d:-]+$/, '')) && note.standingAt(link) === 'past'
  if (note.role !== 'log') return false
  if (!vault.settings.chooseRole(note.path).isDocument) return true
  const isToNote = isMarkdown(link.target) || (link.form === 'wiki' && !extensionOf(link.target))
  return !isToNote || wasDeleted(vault, dead)
}

function reasonFor(vault: Vault, dead: DeadLink): Intent | undefined {
  if (isRootedByHabit(vault, dead)) return { kind: FROM_ROOT }
  const help = excuseFor(vault, dead)
  if (help) return { help }
  const { level, options } = dead.note.ruleChoices.get('broken-link') ?? {}
  // Where a dead link is an error, the layout or the config has said that none is meant.
  return intentOf(vault, dead, level === 'error' && !(dead.link.form === 'wiki' && options?.forwardLinks))
}

const conventionReports = noteTable
  .groupBy((vault, note) =>
    judgedDeadLinks(vault, note).flatMap((dead) => {
      const kind = hasCommonCause(vault, dead) ? undefined : reasonFor(vault, dead)?.kind
      return kind ? [[kind, dead] as const] : []
    }),
  )
  .map((_, links, kind): Report | undefined => {
    const [first] = links
    return (
      first && {
        note: first.note,
        at: first.link,
        subject: `convention ${kind}`,
        atMost: 'info',
        message: `This vault has ${countOf(links.length, 'link')} to ${kind}${kind === NAMES || kind === FROM_ROOT ? '' : ', and few or none of those are here'}. That looks meant.`,
        help: 'To see each one, set "broken-link" to "error" under "rules". To hide wikilinks, list their targets under "links": { "ignore": […] }.',
      }
    )
  })

function causeReport(causes: PrefixCause[]): Report {
  const links = causes.flatMap((cause) => cause.links)
  const { note, link } = links.find((one) => one.note.role !== 'log') ?? (links[0] as DeadLink)
  const setting = causes.map(({ prefix, meant }) => `${JSON.stringify(prefix)}: ${JSON.stringify(meant)}`).join(', ')
  const meanings = causes.map(({ prefix, meant }) =>
    meant === '' ? `"${prefix}" is dropped` : `"${prefix}" means "${meant}"`,
  )
  return {
    note,
    at: link,
    subject: causes.map(({ prefix }) => `prefix ${prefix}`),
    amount: links.length,
    message: `${countOf(links.length, 'link')} in ${countOf(new Set(links.map((one) => one.note)).size, 'note')} are dead for one reason: they resolve only if ${listOf(meanings)}.`,
    help: `Add "links": { "prefixes": { ${setting} } } to .brainlintrc.json, or let \`brainlint init --infer\` write it.`,
  }
}

function remedyOf(
  vault: Vault,
  { note, link }: DeadLink,
  isForward: boolean,
): Pick<Report, 'help' | 'command' | 'fix'> {
  const { file, named, isSure } = suggestionFor(vault, note, link) ?? {}
  const isNameLinkable =
    named &&
    targetOf(vault.resolveLink(note, { form: 'wiki', target: named.name }))?.file === file &&
    !/[#|[\]]/.test(named.name)
  const written = isNameLinkable ? named.name : file && writtenTarget(vault, note, link, file)
  if (!file || written === undefined) {
    return {
      help: isForward
        ? 'Write that note, or remove the link if it is no longer wanted.'
        : 'Mend the link or remove it.',
    }
  }
  const unresolvedField = named?.isExact && !isNameLinkable ? named.field : undefined
  const keepsWording = unresolvedField && !hasLabel(note, link) && link.fragment === undefined
  const text = keepsWording ? `${written}${pipeFor(note, link)}${link.target}` : written
  const help = unresolvedField
    ? `That is in the "${unresolvedField}" of ${relativePath(vault.root, file)}, but links here go by file name. Write [[${text}]].`
    : `Did you mean "${written}"?`
  const fix: Fix = { safety: 'unsafe', description: `Link to "${written}"`, edits: [{ ...link.targetAt, text }] }
  return isSure
    ? { help, fix }
    : { help, command: note.role === 'log' || link.form !== 'wiki' ? undefined : redirecting(link.target, file) }
}

function hasLabel({ text }: Note, link: Link): boolean {
  return text.slice(link.targetAt.end, link.end).includes('|')
}

/** In a table row a bare pipe would end the cell. */
function pipeFor({ text }: Note, link: Link): string {
  return link.field === undefined &&
    text
      .slice(text.lastIndexOf('\n', link.start) + 1, link.start)
      .trimStart()
      .startsWith('|')
    ? '\\|'
    : '|'
}
