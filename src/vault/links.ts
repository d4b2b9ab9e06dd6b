import { addTo, lazy, memoize } from '../base/collections.js'
import { wildcardTest } from '../base/globs.js'
import { absolutePath, childPath, folderOf, isInside, isMarkdown, relativePath } from '../base/paths.js'
import { foldCase, foldSeparators, kebabCase } from '../base/text/fold.js'
import { isSetAside } from '../reading/config/roles.js'
import type { LinkSettings } from '../reading/config/types.js'
import { MASK } from '../reading/note/secrets/mask.js'
import type { Link } from '../reading/note/types.js'
import type { Source } from '../reading/source/source.js'
import { walkFiles } from '../reading/source/walk.js'
import { FileIndex, foldersOf, joinPath, type Match } from './file-index.js'
import type { Note } from './note.js'

export interface Target {
  /** Absolute. */
  file: string
  /** For a folder, its `index.md` or `README.md`. Absent for other files, and for notes outside the vault. */
  note?: Note
  isFolder?: boolean
  /** How the link finds it: as in `Match`, as the linking note (`self`), by a `name` field, or from the `project`'s root. */
  via: Match['via'] | 'self' | 'name' | 'project'
  /** Every file that fits, from the vault's root, when nothing picks one of several. */
  rivals?: readonly string[]
}

/** `unchecked` is for what only looks like a link, and for paths on another machine. */
export type Resolution = Target | 'missing' | 'unchecked'

export type LinkAddress = Pick<Link, 'form' | 'target'>

export interface LinkScope {
  root: string
  /** The vault around this one, whose files a wikilink may name too. */
  outerRoot: string | undefined
  project: string | undefined
  source: Source
  settings: LinkSettings
  files: readonly string[]
  notes: readonly Note[]
  /** Notes outside the vault that a wikilink may name, such as the project's skills. */
  neighbours: readonly Note[]
}

