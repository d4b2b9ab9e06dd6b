import { foldCase, isAlwaysLoaded, isWordForWork, type Note, oncePer, type Vault, wordsOf } from 'brainlint/api'

const OPENING = 600
const COPY_FIELDS = ['copy_of', 'mirror_of', 'mirrors', 'copied_from', 'synced_from', 'generated_from']
const COPY_OF = String.raw`(?:cop(?:y|ied)|mirror(?:ed)?|duplicated?|synced|generated|compiled|exported) (?:\w+ )?(?:of|from)\b|mirrors\b|(?:kept )?in sync with\b`
/** The note must speak of itself: "keep a copy of the key" declares nothing. */
const DECLARATION = new RegExp(
  String.raw`\bthis (?:(?:wiki )?(?:page|file|note|doc|document) (?:(?:is|was) (?:[\w-]+ ){0,3})?|is (?:[\w-]+ ){0,3})(?:${COPY_OF}|(?:reference|backup) copy\b)` +
    String.raw`|^[\W_]{0,12}(?:note\W{1,5})?(?:an? )?(?:(?:auto|wiki|local|verbatim|read-only)[- ]?)?(?:${COPY_OF}|generated file\b)`,
  'im',
)
const CALLED_BY_NAME = /(?:^|\/)(?:skills\/|\.\w+\/(?:agents|commands|prompts)\/)/i
const IN_MEMORY = /\/[^/]*memor[^/]*\/|\/memory\.md$/i
const RUNNING_FILE = /^(?:progress|active[-_]?context)$/i
const DECISION = /(?:^|\/)(?:decisions?|adrs?)(?:\/|$)/i

/** Its frontmatter or its opening says that it is a copy, or is made from other files. */
export const isDeclaredCopy = oncePer(
  (note: Note): boolean =>
    COPY_FIELDS.some((field) => note.field(field)) ||
    DECLARATION.test(
      `${note.string('description') ?? ''}\n${note.text.slice(note.bodyStart, note.bodyStart + OPENING)}`,
    ),
)

/** Its path with the name of its vault's folder, but none of the folders above. */
function placeOf(note: Note): string {
  return note.file.slice(note.root.lastIndexOf('/'))
}

/** It is of the memory that an agent keeps beside its instructions. A bank is whole without them. */
export function isMemoryNote(note: Note): boolean {
  return note.role !== 'instruction' && IN_MEMORY.test(placeOf(note)) && !isInBank(note)
}

/** `rules/review-code.md` and `rules/review-tests.md` are made from one pattern. */
export function areOfOneFamily(a: Note, b: Note): boolean {
  const [first = [], second = []] = [a, b].map(({ stem }) => wordsOf(stem))
  return a.folder === b.folder && Math.min(first.length, second.length) > 1 && first[0] === second[0]
}

/** A memory bank, or Serena's memories. */
function isInBank(note: Note): boolean {
  if (note.role === 'instruction') return false
  return placeOf(note).includes('/memory-bank/') || note.file.includes('/.serena/')
}

/** A memory bank is whole without any one agent's instructions, and its two running files sum up the others. */
export function overlapByDesign(a: Note, b: Note): boolean {
  const [inBank, outside] = [[a, b].filter(isInBank), [a, b].find((note) => !isInBank(note))]
  return inBank.length > 0 && (outside !== undefined || inBank.some(({ stem }) => RUNNING_FILE.test(stem)))
}

function isDecision(note: Note): boolean {
  return DECISION.test(note.folder) || DECISION.test(note.string('type') ?? '') || /^adr\W?\d/i.test(note.stem)
}

/** A skill, a subagent, a command or a decision record is read by itself, so it must be whole. */
export function isReadAlone(vault: Vault, note: Note): boolean {
  return (
    (note.stem === 'SKILL' || CALLED_BY_NAME.test(placeOf(note)) || isDecision(note)) && !isAlwaysLoaded(vault, note)
  )
}

/** A ticket, a spec or a decision takes the name of what it is about. */
export function isNamedAfterItsSubject(vault: Vault, note: Note): boolean {
  const kinds = wordsOf(`${note.folder.split('/').at(-1)} ${note.string('type') ?? ''}`)
  return isDecision(note) || kinds.some((word) => isWordForWork(word, vault.settings.cues))
}

/** The web page that a note was taken from or stands for, without what two spellings of one address differ in. */
export function addressOf(note: Note): string | undefined {
  const address = ['source', 'url', 'source_url', 'resource']
    .map((field) => note.string(field))
    .find((value) => value && /^https?:\/\//i.test(value))
  return address && foldCase(address).replace(/^https?:\/\/(?:www\.)?|[?&]utm_\w+=[^&#]*|\/$/g, '')
}
