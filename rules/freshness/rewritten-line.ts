import { MASK } from 'brainlint/api'

export interface RewrittenLine {
  /** In the new text and in the old, from 0. */
  index: number
  indexBefore: number
  was: string
}

const WIKILINK = /\[\[[^[\]|\n]*(?:\|([^[\]\n]*))?\]\]/g
/** The address of a link into the vault, inline or as a definition; the key of a ref; a file name in a field. */
const ADDRESS = /(?<=\]\(|^\[[^\]^]{1,200}\]: )(?![a-z]+:)(?:<[^<>]*>|[^\s()]+)|(?<=@[a-z]{1,20}:)[\w./-]+/g
const FIELD_FILE = /(?<![^\s,["'])[^\s,["']+\.md\b/g
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|\p{Variation_Selector}/gu
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})(?: |$)/
const MASKS = new RegExp(`${MASK}+`)
const ONLY_SECRET = new RegExp(`^[\\s>]*${MASK}+$`)

/**
 * The first line of `before` that `after` does not keep in its place. What other rules demand does not count
 * as a change: removing a secret, hidden text or a conflict marker, and leading a link elsewhere.
 */
export function firstRewrittenLine(before: string, after: string): RewrittenLine | undefined {
  if (after.startsWith(before)) return undefined
  const oldLines = before.trimEnd().split('\n')
  const newLines = after.split('\n')
  const frontmatterEnd = oldLines[0] === '---' ? oldLines.indexOf('---', 1) : -1
  let index = 0
  for (const [indexBefore, was] of oldLines.entries()) {
    const line = newLines[index]
    const isSecret = was.includes(MASK)
    // A private key's lines give way to one ref.
    const isRestOfKey = ONLY_SECRET.test(was) && oldLines[indexBefore - 1]?.endsWith(MASK) && !line?.includes(MASK)
    const isNextKept = isSecret && line !== undefined && line === oldLines[indexBefore + 1] && line !== was
    if (isRestOfKey || isNextKept) continue
    if (line !== undefined && isKept(was, line, indexBefore < frontmatterEnd)) index++
    else if (!isSecret && !CONFLICT_MARKER.test(was) && before.trim() !== '') return { index, indexBefore, was }
  }
  return undefined
}

function isKept(was: string, line: string, isField: boolean): boolean {
  if (was === line) return true
  const labels = [...was.matchAll(WIKILINK)].map((match) => match[1] ?? '')
  const [old, current] = [gist(was, isField), gist(line, isField)]
  return labels.every((label) => line.includes(label)) && (old === current || fitsAroundSecrets(old, current))
}

function gist(line: string, isField: boolean): string {
  const bare = line.replace(INVISIBLE, '').normalize().replace(WIKILINK, '[[]]').replace(ADDRESS, '').trimEnd()
  return isField ? bare.replace(FIELD_FILE, '') : bare
}

/** Anything may stand where a secret stood. */
function fitsAroundSecrets(was: string, line: string): boolean {
  const [first = '', ...rest] = was.split(MASKS)
  if (rest.length === 0 || !line.startsWith(first.trimEnd())) return false
  let at = first.trimEnd().length
  for (const part of rest) {
    at = line.indexOf(part, at)
    if (at === -1) return false
    at += part.length
  }
  return line.endsWith(rest.at(-1) ?? '')
}
