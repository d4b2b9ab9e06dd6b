import { definePreset, escapeGlob, type Folder, isDatedDocument, mostHave, type TypeConfig } from 'brainlint/api'
import { anything, fields, flag, label, oneOf, text } from './fields.js'
import { rawFrontmatter } from './raw-frontmatter.js'

const MEMORY_PATH = /\/(?:\.claude\/memory|\.claude\/projects\/[^/]+\/memory|\.claude\/agent-memory(?:-local)?\/[^/]+)$/
export const MEMORY_TYPES = ['user', 'feedback', 'project', 'reference']
const type = oneOf(...MEMORY_TYPES)

export const REASONS = ['**Why:**', '**How to apply:**']
/** What Claude Code loads of `MEMORY.md`. */
export const LOAD_LIMIT = { lines: 200, characters: 25_000, strip: true }
export const MEMORY_NOTE: TypeConfig = {
  declared: false,
  roles: ['note'],
  recommended: fields(
    { name: label, description: text },
    { type, metadata: fields({}, { type, pinned: flag, modified: anything }) },
  ),
}

export function isClaudeMemoryPath(path: string): boolean {
  return MEMORY_PATH.test(path)
}

/** In a project's documentation, `MEMORY.md` is a page about memory, unless notes of a memory lie beside it. */
function isManual(folder: Folder): boolean {
  if (!/^(?:docs?|documentation)$/i.test(folder.name) || folder.has('memory')) return false
  return !folder.sample().some(({ keys }) => keys.has('name') && keys.has('description'))
}

/** With no index and no frontmatter at all, it is not Claude Code that writes these notes. */
function isKeptByHand(folder: Folder): boolean {
  if (folder.has('MEMORY.md')) return false
  const notes = folder.sample()
  return notes.length > 2 && notes.every(({ keys }) => keys.size === 0)
}

/** Claude Code loads a subagent's memory only if the subagent has the field `memory`. Any other reads the file whole. */
function isSwitchedOff({ name, parent }: Folder): boolean {
  const subagent = parent.name.startsWith('agent-memory') ? parent.parent.text(`agents/${name}.md`) : undefined
  return subagent !== undefined && !/^memory:/m.test(rawFrontmatter(subagent))
}

/** A date in a name is weak evidence of a log. A memory's own fields, or a line in the index, outweigh it. */
function datedMemories(folder: Folder): string[] {
  const dated = folder.names().filter((name) => /^(?!MEMORY).*\.md$/.test(name) && isDatedDocument(name))
  const index = (dated.length > 0 && folder.text('MEMORY.md')) || ''
  const hasFields = (name: string): boolean => {
    const block = rawFrontmatter(folder.text(name))
    return /^name:/m.test(block) && /^description:/m.test(block)
  }
  return dated.filter((name) => index.includes(name) || hasFields(name)).map(escapeGlob)
}

export default definePreset({
  name: 'claude-memory',
  parts: ['MEMORY.md', 'memory', 'archive', 'logs', 'sessions'],
  recognise: (folder) => (folder.has('MEMORY.md') && !isManual(folder)) || isClaudeMemoryPath(folder.path),
  config: {
    roles: { index: ['**/MEMORY*.md'] },
    alwaysLoaded: ['MEMORY.md', 'CLAUDE.md', 'AGENTS.md'],
    links: {
      names: ['name'],
      namesFirst: true,
      fields: ['relates_to', 'supersedes', 'superseded_by'],
      fold: 'separators',
      markdown: 'path',
    },
    types: {
      memory: { ...MEMORY_NOTE, files: ['**'], ignore: ['**/README.md'] },
      feedback: { roles: ['note'], sections: REASONS },
      project: { roles: ['note'], sections: REASONS },
    },
    rules: {
      'duplicate-id': ['error', { fields: ['name'] }],
      'broken-link': ['warning', { forwardLinks: true }],
      'required-sections': 'info',
      'empty-note': 'warning',
      'index-missing-entry': ['warning', { indexes: 'any' }],
    },
    overrides: [
      { roles: ['index'], rules: { 'broken-link': 'error', 'index-format': ['warning', { entries: 'pointers' }] } },
      // No agent loads the index of what has been retired.
      { files: ['**/MEMORY*[Aa]rchive*.md'], rules: { 'broken-link': 'warning' } },
      { files: ['MEMORY.md'], rules: { 'load-limit': ['error', LOAD_LIMIT] } },
    ],
  },
  adjust(folder) {
    // The rest of `.claude` is skills, subagents and commands.
    if (folder.name === '.claude') return { include: ['*.md', '!CLAUDE.md', 'memory/**'] }
    if (!folder.isCodeProject) {
      if (isSwitchedOff(folder))
        return { overrides: [{ roles: ['index'], rules: { 'load-limit': 'info', 'index-format': 'info' } }] }
      if (isKeptByHand(folder)) return { types: { memory: false } }
      const note = datedMemories(folder)
      return note.length > 0 ? { roles: { note } } : {}
    }
    // A vault may have a package.json just for its tools. Then its notes still lie beside the index.
    const atTop = folder.sample().filter(({ name }) => folder.has(name))
    if (mostHave(atTop, 'name', 'description')) return {}
    return { include: ['MEMORY*.md', 'CLAUDE.md', 'AGENTS.md', 'memory/**'] }
  },
})
