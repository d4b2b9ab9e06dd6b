#!/usr/bin/env node
require('./load.js').load().exports.main(process.argv.slice(2))
