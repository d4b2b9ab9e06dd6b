import type { Extractor } from '../extractor.js'
import { infraSections } from './infra-sections.js'
import { noteSummary } from './summary.js'

/** What `generatedFiles` needs of the notes. They run only in a vault that has such files. */
export const GENERATED_EXTRACTORS: readonly Extractor[] = [noteSummary, infraSections]
