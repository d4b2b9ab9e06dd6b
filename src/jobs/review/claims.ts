import { groupBy } from '../../base/collections.js'
import { shorten } from '../../base/text/phrases.js'
import type { Span } from '../../base/text/span.js'
import type { Note } from '../../vault/note.js'
import { headingsOver, type Passage, passagesOf } from '../../vault/review/passages.js'
import type { StandingEvidence } from '../../vault/standing/evidence.js'
import type { Vault } from '../../vault/vault.js'
import { TOKEN } from './words.js'

/** A passage with all that can be said of it without the code. */
export interface Claim extends Passage {
  vault: Vault
  /** The plainest of its ids that no other passage of the memory has. */
  id: string
  text: string
  /** The headings above it and what leads up to it, on one line. */
  context: string
  standing: StandingEvidence
}

const LONGEST_HEADING = 60
const LONGEST_LEAD = 120
const SENTENCE = /\S.*?(?:[.!?;。](?=\s|$)|$)/gs
const LINK = /!?\[\[[^\]\n]*\]\]|!?\[[^\]\n]*\]\([^)\n]*\)|https?:\/\/\S+/g
const MARKER = /^[\s#>*+-]*(?:\d+(?:\.\d+)*[.):]?[\s*]+)?(?:(?:step|phase|part) \d+)?/i
/** A name, a number, or a mark of progress. */
const SPECIFIC = /[`\d✅❌⬜🚧⏳]|\w[./_]\w|[a-z][A-Z]|\[[ x]\]|\b(?:todo|pending|planned|done|complete|in progress)\b/u

const NAME_ALONE = /^#+ (?:\d+\. )?[a-z\d]+(?:-[a-z\d]+)+$/
const NAMES_CODE = /`[^`\n]*[A-Za-z][^`\n]*`/

/** Every passage of some vaults, whatever it claims. */
export function passagesIn(vaults: readonly Vault[]): Claim[] {
  const placed = vaults.flatMap((vault) =>
    vault.notes.flatMap((note) => passagesOf(vault, note).map((passage) => ({ vault, passage }))),
  )
  const holders = groupBy(
    placed.flatMap(({ passage }) => passage.ids),
    (id) => id,
  )
  return placed.map(({ vault, passage }) => {
    const id = passage.ids.find((one) => holders.get(one)?.length === 1) ?? (passage.ids.at(-1) as string)
    return new PlacedPassage(passage, vault, id)
  })
}

/** It is worth a reader's time. */
export function isClaim(claim: Claim): boolean {
  if (isStatement(claim)) return true
  if (!hasLiveRole(claim)) return false
  if (claim.form === 'heading' && NAME_ALONE.test(claim.text)) return claim.standing.standing === 'current'
  // "[x] Deploys, in `ci.yml`" also says that the thing is there.
  const { sign, level, isFirm } = claim.standing
  const isOwnSign = level === 'item' || level === 'row' || level === 'sentence'
  return isOwnSign && (sign === 'done' || (sign === 'history' && !isFirm)) && NAMES_CODE.test(claim.text)
}

/**
 * It says something of today or of what is to come. A date alone is too little to think otherwise. Stored verdicts rest on
 * which of these is most like their passage, so a wider choice belongs in `isClaim`.
 */
export function isStatement(claim: Claim): boolean {
  if (!hasLiveRole(claim) || !saysAnything(claim)) return false
  const { standing, isFirm, sign, level } = claim.standing
  if (standing === 'current' || standing === 'planned') return true
  // A sentence's "for example" mostly cites something that the project is said to have.
  if (sign === 'example' && level === 'sentence') return true
  return !isFirm && standing === 'past' && (level !== 'sentence' || sign === 'date' || sign === 'change')
}

function hasLiveRole({ note }: Claim): boolean {
  return ['note', 'index', 'instruction'].includes(note.role)
}

/** The part of an id that is made of the words alone. */
export function wordsIdOf({ id }: { id: string }): string {
  return id.split('-')[0] ?? id
}

export function linesOf({ note, start, end }: Passage): { line: number; endLine: number } {
  return { line: note.positionAt(start).line, endLine: note.positionAt(end - 1).line }
}

/** Most jobs ask the text and the standing of few passages, so each is worked out when it is asked for. */
class PlacedPassage implements Claim {
  readonly note: Note
  readonly start: number
  readonly end: number
  readonly form: Passage['form']
  readonly lead: Span | undefined
  readonly ids: string[]
  #standing: StandingEvidence | undefined
  #context: string | undefined

  constructor(
    passage: Passage,
    readonly vault: Vault,
    readonly id: string,
  ) {
    this.note = passage.note
    this.start = passage.start
    this.end = passage.end
    this.form = passage.form
    this.lead = passage.lead
    this.ids = passage.ids
  }

  get text(): string {
    return this.note.text.slice(this.start, this.end)
  }

  get context(): string {
    this.#context ??= contextOf(this)
    return this.#context
  }

  get standing(): StandingEvidence {
    this.#standing ??= standingOf(this)
    return this.#standing
  }
}

function contextOf({ note, start, lead }: Passage): string {
  const headings = headingsOver(note.headings, start)
    // A title mostly repeats the file's name.
    .filter(({ depth }, at, all) => depth > 1 || at === all.length - 1)
    .slice(-2)
  const leading = lead ? [shorten(note.text.slice(lead.start, lead.end).replace(/^[-+*] /, ''), LONGEST_LEAD)] : []
  return [...headings.map(({ raw }) => shorten(raw, LONGEST_HEADING)), ...leading].join(' > ')
}

/** One sentence about today is enough for the whole passage. */
function standingOf({ note, start, end, form, text }: Claim): StandingEvidence {
  const spans = [...text.matchAll(SENTENCE)]
    .filter(({ 0: sentence }) => /\S\s+\S/.test(sentence))
    .map(({ index, 0: sentence }) => ({ start: start + index, end: start + index + sentence.length }))
  // A box or a strike-through opens after an item's marker.
  const whole = { start: start + (/^(?:[-+*]|\d+[.)])\s+/.exec(text)?.[0].length ?? 0), end }
  const asked = form === 'code' ? [{ start, end: start + 1 }] : spans.length > 1 ? spans : [whole]
  const others: StandingEvidence[] = []
  for (const span of asked) {
    const found = note.standingEvidenceAt({ start: Math.max(span.start, whole.start), end: span.end })
    if (found.standing === 'current') return found
    others.push(found)
  }
  return others.find(({ standing }) => standing === 'planned') ?? (others[0] as StandingEvidence)
}

/** A bare link, a plain heading and a label that only leads on say nothing that could be false. */
function saysAnything({ text, form }: Claim): boolean {
  const own = text.replace(LINK, ' ').replace(MARKER, '')
  const words = own.match(TOKEN) ?? []
  if (words.length === 0) return false
  const isLabel = form === 'heading' || (words.length < 6 && /[:：][*_]*$/.test(own))
  if (isLabel) return SPECIFIC.test(own) || /\b(?:TODO|WIP|DONE|Pending|Planned|Complete|In Progress)\b/.test(own)
  return words.length > 1 || form === 'item' || SPECIFIC.test(own) || own.length > 8
}
