import {
  defineHabit,
  derived,
  foldCase,
  folderOf,
  type Note,
  oncePer,
  relativePath,
  upwardsFrom,
  type Vault,
} from 'brainlint/api'
import { familyOf, isOpenedByPath } from '../files/kinds.js'
import { answeringIndex, indexLacking } from './coverage.js'
import { isNotWorthListing } from './stubs.js'

/** A note that an index should list by the settings. */
const isAskedFor = (vault: Vault, note: Note): boolean =>
  vault.rules.judges('index-missing-entry', note) && answeringIndex(vault, note) !== undefined

/** The folders around a note, from its own up to that of its index, which is not among them. */
function foldersBelowIndex(vault: Vault, note: Note): string[] {
  const top = folderOf(answeringIndex(vault, note)?.file ?? '')
  const isBelow = (folder: string): boolean => folder.length > vault.root.length && !`${top}/`.startsWith(`${folder}/`)
  return [...upwardsFrom(folderOf(note.file))].filter(isBelow)
}

const isLacking = derived((vault, note: Note) => indexLacking(vault, note) !== undefined)

const leavesTreeOut = defineHabit({
  observe: (vault, note) =>
    isAskedFor(vault, note)
      ? foldersBelowIndex(vault, note).map((peers) => ({ peers, does: isLacking(vault, note) }))
      : undefined,
})

const listsNothingIn = defineHabit({
  fewest: 1,
  share: 1,
  observe: (vault, note) =>
    isAskedFor(vault, note) ? [{ peers: note.folder, does: isLacking(vault, note) }] : undefined,
})

/** Notes with frontmatter are written as pages, so a batch of them that no index lists was forgotten. */
const leavesFamilyOut = defineHabit({
  observe(vault, note) {
    const peers = familyOf(note)
    return peers && isAskedFor(vault, note) ? [{ peers, does: !note.frontmatter && isLacking(vault, note) }] : undefined
  },
})

/** From the index's folder, the path of a file that says what the vault is or how it is kept. */
const RULE_BOOK = /^_?(?:schema|conventions|contributing|license|overview|style[-_]?guide)\.md$|^_?(?:schema|meta)\//i

const PAGE_FIELDS = ['type', 'title', 'tags']

const listsPagesWith = defineHabit({
  share: 0.8,
  observe: (vault, note) =>
    isAskedFor(vault, note) && !isLacking(vault, note)
      ? PAGE_FIELDS.map((peers) => ({ peers, does: note.field(peers) !== undefined }))
      : undefined,
})

/** The last part of each path that ends in `/`, outside links. */
const foldersNamedIn = oncePer(
  ({ text }: Note) => new Set(text.match(/(?<![^\s`*(/])[^\s`*()[\]/]+(?=\/(?![^\s`*).,;:]))/g)?.map(foldCase)),
)

/** An index does not answer for a note that is found without it or is no page, nor for a folder that it only speaks of. */
export function isBeyond(vault: Vault, index: Note, note: Note): boolean {
  // An agent finds a skill by itself, and the skill leads to the files beside it.
  if (foldersBelowIndex(vault, note).some((folder) => vault.noteAt(`${folder}/SKILL.md`))) return true
  if (isOpenedByPath(vault, note.file) || isNotWorthListing(note)) return true
  // In an agent's memory, a note of such a name is about the project.
  if (!index.isListedAsLoaded && RULE_BOOK.test(relativePath(folderOf(index.file), note.file))) return true
  if (!listsNothingIn.isConvention(vault, note.folder)) return false
  const named = foldersNamedIn(index)
  if (foldersBelowIndex(vault, note).some((folder) => named.has(foldCase(folder.slice(folder.lastIndexOf('/') + 1)))))
    return true
  if (index.isListedAsLoaded) return false
  const usual = PAGE_FIELDS.filter((field) => listsPagesWith.isConvention(vault, field))
  return usual.length > 0 && !usual.some((field) => note.field(field))
}

/** The peers are the notes of one folder, and all those of one index. */
const leavesMostOut = defineHabit({
  share: 0.75,
  observe(vault, note) {
    const index = isAskedFor(vault, note) ? answeringIndex(vault, note) : undefined
    return index && [note.folder, index.file].map((peers) => ({ peers, does: isLacking(vault, note) }))
  },
})

const listsNotesWithFrontmatter = defineHabit({
  share: 0.8,
  observe(vault, note) {
    const index = isAskedFor(vault, note) && !isLacking(vault, note) ? answeringIndex(vault, note) : undefined
    return index && [{ peers: index.file, does: note.frontmatter !== undefined }]
  },
})

/** A note looks forgotten only if the index is meant to be complete, and lists others of its make. */
export function doubtOfListing(vault: Vault, index: Note, note: Note): string | undefined {
  // Where a missing entry is an error, the config has said that none is meant.
  if (note.ruleChoices.get('index-missing-entry')?.level === 'error') return undefined
  if (!note.frontmatter && listsNotesWithFrontmatter.isConvention(vault, index.file))
    return 'unlike the listed notes, it has no frontmatter'
  const isSelection = (peers: string): boolean => leavesMostOut.isConvention(vault, peers)
  return !index.isListedAsLoaded && [note.folder, index.file].some(isSelection)
    ? 'the index leaves most such notes out'
    : undefined
}

/** What the indexes leave out as a whole: the widest folder around a note, with a closing `/`, or else its family. */
export function groupLeftOut(vault: Vault, note: Note): string | undefined {
  const folder = foldersBelowIndex(vault, note).findLast((peers) => leavesTreeOut.isConvention(vault, peers))
  if (folder) return `${relativePath(vault.root, folder)}/`
  const family = familyOf(note)
  return family && leavesFamilyOut.isConvention(vault, family) ? family : undefined
}
