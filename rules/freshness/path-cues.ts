import { type ExtractInput, escapeRegExp, lazy, partitionPoint, type Span } from 'brainlint/api'

/** What the words beside a path say: it is gone, is another repository's, need not exist, or may be gone. */
export type Cue = 'gone' | 'foreign' | 'tentative' | 'hinted'

// The patterns see plain words in lower case. Those of `before` end where the path begins, and those of `after` begin where it ends.

const THING = '(?:files?|folders?|director(?:y|ies)|dirs?|scripts?|modules?|packages?|paths?|binary|copy|tree|one)'
const FILLER = `(?: (?:the|a|an|both|all|of|its|our|entire|whole|unused|now-\\w+|wrong|broken|extra|temporary|dead|stale|empty|duplicate|orphaned|redundant|top-level|root|separate|standalone|${THING})){0,4}`
/** Any word but those that lead on to another thing, as in "removed the cache from". */
const MODIFIER = '(?!(?:from|in|into|to|and|or|so|then|by|for|with|on|at|via|see|use)\\b)[\\w-]+'
const REMOVE =
  '(?:(?:remov|delet|retir|purg|replac|renam|mov|relocat|supersed)e[ds]?|dropped|killed|(?:removal|deletion) of|git (?:rm|mv)(?: -\\w+)?)'

const GONE_BEFORE = [
  `${REMOVE}:?(?: ${MODIFIER}){1,3}(?: ${THING}:? \\(?| \\()`,
  `(?<!(?:never|not|n't) )(?:${REMOVE}|(?:remov|delet|replac|renam|mov)ing):?${FILLER} \\(?`,
  `(?:former|old|legacy|obsolete|non-?existent)(?: ${MODIFIER})?:?${FILLER} \\(?`,
  `(?:formerly|previously|originally|used to \\w+)(?: in| at| under)?:?${FILLER} `,
  `(?:no|not|never|no longer(?: \\w+){0,2}|(?:not|\\w+n't|never) (?:use|have|recreate|restore|re-add)|instead of|rather than)${FILLER} `,
  `(?:moved?|renamed?|migrated?|extracted|relocated?|split|ported|promoted|rewrit\\w+)(?: [^\\s¶]*[^\\s¶.;]){0,5} (?:from|out of)(?: ${MODIFIER})?${FILLER} \\(?`,
  '(?:(?<=\\(|, )|it )was(?: in| at)?:? ',
  '(?:removed|deleted|retired) \\| ',
  '(?<=, |; |— )not (?:in|under|at) ',
]
/** What may part a path from its verb: a noun, an aside, a pronoun that opens the next sentence, auxiliaries. */
const LINKING =
  `(?: ${THING})?(?: \\([^()]{0,60}\\))?(?:[.;] (?=(?:it|both|they|these|all) (?:is|are|was|were|has|have) )|[ ,:(|—–-]+)` +
  '(?:(?:which|that|it|they|these|is|are|was|were|has|have|had|been|being|be|will|shall|got|now|since|later|then|also|all|both|already|long|fully|itself) ){0,4}'
const REMOVED =
  '(?:removed|removal|deleted|deletion|dropped|retired|renamed|moved|relocated|replaced|superseded|purged|eliminated|archived|untracked|gone|absent|obsolete)'
/** No object follows: "`clean.sh` removed stale rows" is about the rows. */
const NO_OBJECT =
  '(?=$|[^ \\w-]| [^a-z]| (?:in|into|on|by|at|to|from|with|as|for|out|away|during|since|after|before|when|because|and|but|is|was|now|long|last|yesterday|today|already|too|\\w+ly)\\b)'
const GONE_AFTER = [
  `${LINKING}(?:(?<=\\b(?:is|are|was|were|been|be|being|got) )${REMOVED}\\b|(?:${REMOVED}|missing)${NO_OBJECT})`,
  `${LINKING}(?:(?:merged|folded|split) into|no longer (?:exists?|there|present|in the)|(?:does|do|did)(?: not|n't) exist|never existed|not (?:present|there|found|in (?:the|this) repo)|became)`,
  ` [—–-] [^¶]{0,60}[.;] ${REMOVED}\\.`,
  ' (?:is|as) an? (?:dangling|dead|stale|broken) (?:link|path|reference)',
  ' \\((?:removed|deleted) \\w+\\)',
  ' used to (?:be|live|hold|contain|have)\\b',
  ' (?:is |are |\\()now (?:at |in |under )?\\S*[/.]\\w',
]
/** "`x`, `useX` and the old layout were removed", where the path opens the sentence. */
const OPENS_SENTENCE = /(?:^|¶|[.:;—–-] |^ )$/
const REST_OF_SUBJECT = `^(?:(?:,|,? and)(?: (?!and )[^\\s¶,;]*[^\\s¶,;.]){1,4}){1,5} (?:were|are|have been) (?:\\w+ )?${REMOVED}\\b`
/** Stems of "removed" in languages whose grammar is not read, so that one anywhere in the sentence is a hint. */
const REMOVED_ELSEWHERE =
  '删|刪|移除|退役|废弃|廢棄|已清理|削除|廃止|삭제|제거|удал[её]н|удалил|видален|gelöscht|entfernt|supprimé|(?:eliminad|borrad|removid|excluíd)[oa]|(?:rimoss|eliminat)[oai]\\b|verwijderd|usunię|silindi|đã x[oó][aá]'
