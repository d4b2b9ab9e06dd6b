import { withoutPasswords } from '../../reading/note/secrets/passwords.js'
import type { Hit, LineSearch } from './line-search.js'
import type { CodeSheet } from './project.js'
import type { Question } from './question.js'
import { declaredOn } from './sources.js'

/** The first line, the one that matters most, and the first that is left out. They count from 0. */
export type Extent = [from: number, at: number, to: number]

const LONGEST_SHOWN = 140
export const LONGEST_BODY = 80
const CLOSER = /^\s*(?:[)\]}>;,]+|end|<\/\w+>)?\s*$/

/** A line with the block that it opens or the code that it comments on, and the lines beside it that add a word. */
export function extentOf(
  { sheet, at }: Pick<Hit<CodeSheet>, 'sheet' | 'at'>,
  { own, isList }: Question,
  search: LineSearch<CodeSheet>,
  most: number,
): Extent {
  const { lines } = sheet
  const lineAt = (index: number): string => lines[index] ?? ''
  const seen = new Set(search.stemsIn(lineAt(at)))
  const addsWord = (index: number): boolean => {
    const fresh = search.stemsIn(lineAt(index)).filter((stem) => own.has(stem) && !seen.has(stem))
    for (const stem of fresh) seen.add(stem)
    return fresh.length > 0
  }
  const isPreface = (index: number): boolean => /^\s*(?:\/[/*]|#|\*|--|@\w|\[[A-Z])/.test(lineAt(index))
  let head = at
  while (head < at + 2 && isPreface(head) && lineAt(head + 1).trim() !== '') head++
  let to = head + 1
  const last = Math.min(lines.length, at + most)
  const isInBlock = (index: number): boolean =>
    /^\s*[{)]?\s*$|^\s*\)/.test(lineAt(index)) || indentOf(lineAt(index)) > indentOf(lineAt(head))
  while (to < last && isInBlock(to)) to++
  for (let next = at + 1; next < Math.min(last, to + 2); next++) if (addsWord(next)) to = Math.max(to, next + 1)
  while (to > at + 1 && CLOSER.test(lineAt(to - 1))) to--
  let from = at
  for (let before = at - 1; before >= Math.max(0, at - 2); before--) if (addsWord(before)) from = before
  // Only the whole of a list shows what the passage's own list lacks.
  const isItem = (index: number): boolean =>
    indentOf(lineAt(index)) === indentOf(lineAt(at)) &&
    /\w.*(?:,|["'\w])$/.test(lineAt(index).trimEnd()) &&
    (lineAt(index).trimEnd().endsWith(',') ||
      lineAt(index - 1)
        .trimEnd()
        .endsWith(','))
  while (isList && isItem(at) && to - from < most && (isItem(to) || isItem(from - 1))) isItem(to) ? to++ : from--
  return [from, at, to]
}

/** The head of the declaration that some lines stand in, and what follows them in it. */
export function surroundingsOf(
  { sheet, from, to }: { sheet: CodeSheet; from: number; to: number },
  most: number,
): Extent[] {
  const { lines, path } = sheet
  let [head, depth] = [from, indentOf(lines[from] ?? '')]
  for (let at = from - 1; at >= Math.max(0, from - LONGEST_BODY) && head === from; at--) {
    const line = lines[at] ?? ''
    if (CLOSER.test(line) || line.trimStart().startsWith(')') || indentOf(line) >= depth) continue
    depth = indentOf(line)
    if (declaredOn(line, path).length > 0) head = at
  }
  if (head === from) return []
  let end = to
  while (
    end < Math.min(lines.length, from + most) &&
    (lines[end]?.trim() === '' || indentOf(lines[end] ?? '') >= indentOf(lines[from] ?? ''))
  )
    end++
  while (end > to && CLOSER.test(lines[end - 1] ?? '')) end--
  return [
    [head, head, head + 1],
    [to, to, end],
  ]
}

/** Without their common indent and any password, and with long lines cut. */
export function shownLines(lines: readonly string[]): string {
  const indent = Math.min(...lines.filter((line) => line.trim() !== '').map(indentOf))
  return lines
    .map((line) =>
      withoutPasswords(line.slice(0, LONGEST_SHOWN * 4))
        .slice(indent)
        .trimEnd(),
    )
    .map((line) => line.replace(/(?<=\S) {2,}/g, ' '))
    .map((line) => (line.length > LONGEST_SHOWN ? `${[...line].slice(0, LONGEST_SHOWN).join('')}…` : line))
    .join('\n')
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length
}
