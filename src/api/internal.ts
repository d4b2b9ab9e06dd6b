// Helpers of the built-in rules, which plugins should not rely on. The build tags the declaration of each as internal,
// which is where an editor looks, so name each one here with the file that declares it.

export {
  addTo,
  areSameLists,
  compareText,
  groupBy,
  isSameData,
  lazy,
  memoize,
  memoizeRecent,
  oncePer,
  partitionPoint,
} from '../base/collections.js'
export { escapeGlob, escapeRegExp, wildcardTest } from '../base/globs.js'
export { childPath, isForPeople, upwardsFrom } from '../base/paths.js'
export { dateReadings, MONTH_NAME } from '../base/text/dates.js'
export { characterCount, foldCase, foldSeparators, kebabCase, wordsOf } from '../base/text/fold.js'
export { hashOf } from '../base/text/hash.js'
export { matchesAt, matchesOf } from '../base/text/matches.js'
export { closest, nearestFinder, numbersOf } from '../base/text/nearest.js'
export { NUMBER_WORDS } from '../base/text/phrases.js'
export { isSlipFor } from '../base/text/slips.js'
export { fillSpans } from '../base/text/span.js'
export { SKILL_FILE } from '../reading/agents/readers.js'
export { whenOf } from '../reading/git/fates.js'
export { gapNotice } from '../reading/git/line-history.js'
export type { Past, Recalled } from '../reading/git/past.js'
export { quoteEdits } from '../reading/note/frontmatter/quoting.js'
export { contentStart, entriesToData } from '../reading/note/frontmatter/values.js'
export { cutOf, limitingReader } from '../vault/agents/cuts.js'
export { MOST_IMPORT_HOPS } from '../vault/agents/imports.js'
export { agentNotes, hasMarks, isInReach } from '../vault/agents/in-use.js'
export { loadingOrder, scopeFolderOf } from '../vault/agents/order.js'
export { choicesOf, patternTest } from '../vault/agents/patterns.js'
export { fitsPrefixedLink, type PrefixedLink, prefixedLinksOf } from '../vault/agents/prefixed-links.js'
export { agentField, partedAtCommas, triggerOf } from '../vault/agents/triggers.js'
export { headingSlugs, linkableHeadings, linkableText } from '../vault/anchors.js'
export { isAppendOnly } from '../vault/append-only.js'
export { type Declaration, declarationsOn, withoutComments } from '../vault/code/declarations.js'
export { type DeclarationKind, type Language, languageOf, sourceFileNames } from '../vault/code/languages.js'
export { isCompound } from '../vault/code/names.js'
export { GENERATED_EXTRACTORS } from '../vault/generated/extractors.js'
export { type GeneratedFile, generatedFiles, hasGeneratedFiles } from '../vault/generated/plan.js'
export { headingsAbove } from '../vault/headings-above.js'
export { asYamlContent } from '../vault/link-text.js'
export { type Load, type LoadLimit, loadLimitOf, loadOf } from '../vault/loading.js'
export { passagesOf } from '../vault/review/passages.js'
export { judgedPassageFacts, VERDICTS, verdictOn, verdictsIn } from '../vault/review/verdicts.js'
export { isWordForWork } from '../vault/standing/words.js'
