import { oncePer } from '../../base/collections.js'
import { matchesOf } from '../../base/text/matches.js'
import { type DeclarationKind, type Language, languageOf } from './languages.js'

export interface Declaration {
  name: string
  /** A `variable` is one of the environment, which a read declares. */
  kind: DeclarationKind
}

/** A longer line is minified or data. */
const LONGEST_LINE = 400
const NONE: readonly Declaration[] = []
const MAY_READ = /env/i
const COMMENT_LINE = /^\s*(?:\/[/*]|[#*])/

/** All of a language's patterns as one, since most lines fit none and history has many lines. */
const anyDeclaration = oncePer(
  ({ declarations }: Language) =>
    new RegExp(
      `^(?:${declarations.map(([, { source }]) => source.slice(1)).join('|') || '(?!)'})`,
      declarations[0]?.[1].flags,
    ),
)

export function declarationsOn(line: string, language: Language): readonly Declaration[] {
  const { declarations, environment } = language
  if (line.length > LONGEST_LINE) return NONE
  const match = anyDeclaration(language).exec(line)
  const reads = environment && MAY_READ.test(line) && !COMMENT_LINE.test(line) ? matchesOf(environment, line) : []
  if (!match && reads.length === 0) return NONE
  const declared: Declaration[] = []
  for (let at = 0; match && at < declarations.length; at++) {
    const [name, kind] = [match[at + 1], declarations[at]?.[0]]
    if (name && kind) declared.push({ name, kind })
  }
  for (const read of reads) declared.push({ name: read[1] ?? '', kind: 'variable' })
  return declared
}

const OPENER = /^(?:\/\*|<!--|=begin)/
const CLOSER = /(?:\*\/|-->|=end)$/

/** Lines keep their numbers. A block that is never closed is no comment, but a pattern or text that looks like one. */
export function withoutComments(file: string, text: string): string {
  const pattern = languageOf(file)?.comments
  const blanked = (whole: string, comment?: string): string =>
    comment === undefined || (OPENER.test(comment) && !CLOSER.test(comment.slice(-4)))
      ? whole
      : comment.replace(/[^\n]+/g, ' ')
  return pattern ? text.replace(pattern, blanked) : text
}
