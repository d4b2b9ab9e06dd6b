// Measures how many of the paths that were once in a project's history, and are now gone, `stale-path` finds.
// They are gathered by a crude search that shares no code with the rule.
// usage: node bench/stale-path-recall.js [--misses] <repository>...
import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { importSource } from '../scripts/import-source.js'

const { check, requestOf } = await importSource(`
  export { check } from './src/engine/check.ts'
  export { requestOf } from './src/options.ts'
`)
const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } })
const PATH = /(?<![\w./@~-])(?:\.\/)?([\w.-]+(?:\/[\w.-]*[\w-])+)(?![\w*{<-]|[./][\w*{<.])/g
/** Code blocks are samples, and links are another rule's. */
const NOT_JUDGED = /^ *(```|~~~)[\s\S]*?^ *\1|\[[^\]\n]*\]\([^)\n]*\)|\[\[.*?\]\]/gm

/** Every run of two or more whole parts in the paths that git prints. */
function tailsOf(cwd, ...args) {
  const output = execFileSync('git', [...args, '-z'], { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 })
  const tails = new Set()
  for (const parts of output.split('\0').map((file) => file.trim().split('/'))) {
    for (let end = 2; end <= parts.length; end++)
      for (let start = 0; start < end - 1; start++) tails.add(parts.slice(start, end).join('/'))
  }
  return tails
}

for (const folder of positionals) {
  const cwd = resolve(folder)
  const ever = tailsOf(cwd, 'log', '--format=', '--name-only', '--no-renames')
  const today = tailsOf(cwd, 'ls-files')
  const { vaults, findings } = await check(requestOf({ cwd, paths: ['.'], cache: false, rules: ['stale-path'] }))
  let [gone, reported] = [0, 0]
  for (const note of vaults.flatMap((vault) => vault.notesWithRole('index', 'instruction', 'note'))) {
    const text = note.text.replace(NOT_JUDGED, (skipped) => ' '.repeat(skipped.length))
    for (const { 1: path, index } of text.matchAll(PATH)) {
      if (!ever.has(path) || today.has(path)) continue
      gone++
      if (findings.some(({ file, start, end }) => file === note.file && start <= index && index < end)) reported++
      else if (values.misses)
        console.log(`  ${note.path}: ${JSON.stringify(text.slice(Math.max(0, index - 50), index + path.length + 40))}`)
    }
  }
  console.log(`${folder}: found ${reported} of ${gone}`)
}
