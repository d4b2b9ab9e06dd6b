import {
  absolutePath,
  derived,
  folderOf,
  isInside,
  isMarkdown,
  lineAround,
  type Note,
  relativePath,
  SKILL_FILE,
  spanAt,
  type Vault,
} from 'brainlint/api'
import { type DeadLink, extensionOf, GAP, NAME_OF_ADDRESS } from './dead-links.js'
import { markdownSamples } from './nested-samples.js'

/** "Add [[wikilinks]] between pages". */
const NAME_OF_SYNTAX =
  /^(?:wiki[ -]?links?|(?:back|internal )?links?|double brackets|slug|(?:note|page|file)[ -]?(?:name|title))$/i
/** "Follow the [[slug]] links", where the one word is no name. */
const CALLED_SYNTAX =
  /^(?:-style| (?:wiki)?links| syntax| notation)\b(?! (?:to|in|into|back|out|the|an?|it|them)\b| \[)/
/** What an instruction file calls the pages of its examples. */
const STAND_IN =
  /^(?:(?:related|other|another|some|my|new|existing|target|example)[ _-])?(?:concept|entity|note|page|source|topic|article)(?:[ _-]?\d|[ _-](?:[abx]|link|name|slug|title))?$|^[abxy]$/i
/** An entry of a form that nobody has filled in: `[[page-1]] — [Short description]`. */
const UNFILLED = /^ *[—–:-] *\[[^[\]\n]+ [^[\]\n]+\][ \t]*(?:\n|$)/
/** A code block in a list item ends at a line that is not indented, though its writer meant it to go on. */
const OPEN_FENCE = /\n +```\w+\r?\n(?:(?!```)[\s\S])*$/
/** Chinese and Japanese put no space before a bracket, which makes a Markdown link of `[[page]](remark)`. */
const WIKILINK_AND_REMARK = /^\[\[[^[\]]+\]\]\([^.]*\)$/
const TOML_KEY = /^[a-z_][\w-]*(?:\.[a-z_][\w-]*)*$/
const LINE_NUMBER = /:\d+(?:[:-]\d+)?$/
/** Obsidian's welcome note has this address beside its sample link, in every language. */
const STOCK_NOTE = /obsidian\.md\/(?:help\/)?(?:Plugins\/Importer|import)\b/i
/** A notice about the file itself, and no mention of something else that is generated. */
const SAYS_GENERATED =
  /^[\s<!>#*_(-]*(?:this (?:file|page|report|document) (?:is|was) )?(?:(?:auto(?:matically)?[ -]?generated|generated automatically)(?=[.:*_]| (?:by|from|on|at|file|[—–-])|$)|generated (?:by|from) .{1,80}do not edit)/im
const NOTICE_WITHIN = 400
/** A paragraph may be one line of any length. */
const NEARBY = 200

const extensionsIn = derived((vault) => new Set(vault.files.map(extensionOf)))

/** Why a dead link may be no fault, whatever became of its target, as the help of its finding. */
export function excuseFor(vault: Vault, dead: DeadLink): string | undefined {
  const { form, target } = dead.link
  if (onlyShowsSyntax(dead)) return 'If this is not meant as a link, put it in backticks.'
  if (spanAt(markdownSamples(dead.note), dead.link.start))
    return 'It seems to be in a sample that holds a code block. Fence that sample with four backticks.'
  if (isGenerated(dead.note)) return 'The file says that a tool writes it, so run that tool again.'
  if (form === 'markdown' && vault.settings.links.markdown !== 'vault' && /^\/[^.]*$/.test(target))
    return 'If it is a page of a website, write its whole URL.'
  if (form === 'markdown' && WIKILINK_AND_REMARK.test(dead.note.text.slice(dead.link.start, dead.link.end)))
    return 'If the brackets hold a remark on the wikilink, put a space before them.'
  if (namesFolder(vault, dead)) return 'That folder exists, but only a link to a note in it opens in Obsidian.'
  const ignored = leftOutOfGit(vault, dead)
  return ignored && `Git ignores ${ignored}, so the file may exist on another machine.`
}

/** A slash says that the writer meant a folder, and an agent can list one. */
function namesFolder(vault: Vault, { note, link: { target } }: DeadLink): boolean {
  if (!target.includes('/') || note.ruleChoices.get('broken-link')?.level === 'error') return false
  return startsOf(vault, note, target).some((start) => vault.kindOf(absolutePath(start, `./${target}`)) === 'folder')
}

function startsOf(vault: Vault, note: Note, target: string): string[] {
  const folder = folderOf(note.file)
  return /^\.\.?\//.test(target) ? [folder] : [folder, vault.root, vault.projectTree?.root ?? vault.root]
}

/** The agent relies on an index or an instruction file, whoever writes it. */
function isGenerated({ role, text, bodyStart }: Note): boolean {
  if (role === 'index' || role === 'instruction') return false
  return SAYS_GENERATED.test(text.slice(bodyStart, bodyStart + NOTICE_WITHIN))
}

function onlyShowsSyntax({ note, link }: DeadLink): boolean {
  const { form, target, start, end } = link
  if (GAP.test(target) || (form === 'markdown' && NAME_OF_ADDRESS.test(target))) return true
  if (form === 'wiki' && (NAME_OF_SYNTAX.test(target) || (note.role === 'instruction' && STAND_IN.test(target))))
    return true
  if (form === 'wiki' && note.text.length < NOTICE_WITHIN && STOCK_NOTE.test(note.text)) return true
  if (form === 'wiki' && /^[a-z-]+$/i.test(target) && CALLED_SYNTAX.test(note.text.slice(end, end + 40))) return true
  if (UNFILLED.test(note.text.slice(end, end + NEARBY))) return true
  const line = lineAround(note.text, start)
  const before = note.text.slice(Math.max(line.start, start - NEARBY), start)
  // A manual gives the source of a link, and then shows what becomes of it.
  if (before.includes(`\`${note.text.slice(start, end)}\``)) return true
  if (OPEN_FENCE.test(note.text.slice(Math.max(0, start - NEARBY), start))) return true
  if (form !== 'wiki' || !TOML_KEY.test(target)) return false
  const isAboveSetting = before.trim() === '' && /^\n\s*[\w.-]+ = /.test(note.text.slice(end, end + NEARBY))
  return isAboveSetting || /\.toml\b[^.;[]{0,30}$/.test(before)
}

/** Raw sources and attachments are often kept out of git, so a fresh clone has the links and not their targets. */
function leftOutOfGit(vault: Vault, { note, link }: DeadLink): string | undefined {
  const target = link.target.replace(LINE_NUMBER, '')
  const extension = isMarkdown(target) ? undefined : extensionOf(target)
  const isSource = link.field === 'sources'
  const isPath = isSource || link.form === 'markdown' || target.includes('/') || extension
  const project = isPath ? vault.projectTree : undefined
  if (!project) return undefined
  const files = startsOf(vault, note, target).map((start) => absolutePath(start, `./${target}`))
  // Beside a note that git does not have, all is here. One that was committed before its folder was ignored travels alone.
  if (project.isIgnored(note.file))
    return vault.repository?.isTracked(note.file) && files.some(project.isIgnored) ? 'that path' : undefined
  const homes = isSource ? ['sources', 'raw'].map((name) => absolutePath(project.root, name)) : []
  const isHomeLeftOut = homes.some(
    (home) => !vault.kindOf(home) && project.isIgnored(absolutePath(home, `./${target}`)),
  )
  if (isHomeLeftOut) return 'the folder of sources and this copy lacks it'
  const isKindLeftOut = homes.some((home) => project.isIgnored(absolutePath(home, `./assets/${target}`)))
  if (extension && isKindLeftOut && !extensionsIn(vault).has(extension)) return 'such sources and this copy has none'
  const folders = files.map(folderOf)
  if (folders.some(project.isIgnored)) {
    const isHere = (folder: string): boolean => vault.kindOf(folder) !== undefined
    return folders.some(isHere) ? undefined : 'that folder and this copy lacks it'
  }
  if (!files.some(project.isIgnored)) return undefined
  if (!extension) return 'that path'
  return extensionsIn(vault).has(extension) ? undefined : 'such files and this copy has none'
}

/** Where a dead link's target is, or may be, outside the vault, as the help of its finding. */
export function placeElsewhere(vault: Vault, { note, link }: DeadLink): string | undefined {
  const { form } = link
  const target = link.target.replace(LINE_NUMBER, '')
  const top = vault.repository?.top
  if (top && target.startsWith('../') && !isInside(top, absolutePath(folderOf(note.file), target)))
    return 'It leads out of the repository, so it depends on what lies beside this copy.'
  const project = vault.projectTree
  if (!project || vault.settings.links.markdown === 'vault' || /^\.\.?\//.test(target)) return undefined
  if (form === 'markdown' && note.role === 'index') return undefined
  const paths = form === 'wiki' ? [...agentPathsNamed(vault, target), `${target}.md`] : [target]
  const found = paths
    .map((path) => absolutePath(project.root, `./${path}`))
    .find((file) => vault.kindOf(file) === 'file')
  return found && `An agent that starts from the project's root finds ${relativePath(project.root, found)}.`
}

/** Where the rules, commands, subagents and skills would lie that an agent knows by this name alone. */
function agentPathsNamed({ settings }: Vault, name: string): string[] {
  return settings.agents
    .flatMap(({ files }) => files)
    .flatMap(({ kind, folder, suffixes: [suffix] = ['.md'] }) =>
      folder === undefined ? [] : `${folder}/${name}${kind === 'skill' ? `/${SKILL_FILE}` : suffix}`,
    )
}
