import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'

const SYLLABLES = 'ba ce di fo gu ha ke li mo nu pa re si to vu wa ze lo mi ner sal tor ven dar'.split(' ')
const GLUE = 'the a of to and in is for with that on when it not you can use each from'.split(' ')

/** Writes a vault of linked notes, about 4.5 KB and ten links each. One seed always gives the same bytes. */
export function generateVault(root, size, seed = 1) {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 65_521 })
  let turn = 0
  // Two strides through the table, so that the sequence outlasts the largest vault.
  const below = (bound) =>
    (draws[++turn % draws.length] + draws[Math.floor(turn / draws.length) % draws.length]) % bound
  const pick = (items) => items[below(items.length)]
  const some = (count, make) => Array.from({ length: count }, make)
  const vocabulary = some(6000, () => some(2 + below(2), () => pick(SYLLABLES)).join(''))
  const words = (count) =>
    some(count, () => (below(5) < 2 ? pick(GLUE) : vocabulary[below(1 + below(vocabulary.length))])).join(' ')
  const name = () => some(3, () => pick(vocabulary)).join(' ')
  const folders = some(Math.ceil(size / 12), () => name())
  const notes = some(size, () => ({ title: name(), folder: pick(folders), sections: some(5, name) }))

  const link = () => {
    const { title, sections } = pick(notes)
    if (below(200) === 0) return `[[${name()}]]`
    return below(3) === 0 ? `[[${title}#${pick(sections)}|${words(2)}]]` : `[[${title}]]`
  }
  const blocks = [
    () => some(3, () => `- **${words(2)}**: ${words(9)}`).join('\n'),
    () => `\`\`\`sh\n${some(4, () => words(6)).join('\n')}\n\`\`\``,
    () =>
      `| ${words(1)} | ${words(1)} |\n| --- | --- |\n${some(3, () => `| \`${words(1)}\` | ${words(6)} |`).join('\n')}`,
  ]
  const section = (heading) =>
    `## ${heading}\n\n${words(40)} ${link()}. ${words(20)}.\n\n${pick(blocks)()}\n\n${words(30)} ${link()}.\n`

  for (const { title, folder, sections } of notes) {
    const file = join(root, folder, `${title}.md`)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(
      file,
      `---\ndescription: ${words(12)}\ntags: [${pick(SYLLABLES)}]\n---\n\n${sections.map(section).join('\n')}`,
    )
  }
}
