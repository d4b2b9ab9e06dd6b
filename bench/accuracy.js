// Measures how often findings are right on public repositories. docs/accuracy.md has the method.
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Command } from 'commander'
import { groupBy } from '../dist/index.js'
import { checkoutsIn, findingsOf, keyOf, runIn, sampleOf, storedLabels } from './accuracy/corpus.js'

const BIN = fileURLToPath(new URL('../bin/brainlint.js', import.meta.url))
const LABELS = ['right', 'wrong', 'unsure', undefined]

function printSample(folder, { part, bin }) {
  const known = new Set(storedLabels().map(keyOf))
  const sample = checkoutsIn(folder, part).flatMap((checkout) => sampleOf(findingsOf(checkout, bin)))
  const open = sample.filter((finding) => !known.has(keyOf(finding)))
  console.log(JSON.stringify(open, null, 1))
}

function printScores(folder, { part, bin }) {
  const runs = checkoutsIn(folder, part).map((checkout) => ({ checkout, findings: findingsOf(checkout, bin) }))
  const labels = storedLabels()
  printPrecision(runs, labels, part)
  printKept(runs, labels, bin)
}

function printPrecision(runs, labels, parts) {
  const byKey = new Map(labels.map((one) => [keyOf(one), one.label]))
  const all = runs.flatMap(({ findings }) => findings)
  const sample = runs.flatMap(({ findings }) => sampleOf(findings))
  // The place of a real secret is not stored, so those labels go to the sampled secrets that have none, by level.
  const placeless = labels.filter(({ part, round }) => parts.includes(part) && !round.startsWith('release'))
  for (const finding of sample.filter((one) => one.rule === 'secret' && !byKey.has(keyOf(one)))) {
    const at = placeless.findIndex(({ severity }) => severity === finding.severity)
    if (at !== -1) byKey.set(keyOf(finding), placeless.splice(at, 1)[0].label)
  }
  const printRow = (name, isCounted) => {
    const given = sample.filter(isCounted).map((finding) => byKey.get(keyOf(finding)))
    const counts = LABELS.map((label) => given.filter((one) => one === label).length)
    console.log(`| ${[name, all.filter(isCounted).length, ...counts].join(' | ')} |`)
  }
  console.log('| Rule | Findings | Right | Wrong | Unsure | No label |\n| --- | --: | --: | --: | --: | --: |')
  for (const severity of ['error', 'warning']) {
    const isOfLevel = (finding) => finding.severity === severity
    for (const rule of [...new Set(all.filter(isOfLevel).map((finding) => finding.rule))].sort())
      printRow(`\`${rule}\` ${severity}`, (finding) => isOfLevel(finding) && finding.rule === rule)
    printRow(`**All ${severity}s**`, isOfLevel)
  }
}

/** What has become of the findings of the first release that were right. */
function printKept(runs, labels, bin) {
  const right = labels.filter(({ round, label }) => round.startsWith('release') && label === 'right')
  const fates = runs.flatMap((run) =>
    right
      .filter(({ repository }) => repository === run.checkout.repository)
      .map((one) => ({ ...one, fate: fateOf(one, run, bin) })),
  )
  const kinds = ['kept', 'info', 'gone', 'out of scope']
  console.log('\n| Right in the release | Kept | Now an info | Gone | Out of scope |\n| --- | --: | --: | --: | --: |')
  for (const [name, some] of [...[...groupBy(fates, ({ rule }) => `\`${rule}\``)].sort(), ['**All**', fates]])
    console.log(`| ${[name, ...kinds.map((kind) => some.filter(({ fate }) => fate === kind).length)].join(' | ')} |`)
  for (const one of fates.filter(({ fate }) => fate !== 'kept')) console.error(`${one.fate}: ${keyOf(one)}`)
}

/** A fault between notes may now stand on its other side, one about a total on another file, and a link may be called dead. */
function fateOf({ file, line, rule }, { checkout, findings }, bin) {
  const isThere = (finding) =>
    rule === 'token-budget'
      ? dirname(finding.file) === dirname(file)
      : [finding, ...finding.related].some((at) => at.file === file && at.line === line)
  const rules = rule === 'ambiguous-link' ? [rule, 'broken-link'] : [rule]
  const same = findings.filter((finding) => rules.includes(finding.rule) && isThere(finding))
  if (same.length > 0) return same.some(({ severity }) => severity !== 'info') ? 'kept' : 'info'
  return isChecked(checkout, file, bin) ? 'gone' : 'out of scope'
}

/** By a check of the repository's top. The first release has no `scope`, and checks every note that it can explain. */
function isChecked(checkout, file, bin) {
  const explained = runIn(checkout, bin, ['config', file])
  return explained?.scope?.checked ?? explained?.vaults.some(({ note }) => note?.linted) ?? false
}

const program = new Command('accuracy')
const command = (name, description, action) =>
  program
    .command(name)
    .description(description)
    .argument('<folder>', 'it holds a checkout of each repository, named owner+name')
    .requiredOption('--part <name...>', 'the parts of bench/accuracy/repositories.json to take')
    .option('--bin <file>', 'the build to run', BIN)
    .action(action)

command('sample', 'print the sampled findings that have no label yet, as JSON', printSample)
command('score', "count the sample's labels by rule, and what has become of the release's right findings", printScores)
await program.parseAsync()
