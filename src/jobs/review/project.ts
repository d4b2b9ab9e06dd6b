import { addTo, groupBy, lazy, memoize } from '../../base/collections.js'
import { baseName, childPath, folderOf, relativePath } from '../../base/paths.js'
import { tailFinder } from '../../reading/git/tail-index.js'
import type { Code } from '../../vault/code/code.js'
import type { ProjectTree } from '../../vault/project-tree.js'
import type { Vault } from '../../vault/vault.js'
import type { Sheet } from './line-search.js'
import { isDocument, worthOfFile } from './sources.js'
import { stemsOf } from './words.js'

export interface CodeSheet extends Sheet {
  /** 0 for a document. */
  worth: number
}

/** The code as a reader may be shown it. Paths are from its root. */
export interface Project {
  root: string
  code: Code
  tree: ProjectTree
  paths(): string[]
  /** The files and folders whose path ends so. */
  pathsEndingIn(tail: string): string[]
  /** A folder's entries, with a `/` after each folder. `undefined` for what is no folder. */
  entriesOf(folder: string): string[] | undefined
  /** The folders that are called by a word, in the singular or the plural. */
  foldersCalled(word: string): string[]
  /** 0 for a file that may never be shown, even as it once was. */
  worthOf(path: string): number
  sheetAt(path: string): CodeSheet | undefined
  sheets(): CodeSheet[]
}

/** A longer file is data or built code. */
const LONGEST_FILE = 300_000
/** In characters. The files that are worth least, and then the deepest, are left out. */
const MOST_SEARCHED = 60_000_000

/** Gives the project of a vault. Vaults that share one get the same. Keep it for one job. */
export function projectFinder(): (vault: Vault) => Project | undefined {
  const known = new Map<string | undefined, Project | undefined>()
  return (vault) => memoize(() => projectOf(vault), known)(vault.project)
}

export function depthOf(path: string): number {
  return path.split('/').length
}

function projectOf({ code, projectTree: tree }: Vault): Project | undefined {
  if (!code || !tree) return undefined
  const { root } = tree
  const paths = lazy(() => code.files().map((file) => relativePath(root, file)))
  const listed = lazy(() => new Set(paths()))
  const find = lazy(() => tailFinder(paths()))
  const folders = lazy(() => {
    const entries = new Map<string, string[]>()
    const enter = (path: string, mark: string): void => {
      const folder = folderOf(path)
      if (folder !== '' && !entries.has(folder)) enter(folder, '/')
      addTo(entries, folder, baseName(path) + mark)
    }
    for (const path of paths()) if (!baseName(path).startsWith('.brainlint')) enter(path, '')
    return entries
  })
  const byWord = lazy(() => groupBy(folders().keys(), (folder) => stemsOf(baseName(folder)).at(-1)))
  // A file that was committed before it was ignored is as private as any other.
  const worthOf = memoize((path: string) =>
    worthOfFile(path) > 0 && !tree.isIgnored(childPath(root, path)) ? worthOfFile(path) : 0,
  )
  const sheetAt = memoize((path: string): CodeSheet | undefined => {
    const file = childPath(root, path)
    const mayBeShown = listed().has(path) && (worthOf(path) > 0 || (isDocument(path) && !tree.isIgnored(file)))
    const text = mayBeShown ? code.textOf(file) : undefined
    return text && text.length <= LONGEST_FILE ? { path, lines: text.split('\n'), worth: worthOf(path) } : undefined
  })
  const sheets = lazy(() => {
    const chosen: CodeSheet[] = []
    let size = 0
    for (const path of paths().toSorted((a, b) => worthOf(b) - worthOf(a) || depthOf(a) - depthOf(b))) {
      const sheet = size < MOST_SEARCHED && worthOf(path) > 0 ? sheetAt(path) : undefined
      if (sheet) chosen.push(sheet)
      for (const line of sheet?.lines ?? []) size += line.length
    }
    return chosen
  })
  return {
    root,
    code,
    tree,
    paths,
    pathsEndingIn: (tail) => find()(tail),
    entriesOf: (folder) => folders().get(folder),
    foldersCalled: (word) => byWord().get(stemsOf(word).at(-1) ?? '') ?? [],
    worthOf,
    sheetAt,
    sheets,
  }
}
