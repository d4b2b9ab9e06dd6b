import { test } from 'vitest'
import { testRule } from '../dist/testing.js'

test("a project's instruction file and a note of its memory each resolve one path from their own folder", async () => {
  const check = ({ vault, report }) => {
    if (vault.kind !== 'vault') return
    const leads = [...vault.instructions, ...vault.notes].flatMap((note) => vault.linksOf(note))
    report({ note: vault.notes[0], message: leads.map(({ to }) => (to === 'missing' ? to : 'found')).join() })
  }
  const link = 'See [it](README.md).\n'
  const bad = { 'package.json': '{}', 'README.md': 'A.\n', 'CLAUDE.md': link, '.claude/memory/MEMORY.md': link }
  await testRule(
    { id: 'house/leads', summary: 'S.', why: 'W.', check },
    { bad, findings: [{ message: 'found,missing' }] },
  )
})
