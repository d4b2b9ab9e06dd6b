import { describe, expect, test } from 'vitest'
import { builtInRules } from '../../rules/index.ts'
import { config, sandbox } from '../support/sandbox.ts'

describe.each(builtInRules.map((rule) => [rule.id, rule]))('%s', (id, { examples }) => {
  const findingsIn = (files) => {
    const box = sandbox(examples.config ? config(examples.config) : {})
    for (const commit of examples.history ?? []) box.commit(commit)
    return box.write(files).findings(id)
  }

  test('reports its bad example, and says what to do', async () => {
    const findings = await findingsIn(examples.bad)
    expect(findings.map(({ rule }) => rule)).toEqual([id])
    expect(findings[0].help).not.toBe('')
  })

  test('passes its good example', async () => {
    expect(await findingsIn(examples.good)).toEqual([])
  })
})
