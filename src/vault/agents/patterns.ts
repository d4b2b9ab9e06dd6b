import ignore from 'ignore'
import { makeRe } from 'picomatch'
import type { PathTest } from '../../base/globs.js'
import type { GlobSyntax } from '../../reading/agents/types.js'

/** Claude Code stops there, and no real pattern comes near it. */
const MOST_CHOICES = 1000
const LONGEST_PATTERN = 1000
/** Each run of stars multiplies the ways in which a path may be tried. */
const MOST_WILDCARDS = 6
/** A group that repeats may take for ever to fail, and picomatch never ends on some runs of backslashes. */
const ENDLESS = /\)\+|\\{3}/

/** A pattern once for each choice in its braces. */
export function choicesOf(pattern: string): string[] {
  if (pattern.length > LONGEST_PATTERN) return [pattern]
  const [choices, open] = [[] as string[], [pattern]]
  for (let next = open.pop(); next !== undefined && choices.length < MOST_CHOICES; next = open.pop()) {
    const braces = /\{([^{}]+)\}/.exec(next)
    if (!braces) choices.push(next)
    else {
      const [before, after] = [next.slice(0, braces.index), next.slice(braces.index + braces[0].length)]
      open.push(...(braces[1] ?? '').split(',').map((choice) => before + choice.trim() + after))
    }
  }
  return choices
}

/**
 * Tests paths against a rule's patterns, as its agent does. Both start at the folder that the rule holds for. Makers and
 * users disagree on whether a pattern without `/` fits in every folder, so here it does. Patterns that are too
 * intricate to try are taken to fit, so that no rule is called dead unseen.
 */
export function patternTest(patterns: readonly string[], { from = 'root' }: GlobSyntax): PathTest {
  const choices = patterns.flatMap(choicesOf)
  if (areTooMuchToTry(choices)) return () => true
  if (from === 'gitignore') {
    const rules = ignore().add(choices.map((choice) => choice.replace(/\/\*\*$/, '')))
    return (path) => !path.startsWith('../') && path !== '.' && rules.ignores(path)
  }
  const regexOf = (choice: string): RegExp[] => {
    const bare = choice.replace(/^!?(?:\.?\/)?/, '').replace(/\/$/, '/**')
    const glob = from === 'anywhere' || !bare.includes('/') ? `**/${bare}` : bare
    return bare === '' ? [] : [makeRe(glob, { dot: true, nocase: true, windows: false })]
  }
  const taken = choices.filter((choice) => !choice.startsWith('!')).flatMap(regexOf)
  const left = choices.filter((choice) => choice.startsWith('!')).flatMap(regexOf)
  return (path) => taken.some((regex) => regex.test(path)) && !left.some((regex) => regex.test(path))
}

/** Trying them on a path might take for ever. */
export function areTooIntricate(patterns: readonly string[]): boolean {
  return areTooMuchToTry(patterns.flatMap(choicesOf))
}

function areTooMuchToTry(choices: readonly string[]): boolean {
  return choices.length >= MOST_CHOICES || choices.some(isIntricate)
}

function isIntricate(choice: string): boolean {
  return (
    choice.length > LONGEST_PATTERN || (choice.match(/\*+|\+\(/g) ?? []).length > MOST_WILDCARDS || ENDLESS.test(choice)
  )
}
