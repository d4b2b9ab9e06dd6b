import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { build } from 'esbuild'
import { ruleOutlines } from './build-hook-rules.js'
import { pageAssets } from './build-page.js'
import { precompiledSchemas, VALIDATORS } from './build-schemas.js'
import { saveBytecode } from './save-bytecode.js'

const REMARK = ['remark-parse', 'remark-gfm', 'remark-math', 'remark-frontmatter', 'remark-wiki-link']

/**
 * What most runs never call, by the name of the bundle that it goes to. In every other bundle, importing
 * one of these modules gives stand-ins for the functions named here, and the first call loads the bundle.
 */
const ON_DEMAND = {
  commands: {
    './src/front/cli/command-line.ts': ['runCommandLine'],
    './src/jobs/guard/hook/after-write.ts': ['afterWrite'],
    './src/jobs/guard/hook/plugin-protocol.ts': ['pluginProtocol'],
    './src/jobs/guard/hook/session-start.ts': ['onSessionStart'],
    './src/jobs/guard/hook/stop.ts': ['onStop'],
  },
  hook: { './src/front/hook/main.ts': ['runHook'] },
  'agent-guards': {
    './src/jobs/guard/kinds/agents.ts': ['agentGuard'],
    './src/jobs/guard/kinds/mcp.ts': ['mcpServer'],
  },
  mcp: { './src/front/mcp/main.ts': ['runMcp'] },
  replay: { './src/front/cli/replay.ts': ['replay'] },
  write: { './src/jobs/guard/hook/before-write.ts': ['beforeWrite'] },
  locate: { './src/workspace/discovery/locate.ts': ['locate'] },
  lsp: { './src/front/lsp/server.ts': ['serve'] },
  satteri: { satteri: ['markdownToMdast'] },
  picomatch: { picomatch: ['makeRe'] },
  entities: { 'decode-named-character-reference': ['decodeNamedCharacterReference'] },
  ignore: { ignore: ['default'] },
  yaml: { yaml: ['Composer', 'isAlias', 'isMap', 'isScalar', 'isSeq', 'visit', 'Lexer', 'Parser'] },
  semver: { 'semver/ranges/intersects.js': ['default'], 'semver/ranges/valid.js': ['default'] },
  toml: { 'smol-toml': ['parse'] },
  remark: Object.fromEntries(REMARK.map((name) => [name, ['default']])),
  ajv: { './src/reading/schema/ajv.ts': ['createAjv'] },
}

/** Bundles the command as functions that `bin/load.js` calls, and saves their bytecode. */
export async function buildCommand(options) {
  const schemas = precompiledSchemas((name) => `launcher.load('${name}').exports`)
  mkdirSync('dist/command')
  const bundle = async (name, entry) => {
    const { outputFiles } = await build({
      ...options,
      ...entry,
      write: false,
      format: 'cjs',
      external: [],
      minify: !process.env.BRAINLINT_DEBUG,
      banner: { js: '(function (module, require, launcher) {"use strict";' },
      footer: { js: '})' },
      // A cached script cannot import, so Node's own modules are required instead.
      supported: { 'dynamic-import': false },
      plugins: [
        schemas,
        pageAssets(),
        launcherBindings(),
        standIns(name),
        ...(name === 'write' ? [ruleOutlines()] : []),
      ],
    })
    writeFileSync(`dist/command/${name}.bundle`, inAscii(outputFiles[0].text))
  }
  await Promise.all([
    bundle('main', { entryPoints: ['src/front/cli/main.ts'] }),
    bundle('rules', { entryPoints: ['rules/index.ts'] }),
    ...VALIDATORS.map((name) => bundle(name, { entryPoints: [name] })),
    ...Object.entries(ON_DEMAND).map(([name, modules]) => {
      const lines = Object.entries(modules).map(
        ([path, keys]) => `export { ${keys.map((key) => `${key} as '${path} ${key}'`)} } from '${path}'`,
      )
      return bundle(name, { stdin: { contents: lines.join('\n'), resolveDir: resolve('.') } })
    }),
  ])
  saveBytecode()
}

/** esbuild escapes other characters in strings but not in patterns, and one of them makes the source slow to read. */
function inAscii(code) {
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

function standIns(ownName) {
  const others = Object.entries(ON_DEMAND).filter(([name]) => name !== ownName)
  const homes = new Map(others.flatMap(([name, modules]) => Object.keys(modules).map((path) => [path, name])))
  return {
    name: 'stand-ins',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
        const inCheckout = `./${relative('.', join(resolveDir, path)).replaceAll('\\', '/').replace(/\.js$/, '.ts')}`
        const key = path.startsWith('.') ? inCheckout : path
        return homes.has(key) ? { path: key, namespace: 'stand-in' } : undefined
      })
      bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => {
        const name = homes.get(path)
        const functions = ON_DEMAND[name][path].map(
          (key) => `export ${key === 'default' ? 'default function' : `function ${key}`}(...args) {
            const real = launcher.load('${name}').exports['${path} ${key}']
            return new.target ? new real(...args) : real.apply(this, args)
          }`,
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
      bundler.onLoad({ filter: /src[/\\]base[/\\]host\.ts$/ }, () => ({
        contents: 'export const { importModule, builtFile, optimiseLater, spareMemory } = launcher',
      }))
      // Most of satteri makes HTML, and is dropped once it is known to do nothing on loading.
      bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) =>
        /satteri[/\\]dist/.test(resolveDir) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
      )
      // satteri's loader looks for its native binary from its own place, which the bundle does not share.
      bundler.onLoad({ filter: /satteri[/\\]index\.js$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8')
          // It first tries a binary that only satteri's own checkout has, and a failed require is slow.
          .replace(/return require\('\.\/satteri_napi[\w.-]+\.node'\)/g, '')
          .replace(/\brequire\b/g, 'requireNear')
          .replaceAll('import.meta.url', "launcher.urlInPackage('satteri')"),
      }))
    },
  }
}
