import type { Colors } from 'picocolors/types.js'
import { countOf, formatNumber, shorten } from '../../base/text/phrases.js'
import { printable } from '../../base/text/printable.js'
import type { Said } from './about.js'
import { quoted } from './packet.js'
import type { SimilarResult } from './similar.js'
import type { Verified } from './verified.js'

export const NOTHING_SAID = 'Memory says nothing about that.'
export const NOTHING_ALIKE = 'No note is like it.'
export const HOW_TO_JUDGE = [
  'Judge whether each passage is true of the project today. A plan that has been carried out is false.',
  'Excerpts are found by words and may be beside the point, and a note that agrees proves nothing.',
  'What is "not in" the project or the code was looked for in all of it. Open the files where the evidence does not decide.',
]

export function saidText({ file, line, standing, context, text, refuted }: Said, { cyan, dim, red }: Colors): string {
  return [
    `${cyan(printable(`${file}:${line}`))} ${dim(`(${standing})`)}`,
    ...(context ? quoted(`${context} >`).map((one) => dim(one)) : []),
    ...quoted(text),
    ...(refuted === undefined ? [] : [red('A reader found this false:'), ...quoted(refuted)]),
  ].join('\n')
}

export function likenessLine({ file, score, title }: SimilarResult['notes'][number], { cyan, dim }: Colors): string {
  return `${dim(score.toFixed(2))}  ${cyan(printable(file))}  ${printable(shorten(title))}`
}

export function verifiedSentence(verified: Verified): string {
  const held = verified.true + verified.false + verified.unsure
  return `A verdict holds for ${formatNumber(held)} of ${countOf(verified.claims, 'claim')}.`
}
