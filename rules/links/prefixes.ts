import { addTo, baseName, compareText, foldCase, groupBy, stemOf, type Vault } from 'brainlint/api'
import type { DeadLink } from './dead-links.js'

/** One cause of many dead links: their first folder stands for another. */
export interface PrefixCause {
  prefix: string
  meant: string
  /** Those that the setting would mend. */
  links: DeadLink[]
}

const FEWEST_LINKS = 5
const FEWEST_TARGETS = 2
const MOST_NAMESAKES = 50

/** Finds the `links.prefixes` settings that would each mend most of the dead links under one first folder. */
export function prefixCauses(vault: Vault, dead: readonly DeadLink[]): PrefixCause[] {
  const groups = [...groupBy(dead, ({ link }) => /^\/?[^./][^/]*\/(?=.)/.exec(link.target)?.[0])].filter(
    ([, links]) => links.length >= FEWEST_LINKS,
  )
  if (groups.length === 0) return []
  const byStem = groupBy(vault.files, (path) => foldCase(stemOf(path)))
  return groups.flatMap(([prefix, links]) => {
    const byFolder = new Map<string, DeadLink[]>()
    for (const one of links) {
      const tail = foldCase(one.link.target.slice(prefix.length)).replace(/\.md$/, '')
      for (const path of byStem.get(baseName(tail))?.slice(0, MOST_NAMESAKES) ?? []) {
        const bare = path.replace(/\.md$/i, '')
        if (`/${foldCase(bare)}`.endsWith(`/${tail}`)) addTo(byFolder, bare.slice(0, -tail.length), one)
      }
    }
    // Translations have the same pages in each folder, so a folder named like the prefix goes first.
    const score = ([folder, mended]: [string, DeadLink[]]): number =>
      mended.length * (foldCase(folder).includes(foldCase(prefix.replaceAll('/', ''))) ? 1.5 : 1)
    const [folder, mended = []] = [...byFolder].sort((a, b) => score(b) - score(a) || compareText(a[0], b[0]))[0] ?? []
    const isCause =
      mended.length >= Math.max(FEWEST_LINKS, links.length * 0.6) &&
      new Set(mended.map(({ link }) => link.target)).size >= FEWEST_TARGETS
    if (folder === undefined || !isCause) return []
    const isRooted = prefix.startsWith('/') || vault.settings.links.markdown === 'path'
    return [{ prefix, meant: isRooted ? `/${folder}` : folder, links: mended }]
  })
}
