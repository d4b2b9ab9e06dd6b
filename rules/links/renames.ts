import { absolutePath, type Fate, folderOf, isInside, isMarkdown, memoize, type Vault } from 'brainlint/api'
import type { DeadLink } from './prefixes.js'

export type Rename = Fate & { movedTo: string }

/** Where git saw the targets of dead links go. Without a dead link it starts no git. */
export function renamedTargets(vault: Vault, dead: readonly DeadLink[]): Map<DeadLink, Rename> {
  const renames = new Map<DeadLink, Rename>()
  const repository = dead.length > 0 ? vault.repository : undefined
  if (!repository) return renames
  const named = memoize((tail: string) => repository.pathsEndingIn(tail).filter((path) => isInside(vault.root, path)))
  const formerTargets = ({ note, link }: DeadLink): string[] => {
    const tails = isMarkdown(link.target) ? [link.target] : [`${link.target}.md`, link.target]
    const beside = tails.map((tail) =>
      absolutePath(tail.startsWith('/') ? vault.root : folderOf(note.file), `./${tail}`),
    )
    const exact = beside.filter((path) =>
      repository.pathsEndingIn(path.slice(repository.top.length + 1)).includes(path),
    )
    const goesByName = link.form !== 'markdown' || vault.settings.links.markdown !== 'path'
    return exact.length > 0 || !goesByName ? exact.slice(0, 1) : tails.flatMap(named)
  }

  const targets = new Map(dead.map((one) => [one, formerTargets(one)]))
  const fates = repository.fatesOf([...targets.values()].flat())
  for (const [one, paths] of targets) {
    const [fate, ...others] = paths.map((path) => fates.get(path))
    if (fate?.movedTo === undefined || others.some((other) => other?.movedTo !== fate.movedTo)) continue
    renames.set(one, { ...fate, movedTo: fate.movedTo })
  }
  return renames
}
