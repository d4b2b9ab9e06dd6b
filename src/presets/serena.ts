import { definePreset } from 'brainlint/api'

export default definePreset({
  name: 'serena',
  recognise: (folder) => folder.path.endsWith('/.serena/memories'),
  config: {
    rules: {
      // Serena gives the agent the name of every memory, so none needs a link to be found.
      'orphan-note': 'off',
      'empty-note': 'warning',
      'broken-ref': ['warning', { marker: 'mem:', elsewhere: ['global/'] }],
    },
    // Serena writes this guide into each project, with made-up names as samples.
    overrides: [{ files: ['memory_maintenance.md'], rules: { 'broken-ref': 'off' } }],
  },
})
