import {
  baseName,
  defineRule,
  folderOf,
  type Import,
  lineAround,
  MOST_IMPORT_HOPS,
  type Note,
  relativePath,
  type Vault,
} from 'brainlint/api'

const IMPORTING_FILE = /(?:^|\/)(?:CLAUDE(?:\.local)?|AGENTS|GEMINI)\.md$|^\.claude\/rules\//i
const FILE_EXTENSION = /\.(?:md|mdc|mdx|txt|json|ya?ml|toml)$/i
const USUAL_FOLDER = /^(?:\..+|docs?|src|memory|context|rules|guides?|notes|specs?|instructions|prompts|standards)$/i

export default defineRule({
  id: 'broken-import',
  summary: 'An `@path` import in an instruction file is missing, circular, or more than four hops deep.',
  why: 'Claude Code skips it silently, so the agent works without those instructions.',
  examples: {
    bad: { 'CLAUDE.md': 'Follow @docs/styles.md\n', 'docs/style.md': 'Short lines.\n' },
    good: { 'CLAUDE.md': 'Follow @docs/style.md and test with @playwright/test.\n', 'docs/style.md': 'Short lines.\n' },
  },
  check({ vault, notes, report }) {
    const said = new Set<Import>()
    const say = (note: Note, at: Import, message: string, help: string): void => {
      if (!said.has(at)) report({ note, at, subject: at.path, message, help })
      said.add(at)
    }
    for (const start of notes.filter(({ role, path }) => role === 'instruction' && IMPORTING_FILE.test(path))) {
      // Breadth first, so that each file is met by its shortest chain, as the loader needs only one.
      const chains = new Map([[start.file, [start]]])
      for (const chain of chains.values()) {
        const note = chain.at(-1) as Note
        for (const one of note.imports) {
          const file = vault.resolveImport(note.file, one.path)
          const next = vault.noteAt(file)
          const route = (): string => [...chain.map(({ path }) => path), relativePath(vault.root, file)].join(' → ')
          if (!vault.kindOf(file)) {
            if (isMeantAsImport(vault, note, one, file))
              say(note, one, `The import @${one.path} names no file.`, helpFor(vault, note, one))
          } else if (next && chain.includes(next)) {
            const isSaid = chain
              .slice(chain.indexOf(next))
              .some(({ imports }) =>
                imports.some(
                  (other) => said.has(other) && chain.some(({ file }) => file.endsWith(baseName(other.path))),
                ),
              )
            if (!isSaid)
              say(
                note,
                one,
                `These imports go in a circle: ${route()}.`,
                'Remove this one; the file is loaded already.',
              )
          } else if (!chains.has(file) && chain.length > MOST_IMPORT_HOPS) {
            say(
              note,
              one,
              `This import is hop ${chain.length}, and only ${MOST_IMPORT_HOPS} are followed: ${route()}.`,
              `Import it from ${start.path} or a file nearer to it.`,
            )
          } else if (next && !chains.has(file)) {
            chains.set(file, [...chain, next])
          }
        }
      }
    }
  },
})

/** `@scope/package`, `@handle` and `@example.com` look the same as an import. */
function isMeantAsImport(vault: Vault, note: Note, { path, start, end }: Import, file: string): boolean {
  // A path outside the project may exist on the writer's machine.
  if (/^[~/]/.test(path)) return FILE_EXTENSION.test(path) && vault.kindOf(folderOf(file)) === 'folder'
  if (/^\.\.?\//.test(path)) return true
  const [first = '', ...rest] = path.split('/')
  const isInRealFolder = rest.length > 0 && vault.kindOf(vault.resolveImport(note.file, first)) === 'folder'
  if (!FILE_EXTENSION.test(path)) return isInRealFolder && /\.[a-z]{1,4}$/.test(path)
  if (rest.length !== 1 || isInRealFolder || USUAL_FOLDER.test(first)) return true
  const line = lineAround(note.text, start)
  const before = note.text.slice(line.start, start)
  return (
    /\b(?:see|read|follow|imports?|includes?|in):? $/i.test(before) ||
    !/\p{L}/u.test(before + note.text.slice(end, line.end))
  )
}

function helpFor(vault: Vault, note: Note, { path }: Import): string {
  const fromTop = vault.resolveImport(`${vault.project ?? vault.root}/.`, path)
  if (vault.kindOf(fromTop) === 'file')
    return `An import starts at its own file's folder. Write @${relativePath(folderOf(note.file), fromTop)}.`
  return 'Mend the path. If it is no import, put it in backticks.'
}