/** As in `app.ts:12`, `app.ts:12:4` and `app.ts:12-20`. */
export const LINE_SUFFIX = /:\d+(?:[:-]\d+)?$/
const FOREIGN_PATH = /^(?:~|\$|\/(?:Users|home|root|tmp|var|etc|usr|opt|mnt|private|workspaces?)\/)/
const PLACEHOLDER = /\*\.|\{\{|\$\{|<%|^<.*>$|^\{.*\}$|^(?:\.{3}|…)$/
const FOLDER_NOTES = ['index.md', '_index.md', 'README.md']

/** The one resolver for wikilinks, Markdown links and links in fields. */
export function linkResolver({
  root,
  outerRoot,
  project,
  source,
  settings,
  files,
  notes,
  neighbours,
}: LinkScope): (from: Note, link: LinkAddress) => Resolution {
  const foldName = { none: foldCase, separators: foldSeparators, punctuation: kebabCase }[settings.fold]
  const foldPath = (path: string): string =>
    path
      .replace(/\.md$/i, '')
      .split('/')
      .map((part) => (/^\.*$/.test(part) ? part : foldName(part)))
      .join('/') + (isMarkdown(path) ? '.md' : '')
  const index = new FileIndex(files)
  const foldedIndex = lazy(() => new FileIndex(files.filter(isMarkdown), foldPath))
  const folderIndex = lazy(() => new FileIndex(foldersOf(files).map((folder) => `${folder}.md`)))
  const outerIndex = memoize((outer: string) => new FileIndex(walkFiles(source, outer).files))
  const notesByPath = new Map(notes.map((note) => [note.path, note]))
  const notesByName = lazy(() => byName(notes, settings.names, foldName))
  const neighboursByName = lazy(() => byName(neighbours, ['name'], foldName))
  const isIgnored = wildcardTest(settings.ignore)
  const prefixes = Object.entries(settings.prefixes).sort(([a], [b]) => b.length - a.length)

  const targetOf = (match: Match | undefined): Target | undefined =>
    match && {
      file: childPath(root, match.path),
      note: notesByPath.get(match.path),
      via: match.via,
      rivals: match.rivals,
    }

  const judgedIn = memoize((prefix: string) => {
    const isJudged = (note: Note | undefined): boolean => note?.isLinted === true && !isSetAside(note.role)
    return new FileIndex(files.filter((path) => path.startsWith(prefix) && isJudged(notesByPath.get(path))))
  })

  const wikiOf = memoize((folder: string) => {
    const [top = ''] = folder.split('/')
    return top.startsWith('wiki') && index.at(`${top}/index.md`) ? `${top}/` : ''
  })

  /** A name means a page of the same wiki before any other file, and a judged note before a capture or a form. */
  const byFileName = (folder: string, target: string, relativeFirst: boolean): Match | undefined => {
    const match = index.find(folder, target, relativeFirst)
    if (!match || match.via === 'relative' || (target.includes('/') && !match.rivals)) return match
    const wiki = wikiOf(folder)
    if (!match.rivals && match.path.startsWith(wiki)) return match
    const inWiki = wiki === '' ? undefined : judgedIn(wiki).find(folder, target, relativeFirst)
    return inWiki ?? judgedIn('').find(folder, target, relativeFirst) ?? match
  }

  const folderTarget = (file: string, via: Target['via']): Target => {
    const folder = file === root ? '' : relativePath(root, file)
    const note = FOLDER_NOTES.map((name) => notesByPath.get(index.at(joinPath(folder, name)) ?? '')).find(Boolean)
    return { file, note, isFolder: true, via }
  }

  /** Exactly this path, also in a hidden folder or outside the vault. */
  const atPath = (base: string, path: string, via: Target['via']): Target | undefined => {
    const inVault =
      base === root || isInside(root, base)
        ? index.at(joinPath(base === root ? '' : relativePath(root, base), path))
        : undefined
    if (inVault !== undefined) return { file: childPath(root, inVault), note: notesByPath.get(inVault), via }
    const file = absolutePath(base, path)
    const kind = source.kind(file)
    if (kind === 'folder') return settings.folders ? folderTarget(file, via) : undefined
    return kind && { file, note: notesByPath.get(relativePath(root, file)), via }
  }

  const asPath = (from: Note, target: string): Target | undefined => {
    const isRooted = target.startsWith('/')
    const path = target.replace(/^\/+/, '')
    const beside = (file: string | undefined): Target | undefined =>
      file === undefined ? undefined : atPath(folderOf(file), path, 'relative')
    const own = isRooted ? atPath(root, path, 'root') : (beside(from.file) ?? beside(from.linkedTo))
    // An agent works from the project's root, so it finds `src/a.ts` or `go.mod` from any note. A note there it would not.
    const triesProject =
      project !== undefined &&
      settings.markdown !== 'vault' &&
      (isRooted ||
        (path.includes('/')
          ? !path.startsWith('../')
          : path.includes('.') && (settings.fromProject || !isMarkdown(path))))
    return own ?? (triesProject ? atPath(project, path, 'project') : undefined)
  }

  const named = (from: Note, name: string): Target | undefined => {
    const key = foldName(name)
    const fitting = notesByName().get(key) ?? []
    const [first] = fitting
    if (!first) return undefined
    const picked = [
      fitting.filter((note) => foldName(note.stem) === key),
      fitting.filter((note) => note.folder === from.folder),
    ].find((some) => some.length === 1)?.[0]
    const note = picked ?? first
    return {
      file: note.file,
      note,
      via: 'name',
      rivals: picked || fitting.length === 1 ? undefined : fitting.map(({ path }) => path),
    }
  }

  const asName = (from: Note, { form, target }: LinkAddress): Target | undefined => {
    const { folder } = from
    const isMarkdownLink = form === 'markdown'
    const relativeFirst = form !== 'wiki' && settings.markdown !== 'vault'
    const found =
      (settings.namesFirst && form === 'wiki' ? named(from, target) : undefined) ??
      targetOf(byFileName(folder, target, relativeFirst)) ??
      (isMarkdownLink ? undefined : named(from, target)) ??
      (isMarkdownLink || settings.fold === 'none' ? undefined : targetOf(foldedIndex().find(folder, target)))
    // The file that a path spells out may lie in a hidden folder, which no search by name sees.
    if (found)
      return (isMarkdownLink && found.via === 'tail' && atPath(folderOf(from.file), `./${target}`, 'relative')) || found
    const explicit =
      asPath(from, target) ??
      asPath(from, `${target}.md`) ??
      (target.startsWith('.') ? (atPath(root, target, 'root') ?? atPath(root, `${target}.md`, 'root')) : undefined)
    // Only a link that spells out its way may leave the files that the vault indexes.
    if (explicit && (form !== 'wiki' || target.includes('/') || explicit.isFolder)) return explicit
    const match = settings.folders ? folderIndex().find(folder, `${target.replace(/\/$/, '')}.md`) : undefined
    if (match) return folderTarget(childPath(root, match.path.slice(0, -3)), match.via)
    const [neighbour] = (form === 'wiki' && settings.namesFirst && neighboursByName().get(foldName(target))) || []
    if (neighbour) return { file: neighbour.file, via: 'name' }
    const outside = outerRoot && form === 'wiki' ? outerIndex(outerRoot).find('', target) : undefined
    return outside && { file: absolutePath(outerRoot ?? root, outside.path), via: 'name' }
  }

  const find = (from: Note, link: LinkAddress): Target | undefined =>
    link.form === 'markdown' && settings.markdown === 'path' ? asPath(from, link.target) : asName(from, link)

  const resolve = (from: Note, { form, target }: LinkAddress): Resolution => {
    const prefix = prefixes.find(([start]) => target.startsWith(start))
    const withoutLine = form === 'wiki' ? target : target.replace(LINE_SUFFIX, '')
    const found =
      (prefix && find(from, { form, target: prefix[1] + target.slice(prefix[0].length) })) ??
      find(from, { form, target }) ??
      (withoutLine === target ? undefined : find(from, { form, target: withoutLine }))
    return (
      found ??
      (FOREIGN_PATH.test(target) || PLACEHOLDER.test(target) || target.includes(MASK) ? 'unchecked' : 'missing')
    )
  }

  // Of the linking note, only its folder counts, unless it is a symbolic link or has its folder from another root.
  const answersIn = memoize((_folder: string) => ({
    wiki: new Map<string, Resolution>(),
    markdown: new Map<string, Resolution>(),
    field: new Map<string, Resolution>(),
  }))
  return (from, link) => {
    const { form, target } = link
    if (form === 'wiki' && isIgnored(target)) return 'unchecked'
    if (target === '') return { file: from.file, note: from, via: 'self' }
    const answers = answersIn(from.linkedTo || from.root !== root ? from.file : from.folder)[form]
    const known = answers.get(target)
    if (known) return known
    const answer = resolve(from, link)
    answers.set(target, answer)
    return answer
  }
}

function byName(
  notes: readonly Note[],
  fields: readonly string[],
  fold: (name: string) => string,
): Map<string, Note[]> {
  const index = new Map<string, Note[]>()
  for (const note of notes) {
    if (note.role === 'template') continue
    for (const key of new Set(fields.flatMap((field) => note.strings(field)).map(fold))) addTo(index, key, note)
  }
  // A current note beats its archived or logged namesake.
  for (const [key, named] of index) {
    const current = named.filter((note) => note.isLinted && note.role !== 'archive' && note.role !== 'log')
    if (current.length > 0) index.set(key, current)
  }
  return index
}
