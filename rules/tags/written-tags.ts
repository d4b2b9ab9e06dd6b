import {
  contentStart,
  type Edit,
  foldCase,
  matchesOf,
  type Note,
  type Span,
  type YamlScalar,
  yamlString,
} from 'brainlint/api'

/** A tag where it is written. The span is the name's, without a `#` or quotes. */
export interface WrittenTag extends Span {
  name: string
  /** The list item, for a tag that is one. */
  item?: YamlScalar
}

/** The tags of the `tags` field, whether that is a list or a string. */
export function fieldTags(note: Note): WrittenTag[] {
  const value = note.field('tags')?.value
  return note.scalars('tags').flatMap((scalar) => {
    // With escapes or folded lines, the text cannot be traced to its place.
    const extra = scalar.end - scalar.start - scalar.text.length
    const isLiteral = scalar.style !== 'block' && (extra === 0 || (extra === 2 && scalar.style === 'quoted'))
    if (!isLiteral || /\{\{|<%|\[/.test(scalar.text)) return []
    const pattern =
      value?.kind === 'list' ? /[^#].*/g : scalar.text.includes(',') ? /[^#,\s](?:[^,]*[^,\s])?/g : /[^#\s]\S*/g
    return matchesOf(pattern, scalar.text).map(({ index, 0: name }) => {
      const start = contentStart(scalar) + index
      return { name, start, end: start + name.length, item: value?.kind === 'list' ? scalar : undefined }
    })
  })
}

/** Lower case, hyphens between words, and no empty level. */
export function normalTag(name: string): string {
  const levels = foldCase(name).split(/[/\\]/)
  return levels
    .map((level) =>
      level
        .trim()
        .replace(/[\s_-]+/g, '-')
        .replace(/^-|-$/g, ''),
    )
    .filter(Boolean)
    .join('/')
}

/** Writes another name in a tag's place, quoted if YAML would read it as something else. */
export function renameEdit({ start, end, item }: WrittenTag, name: string): Edit {
  return { start, end, text: item?.style === 'plain' ? yamlString(name) : name }
}
