import { lazy } from '../../base/collections.js'
import { matchesOf } from '../../base/text/matches.js'
import type { Import, Ref, Tag } from './types.js'

// Each starts with its literal character, which the regex engine can skip ahead to.
const refPattern = lazy(() => /@(?<![\p{L}\p{N}_@/\\.+-]@)([a-z][a-z-]*):([\p{L}\p{N}_][\p{L}\p{M}\p{N}_./-]*)/gu)
const EMPHASIS_WINDOW = 200
const IMPORT = /@(?<=(?:^|\s)@)((?:[^\s\\\0]|\\ )+)/g
const TAG = /#(?<=(?:^|[\s|*])#)([^\s\0!-,.:-@[-^`{-~\u2000-\u206f\u2e00-\u2e7f]+)/g

/** `@kind:key`, of any kind: the config says which kinds mean something. */
export function findRefs(prose: string, offset = 0): Ref[] {
  // Compiling the pattern's Unicode classes takes longer than reading a note.
  if (!prose.includes('@') || !/@[a-z][a-z-]*:/.test(prose)) return []
  return matchesOf(refPattern(), prose).flatMap((match) => {
    const [whole, kind = '', written = ''] = match
    if (isPlaceholder(prose, match.index, match.index + whole.length)) return []
    const key = written.replace(/(?<![./_-])[./_-]+$/, '')
    const start = offset + match.index
    return key === '' ? [] : [{ kind, key, start, end: start + kind.length + key.length + 2 }]
  })
}

/** `@adr:ADR-<n>` and `@adr:ADR-*` stand for many refs, but the `*` of `**see @adr:004**` closes emphasis. */
function isPlaceholder(prose: string, start: number, end: number): boolean {
  const endsOpen = /[-_/]/.test(prose[end - 1] ?? '')
  // `<n>` is HTML, and so is blanked out.
  if (prose[end] === '\0') return endsOpen
  if (prose[end] !== '*') return prose[end] === '<' || prose[end] === '{'
  const before = prose.slice(Math.max(0, start - EMPHASIS_WINDOW), start + 1)
  return endsOpen || !/(?:^|[\s(|])\*+[^\s*][^*\n]*$/.test(before)
}

export function findImports(prose: string): Import[] {
  if (!prose.includes('@')) return []
  return matchesOf(IMPORT, prose).flatMap((match) => {
    const written = (match[1] ?? '').replace(/#.*|(?<![.,;:!?)\]*"'])[.,;:!?)\]*"']+$/, '')
    if (!/^[\p{L}\p{N}_.~/][^:@]*$/u.test(written)) return []
    const found = { path: written.replaceAll('\\ ', ' '), start: match.index, end: match.index + 1 + written.length }
    const marks = match[1]?.slice(written.length)
    return [marks && !marks.startsWith('#') ? { ...found, marks } : found]
  })
}

export function findTags(prose: string): Tag[] {
  const tags: Tag[] = []
  for (const match of matchesOf(TAG, prose)) {
    const name = match[1] ?? ''
    if (/\D/.test(name)) tags.push({ name, start: match.index + 1, end: match.index + 1 + name.length })
  }
  return tags
}
