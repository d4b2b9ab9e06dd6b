import { memoize } from '../../base/collections.js'
import type { Note } from '../../vault/note.js'
import { targetOf, type Vault } from '../../vault/vault.js'
import type { Run } from '../../workspace/check.js'
import type { Finding } from '../../workspace/engine/finding.js'

export const LINK_RULES = new Set(['broken-link', 'broken-anchor', 'broken-import'])

/**
 * Gives an error to stand for each new warning about a link that worked before the change. A link to a note yet
 * to be written may be meant; one that a change cuts is not.
 */
export function raiseSeveredLinks(
  brought: readonly Finding[],
  before: Run,
  renames: ReadonlyMap<string, string>,
): Map<Finding, Finding> {
  const oldPaths = new Map([...renames].map(([from, to]) => [to, from]))
  const pointersIn = memoize(pointersOf)
  const faulty = new Set(
    before.findings.filter(({ rule }) => LINK_RULES.has(rule)).map(({ file, start }) => `${start} ${file}`),
  )
  const workedIn = memoize((file: string): Set<string> => {
    const vault = before.vaults.find((one) => one.noteAt(file))
    const note = vault?.noteAt(file)
    const working = vault && note ? workingStarts(vault, note).filter((start) => !faulty.has(`${start} ${file}`)) : []
    return new Set(working.flatMap((start) => (note && pointersIn(note).get(start)) ?? []))
  })
  const raised = new Map<Finding, Finding>()
  for (const finding of brought) {
    const note = finding.severity === 'warning' && LINK_RULES.has(finding.rule) && finding.vault.noteAt(finding.file)
    const pointer = note && !note.isLenient && pointersIn(note).get(finding.start)
    if (!pointer || !workedIn(oldPaths.get(finding.file) ?? finding.file).has(pointer)) continue
    raised.set(finding, {
      ...finding,
      severity: 'error',
      message: `${finding.message} It resolved before this change.`,
    })
  }
  return raised
}

/** What each link and import of a note says, by its offset. */
function pointersOf({ links, imports }: Note): Map<number, string> {
  return new Map([
    ...links.map(({ start, target, fragment = '' }): [number, string] => [start, `${target}#${fragment}`]),
    ...imports.map(({ start, path }): [number, string] => [start, `@${path}`]),
  ])
}

function workingStarts(vault: Vault, note: Note): number[] {
  const links = vault.linksOf(note).flatMap(({ link, to }) => (targetOf(to) ? [link] : []))
  const imports = note.imports.filter(({ path }) => vault.kindOf(vault.resolveImport(note.file, path)))
  return [...links, ...imports].map(({ start }) => start)
}
