import {
  areSameLists,
  defineHabit,
  derived,
  isMarkdown,
  kebabCase,
  type Link,
  lazy,
  lineAround,
  type Note,
  noteTable,
  partitionPoint,
  stemOf,
  type Vault,
} from 'brainlint/api'
import { signOfOtherPlace } from './borrowed.js'
import { type DeadLink, extensionOf } from './dead-links.js'
import { placeElsewhere } from './excuses.js'
import { formerTargets } from './renames.js'
import { isFoundFromRoot } from './rooted.js'
import { suggestionFor } from './suggestions.js'

/** A dead link is meant by what is said of this one link, or by the vault's way with all links of its kind. */
export type Intent = { help: string; kind?: never } | { kind: string; help?: never }

const WANTED =
  /\b(?:to (?:write|create|be (?:written|created))|not yet (?:written|created)|wanted|unwritten|missing pages|red ?links)\b/i
/** A comment or a to-do directly after a link shows, in any language, that its writer has thought about it. */
const REMARKED = /^[ *]*(?:%%|<!--(?! *brainlint)|[(—–-] ?(?:TODO|TBD)\b)/
/** `- requires [[Grinder]]`, in a note that has a `permalink`. */
const relation = lazy(() => /^\s*[-*+] +[\p{L}_-]+ +$/u)
const TELLS_HOW_TO_LINK = /\b(?:wiki)?link(?:s|ing)?\b[^.]*$/i
const MEMORY_NAME = /^(?:feedback|reference)_[a-z\d]+_/
const openQuote = lazy(() => /(?:^|[\s*_(])["“]\p{L}[^"“”]*$/u)
const UNLINKED_ITEM = /^\s*(?:[-*+]|\d+\.) +(?:\[ \] )?([^[\n]{1,120}?)(?: [—–-] .*|[:：(].*)?$/gm
const PASSAGE_LEVELS = new Set(['heading', 'lead-in', 'item', 'row', 'sentence'])
export const NAMES = 'notes that were never written'

/** What says that a link is dead on purpose. Nothing does if it looks like an accident: git had its target, or it is a slip. */
export function intentOf(vault: Vault, dead: DeadLink, isStrict: boolean): Intent | undefined {
  const { note, link } = dead
  const help = placeElsewhere(vault, dead) ?? (isStrict ? undefined : declaration(vault, dead))
  const kind = help || isStrict || listsOwnFiles(note) ? undefined : conventionFor(vault, link)
  const intent = help ? { help } : kind ? { kind } : undefined
  return intent && !looksLikeAccident(vault, dead) ? intent : undefined
}

/** An index and a skill send the agent to files that belong with them, whatever the rest of the vault does. */
function listsOwnFiles({ role, stem }: Note): boolean {
  return role === 'index' || stem === 'SKILL'
}

function looksLikeAccident(vault: Vault, dead: DeadLink): boolean {
  const near = suggestionFor(vault, dead.note, dead.link)
  return near?.isSure === true || near?.named?.isExact === true || formerTargets(vault, dead).length > 0
}

function declaration(vault: Vault, { note, link }: DeadLink): string | undefined {
  if (link.field !== undefined) return undefined
  if (isCalledWanted(note, link) || wantedNames.get(vault, keyOf(link.target)))
    return 'It is listed as a page to write.'
  if (REMARKED.test(note.text.slice(link.end, link.end + 20))) return 'Its writer has left a remark on it.'
  const lead = note.text.slice(lineAround(note.text, link.start).start, link.start)
  if (link.form === 'wiki' && note.field('permalink') && relation().test(lead))
    return 'A typed relation may name a note that is yet to be written.'
  const borrowed = signOfOtherPlace(vault, { note, link })
  if (borrowed) return borrowed
  if (note.role === 'instruction' && isBareName(link) && TELLS_HOW_TO_LINK.test(lead.slice(-100)))
    return 'If this only shows what to link, put it in backticks.'
  if (isBareName(link) && MEMORY_NAME.test(link.target) && !vault.noteAt(`${vault.root}/MEMORY.md`))
    return "It seems to name a note of an agent's own memory, which is kept elsewhere."
  if (
    isBareName(link) &&
    openQuote().test(lead.slice(-100)) &&
    /^[^"“\n]{1,100}["”]/.test(note.text.slice(link.end, link.end + 101))
  )
    return 'It stands in a quotation, so it may name a note of the place that is quoted.'
  const { sign, level, isFirm, reason } = note.standingEvidenceAt(link)
  const isSample = sign === 'example' && (isFirm || note.role === 'instruction')
  const isMeant = isSample || (isFirm && (sign === 'new' || sign === 'foreign'))
  return isMeant && PASSAGE_LEVELS.has(level) ? `It may be meant so: ${reason}.` : undefined
}

/** By its heading, or by the words directly after it. */
function isCalledWanted({ headings, text }: Note, link: Link): boolean {
  const heading = headings[partitionPoint(headings, ({ start }) => start < link.start) - 1]
  const remark = /^\W{0,4}\(([^()\n]{1,30}?)(?:\)|[,;:]| [—–-] )/.exec(text.slice(link.end, link.end + 40))?.[1]
  return WANTED.test(remark ?? '') || (heading !== undefined && heading.depth > 1 && WANTED.test(heading.text))
}

const keyOf = (name: string): string => kebabCase(stemOf(name))

/** An index declares a page by calling it wanted or, in any language, by listing its name without a link. */
const wantedNames = noteTable
  .map((_, index) => {
    if (index.role !== 'index') return undefined
    const plain = [...index.text.matchAll(UNLINKED_ITEM)].flatMap(([, names = '']) => names.split(/ \/ |[,、]/))
    const linked = index.links.filter((link) => isCalledWanted(index, link)).map(({ target }) => target)
    return [...plain, ...linked].map(keyOf).filter(Boolean)
  }, areSameLists)
  .groupBy((_, names) => names.map((name) => [name, true]))

/** The sets of links that it belongs to, each as words that can follow "links to". */
function kindsOf({ target, field }: Link): string[] {
  const folder = /^(?:\.{0,2}\/)*([^/]+\/)./.exec(target)?.[1]
  const extension = isMarkdown(target) ? undefined : extensionOf(target)
  return [
    ...(field === undefined ? [] : [`what "${field}" names`]),
    ...(folder ? [`files in ${folder}`] : []),
    ...(extension ? [`.${extension} files`] : []),
  ]
}

const isBareName = ({ form, target, embed, field }: Link): boolean =>
  form === 'wiki' && !embed && field === undefined && target !== '' && !target.includes('/')

function linkHabit(peersOf: (link: Link) => string[], limits: { fewest: number; share: number }) {
  return defineHabit({
    ...limits,
    observe(vault, note) {
      if (!vault.rules.judges('broken-link', note)) return undefined
      return vault.linksOf(note).flatMap(({ link, to }) => {
        const kinds = peersOf(link)
        // A folder that was moved leaves many links dead too, and is no habit.
        const isAbsent = kinds.length > 0 && to === 'missing' && !isFoundFromRoot(vault, { note, link })
        const does = isAbsent && formerTargets(vault, { note, link }).length === 0
        return kinds.map((peers) => ({ peers, does, subject: link.target }))
      })
    },
  })
}

/** Sources and attachments that are not published, and fields such as `author` that name no note. */
const keepsElsewhere = linkHabit(kindsOf, { fewest: 5, share: 0.8 })
/** In Obsidian, some people link every term that deserves a note. */
const linksAhead = linkHabit((link) => (isBareName(link) ? [NAMES] : []), { fewest: 20, share: 0.2 })

/** Only history tells a note that was never written from one that was lost. */
const mayLinkAhead = derived((vault) => vault.preset === 'obsidian' && (vault.repository?.depth() ?? 'none') !== 'none')

function conventionFor(vault: Vault, link: Link): string | undefined {
  if (isBareName(link) && mayLinkAhead(vault) && linksAhead.isConvention(vault, NAMES)) return NAMES
  return kindsOf(link).find((kind) => keepsElsewhere.isConvention(vault, kind))
}
