import {
  defineRule,
  type Edit,
  type Fix,
  foldCase,
  lineAround,
  type Note,
  type Report,
  type YamlScalar,
  yamlString,
} from 'brainlint/api'
import { fieldTags, normalTag, renameEdit, type WrittenTag } from './written-tags.js'

export default defineRule<{ style?: 'kebab' }>({
  id: 'tag-format',
  summary:
    'A frontmatter tag has capitals, `_` or a space for `-`, or an empty level; is repeated; or the list is a string.',
  why: 'A search by tag misses the notes that spell it another way.',
  fixes:
    'safe: respell, drop the repeat, or make the list. Without a `style` or a vocabulary, a change of case or `_` is unsafe',
  isLocal: true,
  options: {
    style: {
      enum: ['kebab'],
      description: 'Tags are lower case with hyphens. Without it or a vocabulary, other spellings are only infos.',
    },
  },
  examples: {
    config: { rules: { 'tag-format': ['warning', { style: 'kebab' }] } },
    bad: { 'queue.md': '---\ntags: [Message_Queue]\n---\nUse NATS.\n' },
    good: { 'queue.md': '---\ntags: [message-queue]\n---\nUse NATS.\n' },
  },
  checkNote({ vault, note, options, report }) {
    const value = note.field('tags')?.value
    if (!value) return
    const tags = fieldTags(note)
    if (value.kind === 'scalar') {
      // The format of skills wants each value under `metadata` to be a string.
      const isSkillMetadata = note.stem === 'SKILL' && !note.frontmatter?.entries.some((entry) => entry.value === value)
      if (!isSkillMetadata && value.text !== '' && !/\{\{|<%/.test(value.text)) report(stringReport(note, value, tags))
      return
    }
    const hasConvention = options().style !== undefined || vault.settings.vocabulary !== undefined
    const seen = new Set<string>()
    for (const tag of tags) {
      const normal = normalTag(tag.name)
      const key = hasConvention ? normal : foldCase(tag.name)
      if (seen.has(key)) {
        const edit = removalEdit(note, tag)
        const fix: Fix | undefined = edit && { safety: 'safe', description: 'Drop the repeat', edits: [edit] }
        report({
          at: tag,
          subject: `again ${key}`,
          message: `The tag "${tag.name}" is repeated.`,
          help: 'Keep one.',
          fix,
        })
      } else if (normal !== tag.name.normalize('NFC') && normal !== '') {
        const isBroken = /^\/|\/\/|\/$|\\/.test(tag.name) || (/\s/.test(tag.name) && !tag.name.includes(','))
        const isSure = hasConvention || /^\/|\/\/|\/$/.test(tag.name)
        if (tag.name.includes(',')) continue
        report({
          at: tag,
          subject: tag.name,
          group: tag.name,
          atMost: isSure || (isBroken && vault.settings.links.markdown === 'vault') ? undefined : 'info',
          message: `The tag "${tag.name}" ${faultOf(tag.name)}.`,
          help: `Write "${normal}".`,
          fix: {
            safety: isSure ? 'safe' : 'unsafe',
            description: `Write "${normal}"`,
            edits: [renameEdit(tag, normal)],
          },
        })
      }
      seen.add(key)
    }
  },
})

function faultOf(name: string): string {
  if (/^\/|\/\s*\/|\/$|\\/.test(name)) return 'has an empty or mistyped level'
  if (/\s/.test(name)) return 'has a space'
  return name.includes('_') ? 'has "_" for "-"' : /\p{Lu}/u.test(name) ? 'has capitals' : 'has a stray "-"'
}

function stringReport(note: Note, value: YamlScalar, tags: WrittenTag[]): Report {
  const text = `[${tags.map(({ name }) => yamlString(name)).join(', ')}]`
  // `a b` may be two tags, or one with a space.
  const isCertain = tags.length === 1 || value.text.includes(',') || /^#\S+(?: +#\S+)*$/.test(value.text)
  const edits = [{ start: value.start, end: value.end, text }]
  return {
    note,
    at: value,
    subject: 'string',
    // No agent reads the tags of its own files.
    atMost: note.readers.length > 0 ? 'info' : undefined,
    message: '"tags" is a string, where a list is needed.',
    help: tags.length > 0 ? `Write tags: ${text}.` : 'Write it as a list, such as [a, b].',
    fix: tags.length > 0 ? { safety: isCertain ? 'safe' : 'unsafe', description: 'Make it a list', edits } : undefined,
  }
}

/** Takes out one item with its comma or its line, unless a comment would go with it. */
function removalEdit(note: Note, { item }: WrittenTag): Edit | undefined {
  const list = note.field('tags')?.value
  if (!item || list?.kind !== 'list') return undefined
  if (list.inline) {
    const start = list.items[list.items.indexOf(item) - 1]?.end ?? item.start
    return /^[\s,]+$/.test(note.text.slice(start, item.start)) ? { start, end: item.end, text: '' } : undefined
  }
  const { start, end } = lineAround(note.text, item.start)
  const isAlone = (note.text.slice(start, item.start) + note.text.slice(item.end, end)).trim() === '-'
  return isAlone ? { start: start - 1, end, text: '' } : undefined
}
