// The second thread of `src/vault/read-ahead.ts`. It reads the disk, and knows only the built-in extractors.
import { type MessagePort, workerData } from 'node:worker_threads'
import { builtInRules } from '../../rules/index.js'
import { diskSource } from '../source/disk.js'
import type { ReadAheadJob } from '../vault/read-ahead.js'
import { noteReader } from '../vault/reader.js'

const { job, port } = workerData as { job: ReadAheadJob; port: MessagePort }
const known = new Map(
  builtInRules.flatMap((rule) => rule.extractors ?? []).map((extractor) => [extractor.id, extractor]),
)
const reader = noteReader({
  source: diskSource(),
  parser: job.parser,
  cues: job.cues,
  cache: {
    isKept: true,
    entries: new Map(),
    save(entries) {
      for (const entry of entries) port.postMessage([entry.file, JSON.stringify(entry)])
    },
  },
  // The main thread finds the facts missing, tries again and reports it.
  onExtractorFailure() {},
})

for (const [file, ids] of job.files.toReversed()) {
  const extractors = ids.flatMap((id) => known.get(id) ?? [])
  if (extractors.length < ids.length) break
  await reader.read(file, extractors)
  reader.finish()
}
