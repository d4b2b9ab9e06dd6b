#!/usr/bin/env node
require('./load.js').load('main').exports.main(process.argv.slice(2))
