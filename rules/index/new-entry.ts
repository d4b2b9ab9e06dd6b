import {
  type Edit,
  folderOf,
  insertion,
  kebabCase,
  lineAround,
  type Note,
  shorten,
  spanAt,
  targetOf,
  type Vault,
  writtenTarget,
} from 'brainlint/api'
import { type IndexEntry, indexEntries } from './entries.js'
import { listsOf } from './items.js'

const LONGEST_HOOK = 150

/** Prepares the edits that list notes in one index, each in the style of an entry that is already there. */
export function entryWriter(vault: Vault, index: Note): (note: Note) => Edit | undefined {
  const entries = indexEntries(vault, index).filter(({ target }) => target?.note && target.note.role !== 'index')
  const items = listsOf(index).flat()
  const kinOf = (note: Note | undefined): string[] =>
    note ? [`${folderOf(note.path)}\n${note.string('type')}`, folderOf(note.path), '\n'] : []
  const lastOfKin = new Map(entries.flatMap((entry) => kinOf(entry.target?.note).map((kin) => [kin, entry] as const)))
  // Where an index has sections, a note belongs beside its kin; in a flat list, at the end.
  const hasSections = index.headings.filter(({ depth }) => depth > 1).length > 1

  return (note) => {
    const model = hasSections
      ? kinOf(note)
          .map((kin) => lastOfKin.get(kin))
          .find(Boolean)
      : entries.at(-1)
    const link = linkLike(vault, index, model, note)
    if (link === undefined) return undefined
    if (!model) {
      const end = index.text.trimEnd().length
      const gap = end === 0 ? '' : items.at(-1)?.end === end ? '\n' : '\n\n'
      return insertion(end, `${gap}- ${link}${hookOf(note, ' — ')}${index.text === '' ? '\n' : ''}`)
    }
    const line = index.text.slice(model.line.start, model.line.end)
    if (line.trimStart().startsWith('|')) return insertion(model.line.end, `\n${rowLike(index, model, link, note)}`)
    const lead = /^\s*(?:[-*+]|\d+[.)])\s+/.exec(line)?.[0] ?? '- '
    const emphasis = index.text.slice(model.link.end).startsWith('**') ? '**' : ''
    const separator = /^(?: +[—–-]+ +|: +)/.exec(
      index.text.slice(model.link.end + emphasis.length, model.line.end),
    )?.[0]
    const item = /^\S/.test(lead) ? spanAt(items, model.link.start) : undefined
    const bullet = lead.replace(/\d+/, (number) => String(Number(number) + 1))
    return insertion(
      lineAround(index.text, item?.end ?? model.line.end).end,
      `\n${bullet}${emphasis}${link}${emphasis}${separator ? hookOf(note, separator) : ''}`,
    )
  }
}

function hookOf(note: Note, separator: string): string {
  const description = note.string('description') ?? note.string('summary')
  return description ? separator + shorten(description, LONGEST_HOOK) : ''
}

function linkLike(vault: Vault, index: Note, model: IndexEntry | undefined, note: Note): string | undefined {
  const target = writtenTarget(vault, index, model?.link ?? { form: 'markdown', target: 'a.md' }, note.file)
  if (target === undefined) return undefined
  const source = model ? index.text.slice(model.link.start, model.link.end) : ''
  const kin = model?.target?.note
  const labelLike = (written: string | undefined): string => {
    const field = ['name', 'title'].find(
      (name) => written !== undefined && kin?.string(name) === written && note.string(name),
    )
    const label = field
      ? (note.string(field) ?? '')
      : written === kin?.stem
        ? note.stem
        : written === `${kin?.stem}.md`
          ? `${note.stem}.md`
          : note.title
    return shorten(label, LONGEST_HOOK)
      .replace(/[[\]|]/g, ' ')
      .trim()
  }
  if (model?.link.form !== 'wiki') return `[${labelLike(/^\[(.*)\]\(/.exec(source)?.[1])}](${target})`
  const [, pipe, label] = /(\\?\|)(.*)\]\]$/.exec(source) ?? []
  const name =
    model.target?.via === 'name'
      ? vault.settings.links.names.map((field) => note.string(field)).find(Boolean)
      : undefined
  const named =
    name && !/[#|[\]]/.test(name) ? targetOf(vault.resolveLink(index, { form: 'wiki', target: name })) : undefined
  const isSoleName = named?.note === note && !named.rivals
  return `[[${isSoleName ? name : target}${pipe ? pipe + labelLike(label) : ''}]]`
}

/** The link goes in the model's column, and each other cell takes the field that its column is named after. */
function rowLike({ text }: Note, model: IndexEntry, link: string, note: Note): string {
  const cellsOf = (row: string): string[] =>
    row
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/)
  let header = model.line
  while (header.start > 0) {
    const above = lineAround(text, header.start - 1)
    if (!text.slice(above.start, above.end).trimStart().startsWith('|')) break
    header = above
  }
  const column = text.slice(model.line.start, model.link.start).split(/(?<!\\)\|/).length - 2
  const cells = cellsOf(text.slice(header.start, header.end)).map((title, at) => {
    const name = kebabCase(title)
    const values =
      [name, name.replaceAll('-', '_')].map((key) => note.strings(key)).find((some) => some.length > 0) ?? []
    return at === column ? link : shorten(values.join(', '), LONGEST_HOOK).replaceAll('|', '\\|')
  })
  return `| ${cells.join(' | ')} |`
}
