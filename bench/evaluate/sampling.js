import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { groupBy, lint } from '../../dist/index.js'

const SAMPLE_SIZE = 40
const EXCERPT = 160

export async function lintFolder(folder, options) {
  const result = await lint({ cwd: resolve(folder), paths: ['.'], cache: false, ...options })
  if (result.failures.length > 0) throw new Error(`${folder}: ${JSON.stringify(result.failures)}`)
  return result
}

/** The findings of all folders, each with its `folder`, that folder's `name`, and the `key` that labels use. */
export async function findingsIn(folders, rules) {
  const all = []
  for (const folder of folders) {
    const name = basename(resolve(folder))
    for (const finding of (await lintFolder(folder, { rules })).findings) {
      all.push({ ...finding, folder, name, key: `${name}/${finding.file}:${finding.line}:${finding.column}` })
    }
  }
  return all
}

/** An order that looks random and is the same on every run. */
export function shuffled(items, keyOf) {
  const ranks = new Map(items.map((item) => [item, createHash('sha256').update(keyOf(item)).digest().readUInt32BE()]))
  return items.toSorted((a, b) => ranks.get(a) - ranks.get(b))
}

/** Takes from each folder in turn, so that one large vault cannot fill the sample. */
export function sampleOf(findings) {
  const byFolder = groupBy(
    shuffled(findings, ({ key }) => key),
    ({ name }) => name,
  )
  return [...byFolder.values()]
    .flatMap((own) => own.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, SAMPLE_SIZE)
    .map(({ finding }) => finding)
}

export function tiesTogether(finding, places) {
  const own = [finding, ...finding.related].flatMap(({ file, line }) => [file, `${file}:${line}`])
  return places.every((place) => own.some((path) => `${finding.name}/${path}` === place))
}

/** A finding with the text at its places, for whoever labels it. That of a secret is left out. */
export function describe(finding) {
  const excerpt = ({ file, line, column }) => {
    const text = readFileSync(join(finding.folder, file), 'utf8').split('\n')[line - 1] ?? ''
    return `    ${file}:${line}: ${text.slice(Math.max(0, column - EXCERPT / 2), column + EXCERPT).trim()}`
  }
  const places = finding.rule === 'secret' ? [] : [finding, ...finding.related.slice(0, 2)]
  return [`"${finding.key}" ${finding.severity} ${finding.rule}: ${finding.message}`, ...places.map(excerpt)].join('\n')
}
