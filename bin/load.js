// Starts a bundle from the bytecode that the build saved, which spares most of a short run.
// Both files here are CommonJS because Node's ES module loader alone takes longer than the hook may.
const { existsSync, readFileSync } = require('node:fs')
const { join } = require('node:path')
const { Script } = require('node:vm')

exports.loaded = new Map()
exports.importModule = (url) => import(url)

exports.load = (name) => {
  if (exports.loaded.has(name)) return exports.loaded.get(name)
  const filename = join(__dirname, '..', 'dist', `${name}.bundle`)
  // Bytecode fits only the Node that made it; any other compiles the source.
  const bytecodeFile = `${filename}.${process.version}-${process.arch}`
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData })
  const bundle = { exports: {}, script, bytecodeFile }
  script.runInThisContext()(bundle, require, exports)
  exports.loaded.set(name, bundle)
  return bundle
}
