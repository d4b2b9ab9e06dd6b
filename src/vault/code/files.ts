import { baseName, childPath, isMarkdown } from '../../base/paths.js'
import type { Source } from '../../reading/source/source.js'
import { NEVER_WALKED } from '../project-tree.js'
import { extensionOrName } from './languages.js'

/** The project may be a home folder. */
export const MOST_CODE_FILES = 50_000

/** Prose and logs tell of a name long after it has gone, and the rest is not text. */
const NOT_CODE = new Set(
  `mdx mdc rst adoc txt log jsonl patch diff map snap lock csv tsv svg canvas
  png jpg jpeg gif webp avif ico icns bmp tiff psd pdf doc docx xls xlsx ppt pptx mp3 mp4 m4a mov wav ogg webm
  ttf otf woff woff2 eot zip gz tgz xz bz2 7z jar dll exe so dylib a o pyc class wasm bin db sqlite`.split(/\s+/),
)

/** Whether a name in this file would be a sign that the code has it. brainlint's own files quote notes. */
export function isCodeFile(file: string): boolean {
  return !isMarkdown(file) && !NOT_CODE.has(extensionOrName(file)) && !baseName(file).startsWith('.brainlint')
}

/** The files that git has or would add, sorted. `committed` are those of the last commit, which no ignore file hides. */
export function projectFiles(
  source: Source,
  root: string,
  committed: ReadonlyMap<string, unknown>,
  isIgnored: (path: string, isFolder?: boolean) => boolean,
): string[] {
  const committedFolders = new Set<string>()
  for (const file of committed.keys())
    for (let end = file.lastIndexOf('/'); end > root.length; end = file.lastIndexOf('/', end - 1)) {
      if (committedFolders.has(file.slice(0, end))) break
      committedFolders.add(file.slice(0, end))
    }
  const files: string[] = []
  const folders = [root]
  for (const folder of folders) {
    if (files.length >= MOST_CODE_FILES) break
    const entries = source.list(folder)
    // A work tree or a clone inside the project holds the code of another day. A submodule is committed.
    if (folder !== root && !committed.has(folder) && entries.some(({ name }) => name === '.git')) continue
    for (const { name, kind, isLink } of entries) {
      const path = childPath(folder, name)
      if (isLink || kind === 'other' || NEVER_WALKED.has(name)) continue
      const into = kind === 'folder' ? folders : files
      if (committed.has(path) || committedFolders.has(path) || !isIgnored(path, kind === 'folder')) into.push(path)
    }
  }
  return files.sort()
}
