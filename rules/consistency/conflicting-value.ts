import { defineRule, groupBy, type Note, oncePer, partitionPoint, type Report, type Vault } from 'brainlint/api'
import { amountsDiffer } from './claims/amounts.js'
import { claims, claimsOf } from './claims/extractor.js'
import { subjectKey } from './claims/statements.js'
import { is, isGrammar, rootOf } from './claims/tokens.js'
import type { ValueClaim } from './claims/values.js'
import { doubted, mayHoldToday, standingOf } from './conflict-evidence.js'
import { contradictedEntries } from './conflicting-entries.js'
import { type Conflict, conflictFinder } from './conflicts.js'
import { CUE_LISTS } from './cues.js'
import { haveOneScope, nameTokens, partingHeadings } from './scope.js'
import { byAge, nameFrom, relatedAt, type Side } from './sides.js'

interface Stated extends Side<ValueClaim> {
  /** Its subject is its note's or section's name. */
  isImplied: boolean
}

/** Past this many claims on one key, the rest add nothing but time. */
const MOST_COMPARED = 60
/** As a label, such a word heads what each note has counted or aimed at for itself. */
const TALLY = /count|target|level/
const MOST_ECHOES = 12
/** With more values than this, the subject may be a common noun, of which each note means its own. */
const MOST_VALUES = 3

export default defineRule({
  id: 'conflicting-value',
  summary: 'One named thing has two ports, addresses, versions or settings.',
  why: 'The agent acts on whichever it read last, and one of them is out of date.',
  level: 'info',
  roles: ['note', 'index', 'instruction'],
  extractors: [claims],
  cueLists: CUE_LISTS,
  examples: {
    bad: {
      'monitoring.md': 'Grafana runs on port 3000.\n',
      'services.md': '| Service | Port |\n| --- | --- |\n| Grafana | 3001 |\n',
    },
    good: {
      'monitoring.md': 'The dev Grafana runs on port 3000.\n',
      'services.md': 'The prod Grafana runs on port 3001.\n',
    },
  },
  check({ vault, report }) {
    const entries = contradictedEntries(vault)
    const keyOf = (place: Report | NonNullable<Report['related']>[number]): string =>
      'note' in place ? `${place.note?.file}:${place.at?.end}` : ''
    const told = new Set(entries.map(keyOf))
    const others = conflicts(vault).filter((one) => ![one, ...(one.related ?? [])].some((at) => told.has(keyOf(at))))
    for (const one of [...entries, ...others]) report(one)
  },
})

const conflicts = conflictFinder(
  (vault, note) =>
    claimsOf(note)
      .values?.map((claim) => withSubject(vault, note, claim))
      .filter(({ claim }) => claim.subject !== '' && !isNoSetting(vault, claim)),
  ({ claim }) => [claim.subject, claim.attribute, claim.unit].join('\n'),
  conflictsAmong,
)

function conflictsAmong(vault: Vault, all: Stated[]): Conflict[] {
  const isJudged = (note: Note): boolean => vault.rules.judges('conflicting-value', note)
  const byValue = [...groupBy(all, ({ claim }) => `${claim.qualifiers}\n${claim.value}`).values()]
  if (byValue.length === 1) return []
  const group = byValue.flatMap((same) => same.slice(0, MOST_ECHOES)).slice(0, MOST_COMPARED)
  const found: Conflict[] = []
  const settled = new Set<Stated>()
  for (const first of group) {
    const rivals = settled.has(first)
      ? []
      : group.filter((other) => !settled.has(other) && areAtOdds(vault, first, other))
    const pair = rivals[0] && byAge(vault, isJudged, first, rivals[0])
    if (!pair) continue
    const echoes = group.filter(
      (other) => other !== first && rivals.some((rival) => !rivals.includes(other) && areAtOdds(vault, rival, other)),
    )
    const sides = [first, ...rivals, ...echoes]
    for (const side of sides) settled.add(side)
    const { here, there, age } = pair
    const values = new Set(sides.map(({ claim }) => claim.value))
    // A URL that differs in both host and port is one fault.
    const fault = `${here.note.file}:${here.claim.start}`
    // Many notes each carry a label of their own, such as their version.
    const isOwnLabel =
      values.size > MOST_VALUES && here.claim.form === 'label' && !/^(?:port|address)$/.test(here.claim.attribute)
    if (isOwnLabel) continue
    const { name, subject, attribute } = here.claim
    const what = attribute === 'value' ? name : `The ${attribute} of ${name}`
    const report: Report = {
      note: here.note,
      at: here.claim,
      subject: `${subject} ${attribute}`,
      group: `${name} ${attribute}`,
      message: `${what} is ${shown(here)} here, but ${shown(there)} ${here.note === there.note ? 'elsewhere ' : ''}in ${nameFrom(here.note, there.note)}.`,
      help: doubted('same-name', `${age}Correct the one that is out of date, or say where each holds.`, [here, there]),
      related: [there, ...sides.filter((side) => side !== here && side !== there)].map((side) =>
        relatedAt(side, `says ${shown(side)}`),
      ),
    }
    found.push({ fault, report })
  }
  return found
}

