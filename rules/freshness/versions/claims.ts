import { defineExtractor, matchesOf, type Span } from 'brainlint/api'

/** A name directly before a version. It spans from the nearest word of the name to the version's end. */
export interface VersionClaim extends Span {
  /** What the name may be, the likeliest first: "Spring Boot" before "Boot". */
  names: string[]
  /** With the mark of a range, such as `^`, if it has one. */
  version: string
  /** The version fills a cell of a table, and the name an earlier one. It then spans only the version. */
  isCell?: true
}

/** The search starts from the dot, which is rare between digits, and looks back from there. */
const VERSION = /\.(?<=(?<![\d.])(\d{1,4})\.)(?:\d{1,4}|x)(?:\.(?:\d{1,6}|[x*]))?(?!\w|\.\d)/g
/** A major version alone, as in "React 18". It is only a version after a name with a capital. */
const MAJOR = / (?<=\b[A-Z][\w.]{1,20}\*{0,2} )v?([2-9]|[1-9]\d)(?![\w%/:-]|[.,]\d|\.x)/g
const WORD = '[@.]?[A-Za-z][\\w@./-]*'
const MARK = '(?<mark>~[=>]|[~^])? ?[vV]?$'
const NAME_BEFORE = new RegExp(
  `(?<![\\w@./-])(?<name>(?:${WORD} ){0,2}${WORD}?)(?:\\[[\\w,]+\\])?[*_\`"']*(?:[:：,]?[*_\`]* {1,3}(?:[=-] )?\\(?(?:version:? |\\{ version = )?|@|===?|:|(?=[~^]))[*_\`"']*${MARK}`,
)
const CELL_BEFORE = new RegExp(`\\|[ *_\`]*${MARK}`)
const UNIT = 'ms|s|secs?|seconds?|mins?|minutes?|h|hours?|days?|weeks?|[kmgt]i?b|[km]|x|times|px|r?em|stars'
/** A least or greatest version, one end of a range or of a change, or a quantity. */
const BOUND_AFTER = new RegExp(
  `^[*_\`"']*(?:\\+|\\s?[%×]|\\s*(?:→|-+>|=>|[-–~/]\\s?v?\\d)|,? \\(?(?:or|and) (?:later|newer|higher|above|up|greater|earlier|older|below|v?\\d)| (?:to|through) v?\\d|, ?v?\\d+\\.\\d| (?:${UNIT}|onwards?|minimum)\\b| ?(?:以上|以降|이상))`,
  'i',
)
const BOUND_BEFORE = /\b(?:from|to|since|before|after|until|below|above|than|least|min(?:imum)?|as of|pre)\W*$/i
const REACH = 200

export const versionClaims = defineExtractor<VersionClaim[] | undefined>({
  id: 'version-claims',
  version: 2,
  isNeeded: ({ hasProject }) => hasProject,
  roles: ['index', 'instruction', 'note'],
  extract({ text }) {
    const claims = numbersIn(text).flatMap(({ start, end }) => {
      if (BOUND_AFTER.test(text.slice(end, end + 30))) return []
      const near = text.slice(Math.max(0, start - REACH), start)
      const lead = near.slice(near.lastIndexOf('\n') + 1)
      const isCell = lead.includes('|') && CELL_BEFORE.test(lead)
      const named = isCell ? namesInRow(lead) : namesBefore(lead.slice(-80))
      if (!named) return []
      const { names, mark, length } = named
      return [{ start: start - length, end, names, version: mark + text.slice(start, end), ...(isCell && { isCell }) }]
    })
    return claims.length > 0 ? claims : undefined
  },
})

function numbersIn(text: string): Span[] {
  const dotted = matchesOf(VERSION, text).map(({ 0: rest, 1: major = '', index }) => ({
    start: index - major.length,
    end: index + rest.length,
  }))
  const majors = matchesOf(MAJOR, text).map(({ 0: whole, 1: major = '', index }) => ({
    start: index + whole.length - major.length,
    end: index + whole.length,
  }))
  return [...dotted, ...majors]
}

/** `length` is how far before the version the claim starts. */
type Named = { names: string[]; mark: string; length: number } | undefined

function namesBefore(lead: string): Named {
  const match = NAME_BEFORE.exec(lead)
  if (!match) return undefined
  const { name = '', mark = '' } = match.groups ?? {}
  const words = name.split(' ')
  const startOf = (at: number): number => match.index + name.length - words.slice(at).join(' ').length
  if (words.some((_, at) => BOUND_BEFORE.test(lead.slice(0, startOf(at))))) return undefined
  const names = words.map((_, at) => words.slice(at).join(' '))
  return { names, mark, length: lead.length - startOf(words.length - 1) }
}

/** In a table the name fills an earlier cell. A second version in the row is the latest, the next or the last. */
function namesInRow(lead: string): Named {
  if (/\d\.\d/.test(lead)) return undefined
  const cells = lead.split('|').map((cell) => cell.replace(/[*`]/g, '').trim())
  const names = cells.slice(0, -1).filter((cell) => /^[@.]?[a-z][\w@./ -]{0,50}$/i.test(cell))
  const mark = CELL_BEFORE.exec(lead)?.groups?.mark ?? ''
  return names.length > 0 ? { names: names.reverse(), mark, length: 0 } : undefined
}
