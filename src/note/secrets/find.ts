import { hashOf } from '../../text/hash.js'
import type { Secret } from '../types.js'

const GITHUB_TOKEN = /\bgh[pousr]_[A-Za-z0-9]{36,}/g

/** The secrets of a text, sorted and not overlapping. */
export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(GITHUB_TOKEN)].map((match) => ({
    kind: 'GitHub token',
    mark: hashOf(match[0], 4),
    start: match.index,
    end: match.index + match[0].length,
  }))
}
