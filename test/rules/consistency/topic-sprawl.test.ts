import { expect, test } from 'vitest'
import { config, sandbox } from '../../support/sandbox.ts'
import { note, tied } from './support.ts'

const findingsOn = (text, more = {}) =>
  sandbox({ 'a.md': text, 'b.md': text, 'move.md': note({ type: 'project' }, text), ...more }).findings('topic-sprawl')

test.each([
  'It is at 10.0.0.5:8080.',
  'See https://panel.acme.pl/login.',
  'Use `nas.lan`.',
  '`ssh root@pve1`',
  'db.acme.io is 10.0.0.5.',
])('%j in three notes is one finding', async (text) => {
  expect(tied(await findingsOn(text))).toEqual([['a.md', 'b.md', 'move.md']])
})

test.each([
  'See https://docs.github.com/x.',
  'Bind 127.0.0.1 or 0.0.0.0.',
  'Edit `deploy.sh`, `.env.local` and `crontab.example`.',
  'Write to dana@acme.io.',
  'Version 1.2.3.4',
  'The subnet is 10.0.0.0/24.',
])('%j names no host of ours', async (text) => {
  expect(await findingsOn(text)).toEqual([])
})

test('needs a project note, and takes more public sites from the cues', async () => {
  expect(await findingsOn('10.0.0.5', { 'move.md': '10.0.0.5' })).toEqual([])
  expect(await findingsOn('docs.acme.io', config({ cues: { 'public-site': ['acme.io'] } }))).toEqual([])
})