/** A field such as `node_type`, of which each record has its own, or a variable that names the environment. */
function isNoSetting(vault: Vault, { name, attribute, unit, value }: ValueClaim): boolean {
  if (attribute !== 'value') return false
  if (unit === 'word' && is(nameTokens(vault, value)[0], 'qualifier')) return true
  if (!/^[a-z]/.test(name) || (unit !== 'word' && unit !== 'count')) return false
  const words = nameTokens(vault, name.replace(/\.|(?=[A-Z])/g, ' '))
  return !is(words[0], 'qualifier') && !is(words.at(-1), 'setting', 'port', 'address', 'version')
}

function shown({ claim }: Stated): string {
  return claim.written ?? claim.value
}

function withSubject(vault: Vault, note: Note, claim: ValueClaim): Stated {
  if (claim.subject !== '') return { note, claim, isImplied: false }
  const heading =
    claim.section === 0 ? undefined : note.headings[partitionPoint(note.headings, ({ start }) => start < claim.section)]
  const name = heading?.text ?? note.title
  const words = nameTokens(vault, name).filter(
    (token) => !isGrammar(token) && !is(token, 'generic', 'qualifier', 'filler'),
  )
  return { note, claim: { ...claim, name, subject: subjectKey(words) }, isImplied: true }
}

function areAtOdds(vault: Vault, a: Stated, b: Stated): boolean {
  const [first, second] = [a.claim, b.claim]
  if (!differ(first, second) || (a.isImplied && b.isImplied)) return false
  if (first.form === 'change' && second.form === 'change') return false
  if (first.where && second.where && first.where !== second.where) return false
  if (isGuess(vault, a) && isGuess(vault, b) && (first.attribute !== 'port' || first.form === second.form)) return false
  if (first.form === 'label' && second.form === 'label') {
    // Rows of one table list several things of a kind.
    if (
      a.note === b.note ||
      (first.unit !== undefined && first.attribute !== 'value' && (TALLY.test(first.attribute) || areForms(a, b)))
    )
      return false
  }
  const headings = partingHeadings(a, b).map(({ text }) => ` ${subjectKey(nameTokens(vault, text))} `)
  const isOfHeading = (heading: string): boolean =>
    heading.includes(` ${first.subject} `) || heading.includes(` ${first.attribute} `)
  if (headings.length > 0 && !headings.some(isOfHeading)) return false
  return haveOneScope(vault, a, b) && [a, b].every(isOfToday)
}

/** "Moved to port 3001" holds until the next move, whatever its date. */
function isOfToday(side: Stated): boolean {
  return mayHoldToday(side) || (side.claim.form === 'change' && standingOf(side).sign === 'date')
}

/** A note that is called "Ports" says what its bare numbers are. */
function isGuess(vault: Vault, { note, claim }: Stated): boolean {
  if (!claim.isGuess) return false
  const words = nameTokens(vault, `${note.stem} ${note.string('description') ?? ''}`)
  return !words.some(({ word }) => rootOf(word) === claim.attribute)
}

const FIELD = /^[-*+ ]*([^\n:]{2,30}):\** +(\S.{0,24})$/gm
const fieldsOf = oncePer(
  ({ text, bodyStart }: Note) =>
    new Map([...text.slice(bodyStart).matchAll(FIELD)].map(([, label, value]) => [label, value])),
)

/** Two notes that fill in the same labels in their own ways speak of two subjects. */
function areForms({ note: first }: Side, { note: second }: Side): boolean {
  const others = fieldsOf(second)
  return [...fieldsOf(first)].filter(([label, value]) => (others.get(label) ?? value) !== value).length > 1
}

function differ(a: ValueClaim, b: ValueClaim): boolean {
  if (a.attribute !== 'version') return amountsDiffer(a, b)
  const [first, second] = [a, b].map(({ value }) => value.replace('+', '').split('.').map(Number)) as [
    number[],
    number[],
  ]
  // 20 and 20.11 agree.
  const at = first.findIndex((part, index) => index < second.length && part !== second[index])
  if (at === -1) return false
  const lower = (first[at] ?? 0) < (second[at] ?? 0) ? a : b
  return !lower.value.endsWith('+')
}
