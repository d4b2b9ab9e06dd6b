import { absolutePath, relativePath, upwardsFrom } from '../paths.js'
import type { Folder, Preset } from '../presets/preset.js'
import type { FolderOpener } from './folder.js'

export const CONFIG_NAME = '.brainlintrc.json'

export interface Recognised {
  root: string
  preset: Preset
}

export function layoutByMarks(folder: Folder, presets: readonly Preset[]): Preset | undefined {
  return presets.find((preset) => preset.recognise?.(folder))
}

/** Also by the look of its notes, which does not tell a root from the folders above and below it. */
export function layoutByMarksOrNotes(folder: Folder, presets: readonly Preset[]): Preset | undefined {
  return presets.find((preset) => preset.recognise?.(folder) || preset.resembles?.(folder.sample()))
}

/**
 * The marked vault that a folder lies in. A part of a vault can look like a vault of its own, such as
 * KMF's `memory/` or a folder of an OKF bundle, so an outer vault that takes it in wins.
 */
export function enclosingVault(
  open: FolderOpener,
  start: string,
  presets: readonly Preset[],
  home: string,
): Recognised | undefined {
  let found: Recognised | undefined
  for (const root of upwardsFrom(start)) {
    if (root === home && root !== start) break
    const folder = open(root)
    const preset = layoutByMarks(folder, presets)
    if (
      preset &&
      takesIn({ root, preset }, found?.root ?? start) &&
      (!found || outranks({ root, preset }, found, presets))
    ) {
      found = { root, preset }
    }
    if (folder.has('.git') || folder.has(CONFIG_NAME)) break
  }
  return found
}

/** A hidden folder is part of a vault only where the layout names it. */
export function takesIn({ root, preset }: Recognised, inner: string): boolean {
  const path = relativePath(root, inner)
  if (path === '.' || !/(?:^|\/)\./.test(path)) return true
  return (preset.config.include ?? []).some((glob) => `${path}/`.startsWith(glob.replace(/\*\*$/, '')))
}

function outranks(outer: Recognised, inner: Recognised, presets: readonly Preset[]): boolean {
  if (outer.preset === inner.preset) return outer.root === absolutePath(inner.root, '..')
  return presets.indexOf(outer.preset) < presets.indexOf(inner.preset)
}
