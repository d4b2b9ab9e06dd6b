import { defineRule, gapNotice, listOf, relativePath, STANDING_CUES, shorten, whenOf } from 'brainlint/api'
import { instructsAgent } from './instructs-agent.js'
import { isPlainlyWorded } from './plain-wording.js'
import { versionClaims } from './versions/claims.js'
import { contradictions, departureOf, versionHistory } from './versions/contradictions.js'
import { isEntry } from './versions/entries.js'
import { keyOf } from './versions/names.js'

export default defineRule<{ needsHistory: boolean }>({
  id: 'stale-version',
  summary: "A note gives a version of a dependency that the project's manifests and lockfiles rule out.",
  why: "The agent writes code for another version's API, or puts the old version back.",
  roles: ['index', 'instruction', 'note'],
  options: {
    needsHistory: {
      type: 'boolean',
      default: false,
      description: 'Report only a version that a manifest once had. It suits files that are shared between projects.',
    },
  },
  extractors: [versionClaims],
  cueLists: STANDING_CUES,
  examples: {
    history: [
      { 'package.json': '{ "dependencies": { "vite": "^5.4.2" } }\n' },
      { 'package.json': '{ "dependencies": { "vite": "^6.2.0" } }\n' },
    ],
    bad: { 'stack.md': 'The site is bundled with Vite 5.4.\n' },
    good: { 'stack.md': 'The site is bundled with Vite 6.2.\n' },
  },
  checkNote({ vault, note, options, report, notice }) {
    const found = contradictions(vault, note)
    if (found.length === 0) return
    if (!vault.code?.isWhole())
      return notice('stale-version could not see all files of the project, so it judged no versions.')
    const shown = (file: string): string => relativePath(vault.project ?? vault.root, file)
    const { gap } = versionHistory(vault)
    for (const { claim, stated, question } of found) {
      const { name, version } = question
      const { answer: departure } = departureOf(vault, question)
      const isMajor = !version.includes('.')
      // "Next 2 weeks" has the form of a major version, so a manifest must once have named that very number.
      if (isMajor && /\d+/.exec(departure?.found ?? '')?.[0] !== version) continue
      if (!departure && gap) notice(gapNotice('stale-version', 'versions', gap))
      if (!departure && options().needsHistory) continue
      // A version that no manifest ever had is mostly that of a namesake, such as a system library or a specification.
      const isSure =
        ((departure || gap) && (isEntry(note, claim, name) || (instructsAgent(note) && !isMajor))) ||
        (departure && isPlainlyWorded(note, claim))
      const has = [...new Set(stated.map(({ file, written }) => `${shown(file)} has ${shorten(written)}`))]
      const past = departure
        ? `${shown(departure.file)} had ${shorten(departure.found)}, which changed ${whenOf(departure)}.`
        : !gap && 'Git shows no manifest that admitted it.'
      const advice = isSure ? 'Update the note.' : 'Update the note, unless it tells where something was seen or began.'
      report({
        at: claim,
        subject: `${keyOf(name)} ${version}`,
        group: keyOf(name),
        message: `The note gives ${name} ${version}, but ${listOf(has, { most: 2 })}.`,
        help: past ? `${past} ${advice}` : advice,
        atMost: isSure ? undefined : 'info',
      })
    }
  },
})
