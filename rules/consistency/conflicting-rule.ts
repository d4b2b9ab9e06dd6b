import { defineRule, groupBy } from 'brainlint/api'
import { claims, claimsOf } from './claims/extractor.js'
import { CUE_LISTS } from './cues.js'
import { haveOneScope } from './scope.js'
import { byAge, currentNotes, nameFrom, quote, relatedAt } from './sides.js'

const MOST_COMPARED = 20

export default defineRule({
  id: 'conflicting-rule',
  summary: 'The same action stands under "always" in one place and under "never" in another.',
  why: 'The agent cannot obey both, and picks one without saying so.',
  roles: ['note', 'index', 'instruction'],
  extractors: [claims],
  cueLists: CUE_LISTS,
  examples: {
    bad: {
      'merging.md': 'Always squash commits before merging.\n',
      'history.md': 'Never squash commits before merging.\n',
    },
    good: { 'merging.md': 'Always push to a feature branch.\n', 'history.md': 'Never push to main.\n' },
  },
  check({ vault, notes, report }) {
    const judged = new Set(notes)
    const orders = currentNotes(vault).flatMap((note) =>
      (claimsOf(note).orders ?? []).map((claim) => ({ note, claim })),
    )
    const reported = new Set<string>()
    for (const group of groupBy(orders, ({ claim }) => `${claim.action}\n${claim.qualifiers}`).values()) {
      const bans = group.filter(({ claim }) => claim.isBan).slice(0, MOST_COMPARED)
      const musts = group.filter(({ claim }) => !claim.isBan).slice(0, MOST_COMPARED)
      const [rivals] = musts.flatMap((must) =>
        bans
          .filter((ban) => haveOneScope(vault, must, ban) && (judged.has(must.note) || judged.has(ban.note)))
          .map((ban) => [must, ban] as const),
      )
      const pair = rivals && byAge(vault, judged, ...rivals)
      if (!pair) continue
      const { here, there, age } = pair
      // "Use X, not Y" against "use Y, not X" is one fault.
      const places = [here, there]
        .map(({ note, claim }) => `${note.file}:${claim.start}`)
        .sort()
        .join()
      if (reported.has(places)) continue
      reported.add(places)
      const others = [...musts, ...bans].filter((side) => side !== here && side !== there)
      report({
        note: here.note,
        at: here.claim,
        subject: here.claim.action,
        group: quote(here),
        message: `"${quote(here)}" goes against "${quote(there)}" in ${nameFrom(here.note, there.note)}.`,
        help: `${age}Keep one rule, or say when each applies.`,
        atMost: here.note === there.note && here.claim.section !== there.claim.section ? 'info' : undefined,
        related: [there, ...others].map((side) => relatedAt(side, side.claim.isBan ? 'forbids it' : 'demands it')),
      })
    }
  },
})
