import { lazy } from '../../base/collections.js'
import { escapeRegExp } from '../../base/globs.js'
import { absolutePath, baseName, childPath, isInside, isMarkdown, relativePath } from '../../base/paths.js'
import { INSTRUCTION_NAMES } from '../../presets/base.js'
import { type Source, textIfAny } from '../../reading/source/source.js'
import { STOCK_DOCUMENT } from './census.js'
import type { FolderOpener } from './folder.js'
import { AGENT_FOLDER, isSampleFolder } from './recognise.js'

/** A file or folder that an instruction file sends the agent to. */
export interface Pointer {
  /** Absolute. */
  target: string
  isFolder: boolean
  /** The instruction file, from the project's top, and the line. */
  from: string
}

/** "See the guide" only offers a document. An order opens its sentence or clause, or follows a word such as "must". */
const ORDER =
  /(?:^[\W\d]*|[,:→—] ?\W*|\b(?:always|must|first|then|and|please|should) \W*)(?:(?:re-?)?read|consult|check|review|load)\b(?!-)|\b(?:required|mandatory) reading|\bmust[ -]read|必读|先读|必ず読|필독|прочитай|\b(?:leia|lies|lisez)\b/i
const REFUSAL = /\b(?:never|not|avoid|no need)\b[^.,;]{0,20}\b(?:read|load|consult)|n['’]t (?:read|load|consult)/i
const OF_MEMORY =
  /\b(?:(?:project|persistent|institutional|long-term|shared|agent|your) (?:memory|knowledge)|memories|knowledge (?:base|vault))\b/i
const MEMORY_NAME = /^\.?(?:(?:ai|agent|project)[_-])?(?:memory|memories)$/i
const pathPattern = lazy(() => /(?<![\p{L}\p{N}_@./:~-])[\p{L}\p{N}_./-]+/gu)
const LISTED = /^\s*(?:[-*+] |\d+[.)] |\|)/
/** Nobody reads a larger folder whole: the agent is to look things up in it, as in any documentation. */
const MOST_FILES_READ = 20

/**
 * What the instruction files at a project's top tell the agent to read, or call its memory. Imports are not among it.
 * With `file`, only what leads to that one is looked for, which spares the write hook most of the work.
 */
export function readingListOf(source: Source, open: FolderOpener, top: string, file?: string): Pointer[] {
  const steps = file === undefined ? [] : relativePath(top, file).split('/')
  // A path to it ends in one of its own steps, with no other name after that.
  const mayLead = new RegExp(
    file === undefined ? '/|\\.md' : `(?:${steps.map(escapeRegExp).join('|')})(?!/?[\\w-])`,
    'i',
  )
  const pointers = new Map<string, Pointer>()
  const texts = [...INSTRUCTION_NAMES, '.claude/CLAUDE.md']
    .filter((path) => open(top).has(path))
    .map((path) => ({ path, text: textIfAny(source, childPath(top, path)) ?? '' }))
  const isImported = (path: string): boolean =>
    texts.some(({ text }) => text.includes(`@${path}`) || text.includes(`@./${path}`))

  for (const { path: from, text } of texts) {
    for (const { sentence, line, isOrder } of sentencesOf(text, mayLead)) {
      for (const [written] of sentence.matchAll(pathPattern())) {
        const spelled = written.replace(/\.+$/, '')
        if (!isMarkdown(spelled) && !/[^/]\//.test(spelled)) continue
        const target = absolutePath(top, spelled.startsWith('../') ? childPath(from, `../${spelled}`) : spelled)
        if (file !== undefined && !isInside(target, file)) continue
        const path = relativePath(top, target)
        const isMemory = OF_MEMORY.test(sentence) || MEMORY_NAME.test(baseName(path))
        if ((!isOrder && !isMemory) || target === top || !isInside(top, target) || pointers.has(target)) continue
        if (!open(top).has(path) || !isOwn(open, top, path)) continue
        const isFolder = source.kind(target) === 'folder'
        const isRead = isFolder
          ? holdsNotes(open, target, isMemory)
          : isMarkdown(path) && !STOCK_DOCUMENT.test(baseName(path)) && !isImported(path)
        if (isRead) pointers.set(target, { target, isFolder, from: `${from}:${line}` })
      }
    }
  }
  const all = [...pointers.values()]
  return all.filter((one) => !all.some((outer) => outer !== one && isInside(outer.target, one.target)))
}

/** An item of a list is an order too if the line that leads into the list is one. */
function* sentencesOf(text: string, mayLead: RegExp): Generator<{ sentence: string; line: number; isOrder: boolean }> {
  const orders = (sentence: string): boolean => ORDER.test(sentence) && !REFUSAL.test(sentence)
  const split = (line: string): string[] => line.split(/(?<=[^\d][.!?;])\s+/)
  let [isFenced, lead] = [false, '']
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced
    if (isFenced || line.trim() === '' || line.length > 2000) continue
    if (!/^\s/.test(line) && !LISTED.test(line)) lead = line
    if (!mayLead.test(line)) continue
    const isLedByOrder = /^#|:\W*$/.test(lead) && orders(split(lead).at(-1) ?? '')
    for (const sentence of split(line)) {
      const isOrder = orders(sentence) || (isLedByOrder && LISTED.test(line))
      if (!REFUSAL.test(sentence)) yield { sentence, line: index + 1, isOrder }
    }
  }
}

/** Neither a sample, nor another repository's, nor among Claude Code's own files, which are found by their place. */
function isOwn(open: FolderOpener, top: string, path: string): boolean {
  const steps = path.split('/')
  return (
    path !== '.claude' &&
    !AGENT_FOLDER.test(path) &&
    steps.every((step, at) => !isSampleFolder(step) && !open(top).has([...steps.slice(0, at + 1), '.git'].join('/')))
  )
}

function holdsNotes(open: FolderOpener, path: string, isMemory: boolean): boolean {
  const { isCode, hasNotes } = open(path).census
  if (isCode || !hasNotes) return false
  const names = open(path).names()
  return isMemory || (names.length <= MOST_FILES_READ && names.every(isMarkdown))
}
