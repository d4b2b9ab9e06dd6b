// Bundles the command and the API into dist/, with the built-in schemas compiled ahead of time.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { buildCommand } from './build-command.js'
import { pageAssets } from './build-page.js'
import { importSource, SHARED_OPTIONS } from './import-source.js'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const manifest = JSON.parse(readFileSync('package.json', 'utf8'))
const { builtInSchemas, publishedSchemas, createAjv, standaloneCode } = await importSource(`
  export * from './src/schema/built-in.ts'
  export * from './src/schema/ajv.ts'
  export { default as standaloneCode } from 'ajv/dist/standalone/index.js'
`)

rmSync('dist', { recursive: true, force: true })
const options = {
  ...SHARED_OPTIONS,
  minifySyntax: true,
  define: { BUILD: JSON.stringify({ version: manifest.version, id: sourceHash() }) },
  plugins: [precompiledSchemas(), pageAssets()],
}
await build({
  ...options,
  entryPoints: { index: 'src/index.ts', api: 'src/api.ts', 'read-ahead-thread': 'src/engine/read-ahead-thread.ts' },
  outdir: 'dist',
  splitting: true,
})
await buildCommand(options)

mkdirSync('dist/schemas')
for (const [name, schema] of Object.entries(publishedSchemas())) {
  writeFileSync(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`)
}

const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'))
execFileSync(process.execPath, [join(typescript, 'bin/tsc'), '--noCheck'], { stdio: 'inherit' })

/** Changes whenever a cached note could be read differently. */
function sourceHash() {
  const hash = createHash('sha256').update(JSON.stringify(manifest))
  for (const folder of ['src', 'rules']) {
    const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.ts'))
    for (const path of files.sort()) hash.update(readFileSync(join(folder, path)))
  }
  return hash.digest('hex').slice(0, 16)
}

function precompiledSchemas() {
  const entries = [...new Set(builtInSchemas().map((schema) => JSON.stringify(schema)))].map((text) => {
    const schema = JSON.parse(text)
    const ajv = createAjv(schema, { code: { source: true }, inlineRefs: false })
    const code = standaloneCode(ajv, ajv.compile(schema)).replaceAll('module.exports', 'made.validate')
    return `${JSON.stringify(text)}: lazy(() => { const made = {}; ${code}; return made.validate })`
  })
  const contents = `import { lazy } from '../collections.ts'\nexport const precompiled = {${entries.join(',\n')}}`
  return {
    name: 'precompiled-schemas',
    setup: (bundler) => bundler.onLoad({ filter: /schema[/\\]precompiled\.ts$/ }, () => ({ contents })),
  }
}
