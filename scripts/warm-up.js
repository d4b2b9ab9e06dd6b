// Runs the bundled command on the fixtures, then saves the bytecode of all that has run so far. Started by the build.
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const launcher = createRequire(import.meta.url)('../bin/load.js')
// Bytecode fits only the flags that it was made with.
launcher.optimiseLater = () => {}

for (const args of JSON.parse(process.argv[2])) await launcher.load('main').exports.main(args)
for (const { script, bytecodeFile } of launcher.loaded.values()) writeFileSync(bytecodeFile, script.createCachedData())
process.exitCode = 0
