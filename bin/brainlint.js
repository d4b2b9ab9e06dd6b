#!/usr/bin/env node
const { load, optimiseLater } = require('./load.js')

const args = process.argv.slice(2)
const { main } = load('main').exports
if (args[0] !== 'hook') {
  load('commands')
  optimiseLater()
}
main(args)
