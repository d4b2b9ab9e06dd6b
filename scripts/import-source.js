import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))

export const SHARED_OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // Some packages' `main` is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  // It loads its own native binary.
  external: ['satteri'],
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
}

/** Imports TypeScript from the checkout: `entry` is a module that re-exports what a script needs. */
export async function importSource(entry) {
  const outfile = `${root}node_modules/.cache/brainlint/source-${randomUUID()}.mjs`
  mkdirSync(`${root}node_modules/.cache/brainlint`, { recursive: true })
  await build({ ...SHARED_OPTIONS, stdin: { contents: entry, resolveDir: root, loader: 'ts' }, outfile })
  try {
    return await import(pathToFileURL(outfile).href)
  } finally {
    rmSync(outfile)
  }
}
