// What depends on how brainlint was started. The command's bundles get all of it from `bin/load.js`
// instead, since a script with saved bytecode can neither import nor know its URL.

/** Imports a user's code. */
export function importModule(url: string): Promise<unknown> {
  return import(url)
}

/** Tunes the engine for a run of about a second. A program that uses the API keeps its own settings. */
export function optimiseLater(): void {}

/** Has the engine collect garbage sooner, for a vault that may fill the memory. This too leaves the API's user alone. */
export function spareMemory(): void {}

/** A file of the build. */
export function builtFile(name: string): URL {
  return new URL(name, import.meta.url)
}
