import {
  type AgentFiles,
  agentField,
  listOf,
  type Note,
  nearest,
  patternsOf,
  type Reader,
  type Report,
  scalarsOf,
  shorten,
  triggerOf,
  type Vault,
  type When,
  whenLoaded,
} from 'brainlint/api'

export type Fault = Omit<Report, 'note' | 'file'>

/** What a rule's writer said in another agent's words. */
interface Wish {
  key: string
  when: When
  /** The agent whose key it is. */
  title: string
}

const OUTCOMES: Record<When, string> = {
  always: 'the rule loads on every turn',
  glob: 'the rule loads by its other patterns',
  'on-demand': 'the rule does not load with the files or turns that it is meant for',
}

const meansEveryFile = (pattern: string): boolean => /^(?:\*\*\/)?\*(?:\.?\*)?$/.test(pattern)

/** Why a rule does not load when its frontmatter says that it should. A file has one such fault at most. */
export function scopingFault(vault: Vault, note: Note, reader: Reader): Fault | undefined {
  if (!reader.files.triggers || !note.frontmatter) return undefined
  return (
    unknownMode(note, reader) ?? foreignKey(vault, note, reader) ?? idlePatterns(note, reader) ?? lacking(note, reader)
  )
}

function unknownMode(note: Note, { agent, files }: Reader): Fault | undefined {
  const modes = (files.triggers ?? []).filter(({ is }) => is !== undefined && is !== 'true' && is !== 'false')
  const entry = modes[0] && agentField(note, modes[0].key)
  const [value] = scalarsOf(entry?.value)
  if (!entry || !value?.text || triggerOf(note, files)) return undefined
  const known = modes.map(({ is = '' }) => is)
  const guess = known.find((is) => is.toLowerCase().startsWith(value.text.toLowerCase())) ?? nearest(value.text, known)
  return {
    at: value,
    subject: entry.key,
    message: `${agent.title} knows no "${entry.key}" named "${shorten(value.text, 40)}".`,
    help: `It takes ${listOf(known, { last: 'or' })}.`,
    fix: guess
      ? {
          safety: 'unsafe',
          description: `Write "${guess}"`,
          edits: [{ start: value.start, end: value.end, text: guess }],
        }
      : undefined,
  }
}

function foreignKey(vault: Vault, note: Note, { agent, files }: Reader): Fault | undefined {
  const { globs, triggers = [] } = files
  const own = triggerOf(note, files)
  if (own?.when === 'always' || patternsOf(note, globs).length > 0 || own?.isList) return undefined
  const wish = wishOf(vault, note, files)
  const entry = wish && agentField(note, wish.key)
  const actual = whenLoaded(note, files)
  // A mode in the agent's own words is a choice, unless it is only the default that its editor writes.
  if (!wish || !entry || wish.when === actual || (own?.is !== undefined && own.is !== 'false' && own.when !== 'glob'))
    return undefined
  const switchFor = triggers.find(({ when, is }) => when === wish.when && is !== undefined)
  const isRenamed = wish.when === 'glob' && globs !== undefined
  const mode = switchFor && switchFor !== own ? `"${switchFor.key}: ${switchFor.is}"` : undefined
  const steps = isRenamed ? [`call it "${globs.key}"`, ...(mode ? [`add ${mode}`] : [])] : mode ? [`write ${mode}`] : []
  const takesValue = triggers.some(({ isList }) => isList)
    ? entry.value.kind === 'list'
    : globs?.commas || entry.value.kind === 'list'
  const text = isRenamed ? (takesValue && !mode && !agentField(note, globs.key) ? globs.key : undefined) : undefined
  const replacement =
    !isRenamed && switchFor && !agentField(note, switchFor.key) ? `${switchFor.key}: ${switchFor.is}` : undefined
  return {
    at: entry,
    subject: 'scope',
    group: `${wish.key} for ${agent.title}`,
    message: `${agent.title} ignores "${wish.key}", which is a key of ${wish.title}, so ${OUTCOMES[actual]}.`,
    help: steps.length > 0 ? `For ${agent.title}, ${listOf(steps)}.` : `Tie it to its files with "${globs?.key}".`,
    fix: text
      ? { safety: 'unsafe', description: `Call it "${text}"`, edits: [{ start: entry.start, end: entry.end, text }] }
      : replacement
        ? {
            safety: 'unsafe',
            description: `Write "${replacement}"`,
            edits: [{ start: entry.start, end: entry.value.end, text: replacement }],
          }
        : undefined,
  }
}

/** The strongest of what the keys of other agents ask for: always, else by patterns, else on demand. */
function wishOf(vault: Vault, note: Note, own: AgentFiles): Wish | undefined {
  const ownKeys = [own.globs?.key, ...(own.triggers ?? []).map(({ key }) => key)]
  const wishes = vault.settings.agents.flatMap(({ title, files: sets }) =>
    sets.flatMap((files): Wish[] => {
      const trigger = triggerOf(note, files)
      const patterns = patternsOf(note, files.globs)
      const when = patterns.some(meansEveryFile) ? 'always' : 'glob'
      return [
        ...(trigger?.is !== undefined && trigger.when !== 'glob'
          ? [{ key: trigger.key, when: trigger.when, title }]
          : []),
        ...(files.globs && patterns.length > 0 ? [{ key: files.globs.key, when, title } as const] : []),
      ]
    }),
  )
  const foreign = wishes.filter(({ key }) => !ownKeys.includes(key))
  return (['always', 'glob', 'on-demand'] as const).flatMap((when) => foreign.filter((wish) => wish.when === when))[0]
}

/** The agent's own patterns, which it does not go by: their form is wrong, or the mode that uses them is not set. */
function idlePatterns(note: Note, { agent, files }: Reader): Fault | undefined {
  const { globs, triggers = [] } = files
  const entry = globs && agentField(note, globs.key)
  const patterns = patternsOf(note, globs && { ...globs, commas: true })
  const trigger = triggers.find(({ when }) => when === 'glob')
  if (!entry || !trigger || patterns.length === 0 || triggerOf(note, files)) return undefined
  const actual = whenLoaded(note, files)
  if (actual === 'always' && patterns.some(meansEveryFile)) return undefined
  const [text, help] = trigger.isList
    ? [`${entry.key}: ${listInYaml(patterns)}`, 'unless it is a list']
    : [`${trigger.key}: ${trigger.is}`, `without "${trigger.key}: ${trigger.is}"`]
  const edit = trigger.isList ? { end: entry.value.end, text } : { end: entry.start, text: `${text}\n` }
  return {
    at: entry,
    subject: 'scope',
    message: `${agent.title} ignores "${entry.key}" ${help}, so ${OUTCOMES[actual]}.`,
    help: `Write: ${text}`,
    fix: { safety: 'unsafe', description: `Write ${text}`, edits: [{ start: entry.start, ...edit }] },
  }
}

function lacking(note: Note, { agent, files }: Reader): Fault | undefined {
  const trigger = triggerOf(note, files)
  const missing = (trigger?.needs ?? []).filter(
    (key) => !scalarsOf(agentField(note, key)?.value).some(({ text }) => text),
  )
  if (!trigger || missing.length === 0) return undefined
  const keys = listOf(missing.map((key) => `"${key}"`))
  return {
    at: agentField(note, trigger.key),
    subject: missing,
    message: `With "${trigger.key}: ${trigger.is}", ${agent.title} needs ${keys} to know when the rule applies.`,
    help: `Add ${keys}.`,
  }
}

export function listInYaml(patterns: readonly string[]): string {
  return `[${patterns.map((pattern) => JSON.stringify(pattern)).join(', ')}]`
}
