// Starts a bundle from the bytecode that the build saved, which spares most of a short run.
// Both files here are CommonJS because Node's ES module loader alone takes longer than the hook may.
const { existsSync, readFileSync, realpathSync } = require('node:fs')
const { join } = require('node:path')
const { pathToFileURL } = require('node:url')
const { Script } = require('node:vm')

const DIST = join(__dirname, '..', 'dist')
/** Bytecode fits only the flags that it was made with, so each setting that was changed comes with V8's own. */
const changedFlags = new Map()

exports.loaded = new Map()
exports.importModule = (url) => import(url)
exports.builtFile = (name) => pathToFileURL(join(DIST, name))

/** `require.resolve` would start the ES module resolver to read the package's `exports`. */
exports.urlInPackage = (name) => {
  const manifest = module.paths.map((folder) => join(folder, name, 'package.json')).find(existsSync)
  return pathToFileURL(manifest ? realpathSync.native(manifest) : require.resolve(name)).href
}

exports.load = (name) => {
  if (exports.loaded.has(name)) return exports.loaded.get(name)
  const filename = join(DIST, 'command', `${name}.bundle`)
  // Bytecode fits only the Node that made it; any other compiles the source.
  const bytecodeFile = `${filename}.${process.version}-${process.arch}`
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined
  for (const usual of changedFlags.values()) setFlag(usual)
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData })
  for (const changed of changedFlags.keys()) setFlag(changed)
  const bundle = { exports: {}, script, bytecodeFile }
  script.runInThisContext()(bundle, require, exports)
  exports.loaded.set(name, bundle)
  return bundle
}

/**
 * A check ends before most optimised code has paid for its compiling, which on Node 20 is up to half of its CPU time. And
 * it uses most patterns more than once, so interpreting them first would only compile each twice.
 */
exports.optimiseLater = () => {
  if (!process.versions.v8.startsWith('11.')) return
  // Node's own modules have bytecode too.
  for (const name of ['crypto', 'net', 'os', 'zlib']) require(`node:${name}`)
  // How much bytecode V8 runs in a function before it thinks of optimising it.
  changeFlag('--interrupt-budget=1000000', `--interrupt-budget=${66 * 1024}`)
  changeFlag('--no-regexp-tier-up', '--regexp-tier-up')
}

/** V8 lets the heap grow to four times what is in use before it collects again. */
exports.spareMemory = () => {
  if (changedFlags.size > 0) changeFlag('--heap-growing-percent=20', '--heap-growing-percent=0')
}

function changeFlag(changed, usual) {
  changedFlags.set(changed, usual)
  setFlag(changed)
}

function setFlag(flag) {
  require('node:v8').setFlagsFromString(flag)
}
