import { familyOfRule } from '../../../rules/index.js'
import { compareText, groupBy } from '../../base/collections.js'
import { SEVERITIES, type Severity } from '../../reading/config/types.js'
import { isAlwaysLoaded } from '../../vault/agents/every-turn.js'
import type { Shown } from '../../workspace/result.js'

/** Findings of one rule and severity that are mended in one way. */
export interface Cause {
  /** What they share, such as a dead target, unless that is their whole message. */
  name?: string
  /** The most pressing first. */
  members: [Shown, ...Shown[]]
  /** Lower is more pressing. */
  rank: number
}

/** The findings of one rule at one severity. */
export interface Batch {
  rule: string
  severity: Severity
  causes: Cause[]
}

/** What harms at once, what is certain to, what the agent reads on every turn, and then the more certain first. */
const RANK = { unsafe: 0, error: 2, loaded: 3, repairable: 4.5, lookedUp: 5, judged: 7 }
/** So many different paths in one folder point to the folder as their cause. */
const PATHS_OF_A_FOLDER = 3
/** A number outside quotes: messages that differ only there say the same. */
const AMOUNT = /(?<= )\d[\d,]*(?= [^"]*$)/g

export function batchesOf(findings: readonly Shown[]): Batch[] {
  return [...groupBy(findings, ({ finding }) => `${finding.severity} ${finding.rule}`).values()].map((own) => {
    const { rule, severity } = (own[0] as Shown).finding
    return { rule, severity, causes: causesOf(own) }
  })
}

/** The gravest first, then the largest. */
export function byGravity(a: Batch, b: Batch): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    sizeOf(b.causes) - sizeOf(a.causes) ||
    compareText(a.rule, b.rule)
  )
}

/** All causes, in the order in which they earn a place on the screen. A warning gains a rank with each tenfold size. */
export function byClaim(batches: readonly Batch[]): Cause[] {
  const claimOf = ({ rank, members }: Cause): number =>
    rank < RANK.loaded ? rank : Math.max(RANK.loaded, rank - Math.log10(members.length))
  return batches
    .flatMap(({ causes }) =>
      causes
        .toSorted((a, b) => claimOf(a) - claimOf(b) || byUrgency(a, b))
        .map((cause, place) => ({ cause, claim: claimOf(cause) + place * setbackOf(cause) })),
    )
    .sort((a, b) => a.claim - b.claim || byUrgency(a.cause, b.cause))
    .map(({ cause }) => cause)
}

/** How far each further cause of a batch falls behind: the milder the rule, the less of the screen it may fill. */
function setbackOf({ rank }: Cause): number {
  return rank === RANK.unsafe ? 0 : rank < RANK.loaded ? 0.5 : 1.5
}

export function byUrgency(a: Cause, b: Cause): number {
  return a.rank - b.rank || b.members.length - a.members.length
}

export function sizeOf(causes: readonly Cause[]): number {
  return causes.reduce((sum, { members }) => sum + members.length, 0)
}

function causesOf(findings: readonly Shown[]): Cause[] {
  const moved = movedFolders(findings)
  const nameOf = (one: Shown): string | undefined => moved.get(one) ?? (one.origin.group || undefined)
  return [...groupBy(findings, (one) => nameOf(one) ?? one.finding.message.replace(AMOUNT, '')).values()].map(
    (own): Cause => {
      const ranks = new Map(own.map((one) => [one, rankOf(one)]))
      const members = own.sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b))) as Cause['members']
      return { name: nameOf(members[0]), members, rank: rankOf(members[0]) }
    },
  )
}

/** Several paths have one folder as their cause if the vault has no such folder, or if a fix knows where they went. */
function movedFolders(findings: readonly Shown[]): Map<Shown, string> {
  const moved = new Map<Shown, string>()
  const isSeveral = (some: readonly Shown[]): boolean =>
    new Set(some.map(({ origin }) => origin.group)).size >= PATHS_OF_A_FOLDER
  for (const [folder, own] of groupBy(findings, ({ origin }) => folderIn(origin.group))) {
    if (!isSeveral(own)) continue
    const exists = own[0]?.origin.vault.files.some((path) => `/${path}`.includes(`/${folder}`))
    const explained = exists ? own.filter(({ finding }) => finding.fix) : own
    if (isSeveral(explained)) for (const one of explained) moved.set(one, folder)
  }
  return moved
}

/** Of a group that is written as a path. */
function folderIn(group: string | undefined): string | undefined {
  return group?.match(/^(?:\.{0,2}\/)*([^/.:][^:]*\/)[^/]/)?.[1]
}

function rankOf({ finding: { rule, severity, fix }, origin: { vault, file } }: Shown): number {
  const family = familyOfRule(rule)
  const note = vault.noteAt(file)
  const isLoaded = note !== undefined && isAlwaysLoaded(vault, note)
  if (family === 'safety') return RANK.unsafe + (severity === 'error' ? 0 : 1)
  if (severity === 'error') return RANK.error - (isLoaded ? 0.5 : 0)
  if (isLoaded) return RANK.loaded + (family === 'consistency' ? 0.5 : 0)
  if (fix?.safety === 'safe') return RANK.repairable
  return family === 'consistency' ? RANK.judged : RANK.lookedUp
}
