import { type Document, Lexer, Parser, parseDocument } from 'yaml'
import { UnreadableError } from '../../errors.js'
import { LIMITS } from '../../limits.js'

/** Well past the limit, since an unquoted value full of `: ` looks nested until it is mended. */
const DEEPEST_PARSED = LIMITS.nestingDepth * 3

/** The one way into the YAML library. It does not look for repeated keys, which it would do pair by pair. */
export function parseYaml(source: string): Document.Parsed {
  // The library recurses, and a stack that runs out inside a regular expression ends the process.
  if ((source.match(/[-?:[{]/g)?.length ?? 0) > DEEPEST_PARSED) refuseDeepNesting(source)
  return parseDocument(source, { prettyErrors: false, logLevel: 'silent', uniqueKeys: false })
}

export function pastLimit(what: string): UnreadableError {
  return new UnreadableError(what, 'Move the bulk into the body of the note, or into a file of its own.')
}

export function tooDeep(): UnreadableError {
  return pastLimit(`Its YAML nests deeper than the limit of ${LIMITS.nestingDepth} levels.`)
}

function refuseDeepNesting(source: string): void {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(source)) {
    // The parser moves only as its output is taken.
    Array.from(parser.next(lexeme))
    if (parser.stack.length > DEEPEST_PARSED) throw tooDeep()
  }
}
