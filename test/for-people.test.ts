import { expect, test } from 'vitest'
import { isForPeople } from '../src/base/paths.ts'

test('a README or a licence is for people in any language, and a rule about changelogs is not', () => {
  const theirs = ['README', 'readme_cn.md', 'License.txt', 'LICENSE-MIT.md', 'CONTRIBUTING.ja.md']
  expect([...theirs, 'changelog-rules.md', 'readmes.md', 'noticed.md'].filter(isForPeople)).toEqual(theirs)
})
