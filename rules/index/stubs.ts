import type { Note } from 'brainlint/api'

/** In bytes below the frontmatter. */
const LONGEST_STUB = 300
const SAYS_RETIRED = /^\W*(?:superseded|deprecated|obsolete|retired)(?:\s*[.:,—–(]| - | by\b|$)/i
const ONLY_POINTS_ON =
  /^\W*(?:see|(?:this \w+ (?:has |was )?)?(?:moved|renamed|redirects?|merged)(?: to| into)?):? +(?:\[\[[^\]]+\]\]|\[[^\]]+\]\([^)]+\))\W*$/i

/** All that it does is send the reader to another note. */
export function isRedirect(note: Note): boolean {
  if (/^(?:alias|redirect)$/i.test(note.string('type') ?? '') || note.string('redirect_to')) return true
  if (note.links.length !== 1 || note.size.bytes - note.bodyStart > LONGEST_STUB) return false
  return ONLY_POINTS_ON.test(note.text.slice(note.bodyStart).replace(/^#+ .*/gm, ''))
}

/** It is empty, withdrawn in its own words, or a redirect, so an entry would lead to nothing of use. */
export function isNotWorthListing(note: Note): boolean {
  // Fields alone, with none that names it, are a plugin's settings.
  if (!note.hasBody && !['name', 'title', 'description'].some((field) => note.field(field))) return true
  const isFlagged = ['deprecated', 'archived', 'obsolete'].some((field) => note.string(field)?.toLowerCase() === 'true')
  return isFlagged || SAYS_RETIRED.test(note.string('description') ?? '') || isRedirect(note)
}
