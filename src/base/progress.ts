import { channel } from 'node:diagnostics_channel'

/** Where a run stands: `done` of the `total` steps of a task are behind it. */
export interface Progress {
  task: string
  done: number
  total: number
}

// A run is mostly synchronous, so no timer could look in on it: its loops have to speak up.
const progress = channel('brainlint:progress')

export function reportProgress(task: string, done: number, total: number): void {
  if (progress.hasSubscribers) progress.publish({ task, done, total } satisfies Progress)
}

/** Gives a function that ends the watch. */
export function watchProgress(listener: (progress: Progress) => void): () => void {
  const subscriber = (message: unknown): void => listener(message as Progress)
  progress.subscribe(subscriber)
  return () => void progress.unsubscribe(subscriber)
}
