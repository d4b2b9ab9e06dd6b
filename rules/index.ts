import type { Rule } from 'brainlint/api'
import emptyNote from './files/empty-note.js'
import filename from './files/filename.js'
import mergeLeftover from './files/merge-leftover.js'
import unreadableFile from './files/unreadable-file.js'
import archiveCandidate from './freshness/archive-candidate.js'
import relativeDate from './freshness/relative-date.js'
import staleNote from './freshness/stale-note.js'
import undatedEntry from './freshness/undated-entry.js'
import duplicateId from './frontmatter/duplicate-id.js'
import frontmatterSchema from './frontmatter/frontmatter-schema.js'
import frontmatterSyntax from './frontmatter/frontmatter-syntax.js'
import frontmatterTrap from './frontmatter/frontmatter-trap.js'
import requiredSections from './frontmatter/required-sections.js'
import indexDuplicateEntry from './index/index-duplicate-entry.js'
import indexFormat from './index/index-format.js'
import indexMissingEntry from './index/index-missing-entry.js'
import ambiguousLink from './links/ambiguous-link.js'
import brokenAnchor from './links/broken-anchor.js'
import brokenImport from './links/broken-import.js'
import brokenLink from './links/broken-link.js'
import brokenRef from './links/broken-ref.js'
import malformedLink from './links/malformed-link.js'
import orphanNote from './links/orphan-note.js'
import refAliasSync from './links/ref-alias-sync.js'
import unusedSuppression from './meta/unused-suppression.js'
import descriptionLength from './size/description-length.js'
import loadLimit from './size/load-limit.js'
import sizeCap from './size/size-cap.js'
import tokenBudget from './size/token-budget.js'
import tagFormat from './tags/tag-format.js'
import unknownTag from './tags/unknown-tag.js'

export const RULE_FAMILIES: Readonly<Record<string, readonly Rule[]>> = {
  files: [unreadableFile, emptyNote, filename, mergeLeftover],
  size: [sizeCap, loadLimit, descriptionLength, tokenBudget],
  frontmatter: [frontmatterSyntax, frontmatterTrap, frontmatterSchema, requiredSections, duplicateId],
  links: [brokenLink, brokenAnchor, ambiguousLink, malformedLink, brokenRef, brokenImport, refAliasSync, orphanNote],
  index: [indexMissingEntry, indexDuplicateEntry, indexFormat],
  tags: [tagFormat, unknownTag],
  freshness: [staleNote, archiveCandidate, relativeDate, undatedEntry],
  meta: [unusedSuppression],
}

export const builtInRules: readonly Rule[] = Object.values(RULE_FAMILIES).flat()
