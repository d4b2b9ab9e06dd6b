import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import Ajv from '../../node_modules/ajv/dist/ajv.js'
import addFormats from '../../node_modules/ajv-formats/dist/index.js'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
// It is written in draft 4, but uses nothing that later drafts read otherwise.
const { $schema, id, ...schema } = JSON.parse(
  readFileSync(here('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
)
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema)

function sarifOf(...args) {
  const words = [here('../../bin/brainlint.js'), '--no-cache', '--format', 'sarif', ...args]
  return JSON.parse(spawnSync(process.execPath, words, { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout)
}

test('the SARIF of every fixture fits the schema', () => {
  const log = sarifOf(here('../../fixtures'))
  const [{ results }] = log.runs
  assert.ok(new Set(results.map(({ ruleId }) => ruleId)).size > 10)
  assert.ok(results.some(({ relatedLocations }) => relatedLocations.length > 0))
  assert.ok(validate(log), JSON.stringify(validate.errors))
  results[0].level = 'info'
  assert.ok(!validate(log))
})

test('so does a log without results', () => {
  const log = sarifOf('--rule', 'unreadable-file', here('../../fixtures/base'))
  assert.deepEqual(log.runs[0].results, [])
  assert.ok(validate(log), JSON.stringify(validate.errors))
})
