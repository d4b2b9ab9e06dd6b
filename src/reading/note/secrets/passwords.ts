import { MASK } from './mask.js'

/** The detectors let a simple password pass, as prose is full of such words. A literal in code is seldom anything else. */
const PASSWORD =
  /(?<=(?:passw(?:or)?d|pwd|secret|api_?key|token)\w{0,4}["']?\s*(?::=|=>|[:=,]|\|\||\?\?)\s*["'])(?![$<{])[^"'\s]{4,}(?=["'])|(?<=^[\s-]*(?:export |ENV )?[\w.]*(?:PASSWORD|SECRET|[Pp]assword)(?:_KEY)?(?:: |=))[^\s"'$<{(][^\s(]{3,}(?<![,;])$/gim

export function withoutPasswords(text: string): string {
  return text.replace(PASSWORD, (value) => MASK.repeat(value.length))
}
