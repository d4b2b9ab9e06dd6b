import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Installs what only a benchmark needs into a folder of its own, once, and gives that folder. */
export function installed(name, dependencies) {
  const folder = fileURLToPath(new URL(`../node_modules/.cache/bench-${name}`, import.meta.url))
  if (!Object.keys(dependencies).every((dependency) => existsSync(join(folder, 'node_modules', dependency)))) {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }))
    execFileSync('npm', ['install', '--ignore-scripts'], { cwd: folder, stdio: ['ignore', 2, 2] })
  }
  return folder
}
