import { defineRule, GENERATED_EXTRACTORS, generatedFiles } from 'brainlint/api'

export default defineRule({
  id: 'generated-outdated',
  summary: 'A generated file, such as manifest.json, no longer matches the notes.',
  why: 'An agent that looks notes up in it misses the new ones, and is sent to those that are gone.',
  level: 'error',
  fixes: 'safe: generate it again',
  extractors: GENERATED_EXTRACTORS,
  examples: {
    bad: { 'ci.md': 'On push.\n', '_search.json': '{ "entries": [] }\n' },
    good: {
      'ci.md': 'On push.\n',
      '_search.json': '{ "entries": [{ "id": "ci", "title": "ci", "first_para": "On push." }] }\n',
    },
  },
  check({ vault, report }) {
    for (const generated of generatedFiles(vault)) {
      if (generated.state !== 'outdated') continue
      const { name, file, text, reason } = generated
      report({
        file,
        subject: name,
        message: `${name} no longer matches the notes: ${reason}.`,
        help: 'Run `brainlint index`.',
        fix: { safety: 'safe', description: `Generate ${name} again`, writes: [{ file, text }] },
      })
    }
  },
})
