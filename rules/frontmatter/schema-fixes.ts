import {
  contentStart,
  dateReadings,
  type Fix,
  foldCase,
  insertion,
  isoDay,
  kebabCase,
  listOf,
  type Note,
  nearest,
  type SchemaFault,
  type YamlValue,
  yamlString,
} from 'brainlint/api'

export interface Remedy {
  help?: string
  fix?: Fix
}

/** What to write in place of a wrong value. */
export function valueRemedy({ allowed, expected }: SchemaFault, value: YamlValue): Remedy {
  if (value.kind !== 'scalar' || value.text === '' || value.style === 'block') return {}
  const start = contentStart(value)
  // Escapes and folded lines make what is written longer than the value.
  const end = value.end - (start - value.start)
  const replaceWith = (text: string): Remedy => ({
    help: `Write ${text}.`,
    fix: { safety: 'safe', description: `Write ${text}`, edits: [{ start, end, text }] },
  })
  const known = allowed?.find((candidate) => foldCase(candidate) === foldCase(value.text))
  if (known !== undefined && known !== value.text) return replaceWith(known)
  if (allowed) {
    const guess = allowed.length === 1 ? undefined : nearest(value.text, allowed)
    return guess ? { help: `Did you mean "${guess}"?` } : {}
  }
  if (expected === 'array') return { help: `Write [${value.text}].` }
  if (expected === 'string' && value.style === 'plain' && typeof value.value !== 'string')
    return { help: `Write "${value.text}", with the quotes.` }
  if (expected !== 'date' && expected !== 'date-time') return {}

  const [reading, other] = dateReadings(value.text)
  if (!reading) return {}
  if (other) return { help: `"${value.text}" could be ${reading.day} or ${other.day}. Write the one that is meant.` }
  if (expected === 'date-time')
    return { help: `Write ${new Date(reading.time).toISOString().replace('.000', '')}, if UTC is meant.` }
  return reading.hasTime ? { help: `Write ${reading.day}.` } : replaceWith(reading.day)
}

/** Mends keys that differ only in letter case, or else fills in the fields that the note itself gives away. */
export function missingRemedy(note: Note, missing: readonly SchemaFault[], now: number): Remedy {
  const keys = missing.filter(({ path }) => path.length === 1)
  const miscased = keys.flatMap(({ path: [key = ''] }) => {
    const entry = note.frontmatter?.entries.find((candidate) => candidate.key.toLowerCase() === key.toLowerCase())
    return entry ? [{ start: entry.start, end: entry.end, text: key, written: entry.key }] : []
  })
  if (miscased.length > 0) {
    const help = `Letter case counts in keys: write ${listOf(miscased.map(({ text, written }) => `"${text}" for "${written}"`))}.`
    return {
      help,
      fix: {
        safety: 'safe',
        description: 'Mend the letter case of the keys',
        edits: miscased.map(({ start, end, text }) => ({ start, end, text })),
      },
    }
  }

  const fields = keys.map((fault) => ({
    key: fault.path[0],
    value: derivedValue(note, fault, now),
    allowed: fault.allowed,
  }))
  if (fields.length === 0) return {}
  const samples = fields.map(({ key, value, allowed }) => `\`${key}: ${value ?? allowed?.join(' | ') ?? '…'}\``)
  const help = `Add ${listOf(samples, { most: 12 })}${note.frontmatter ? '' : ' between two "---" lines at the very top'}.`
  const lines = fields.flatMap(({ key, value }) => (value === undefined ? [] : [`${key}: ${value}\n`])).join('')
  const closer = note.frontmatter && note.text.lastIndexOf('\n---', note.frontmatter.end - 1) + 1
  const isJson = note.frontmatter && /^\s*\{/.test(note.text.slice(note.frontmatter.start + 3, note.frontmatter.end))
  if (lines === '' || isJson || note.isGarbled) return { help }
  const edit = closer === undefined ? insertion(0, `---\n${lines}---\n`) : insertion(closer, lines)
  return { help, fix: { safety: 'unsafe', description: 'Fill in the fields that can be derived', edits: [edit] } }
}

function derivedValue(note: Note, { path: [key], allowed, expected }: SchemaFault, now: number): string | undefined {
  if (allowed) return allowed.length === 1 ? yamlString(allowed[0] ?? '') : undefined
  const named = /\d{4}-\d\d-\d\d/.exec(note.stem)?.[0]
  if (expected === 'date') return key === 'date' && named ? named : isoDay(now)
  if (expected === 'date-time') return new Date(now).toISOString().replace(/\.\d+/, '')
  if (expected === 'array') return '[]'
  if (key === 'v' || key === 'version') return expected === 'integer' ? '1' : undefined
  if (key === 'title') return yamlString(note.title)
  const name = kebabCase(note.stem === 'SKILL' ? (note.path.split('/').at(-2) ?? '') : note.stem)
  return (key === 'id' || key === 'name') && name !== '' ? yamlString(name) : undefined
}
