import { makeRe } from 'picomatch'
import { lazy } from '../../base/collections.js'
import { childPath } from '../../base/paths.js'
import type { Settings } from '../../reading/config/settings.js'
import type { Source } from '../../reading/source/source.js'
import { areTooIntricate } from '../../vault/agents/patterns.js'
import { claudeSettingsAt, type Machine } from './auto-memory.js'

/** The setting speaks only of Claude Code's own instruction files, not of those that other agents read. */
const EXCLUDABLE = /(?:^|\/)(?:CLAUDE(?:\.local)?\.md$|\.claude\/rules\/)/

/** A file that `claudeMdExcludes` keeps from loading costs no tokens, so no layout's size cap holds for it. */
export function withoutExcluded(settings: Settings, root: string, source: Source, machine: Machine): Settings {
  const patterns = lazy(() =>
    claudeSettingsAt(source, machine, root)
      .flatMap(({ claudeMdExcludes }): unknown[] => (Array.isArray(claudeMdExcludes) ? claudeMdExcludes : []))
      .filter((glob): glob is string => typeof glob === 'string' && glob !== '' && !areTooIntricate([glob]))
      .map((glob) => makeRe(glob, { dot: true, windows: false })),
  )
  const isExcluded = (path: string): boolean =>
    EXCLUDABLE.test(path) &&
    patterns().some((pattern) => [root, source.realPath(root)].some((top) => pattern.test(childPath(top, path))))
  return {
    ...settings,
    isAlwaysLoaded: (path) => settings.isAlwaysLoaded(path) && !isExcluded(path),
    isExcluded,
    rulesFor(file) {
      const choices = settings.rulesFor(file)
      if (!file || !isExcluded(file.path) || choices.get('size-cap')?.isConfigured !== false) return choices
      return new Map(choices).set('size-cap', { level: 'off', options: {}, origin: 'claudeMdExcludes' })
    },
  }
}
