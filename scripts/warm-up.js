// Runs the bundled command on the fixtures, then saves the bytecode of all that ran. Started by the build.
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const { exports, script, bytecodeFile } = createRequire(import.meta.url)('../bin/load.js').load()

for (const args of JSON.parse(process.argv[2])) await exports.main(args)
writeFileSync(bytecodeFile, script.createCachedData())
process.exitCode = 0
