import { askGit } from './run.js'

export interface TreeEntry {
  /** From the top of the repository. */
  path: string
  id: string
  kind: 'file' | 'link' | 'submodule'
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'link', '160000': 'submodule' }

/** The files of a commit, by path; `undefined` if there is no such commit. */
export function readTree(top: string, revision: string): Map<string, TreeEntry> | undefined {
  const output = askGit(top, ['ls-tree', '-r', '-z', '--end-of-options', revision])
  if (output === undefined) return undefined
  const tree = new Map<string, TreeEntry>()
  for (const line of output.split('\0').slice(0, -1)) {
    const tab = line.indexOf('\t')
    const path = line.slice(tab + 1)
    tree.set(path, {
      path,
      id: line.slice(line.lastIndexOf(' ', tab) + 1, tab),
      kind: KINDS[line.slice(0, 6)] ?? 'file',
    })
  }
  return tree
}

/** The files that git tracks now, each with whether a sparse checkout leaves it off the disk. */
export function readTracked(top: string): Map<string, { isLeftOut: boolean }> {
  const lines = askGit(top, ['ls-files', '-t', '-z'])?.split('\0').slice(0, -1) ?? []
  return new Map(lines.map((line) => [line.slice(2), { isLeftOut: line.startsWith('S') }]))
}
