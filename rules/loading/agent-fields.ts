import {
  agentField,
  characterCount,
  formatNumber,
  listOf,
  type Note,
  type Reader,
  scalarsOf,
  type Vault,
} from 'brainlint/api'
import { type Fault, scopingFault } from './scoping.js'

/** What the agents of a note make of its frontmatter, where that is not what its writer meant. */
export function agentFieldFaults(vault: Vault, note: Note): Fault[] {
  if (note.isGarbled || note.frontmatter?.start || /^readme$/i.test(note.stem)) return []
  const faults = note.readers
    .filter(({ files, fault }) => !files.isBorrowed && !fault)
    .flatMap((reader) => {
      const skipped = whySkipped(vault, note, reader)
      return skipped
        ? [skipped]
        : [scopingFault(vault, note, reader) ?? [], tooLong(note, reader), ignoredKeys(note, reader)].flat()
    })
  // Through links, several agents may have the same complaint.
  return faults
    .filter(({ subject }, at) => faults.findIndex((other) => String(other.subject) === String(subject)) === at)
    .map((fault) => ({ ...fault, atMost: 'warning' }))
}

function textOf(note: Note, key: string): string {
  return scalarsOf(agentField(note, key)?.value)
    .map(({ text }) => text.trim().replace(/\s+/g, ' '))
    .join(' ')
}

function whySkipped(vault: Vault, note: Note, { agent, files: { kind, fields = {} } }: Reader): Fault | undefined {
  if (fields.refusesByteOrderMark && note.frontmatter && vault.savedFormOf(note.file).hasByteOrderMark)
    return {
      subject: 'byte order mark',
      message: `The file starts with a byte order mark, so ${agent.title} sees no frontmatter and skips this ${kind}.`,
      help: 'Save it as UTF-8 without the mark.',
    }
  const missing = (fields.required ?? []).filter((key) => textOf(note, key) === '')
  const keys = listOf(missing.map((key) => `"${key}"`))
  if (missing.length === 0) return undefined
  return {
    subject: missing,
    message: `${agent.title} skips this ${kind}, because it has no ${note.frontmatter ? keys : 'frontmatter'}.`,
    help: note.frontmatter ? `Add ${keys}.` : `Open the file with a block between two "---" lines that gives ${keys}.`,
  }
}

function tooLong(note: Note, { agent, files: { kind, fields } }: Reader): Fault[] {
  return Object.entries(fields?.longest ?? {}).flatMap(([key, { most, beyond }]): Fault[] => {
    const length = characterCount(textOf(note, key))
    const outcome = beyond === 'skips' ? `skips the ${kind}` : `cuts it there, and older versions skip the ${kind}`
    const message = `"${key}" has ${formatNumber(length)} characters. Past ${formatNumber(most)}, ${agent.title} ${outcome}.`
    return length > most
      ? [{ at: agentField(note, key), subject: key, amount: length - most, message, help: 'Shorten it.' }]
      : []
  })
}

const folded = (key: string): string => key.toLowerCase().replace(/[ _-]/g, '')

function ignoredKeys(note: Note, { agent, files: { kind, fields = {} } }: Reader): Fault[] {
  const { known = [], mistaken = {} } = fields
  const meanings = new Map(
    [...known.map((key) => [key, key] as const), ...Object.entries(mistaken)].map(([key, meant]) => [
      folded(key),
      meant,
    ]),
  )
  return (note.frontmatter?.entries ?? []).flatMap((entry): Fault[] => {
    const meant = meanings.get(folded(entry.key))
    if (meant === undefined || agentField(note, meant)) return []
    return [
      {
        at: entry,
        subject: entry.key,
        group: entry.key,
        message: `${agent.title} ignores "${entry.key}" in a ${kind}, so what it sets does not apply.`,
        help: `The key is "${meant}".`,
        fix: {
          safety: 'unsafe',
          description: `Call it "${meant}"`,
          edits: [{ start: entry.start, end: entry.end, text: meant }],
        },
      },
    ]
  })
}
