import { dirname, relative, resolve, sep } from 'node:path'

// Inside brainlint every path uses `/`, on Windows too.

function withSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

export function absolutePath(...parts: string[]): string {
  return withSlashes(resolve(...parts))
}

/** As `os.homedir()`, whose module is slow to load and mostly needless. */
export function homeFolder(): string {
  const named = process.platform === 'win32' ? undefined : process.env.HOME
  return absolutePath(named || process.getBuiltinModule('node:os').homedir())
}

export function childPath(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`
}

/** `path` as seen from `folder`; `.` for the folder itself. */
export function relativePath(folder: string, path: string): string {
  if (path === folder) return '.'
  if (isInside(folder, path)) return path.slice(folder.endsWith('/') ? folder.length : folder.length + 1)
  return withSlashes(relative(folder, path))
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  if (!path.startsWith(folder)) return false
  return path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/')
}

/** The absolute path itself, then each folder above it. */
export function* upwardsFrom(path: string): Generator<string> {
  for (let current = path, previous = ''; current !== previous; current = dirname(current)) {
    yield current
    previous = current
  }
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The part before the last `/`; empty when there is none. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function isMarkdown(path: string): boolean {
  return /\.md$/i.test(path)
}

/** A README, a licence or the like, by its name. In capitals it may go on, as `LICENSE-MIT` does, but `changelog-rules` is none. */
export function isForPeople(name: string): boolean {
  return (
    /^(?:readme(?![a-z])|(?:licen[cs]e|changelog|contributing|notice)(?:\.|$))/i.test(name) ||
    /^(?:LICEN[CS]E|CHANGELOG|CONTRIBUTING|NOTICE)[_-]/.test(name)
  )
}

/** The file name without `.md`. */
export function stemOf(path: string): string {
  const name = baseName(path)
  return isMarkdown(name) ? name.slice(0, -3) : name
}
