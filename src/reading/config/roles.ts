import { memoize } from '../../base/collections.js'
import { MONTH_NAME } from '../../base/text/dates.js'
import type { Role } from './types.js'

export interface RoleChoice {
  role: Role
  /** Why, as a clause that can follow "because". */
  reason: string
  /** A log about one subject, such as a dated briefing or a meeting's notes, which is reread as a note is. */
  isDocument?: boolean
  /** A config gives it. */
  isConfigured?: boolean
}

const RETIRED_NOTES = 'retired notes'

/** Folders whose Markdown is not judged, by their names without a number or mark in front. */
const SET_ASIDE: [name: RegExp, role: Role, holds: string][] = [
  [
    /^(?:templates?|vorlagen|plantillas|modèles|šablony|szablony|шаблоны|模板|テンプレート|템플릿)$/i,
    'template',
    'forms to copy',
  ],
  [/^(?:archiv(?:e[sd]?)?(?:[ ._-]?\d[\d._-]*)?|архив|归档|アーカイブ)$/i, 'archive', RETIRED_NOTES],
  [/^(?:(?:memory|notes|sessions?)[._-](?:archives?|backups?)|backups?)$/, 'archive', RETIRED_NOTES],
  [/^(?:raw(?:[ _-](?:sources|data))?|clippings)$/i, 'archive', 'raw captures'],
  [/^(?:generated(?:__)?|vendor(?:ed)?|third[_-]party|site-packages)$/, 'archive', 'generated or vendored copies'],
  [/^(?:graphify-out|(?:eval|test|build)[_-]outputs?|playwright-report)$/, 'archive', "a tool's output"],
  [/^(?:fixtures__|testdata)$/, 'archive', 'test data'],
]
const TEST_DATA = /(?:^|\/)tests?\/fixtures\//
const FORM = /^_template|^template$|^tpl[_-]|\.(?:template|tpl)$|(?:^|[ _-])TEMPLATE(?:$|[ _-])/
/** What an editor or a script adds to the name of a file that it copies: `a.md.backup.<time>.md`, `a.bak.md`. */
const BACKUP = /.\.(?:backup|bak|orig|old)(?:[._-]?\d[\dTZ._-]*)?$|[_-](?:backup|bak)[._-]?\d{8}[_-]\d{4,6}$/i
/** An agent loads these whatever their folders are called. Inside a skill, names count again. */
const AGENT_FOLDER = /^\.claude\/(?:(?:rules|agents)\/.*|skills\/[^/]+\/(?:SKILL\.md$)?|skills\/[^/]+$)/

const DIARY =
  /^(?:logs?|(?:daily|session|meeting)[ _-](?:notes|logs?|transcripts)|sessions|hand-?offs|meetings|minutes|conversations|transcripts)$/i
/** Here a date says when a note was written, and "log" is its subject: the note still holds. */
const LASTING_FOLDER = /^(?:decisions|adrs?|concepts|entities|sources|topics|facts|lessons|learnings|runbooks)$/i
const LASTING_NAME = /^(?:feedback|user|reference|adr)[_-]/i
const FRONT_PAGE = /^(?:readme|_?index)$/i

const [YEAR, MONTH, DAY] = ['(?:19|20)\\d\\d', '(?:0?[1-9]|1[0-2])', '(?:0?[1-9]|[12]\\d|3[01])']
const DAYS = [
  `${YEAR}[ ._年년-] ?${MONTH}[ ._月월-] ?${DAY}`,
  `${YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])`,
  `(?:${DAY}[._-]${MONTH}|${MONTH}[._-]${DAY})[._-]${YEAR}`,
  `(?:${DAY}(?:st|nd|rd|th)?[ ._-]?${MONTH_NAME}|(?<![a-z])${MONTH_NAME}[ ._-]?${DAY}(?:st|nd|rd|th)?(?!\\d)),?[ ._-]?${YEAR}`,
  `${YEAR}[ ._-]${MONTH_NAME}[ ._-]${DAY}`,
].join('|')
const PERIODS = `${YEAR}[._-](?:0[1-9]|1[0-2]|w[0-5]\\d)|${MONTH_NAME}[ ._-]${YEAR}`
const HAS_DAY = new RegExp(`(?<!\\d)(?:${DAYS})(?!\\d)`, 'i')
const IS_DATE = new RegExp(`^(?:${DAYS}|${PERIODS})[日일]?$`, 'i')
const HAS_YEAR = /(?:19|20)\d\d/
/** These are matched against a name's words, joined by spaces. */
const IS_RECORD = /^(?:log|change ?log)$/
const ENDS_AS_RECORD =
  /(?:^| )(?:(?:change|work|dev)?log|journal|diary|hand ?(?:off|over)|(?:^|meeting )minutes|(?:session|meeting) (?:\d+|notes|logs|history|summary))(?: \d+)*$|^(?:last|latest|previous) session$|^session \d/
