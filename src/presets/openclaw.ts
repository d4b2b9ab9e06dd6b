import { definePreset } from 'brainlint/api'

const LOADED_INSTRUCTIONS = ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md', 'BOOTSTRAP.md']
/** OpenClaw no longer loads these two, but older workspaces still have them. */
const INSTRUCTIONS = [...LOADED_INSTRUCTIONS, 'TOOLS.md', 'HEARTBEAT.md']
/** In the order of loading. */
const BOOTSTRAP = [...LOADED_INSTRUCTIONS, 'MEMORY.md']
const LOAD_LIMIT = {
  characters: 20_000,
  keeps: { head: 0.75, tail: 0.25, marker: 110 },
  together: { characters: 60_000, order: BOOTSTRAP, least: 64 },
}

export default definePreset({
  name: 'openclaw',
  parts: ['SOUL.md', 'MEMORY.md', 'memory', 'skills'],
  recognise(folder) {
    const hasLogs = (): boolean => folder.names('memory').some((name) => /^\d{4}-\d\d-\d\d.*\.md$/i.test(name))
    if (folder.has('SOUL.md')) return folder.has('MEMORY.md') || hasLogs()
    return folder.has('AGENTS.md') && folder.has('MEMORY.md') && hasLogs()
  },
  config: {
    roles: { instruction: INSTRUCTIONS, log: ['DREAMS.md'] },
    alwaysLoaded: BOOTSTRAP,
    links: { ignore: ['reply_to_current', 'reply_to:*', 'audio_as_voice', 'tts', 'tts:*', '/tts*'] },
    // OpenClaw has no `@path` imports.
    rules: { 'orphan-note': 'off', 'broken-import': 'off', 'empty-note': 'warning' },
    overrides: [
      {
        files: BOOTSTRAP,
        rules: {
          'load-limit': ['error', LOAD_LIMIT],
          'size-cap': ['warning', { bytes: null }],
        },
      },
      { files: ['USER.md'], rules: { 'load-limit': ['error', { characters: 4000 }] } },
      // The rest of its room goes to lines that OpenClaw picks from the whole file.
      { files: ['AGENTS.md'], rules: { 'load-limit': ['error', { keeps: { head: 0.45, tail: 0.15 } }] } },
    ],
  },
  adjust: (folder) => (folder.isCodeProject ? { include: [...INSTRUCTIONS, 'MEMORY.md', 'memory/**'] } : {}),
})
