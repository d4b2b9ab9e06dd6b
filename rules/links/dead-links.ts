import type { Link, Note, Vault } from 'brainlint/api'

export interface DeadLink {
  note: Note
  link: Link
}

export function deadLinks(vault: Vault, notes: readonly Note[]): DeadLink[] {
  const dead: DeadLink[] = []
  for (const note of notes)
    for (const { link, to } of vault.linksOf(note)) if (to === 'missing') dead.push({ note, link })
  return dead
}
