// Measures how right and how complete rules are on real vaults. docs/accuracy.md has the method.
import { Command } from 'commander'
import { labelledRules, readLabels } from './evaluate/labels.js'
import { plantedRecall, plantedRules } from './evaluate/planting.js'
import { describe, findingsIn, sampleOf, tiesTogether } from './evaluate/sampling.js'

const SEVERITIES = ['error', 'warning', 'info']

async function printSample(folders, { rule: rules = labelledRules(), all }) {
  const findings = await findingsIn(folders, rules)
  for (const rule of rules) {
    const { verdicts } = readLabels(rule)
    for (const severity of SEVERITIES) {
      const sample = sampleOf(findings.filter((finding) => finding.rule === rule && finding.severity === severity))
      for (const finding of sample) if (all || !verdicts[finding.key]) console.log(describe(finding))
    }
  }
}

async function printScores(folders, { rule: rules = labelledRules() }) {
  const findings = await findingsIn(folders, rules)
  console.log(
    '| Rule | Level | Findings | Sampled | Right | Wrong | No label |\n| --- | --- | --: | --: | --: | --: | --: |',
  )
  for (const rule of rules) {
    const { verdicts } = readLabels(rule)
    for (const severity of SEVERITIES) {
      const found = findings.filter((finding) => finding.rule === rule && finding.severity === severity)
      const sample = sampleOf(found).map(({ key }) => verdicts[key])
      const counts = ['right', 'wrong', undefined].map((verdict) => sample.filter((given) => given === verdict).length)
      if (found.length > 0) console.log(`| ${[rule, severity, found.length, sample.length, ...counts].join(' | ')} |`)
    }
  }
  console.log()
  for (const rule of rules) {
    const { known } = readLabels(rule)
    const own = findings.filter((finding) => finding.rule === rule)
    const missed = known.filter((places) => !own.some((finding) => tiesTogether(finding, places)))
    if (known.length > 0) console.log(`${rule}: found ${known.length - missed.length} of ${known.length} known cases`)
    for (const places of missed) console.log(`  missed ${places.join(' and ')}`)
  }
}

async function printPlanted(folders, { rule: rules = plantedRules() }) {
  for (const rule of rules) {
    const { planted, found, misses } = await plantedRecall(rule, folders)
    console.log(`${rule}: found ${found} of ${planted} planted faults`)
    for (const [name, count] of misses) console.log(`  missed ${count} × ${name}`)
  }
}

const program = new Command('evaluate')
const command = (name, description, action) =>
  program
    .command(name)
    .description(description)
    .argument('<folders...>', 'vaults, or projects that hold them')
    .option('--rule <id>', 'only this rule; repeatable', (id, ids = []) => [...ids, id])
    .action(action)

command('sample', 'print the sampled findings that have no label yet', printSample).option('--all', 'labelled ones too')
command('score', 'count right and wrong in the sample, and the known cases found', printScores)
command('plant', 'plant faults into copies of the notes, and count those found', printPlanted)
await program.parseAsync()
