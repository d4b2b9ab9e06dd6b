#!/usr/bin/env node
require('./load.js').load('cli').exports.main(process.argv.slice(2))
