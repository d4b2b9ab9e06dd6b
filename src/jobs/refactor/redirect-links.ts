import { addTo } from '../../base/collections.js'
import { relativePath } from '../../base/paths.js'
import { foldCase } from '../../base/text/fold.js'
import { isSetAside } from '../../reading/config/roles.js'
import { targetOf } from '../../vault/vault.js'
import { describedBy, redirection } from './index-lines.js'
import { existing, noteIfAny } from './naming.js'
import type { Splice } from './rearrangement.js'
import { refuse } from './refusal.js'
import { relink } from './relink.js'
import type { Job } from './restructure.js'

export interface Redirected {
  name: string
  to: string
}

/**
 * Leads the dead and the ambiguous links that have one target, as it is written, to a file. Logs, archives and
 * templates keep theirs, and an index line goes to the note that it describes.
 */
export function redirectLinksJob({ from: name, to: typed }: { from: string; to: string }): Job<Redirected> {
  const named: Job<Redirected>['named'] = (source, cwd) => [
    noteIfAny(typed, source, cwd) ?? existing(typed, source, cwd),
  ]
  const keyOf = (target: string): string => foldCase(target).replace(/\.md$/, '')
  return {
    named,
    async plan(before, boundary) {
      const { cwd } = before.request.machine
      const [to = ''] = named(before.draft.source, cwd)
      const splices = new Map<string, Splice[]>()
      const counts = new Map<string, number>()
      for (const [file, seat] of before.seats) {
        const { vault, note } = seat
        if (isSetAside(note.role) || note.role === 'log') continue
        for (const link of note.links.filter(({ target }) => keyOf(target) === keyOf(name))) {
          const found = vault.resolveLink(note, link)
          if (found !== 'missing' && !targetOf(found)?.rivals) continue
          const own =
            redirection(seat, link, describedBy(seat, link) ?? to) ??
            refuse(`no link in ${relativePath(cwd, file)} can be written so that it leads to ${relativePath(cwd, to)}`)
          for (const splice of own) addTo(splices, file, splice)
          counts.set(file, (counts.get(file) ?? 0) + 1)
        }
      }
      if (splices.size === 0) refuse(`no link to "${name}" is dead or ambiguous, outside logs, archives and templates`)
      const after = await relink(before, { splices }, boundary)
      for (const [file, count] of counts) after.rewritten.set(file, count + (after.rewritten.get(file) ?? 0))
      return { after, command: ['mv', '--link', name, relativePath(cwd, to)], outcome: { name, to } }
    },
  }
}
