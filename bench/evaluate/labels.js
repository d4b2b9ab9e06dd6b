import { existsSync, readdirSync, readFileSync } from 'node:fs'

const FOLDER = new URL('labels/', import.meta.url)

export function labelledRules() {
  return readdirSync(FOLDER).map((name) => name.replace(/\.json$/, ''))
}

/**
 * `labels/<rule>.json` holds places and verdicts, never a vault's text. A place starts with the name of the folder given.
 * - `verdicts`: `"right"` or `"wrong"` by `folder/path:line:column`.
 * - `known`: faults that were found by reading, each a list of the `folder/path` or `folder/path:line` that it involves.
 */
export function readLabels(rule) {
  const file = new URL(`${rule}.json`, FOLDER)
  return { verdicts: {}, known: [], ...(existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}) }
}
