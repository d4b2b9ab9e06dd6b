// What the screen and the page both say, so that they say it alike.
import { countOf, formatNumber, listOf } from '../../base/text/phrases.js'
import type { Verified } from '../review/verified.js'
import type { Cap, Counts, EveryTurn, Overview } from './types.js'

export type Pressure = 'easy' | 'near' | 'over'

const NEAR = 0.8

const UNITS: Record<Cap['measure'], string> = {
  lines: 'lines',
  bytes: 'bytes',
  lineLength: 'characters in a line',
  tokens: 'tokens',
  entries: 'entries',
  characters: 'characters',
}

export function pressureOf(size: number, cap: number | null): Pressure {
  return cap === null || size < cap * NEAR ? 'easy' : size > cap ? 'over' : 'near'
}

/** `414 of 200 lines, 214 over`. */
export function usageOf(size: number, cap: number | null, unit: string): string {
  if (cap === null) return `${formatNumber(size)} ${unit}`
  return `${formatNumber(size)} of ${formatNumber(cap)} ${unit}${size > cap ? `, ${formatNumber(size - cap)} over` : ''}`
}

export function capUsageOf({ size, cap, measure }: Cap): string {
  return usageOf(size, cap, UNITS[measure])
}

/** `3 entries never load, from line 201`. */
export function lossOf({ lost }: Cap): string {
  const entries = lost.filter(({ entry }) => entry !== null).length
  const what = entries > 0 ? countOf(entries, 'entry', 'entries') : countOf(lost.length, 'line')
  return `${what} never ${(entries || lost.length) === 1 ? 'loads' : 'load'}, from line ${lost[0]?.line}`
}

export function sumOf({ errors, warnings, infos }: Counts): number {
  return errors + warnings + infos
}

/** What was looked at: `82 notes in brain (kmf) and 4 instruction files`. */
export function coverageOf({ vaults, instructions }: Overview): string {
  const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0)
  const files = sum(instructions.map((project) => project.files))
  const presets = listOf([...new Set(vaults.map(({ preset }) => preset))])
  const [only] = vaults.length === 1 ? vaults : []
  const place = only ? (only.root === '.' ? '' : ` in ${only.root}`) : ` in ${countOf(vaults.length, 'vault')}`
  const notes = `${countOf(sum(vaults.map((vault) => vault.notes)), 'note')}${place} (${presets})`
  const parts = [...(vaults.length > 0 ? [notes] : []), ...(files > 0 ? [countOf(files, 'instruction file')] : [])]
  return listOf(parts) || 'No notes yet'
}

/** What tells a lighter load from the heaviest: its agents, or else its vault. */
export function loadNameOf({ vault, agents }: EveryTurn, heaviest: EveryTurn): string {
  const areOthers = agents.length > 0 && !agents.some((agent) => heaviest.agents.includes(agent))
  return !areOthers
    ? vault
    : vault === '.' || vault === heaviest.vault
      ? agents.join('+')
      : `${agents.join('+')} with ${vault}`
}

export function verifiedShareOf(verified: Verified | null): string {
  if (!verified) return 'nothing yet; `brainlint review` lists the claims'
  const { claims, open, share } = verified
  const others = (['false', 'unsure', 'lapsed'] as const)
    .filter((state) => verified[state] > 0)
    .map((state) => `, ${formatNumber(verified[state])} ${state}`)
  const rest = open === claims ? '; `brainlint review` lists them' : others.join('')
  return `${formatNumber(verified.true)} of ${countOf(claims, 'claim')} (${Math.floor(share * 100 + 1e-9)}%)${rest}`
}
