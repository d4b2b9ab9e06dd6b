import { defineRule, kebabCase, lazy } from 'brainlint/api'
import { moving } from '../commands.js'
import { conflictCopyOf } from './conflict-copies.js'
import { renaming, secondVersion, wrongPrefix } from './name-faults.js'

/** `README`, `_INDEX`, `PROJECT_TEMPLATE`. */
const conventionName = lazy(() => /^[\p{Lu}\d_-]+$/u)

export default defineRule<{
  style?: 'kebab'
  pattern?: string
  example?: string
  typePrefixes?: string[]
  oneVersion?: boolean
}>({
  id: 'filename',
  summary: "A file name goes against the layout's convention.",
  why: 'Agents guess file names from the convention, and scripts find notes by it.',
  level: 'info',
  roles: ['note', 'log'],
  fixes: 'unsafe: move the note to its kebab-case name, or to the prefix of its type',
  options: {
    style: {
      enum: ['kebab'],
      description: 'Names are lower-case words joined by hyphens; names in capitals are exempt.',
    },
    pattern: { type: 'string', format: 'regex', description: 'A regular expression for the name without `.md`.' },
    example: { type: 'string', description: 'A name that fits `pattern`, for the message.' },
    typePrefixes: {
      type: 'array',
      items: { type: 'string' },
      description:
        'Types that open a name, as in `feedback_x.md`. A note may not have one as its prefix and another as its `type`.',
    },
    oneVersion: {
      type: 'boolean',
      description: 'No `x_v2.md`, `x_old.md` or dated copy may lie beside `x.md`.',
    },
  },
  examples: {
    config: { rules: { filename: ['info', { style: 'kebab' }] } },
    bad: { 'Import Cycles.md': 'Break them with a lazy import.\n' },
    good: { 'import-cycles.md': 'Break them with a lazy import.\n' },
  },
  checkNote({ vault, note, options, report }) {
    const { style, pattern, example, typePrefixes, oneVersion } = options()
    if (!(style || pattern || typePrefixes || oneVersion) || conflictCopyOf(vault, note)) return
    const fault = (oneVersion && secondVersion(vault, note)) || (typePrefixes && wrongPrefix(vault, note, typePrefixes))
    if (fault) return report(fault)
    const stem = note.stem.normalize('NFC')
    if (pattern && !regexOf(pattern).test(stem)) {
      report({
        message: `The name "${stem}" does not have the form ${example ?? `/${pattern}/`}.`,
        help: 'Rename it with `brainlint mv`.',
      })
    } else if (style && !conventionName().test(stem) && /[\p{Lu}\s_]/u.test(stem)) {
      const name = `${kebabCase(stem.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-'))}.md`
      const fix = renaming(vault, note, name)
      report({
        message: `The name "${stem}" is not in kebab case.`,
        help: `Rename it to ${name}.`,
        command: fix?.moves?.[0] && moving(note, fix.moves[0].to),
        fix,
      })
    }
  },
})

/** `\p{L}` needs the Unicode flag, but that flag refuses a needless escape such as `\-`. */
function regexOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u')
  } catch {
    return new RegExp(pattern)
  }
}
