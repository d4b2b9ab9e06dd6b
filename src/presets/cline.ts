import { definePreset, escapeGlob, type Folder, isMarkdown } from 'brainlint/api'
import { ALWAYS_LOADED, INSTRUCTION_NAMES } from './base.js'

/** What the usual rules of a memory bank have the agent read at the start of every task. */
const CORE_FILE = /^(?:project.?brief|(?:product|active|tech).?context|system.?patterns|progress|decision.?log)\.md$/i
const RULE_FILES = [
  ...INSTRUCTION_NAMES,
  '.clinerules',
  '.cursorrules',
  '.windsurfrules',
  '.github/copilot-instructions.md',
]
const RULE_FOLDERS = ['.clinerules', '.cursor/rules', '.roo/rules', '.kilocode/rules', '.windsurf/rules']
const READS_ALL = /must read \W*all\b|read (?:all|every)(?: the)? files? in \W*memory-bank/i
const ORDER_TO_READ =
  /^(?=.*(?:\b(?:read(?:s|ing)?|load(?:s|ed|ing)?|lee|leer|leia|ler|lies|lesen|lire|lis)\b|чита|чти|[读讀読읽]|@\S*memory-bank\/)).+(?:\s*\n[ \t]*(?:[-*+|]|\d+[.)]).*)*/gim
const NAMES_BANK = /memory.?bank|active.?context|project.?brief/i

export default definePreset({
  name: 'cline',
  recognise: (folder) =>
    folder.name === 'memory-bank' || folder.names().some((name) => name.toLowerCase() === 'projectbrief.md'),
  config: {
    links: { fromProject: true },
    rules: { 'orphan-note': 'off', 'empty-note': 'warning', 'token-budget': ['warning', { needsOrder: true }] },
    // Nothing reads a bank's frontmatter, and a log there often sets each entry between two lines of dashes.
    overrides: [{ roles: ['log'], rules: { 'frontmatter-syntax': 'info', 'frontmatter-trap': 'info' } }],
  },
  adjust(bank) {
    const rules = rulesAround(bank)
    const orders = ordersToRead(rules)
    const alwaysLoaded = [...ALWAYS_LOADED, ...loadedFrom(bank, rules, orders).map(escapeGlob)]
    // Cline's users often keep the bank's rules in their own settings.
    const mayBeOrderedElsewhere = !NAMES_BANK.test(rules) && (rules.trim() === '' || bank.parent.has('.clinerules'))
    const isOnDemand = orders === '' && !READS_ALL.test(rules) && !mayBeOrderedElsewhere
    return { alwaysLoaded, ...(isOnDemand && { rules: { 'token-budget': 'info' } }) }
  },
})

function rulesAround({ parent: project }: Folder): string {
  const inFolders = RULE_FOLDERS.flatMap((folder) => project.names(folder).map((name) => `${folder}/${name}`))
  return [...RULE_FILES, ...inFolders].map((path) => project.text(path) ?? '').join('\n')
}

/** The lines that tell the agent to read the bank or a file of it, each with the list that it leads. */
function ordersToRead(rules: string): string {
  return (rules.match(ORDER_TO_READ) ?? []).filter((order) => NAMES_BANK.test(order)).join('\n')
}

/** All files if the rules say so, else those that they order to be read, those that they name, or the usual ones. */
function loadedFrom(bank: Folder, rules: string, orders: string): string[] {
  if (READS_ALL.test(rules)) return bank.names().filter((name) => isMarkdown(name) && name !== 'README.md')
  // Rules name a raw log or a changelog as a place to write to.
  const files = bank
    .names()
    .filter((name) => CORE_FILE.test(name) || (isMarkdown(name) && !/(?:^readme|log)\.md$/i.test(name)))
  const namedIn = (text: string): string[] => {
    const mentioned = new Set(text.toLowerCase().match(/(?<![\w.-])[\w.-]+\.md\b/g))
    return files.filter((name) => mentioned.has(name.toLowerCase()))
  }
  return (
    [namedIn(orders), namedIn(rules)].find(({ length }) => length > 0) ?? files.filter((name) => CORE_FILE.test(name))
  )
}
