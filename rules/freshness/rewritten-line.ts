import { lazy, MASK } from 'brainlint/api'

export interface RewrittenLine {
  /** In the new text, which may have ended by then, and in the old. Both count from 0. */
  index: number
  indexBefore: number
  was: string
}

const WIKILINK = /\[\[[^[\]|\n]*(?:\|([^[\]\n]*))?\]\]/g
/** The address of a link into the vault, inline or as a definition; the key of a ref; a file name in a field. */
const ADDRESS = /(?<=\]\(|^\[[^\]^]{1,200}\]: )(?![a-z]+:)(?:<[^<>]*>|[^\s()]+)|(?<=@[a-z]{1,20}:)[\w./-]+/g
const FIELD_FILE = /(?<![^\s,["'])[^\s,["']+\.md\b/g
const invisible = lazy(
  () => /[\u200b-\u200d\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|\p{Variation_Selector}/gu,
)
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})(?: |$)/
const MASKS = new RegExp(`${MASK}+`)
const ONLY_SECRET = new RegExp(`^[\\s>]*${MASK}+$`)

/**
 * The first line of `before` that `after` does not keep in its place. What other rules demand does not count
 * as a change: removing a secret, hidden text or a conflict marker, and leading a link elsewhere.
 */
export function firstRewrittenLine(before: string, after: string): RewrittenLine | undefined {
  if (after.startsWith(before) || before.trim() === '') return undefined
  const [oldLines, newLines] = [linesOf(before.trimEnd()), linesOf(after)]
  const frontmatterEnd = before.startsWith('---\n')
    ? oldLines.findIndex(({ text, index }) => index > 0 && text === '---')
    : -1
  let kept = 0
  for (const [place, { text: was, index: indexBefore }] of oldLines.entries()) {
    const line = newLines[kept]
    const mayGo = was.includes(MASK) || CONFLICT_MARKER.test(was)
    if (mayGo && line?.text !== was && line?.text === oldLines[place + 1]?.text) continue
    if (line && isKept(was, line.text, place < frontmatterEnd)) kept++
    else if (!mayGo) return { index: line?.index ?? Infinity, indexBefore, was }
  }
  return undefined
}

/** A private key counts as one line, since one ref takes its place. */
function linesOf(text: string): { text: string; index: number }[] {
  return text
    .split('\n')
    .map((line, index) => ({ text: line, index }))
    .filter((line, index, lines) => !(ONLY_SECRET.test(line.text) && lines[index - 1]?.text.endsWith(MASK)))
}

function isKept(was: string, line: string, isField: boolean): boolean {
  if (was === line) return true
  const labels = [...was.matchAll(WIKILINK)].map((match) => match[1] ?? '')
  const [old, current] = [gist(was, isField), gist(line, isField)]
  return labels.every((label) => line.includes(label)) && (old === current || fitsAroundSecrets(old, current))
}

function gist(line: string, isField: boolean): string {
  const bare = line.replace(invisible(), '').normalize().replace(WIKILINK, '[[]]').replace(ADDRESS, '').trimEnd()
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
