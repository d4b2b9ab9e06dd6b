import { oncePer } from '../collections.js'
import { baseName } from '../paths.js'
import { lineSpans, type Span, spanAt } from '../text/span.js'
import { estimateTokens } from '../text/tokens.js'
import type { Note } from './note.js'
import type { Vault } from './vault.js'

/** Claude Code follows `@path` this many times. */
export const MOST_IMPORT_HOPS = 4

export interface LoadLimit {
  lines?: number
  /** In UTF-16 units. */
  characters?: number
  /** The loader drops frontmatter and block comments before it measures. */
  strip?: boolean
}

/** What a loader makes of one file. */
export interface Load {
  /** The lines that it measures. */
  lines: Span[]
  characters: number
  /** How many of `lines` it keeps. */
  kept: number
}

export interface LoadedFile {
  file: string
  /** An estimate, of the part that is loaded. */
  tokens: number
  importedBy?: string
}

/** The limit that the settings give a note, as the options of `load-limit`. */
export function loadLimitOf(note: Note): LoadLimit {
  const { lines, characters, strip } = (note.ruleChoices.get('load-limit')?.options ?? {}) as LoadLimit
  return { lines: lines ?? undefined, characters: characters ?? undefined, strip }
}

/** A loader trims the text, then keeps the whole lines that fit. */
export function loadOf(
  note: Note,
  { lines: mostLines = Infinity, characters: mostCharacters = Infinity, strip }: LoadLimit,
): Load {
  const { text } = note
  const comments = strip ? [...text.matchAll(/^ {0,3}<!--(?:(?!-->|<!--).)*-->[ \t]*$/gms)] : []
  const dropped = comments.map(({ index, 0: comment }) => ({ start: index, end: index + comment.length + 1 }))
  const from = strip ? note.bodyStart : 0
  const all = lineSpans(text).filter(({ start }) => start >= from && !spanAt(dropped, start))
  const isFilled = ({ start, end }: Span): boolean => text.slice(start, end).trim() !== ''
  const lines = all.slice(Math.max(0, all.findIndex(isFilled)), all.findLastIndex(isFilled) + 1)
  let characters = -1
  let kept = 0
  for (const [index, { start, end }] of lines.entries()) {
    characters += end - start + 1
    if (index < mostLines && characters <= mostCharacters) kept++
  }
  return { lines, characters: Math.max(0, characters), kept }
}

/** What an agent reads on every turn from a vault and its project's instructions, imports included. */
export function alwaysLoaded(vault: Vault): LoadedFile[] {
  const listed = [...vault.instructions, ...vault.notes].filter(
    (note) => note.isListedAsLoaded && !(note.role === 'instruction' && note.field('paths')),
  )
  const hasClaudeFile = listed.some((note) => baseName(note.file) === 'CLAUDE.md')
  // Claude Code reads AGENTS.md only where there is no CLAUDE.md.
  const first = listed.filter((note) => !hasClaudeFile || baseName(note.file) !== 'AGENTS.md')
  const queue: { file: string; hops: number; importedBy?: string }[] = first.map(({ file }) => ({ file, hops: 0 }))
  const seen = new Set(first.map(({ file }) => file))
  const loaded: LoadedFile[] = []
  for (const { file, hops, importedBy } of queue) {
    const note = vault.noteAt(file)
    loaded.push({
      file,
      importedBy,
      tokens: estimateTokens(note && hops === 0 ? loadedText(note) : (vault.textOf(file) ?? '')),
    })
    if (!note || hops === MOST_IMPORT_HOPS || (hops === 0 && note.role !== 'instruction')) continue
    for (const { path } of note.imports) {
      const next = vault.resolveImport(file, path)
      if (seen.has(next) || vault.kindOf(next) !== 'file') continue
      seen.add(next)
      queue.push({ file: next, hops: hops + 1, importedBy: file })
    }
  }
  return loaded
}

function loadedText(note: Note): string {
  const limit = loadLimitOf(note)
  const { lines, kept } = loadOf(note, { ...limit, strip: limit.strip ?? note.role === 'instruction' })
  return lines
    .slice(0, kept)
    .map(({ start, end }) => note.text.slice(start, end))
    .join('\n')
}

const loadedFiles = oncePer((vault: Vault) => new Set(alwaysLoaded(vault).map(({ file }) => file)))

export function isAlwaysLoaded(vault: Vault, note: Note): boolean {
  return loadedFiles(vault).has(note.file)
}
