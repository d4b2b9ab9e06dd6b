import { expect, test } from 'vitest'
import { config } from '../../support/sandbox.ts'
import { findingsOnPair, note, tied } from './support.ts'

const RULE = 'conflicting-rule'

test.each([
  ['Always squash commits before merging.', 'NEVER squash the commits before a merge!'],
  ['- **Always** use pnpm', '- Don’t use `pnpm`.'],
  ['You must run the linter before committing.', 'Do not run the linter before committing, because it is slow.'],
  ['Always mock the database in tests.', 'Avoid mocking the database in tests — it hid a bad migration.'],
  ['**Rule:** always rebase on main.', 'We should never rebase on main.'],
  ['Lockfiles must be committed.', 'Never commit lockfiles.'],
  ['Emoji in headings are forbidden.', 'Always use emoji in headings.'],
  ['Always rebase.', 'Never rebase.'],
  ['Commits must be signed.', 'Commits must not be signed.'],
  ['Use tabs, not spaces.', 'Use spaces instead of tabs.'],
  ['Always use tabs, never spaces.', 'Always use spaces.'],
  ['Prefer rebase over merge.', 'Prefer merge over rebase.'],
  ['## Never\n\n- force-push to main', 'Always force push to main.'],
  ['Make sure to update the changelog.', 'You should not update the changelog.'],
  ['Always add type hints.', 'Please do not ever add type hints.'],
  ['When deploying, always clear the cache.', 'Never clear the cache when deploying.'],
  ['The user wants us to always write tests first.', 'Never write tests first.'],
  ['Always run migrations by hand, even on Fridays.', 'Never run migrations by hand.'],
])('%j is at odds with %j', async (first, second) => {
  expect(tied(await findingsOnPair(RULE, first, second))).toEqual([['a.md', 'b.md']])
})

test.each([
  ['The API must expose:\n\n- the status', 'The API must NOT expose:\n\n- the keys'],
  ['Always log the following:\n\n- the route', 'Never log the following:\n\n- the body'],
  ['Use as evidence, not as truth.', 'Other text.'],
  ['Always exists.', 'It invents functions that do not exist.'],
  ['Always use: tabs', 'Never use: spaces'],
  ['Always push to a feature branch.', 'Never push to main.'],
  ['Never push to main.', 'Do not push to main.'],
  ['Always test before merging.', 'Never merge before testing.'],
  ['Always use mocks in unit tests.', 'Never use mocks in integration tests.'],
  ['Always squash commits.', 'Never squash commits unless asked.'],
  ['Always squash commits.', 'Never squash commits, except on release branches.'],
  ['Always squash commits. Exception: releases.', 'Never squash commits.'],
  ['Always squash commits.', 'Never squash commits (on release branches).'],
  ['Always deploy with approval.', 'Never deploy without approval.'],
  ['Always deploy with tests.', "Don't forget to deploy with tests."],
  ['## Staging\n\nAlways reset the data.', '## Production\n\nNever reset the data.'],
  ['## Backend\n\nAlways use semicolons.', '## Frontend\n\nNever use semicolons.'],
  ['# Backend\n\nAlways use semicolons.', '# Frontend\n\nNever use semicolons.'],
  ['In Go, always use tabs.', 'In Python, never use tabs.'],
  ['Always squash commits.', 'We used to never squash commits.'],
  ['Always squash commits.', '~~Never squash commits.~~'],
  ['Always squash commits.', 'The "never squash commits" rule is void.'],
  ['Always use it.', 'Never use it.'],
  ['Always run tests.', "The hooks don't run tests."],
  ['Always run `git push`.', 'Never run `git push --force`.'],
  ['`.on`: always launches Teams', '`.off`: never launches Teams'],
  ['- **peek** = looks. Never writes.\n- **drain** = acts. Always writes.', 'Text.'],
  ['It lists the queue. Never writes logs.', 'It sends the mail. Always writes logs.'],
  ['- **Web**: always minify the output', '- **CLI**: never minify the output'],
  ['- Web\n  - Always minify the output', '- CLI\n  - Never minify the output'],
  ['## Python\n\nAlways add semicolons.\n\n## Go\n\nNever add semicolons.', 'Text.'],
  ['## Always translate\n\n- labels', '## Never translate\n\n- units'],
  ['Gaps (must add)', 'The field is gone — do not add.'],
  ['## Anti-patterns\n\n- Use inline styles instead of props', 'Use props, not inline styles.'],
  ['Always squash commits.', '## 2026-01-04\n\nNever squash commits.'],
  ['Use pnpm, not npm.', 'Never use npm.'],
])('%j agrees with %j', async (first, second) => {
  expect(await findingsOnPair(RULE, first, second)).toEqual([])
})

test('learns another language', async () => {
  const cues = config({ cues: { always: ['immer'], never: ['niemals'] } })
  const [finding] = await findingsOnPair(RULE, 'Commits immer signieren.', 'Niemals Commits signieren.', cues)
  expect(finding.message).toBe('"Commits immer signieren" goes against "Niemals Commits signieren" in b.md.')
})

test.each([undefined, 'warning', 'error'])('every conflict gets the level that a config sets: %s', async (level) => {
  const rules = [RULE, 'conflicting-status', 'conflicting-value']
  const findings = await findingsOnPair(
    rules,
    'Always squash commits.\n\nGrafana runs on port 3000.',
    'Never squash commits.\n\nGrafana runs on port 3001.',
    {
      'c.md': note({ name: 'export', description: 'Export plan, not started' }, 'Status: shipped'),
      ...(level && config({ rules: Object.fromEntries(rules.map((rule) => [rule, level])) })),
    },
  )
  expect(findings.map(({ rule, severity }) => [rule, severity]).sort()).toEqual(
    rules.map((rule) => [rule, level ?? 'info']),
  )
})
