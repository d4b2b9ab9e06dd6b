// Compares the token estimate with real tokenizers: node bench/tokens.js FOLDER...
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { estimateTokens } from '../dist/api.js'
import { installed } from './install.js'

const SHORTEST_NOTE = 400
const load = createRequire(
  join(installed('tokens', { 'gpt-tokenizer': '3', '@anthropic-ai/tokenizer': '0.0.4' }), 'x.js'),
)
const claude = load('@anthropic-ai/tokenizer').getTokenizer()
const openai = (name) => (text) => load(`gpt-tokenizer/encoding/${name}`).encode(text, { allowedSpecial: 'all' }).length
const TOKENIZERS = {
  '@anthropic-ai/tokenizer': (text) => claude.encode(text.normalize('NFKC'), 'all').length,
  cl100k_base: openai('cl100k_base'),
  o200k_base: openai('o200k_base'),
}

console.log(`| Folder | Notes | ${Object.keys(TOKENIZERS).join(' | ')} |\n|${' --- |'.repeat(5)}`)
for (const folder of process.argv.slice(2)) {
  const texts = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .filter((text) => text.length >= SHORTEST_NOTE)
  const cells = Object.values(TOKENIZERS).map((count) => {
    const ratios = texts.map((text) => estimateTokens(text) / count(text))
    const mean = ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length
    return `${mean.toFixed(2)}, ${ratios.filter((ratio) => Math.abs(ratio - 1) <= 0.2).length} within 20%`
  })
  console.log(`| ${folder} | ${texts.length} | ${cells.join(' | ')} |`)
}