const SENTENCE_END = /¶|。|[.!?] /

const patterns = lazy(() => ({
  restOfSubject: new RegExp(REST_OF_SUBJECT),
  removedElsewhere: new RegExp(REMOVED_ELSEWHERE),
  before: {
    gone: new RegExp(`\\b(?:${GONE_BEFORE.join('|')})$`),
    foreign:
      /\b(?:upstream(?:'s| has)?|their|(?:other|another|sibling|external|upstream) (?:repo|repository|project)(?:'s| has|,)?):? \(?$/,
    tentative: new RegExp(
      `\\b(?:creates?|add|writes?|generates?|produces|emits|outputs?|(?:written|saved?|writes?|output) (?:to|as|in|into)|new|planned|proposed|future|optional|todo|e\\.g\\.?|example|such as|like|if|unless|without|will(?: \\w+){1,3}):?${FILLER},? \\(?$`,
    ),
  },
  after: {
    gone: new RegExp(`^(?:${GONE_AFTER.join('|')})`),
    foreign:
      /^ \(?(?:upstream\b|(?:in|of|from) (?:the |their )?(?!this |the |our )[\w./-]+ (?:repo|repository|fork)\b|on (?:the )?(?:\S+ )?branch\b)/,
    tentative: new RegExp(
      `^${LINKING}(?:new\\b|planned|optional|todo|generated|created (?:by|on|at|when)|if (?:it|present|any)|to be |not yet)|^ will `,
    ),
  },
}))

const TOUCHING = ['gone', 'foreign', 'tentative'] as const
const JOINER = /^(?:[,/+&]| |and|or)*$/
const ARROW = /^ ?(?:→|->|=>|⇒|⟶) ?$/
/** A heading, or the line that leads into a list. */
const GONE_LIST =
  /^(?:[-#]+ )?(?:(?:\w+ )?(?:files|paths|code) (?:to (?:delete|remove)|removed|deleted)|removed|deleted|retired|dropped)(?: \w+){0,2}(?: \(.*\))?:? ?$/
const BREAK = '¶'
const REACH = 80
const LIST_REACH = 1000

/**
 * Reads the cue of each of a note's paths, which are sorted. It must touch the path or the list that the path is in:
 * a line is often a whole paragraph, and a cue elsewhere in it is about something else.
 */
export function cuesOf({ text, note, cues }: ExtractInput, paths: readonly Span[]): (Cue | undefined)[] {
  const { before, after, restOfSubject, removedElsewhere } = patterns()
  const own = cues.gone?.map((phrase) => escapeRegExp(plainWords(phrase))).join('|')
  const ownCue = own
    ? { before: new RegExp(`(?:${own})[ :(]*$`), after: new RegExp(`^[ ,:(—–-]*(?:${own})`) }
    : undefined
  const between = (index: number): string | undefined => {
    const [from, to] = [paths[index]?.end, paths[index + 1]?.start]
    return from === undefined || to === undefined || to - from > 16 ? undefined : plainWords(text.slice(from, to))
  }
  const isUnderGoneTitle = (start: number): boolean => {
    const heading = note.headings[partitionPoint(note.headings, (one) => one.start < start) - 1]
    const opensItem = /\n *[-*+] [*`]*$/.test(text.slice(Math.max(0, start - 12), start))
    const lines = opensItem ? text.slice(Math.max(0, start - LIST_REACH), start).split('\n') : []
    const title = lines.findLast((line) => !/^(?: *[-*+] |$)/.test(line))
    return [heading?.text, title].some((line) => line !== undefined && GONE_LIST.test(plainWords(line)))
  }
  const cueOfList = (first: Span, last: Span): Cue | undefined => {
    const lead = plainWords(text.slice(Math.max(0, first.start - REACH), first.start))
    const tail = plainWords(text.slice(last.end, last.end + REACH).replace(/^[:#][\w:-]+/, ''))
    if (ownCue?.before.test(lead) || ownCue?.after.test(tail) || isUnderGoneTitle(first.start)) return 'gone'
    if (OPENS_SENTENCE.test(lead) && restOfSubject.test(tail)) return 'gone'
    const touching = TOUCHING.find((cue) => before[cue].test(lead) || after[cue].test(tail))
    if (touching) return touching
    return removedElsewhere.test(`${lead.split(SENTENCE_END).at(-1)} ${tail.split(SENTENCE_END)[0]}`)
      ? 'hinted'
      : undefined
  }

  const found: (Cue | undefined)[] = []
  let first = 0
  for (const [index, last] of paths.entries()) {
    const gap = between(index) ?? BREAK
    if (JOINER.test(gap)) continue
    const cue = ARROW.test(gap) ? 'gone' : cueOfList(paths[first] ?? last, last)
    for (; first <= index; first++) found.push(cue)
  }
  return found
}

/** Without markup, and with a wrapped line joined. No cue reaches into another paragraph, row or item. */
function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/\n\s*(?:\n|[-+*|] |#+ |\d+\. )/g, BREAK)
    .replace(/[`*"“”]/g, '')
    .replace(/\s+/g, ' ')
    .replaceAll('’', "'")
}
