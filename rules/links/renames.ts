import {
  absolutePath,
  type Fix,
  folderOf,
  isInside,
  isMarkdown,
  type Repository,
  relativePath,
  type Vault,
  whenOf,
  writtenTarget,
} from 'brainlint/api'
import type { DeadLink } from './dead-links.js'

/** The help and the fix for each dead link whose target git saw move. Without a dead link it starts no git. */
export function renameRemedies(vault: Vault, dead: readonly DeadLink[]): Map<DeadLink, { help: string; fix: Fix }> {
  const remedies = new Map<DeadLink, { help: string; fix: Fix }>()
  const repository = dead.length > 0 ? vault.repository : undefined
  if (!repository) return remedies
  const targets = new Map(dead.map((one) => [one, formerTargets(vault, repository, one)]))
  const fates = repository.fatesOf([...targets.values()].flat())
  for (const [one, paths] of targets) {
    const [fate, ...others] = paths.map((path) => fates.get(path))
    if (fate?.movedTo === undefined || others.some((other) => other?.movedTo !== fate.movedTo)) continue
    const text = writtenTarget(vault, one.note, one.link, fate.movedTo)
    if (text === undefined) continue
    remedies.set(one, {
      help: `It ${fate.isCertain ? 'moved' : 'probably moved'} to ${relativePath(vault.root, fate.movedTo)} ${whenOf(fate)}.`,
      fix: {
        safety: fate.isCertain ? 'safe' : 'unsafe',
        description: `Link to "${text}"`,
        edits: [{ ...one.link.targetAt, text }],
      },
    })
  }
  return remedies
}

/** The files, once known to git, to which the link would have led. */
function formerTargets(vault: Vault, repository: Repository, { note, link }: DeadLink): string[] {
  const tails = isMarkdown(link.target) ? [link.target] : [`${link.target}.md`, link.target]
  const base = link.target.startsWith('/') ? vault.root : folderOf(note.file)
  const beside = tails
    .map((tail) => absolutePath(base, `./${tail}`))
    .find((path) => repository.pathsEndingIn(relativePath(repository.top, path)).includes(path))
  if (beside) return [beside]
  if (link.form === 'markdown' && vault.settings.links.markdown === 'path') return []
  // `[[ideas]]` never meant a folder of that name.
  const files = tails.filter((tail) => /\.\w+$/.test(tail))
  return files.flatMap((tail) => repository.pathsEndingIn(tail)).filter((path) => isInside(vault.root, path))
}
