import { lazy } from '../collections.js'
import { builtFile } from '../host.js'
import type { ParserName } from '../note/parser.js'
import type { CachedNote } from './cache.js'
import type { ExtractInput } from './extractor.js'

export interface ReadAheadJob {
  parser: ParserName
  cues: ExtractInput['cues']
  /** In the order in which the main thread reads them, each with the ids of its extractors. */
  files: [file: string, extractors: string[]][]
}

export interface ReadAhead {
  /** What the second thread made of a file, if it has got that far. */
  take(file: string): CachedNote | undefined
  stop(): void
}

/** With fewer notes to parse, starting and warming a thread costs more than it saves. */
const FEWEST_FILES = 3000

/**
 * Parses from the far end of a long list on a second thread. Its results are checked as the cache's
 * are, and nothing waits for them: if the thread is slow or fails, the main one reads those files too.
 */
export function startReadAhead(job: ReadAheadJob): ReadAhead | undefined {
  if (job.files.length < FEWEST_FILES || process.getBuiltinModule('node:os').availableParallelism() < 2)
    return undefined
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads')
  const { port1: inbox, port2: port } = new MessageChannel()
  const worker = new Worker(builtFile('read-ahead-thread.js'), {
    workerData: { job, port },
    transferList: [port],
    execArgv: [],
  })
  worker.on('error', () => {}).unref()
  const arrived = new Map<string, string>()
  const stopThread = lazy(() => void worker.terminate())
  return {
    take(file) {
      for (let next = receiveMessageOnPort(inbox); next; next = receiveMessageOnPort(inbox))
        arrived.set(...(next.message as [string, string]))
      const line = arrived.get(file)
      if (line === undefined) return undefined
      // The two threads have met.
      stopThread()
      arrived.delete(file)
      return JSON.parse(line) as CachedNote
    },
    stop() {
      stopThread()
      inbox.close()
    },
  }
}
