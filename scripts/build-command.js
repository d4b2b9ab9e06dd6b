import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build } from 'esbuild'

/** Bundles the command as one function that `bin/load.js` calls, and saves its bytecode. */
export async function buildCommand(options) {
  await build({
    ...options,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.bundle',
    format: 'cjs',
    external: [],
    logOverride: { 'require-resolve-not-external': 'silent' },
    banner: { js: '(function (module, require, importFromLauncher) {"use strict";' },
    footer: { js: '})' },
    // A cached script cannot import, so Node's own modules are required instead.
    supported: { 'dynamic-import': false },
    plugins: [...options.plugins, launcherBindings()],
  })
  warmUp()
}

function launcherBindings() {
  return {
    name: 'launcher-bindings',
    setup(bundler) {
      bundler.onLoad({ filter: /src[/\\]import-module\.ts$/ }, () => ({
        contents: 'export const importModule = importFromLauncher',
      }))
      // satteri's loader looks for its native binary from its own place, which the bundle does not share.
      bundler.onLoad({ filter: /satteri[/\\]index\.js$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8')
          .replace(
            "import { createRequire } from 'module'",
            "import { createRequire } from 'module'\nimport home from 'satteri-home'",
          )
          .replaceAll('import.meta.url', 'home')
          .replace(/\brequire\b(?!\w)/g, 'requireNear'),
      }))
      bundler.onResolve({ filter: /^satteri-home$/ }, ({ path }) => ({ path, namespace: path }))
      bundler.onLoad({ filter: /./, namespace: 'satteri-home' }, () => ({
        contents: "export default require('node:url').pathToFileURL(require.resolve('satteri')).href",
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
    execFileSync(process.execPath, [resolve('scripts/warm-up.js'), JSON.stringify(runs)], {
      cwd: scratch,
      env: {
        ...process.env,
        HOME: scratch,
        BRAINLINT_CACHE_DIR: join(scratch, '.cache'),
        BRAINLINT_STATE_DIR: join(scratch, '.state'),
      },
      input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: scratch, tool_name: 'Write', tool_input: write }),
      stdio: ['pipe', 'ignore', 'inherit'],
    })
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
