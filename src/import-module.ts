/** Imports a user's code. The command's bundle gets this function from its launcher, since a cached script cannot import. */
export function importModule(url: string): Promise<unknown> {
  return import(url)
}
