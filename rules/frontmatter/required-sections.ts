import { defineExtractor, defineRule, kebabCase, lazy, listOf, matchesOf, type Note } from 'brainlint/api'

/** `**Why:**`, `**Why**:`, and `Why:` at the start of a line. */
const labelPattern = lazy(() => /\*\*([^*\n\0]{1,60})(?::\*\*|\*\*:|[.?]\*\*)|^(?:[-*] )?(\p{Lu}[^:\n\0*]{1,20}):\s/gmu)

const labels = defineExtractor<string[]>({
  id: 'labels',
  version: 1,
  roles: ['note', 'log', 'instruction', 'index'],
  isNeeded: ({ settings }) => settings.types.some(({ sections }) => sections.some(isLabel)),
  extract: ({ prose }) => [...new Set(matchesOf(labelPattern(), prose).map(([, bold, plain]) => bold ?? plain ?? ''))],
})

export default defineRule({
  id: 'required-sections',
  summary: 'A note lacks a heading, or a `**Why:**` line, that its type requires.',
  why: 'Agents read such notes by section. A rule without its reason is applied where it does not fit.',
  isLocal: true,
  extractors: [labels],
  examples: {
    config: { types: { incident: { sections: ['## Impact', '**Cause:**'] } } },
    bad: { 'outage.md': '---\ntype: incident\n---\n**Cause:** a full disk.\n' },
    good: { 'outage.md': '---\ntype: incident\n---\n**Cause:** a full disk.\n\n## Impact\n\nTen minutes down.\n' },
  },
  checkNote({ vault, note, report, isReporting }) {
    if (note.types.length === 0 || (!note.hasBody && isReporting('empty-note', note))) return
    const wanted = vault.settings.types.flatMap(({ name, sections }) => (note.types.includes(name) ? sections : []))
    const missing = [...new Set(wanted)].filter((section) => !hasSection(note, section))
    if (missing.length === 0) return
    const type = note.string('type')
    report({
      at: note.field('type')?.value,
      subject: missing,
      message: `This ${type ? `"${type}" ` : ''}note lacks ${listOf(missing.map((section) => `"${section}"`))}.`,
      help: missing.length > 1 ? 'Add them.' : 'Add it.',
    })
  },
})

function isLabel(section: string): boolean {
  return section.startsWith('**')
}

/** `## Name` asks for that level of heading, `Name` for any, and `**Name:**` for a label or a heading. */
function hasSection(note: Note, section: string): boolean {
  const depth = /^#+(?= )/.exec(section)?.[0].length
  const name = kebabCase(section)
  const headings = note.headings
    .filter((heading) => depth === undefined || heading.depth === depth)
    .flatMap(({ text, rendered = text }) => [text, rendered])
  const written = isLabel(section) ? [...headings, ...(note.facts(labels) ?? [])] : headings
  return written.some((text) => `${kebabCase(text).replace(/^\d+-(?=\D)/, '')}-`.startsWith(`${name}-`))
}
