// What depends on how brainlint was started. The command's bundles get both from `bin/load.js`
// instead, since a script with saved bytecode can neither import nor know its URL.

/** Imports a user's code. */
export function importModule(url: string): Promise<unknown> {
  return import(url)
}

/** A file of the build. */
export function builtFile(name: string): URL {
  return new URL(name, import.meta.url)
}
