import { defineRule, type Note, type Report, type Vault } from 'brainlint/api'
import { claims, claimsOf } from './claims/extractor.js'
import type { OrderClaim } from './claims/orders.js'
import { doubted, mayHoldToday } from './conflict-evidence.js'
import { type Conflict, conflictFinder } from './conflicts.js'
import { CUE_LISTS } from './cues.js'
import { haveOneScope, partingHeadings } from './scope.js'
import { byAge, nameFrom, quote, relatedAt, type Side } from './sides.js'

const MOST_COMPARED = 20
/** The roots of "use" and "put". Without them, "always use emoji" meets "emoji are forbidden". */
const LIGHT_VERB = /^(?:us|put) | (?:us|put)(?= |,|$)/

export default defineRule({
  id: 'conflicting-rule',
  summary: 'The same action stands under "always" in one place and under "never" in another.',
  why: 'The agent cannot obey both, and picks one without saying so.',
  level: 'info',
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
  check({ vault, report }) {
    for (const one of conflicts(vault)) report(one)
  },
})

const conflicts = conflictFinder(
  (_, note) => claimsOf(note).orders?.map((claim) => ({ note, claim })),
  ({ claim }) => `${claim.action.replace(LIGHT_VERB, '')}\n${claim.qualifiers}`,
  conflictsAmong,
)

function conflictsAmong(vault: Vault, group: Side<OrderClaim>[]): Conflict[] {
  const isJudged = (note: Note): boolean => vault.rules.judges('conflicting-rule', note)
  const bans = group.filter(({ claim }) => claim.isBan).slice(0, MOST_COMPARED)
  const musts = group.filter(({ claim }) => !claim.isBan).slice(0, MOST_COMPARED)
  const [rivals] = musts.flatMap((must) =>
    bans
      .filter((ban) => (isJudged(must.note) || isJudged(ban.note)) && areAtOdds(vault, must, ban))
      .map((ban) => [must, ban] as const),
  )
  const pair = rivals && byAge(vault, isJudged, ...rivals)
  if (!pair) return []
  const { here, there, age } = pair
  // "Use X, not Y" against "use Y, not X" is one fault.
  const fault = [here, there]
    .map(({ note, claim }) => `${note.file}:${claim.start}`)
    .sort()
    .join()
  const others = [...musts, ...bans].filter((side) => side !== here && side !== there)
  const report: Report = {
    note: here.note,
    at: here.claim,
    subject: here.claim.action,
    group: quote(here),
    message: `"${quote(here)}" goes against "${quote(there)}" in ${nameFrom(here.note, there.note)}.`,
    help: doubted('same-words', `${age}Keep one rule, or say when each applies.`, [here, there]),
    related: [there, ...others].map((side) => relatedAt(side, side.claim.isBan ? 'forbids it' : 'demands it')),
  }
  return [{ fault, report }]
}

function areAtOdds(vault: Vault, a: Side<OrderClaim>, b: Side<OrderClaim>): boolean {
  const isOfOneThing = a.claim.owner !== undefined && a.claim.owner === b.claim.owner
  if ((a.claim.isOfOwner || b.claim.isOfOwner) && !isOfOneThing) return false
  return partingHeadings(a, b).length === 0 && haveOneScope(vault, a, b) && mayHoldToday(a) && mayHoldToday(b)
}
