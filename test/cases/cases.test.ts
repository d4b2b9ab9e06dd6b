// Small vaults with the right answer (model-labelled). `{{}}` keeps made-up keys apart until run time.
import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

const folder = new URL('.', import.meta.url)
const casesIn = (name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8').replaceAll('{{}}', ''))

function fits(wanted, found) {
  const tied = [found.file, ...found.related.map(({ file }) => file)]
  return (
    ['rule', 'file', 'line'].every((key) => !(key in wanted) || wanted[key] === found[key]) &&
    [wanted.severity ?? found.severity].flat().includes(found.severity) &&
    (wanted.between ?? []).every((file) => tied.includes(file))
  )
}

describe.each(readdirSync(folder).filter((name) => name.endsWith('.json')))('%s', (name) => {
  describe.each(['native', 'remark'])('with the %s parser', (parser) => {
    test.each(casesIn(name).map((one) => [one.id, one]))('%s', async (_, one) => {
      const box = sandbox(one.history ? {} : one.files)
      for (const commit of one.history ? [...one.history, one.files] : []) box.commit(commit)
      const result = await box.write(one.unstaged ?? {}).lint({ preset: one.preset, parser })

      const unexpected = result.findings.filter(({ rule }) => one.rules.includes(rule))
      const missed = one.expect.filter((wanted) => {
        const at = unexpected.findIndex((found) => fits(wanted, found))
        return at === -1 || !unexpected.splice(at, 1)
      })
      expect({ missed, unexpected }).toEqual({ missed: [], unexpected: [] })
      expect(result.vaults.map(({ preset }) => preset)).toEqual(expect.arrayContaining(one.vaults ?? []))
      if ('exit' in one) expect(Number(result.summary.errors > 0)).toBe(one.exit)
    })
  })
})
