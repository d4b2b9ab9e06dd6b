import type { Commit } from './commit-diffs.js'
import { askGit } from './run.js'

/** The commit that first added each line of some files, by the line's trimmed text. */
export function firstCommits(top: string, files: readonly string[]): Map<string, Commit> {
  const args = [
    'log',
    '--format=%x01%H %ct',
    '-p',
    // A line may first be written while a merge is resolved.
    '-m',
    '-U0',
    '--no-renames',
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
  ]
  const paths = files.filter((file) => !file.includes('\n')).map((file) => `:(literal)${file}\n`)
  const log = paths.length === 0 ? '' : askGit(top, [...args, '--stdin'], `HEAD\n--\n${paths.join('')}`)
  const commits = new Map<string, Commit>()
  let commit = commitIn('')
  for (const line of log?.split('\n') ?? []) {
    if (line.startsWith('\x01')) commit = commitIn(line.slice(1))
    else if (line.startsWith('+')) commits.set(line.slice(1).trim(), commit)
  }
  return commits
}

/** From the format `%H %ct`. */
export function commitIn(header: string): Commit {
  const [id = '', seconds] = header.split(/\s/, 2)
  return { id, time: Number(seconds) * 1000 }
}