/** These tell what happened as it went, whatever subject their names give. */
const RUNNING_RECORD =
  /(?<![a-z])(?:(?:change|work|dev)?log|session|hand[ _-]?(?:off|over)|journal|diary|daily|transcript|conversation|chat)s?(?![a-z])/i

/** The role that a path gives a file in every layout. The path starts at the vault's root. */
export function roleByName(path: string): RoleChoice | undefined {
  const own = path.replace(AGENT_FOLDER, '')
  if (own === '') return undefined
  const folders = own.split('/')
  const stem = (folders.pop() ?? '').replace(/\.md$/i, '')
  for (const folder of folders) {
    const choice = setAsideAs(folder)
    if (choice) return choice
  }
  if (TEST_DATA.test(path)) return { role: 'archive', reason: 'it lies among test data' }
  if (FORM.test(stem)) return { role: 'template', reason: 'its name marks it as a form to copy' }
  if (BACKUP.test(stem)) return { role: 'archive', reason: 'its name marks it as a backup' }
  if (stem.endsWith('.generated')) return { role: 'archive', reason: 'its name marks it as generated' }
  const reason = own === path ? whyRecord(folders, stem) : undefined
  return reason === undefined ? undefined : { role: 'log', reason, isDocument: isDatedDocument(path) }
}

/** The role of all that a folder holds, if its name sets it aside. */
export const setAsideAs = memoize((folder: string): RoleChoice | undefined => {
  const bare = withoutNumber(folder)
  const [, role, holds] = SET_ASIDE.find(([name]) => name.test(bare)) ?? []
  return role && { role, reason: `a folder named "${folder}" holds ${holds}` }
})

/** A name for the folder to which notes retire. One with a date in it, or for backups, holds an older lot. */
export function isForRetiredNotes(folder: string): boolean {
  const bare = withoutNumber(folder)
  const isArchive = setAsideAs(folder)?.reason.endsWith(RETIRED_NOTES) && !/\d|backup/.test(bare)
  return isArchive || /^(?:attic|old|retired|deprecated|obsolete)$/i.test(bare)
}

/** The name of a folder that is set aside for what came from elsewhere or from a tool. */
export function isForCaptures(folder: string): boolean {
  const choice = setAsideAs(folder)
  return choice?.role === 'archive' && !choice.reason.endsWith(RETIRED_NOTES)
}

/** Only the rules of safety look at such a file. */
export function isSetAside(role: Role): boolean {
  return role === 'archive' || role === 'template'
}

function whyRecord(folders: readonly string[], stem: string): string | undefined {
  const hasYear = HAS_YEAR.test(stem)
  if (hasYear && IS_DATE.test(stem)) return 'it is named for a date'
  const words = stem
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[\s._-]+/g, ' ')
    .toLowerCase()
  if (IS_RECORD.test(words)) return 'its name is that of a record'
  if (FRONT_PAGE.test(stem)) return undefined
  const diary = folders.find(
    (folder) => DIARY.test(withoutNumber(folder)) || (HAS_YEAR.test(folder) && HAS_DAY.test(folder)),
  )
  if (diary) return `a folder named "${diary}" holds records`
  if (LASTING_NAME.test(stem) || folders.some((folder) => LASTING_FOLDER.test(withoutNumber(folder)))) return undefined
  if (hasYear && HAS_DAY.test(stem)) return 'its name has a date in it'
  return ENDS_AS_RECORD.test(words) ? 'its name is that of a record' : undefined
}

/** Its name gives a day and a subject, and its path is not that of a running record. */
export function isDatedDocument(path: string): boolean {
  const stem = path.slice(path.lastIndexOf('/') + 1).replace(/\.md$/i, '')
  return (
    HAS_YEAR.test(stem) &&
    HAS_DAY.test(stem) &&
    /\p{L}{3}/u.test(stem.replace(HAS_DAY, '')) &&
    !RUNNING_RECORD.test(path)
  )
}

/** As in `01 Templates`, `4 - Archives` and `_raw`. */
function withoutNumber(folder: string): string {
  return folder.replace(/^[\d._ -]+/, '')
}
