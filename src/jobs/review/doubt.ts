import type { Finding } from '../../workspace/engine/finding.js'
import type { Claim } from './claims.js'
import { type Evidence, NO_EVIDENCE } from './evidence.js'
import { NO_SEQUEL, type Sequel } from './history.js'
import { codeNamesIn, pathsWrittenIn } from './mentions.js'
import { areAtOdds, differInNumbers, isOpenWork, isOrder, numbersIn } from './odds.js'

/** What is known of a passage before any evidence is gathered. */
export interface Lead {
  claim: Claim
  /** Of the rules about truth, within the passage. */
  findings: readonly Finding[]
  /** It had a verdict, and its evidence has changed since. */
  hasLapsed: boolean
}

export interface Case extends Lead {
  evidence: Evidence
  sequel: Sequel
}

/** On average, what its evidence adds to the doubt of a passage that names code, and of one that calls work open. */
const [FOR_NAMING, FOR_OPEN_WORK] = [0.8, 0.4]

/** A guess at `doubtOf` that opens no code. It picks the passages of a large memory that are worth their evidence. */
export function firstDoubtOf(lead: Lead, commitCount: number): number {
  const { claim } = lead
  const names = codeNamesIn(claim.text).length + pathsWrittenIn(claim.text).length
  const known = doubtOf({ ...lead, evidence: NO_EVIDENCE, sequel: { ...NO_SEQUEL, commitCount } })
  return known + FOR_NAMING * saturated(names, 1) + (isOpenWork(claim) ? FOR_OPEN_WORK : 0)
}

/** How likely a passage is to be false. It orders the packets of one review, and means nothing beyond it. */
export function doubtOf({ claim, evidence, sequel, findings, hasLapsed }: Case): number {
  const { text, standing } = claim
  const { excerpts, missing, absence, folders, tallies, namesakes, relative, isEnded, inquiry } = evidence
  const { commitCount, touching, isRenewed, loss, deletions, added, commits } = sequel
  const hasNumber = numbersIn(text).length > 0
  const isOpen = isOpenWork(claim)
  const age = saturated(commitCount, 15)
  const named = Math.max(missing.length, (inquiry?.names.length ?? 0) + (inquiry?.mentions.length ?? 0))
  const fit = Math.min(1, Math.max(0, ...excerpts.map(({ weight }) => weight)) / (inquiry?.whole || 1))
  const isByName = excerpts.some(({ stems, isSought }) => isSought || stems.some((stem) => inquiry?.exact.has(stem)))
  const counts = tallies.flatMap((tally) => tally.counts)
  const isMiscounted = counts.length > 0 && (!hasNumber || differInNumbers(text, counts.join(' and ')))
  const ownDeletions = deletions.filter(({ path }) => !absence.above.some((name) => path.includes(name)))
  const likeFile = Math.max(0, ...namesakes.map(({ path, share }) => share * (added.includes(path) ? 2 : 1)))
  const subjectShare = Math.min(1, commits[0]?.share ?? 0)

  const signs = [
    findings.some(({ severity }) => severity !== 'info') ? 4 : findings.length > 0 ? 1.5 : 0,
    hasLapsed ? 1.5 : 0,
    loss ? (loss.isLast ? 1 : 0.4) + 2 * loss.share : 0,
    ownDeletions.length > 0 ? 1.5 : 0,
    isMiscounted ? 1.5 : 0,
    isEnded ? 0.7 : 0,
    excerpts.some(({ isAltered }) => isAltered) ? 0.8 : 0,
    // What it says is lacking is there under the very name that it gives.
    isOpen && excerpts.some(({ isSought, sheet }) => isSought && sheet.worth > 0) ? 0.5 : 0,
    Math.min(1, likeFile),
    differInNumbers(text, excerpts.map((excerpt) => excerpt.text).join('\n')) ? (isByName ? 1.1 : 0.4 + fit) : 0,
    isRenewed ? 0.4 + (isOpen ? fit : 0) : 0,
    excerpts.some(({ isUnlisted }) => isUnlisted) ? 1 : 0,
    inquiry?.partlyDrawn?.length ? 0.3 : 0,
    relative && areAtOdds(claim, relative) ? 0.9 : 0,
    hasNumber ? 0.3 + 0.3 * age + (folders.length > 0 ? 0.5 : 0) : 0,
    // Open work is false once it is there, and all else once it is not.
    isOpen ? 0.1 + 0.3 * age + 0.7 * fit + 1.6 * subjectShare : 0.5 * subjectShare,
    missing.length > 0 ? (isOpen ? 0.2 : 0.8 + (0.8 * missing.length) / named) : 0,
    isOpen
      ? 0
      : Math.max(
          absence.terms.some(({ kind }) => kind !== 'capital') ? 0.9 : absence.terms.length > 0 ? 0.3 : 0,
          absence.above.length > 0 ? 0.5 : 0,
          absence.words.length > 0 ? 0.1 : 0,
        ),
    absence.elsewhere && !isOpen ? 0.5 : 0,
    0.5 * saturated(touching, 3),
    0.4 * age,
    excerpts.length + folders.length > 0 ? 0.2 : 0,
    named > 0 ? 0.3 : 0,
  ]
  const sum = signs.reduce((total, sign) => total + sign, 0.1)
  return sum * (standing.standing === 'past' ? 0.7 : 1) * (isOrder(claim) ? 0.4 : 1)
}

/** From 0 towards 1, and a half at `half`. */
function saturated(count: number, half: number): number {
  return count / (count + half)
}
