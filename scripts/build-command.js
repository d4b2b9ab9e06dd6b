import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build } from 'esbuild'

const REMARK = ['remark-parse', 'remark-gfm', 'remark-math', 'remark-frontmatter', 'remark-wiki-link']

/**
 * Large libraries that most runs never call, by the name of the bundle that each goes to. Importing one
 * gives stand-ins for the functions named here, and the first call loads the bundle.
 */
const ON_DEMAND = {
  yaml: { yaml: ['parseDocument', 'isAlias', 'isMap', 'isScalar', 'isSeq', 'visit', 'Lexer', 'Parser'] },
  remark: Object.fromEntries(REMARK.map((name) => [name, ['default']])),
  ajv: { './ajv.js': ['createAjv'] },
  resolve: { 'import-meta-resolve': ['resolve'] },
}

/** Bundles the command as functions that `bin/load.js` calls, and saves their bytecode. */
export async function buildCommand(options) {
  const bundle = (name, entry, plugins = []) =>
    build({
      ...options,
      ...entry,
      outfile: `dist/${name}.bundle`,
      format: 'cjs',
      external: [],
      minify: !process.env.BRAINLINT_DEBUG,
      banner: { js: '(function (module, require, launcher) {"use strict";' },
      footer: { js: '})' },
      // A cached script cannot import, so Node's own modules are required instead.
      supported: { 'dynamic-import': false },
      logOverride: { 'require-resolve-not-external': 'silent' },
      plugins: [...options.plugins, ...plugins],
    })
  await Promise.all([
    bundle('cli', { entryPoints: ['src/cli/main.ts'] }, [launcherBindings(), standIns()]),
    ...Object.entries(ON_DEMAND).map(([name, modules]) => {
      const imports = Object.keys(modules).map((path) => `${JSON.stringify(path)}: require(${JSON.stringify(path)})`)
      return bundle(name, { stdin: { contents: `module.exports = { ${imports} }`, resolveDir: resolve('src/schema') } })
    }),
  ])
  warmUp()
}

function standIns() {
  const modules = new Map(
    Object.entries(ON_DEMAND).flatMap(([name, paths]) => Object.keys(paths).map((path) => [path, name])),
  )
  return {
    name: 'stand-ins',
    setup(bundler) {
      bundler.onResolve({ filter: /^(?:[a-z]|\.\/ajv)/ }, ({ path }) =>
        modules.has(path) ? { path, namespace: 'stand-in' } : undefined,
      )
      bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => {
        const name = modules.get(path)
        const call = (key) =>
          `(...args) {
          const real = launcher.load('${name}').exports['${path}'].${key}
          return new.target ? new real(...args) : real.apply(this, args)
        }`
        const functions = ON_DEMAND[name][path].map(
          (key) => `export ${key === 'default' ? 'default function' : `function ${key}`}${call(key)}`,
        )
        return { contents: functions.join('\n') }
      })
    },
  }
}

function launcherBindings() {
  return {
    name: 'launcher-bindings',
    setup(bundler) {
      bundler.onLoad({ filter: /src[/\\]import-module\.ts$/ }, () => ({
        contents: 'export const importModule = launcher.importModule',
      }))
      // satteri's loader looks for its native binary from its own place, which the bundle does not share.
      bundler.onLoad({ filter: /satteri[/\\]index\.js$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8')
          .replace(/\brequire\b/g, 'requireNear')
          .replaceAll('import.meta.url', "require('node:url').pathToFileURL(require.resolve('satteri')).href"),
      }))
    },
  }
}

function warmUp() {
  const scratch = mkdtempSync(join(tmpdir(), 'brainlint-build-'))
  try {
    cpSync('fixtures', scratch, { recursive: true })
    const checks = ['kmf', 'claude-memory', 'obsidian', 'okf', 'base'].map((layout) => [`${layout}/broken`])
    const runs = [...checks, ...checks, ['base/broken', '--format', 'json'], ['hook']]
    const write = { file_path: join(scratch, 'kmf/clean/Knowledge/new.md'), content: '---\nid: a: b\n---\nText.\n' }
    const folders = { BRAINLINT_CACHE_DIR: join(scratch, '.cache'), BRAINLINT_STATE_DIR: join(scratch, '.state') }
    execFileSync(process.execPath, [resolve('scripts/warm-up.js'), JSON.stringify(runs)], {
      cwd: scratch,
      env: { ...process.env, HOME: scratch, ...folders },
      input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: scratch, tool_name: 'Write', tool_input: write }),
      stdio: ['pipe', 'ignore', 'inherit'],
    })
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
