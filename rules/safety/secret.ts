import {
  baseName,
  childPath,
  defineRule,
  eachValue,
  type Fix,
  folderOf,
  kebabCase,
  type Note,
  noteTable,
  type Report,
  ROLES,
  type Secret,
  type Span,
  type Vault,
} from 'brainlint/api'
import { isCapture } from '../files/captures.js'

/** Only the name beside such a value gave it away. */
const UNBRANDED = new Set(['password', 'token or key', 'authorization token'])

export default defineRule({
  id: 'secret',
  summary:
    'A note or a file name holds a key, token, private key or password, or a literal under `## CREDS`; or git tracks a `.env` in the vault.',
  why: 'Memory is committed, synced, and sent to a model in every session that loads it.',
  level: 'error',
  isAlwaysStrict: true,
  roles: ROLES,
  isLocal: true,
  fixes: 'unsafe: replace it with a `@secrets:` ref',
  examples: {
    bad: { 'db.md': '## CREDS\n\n- password: hunter2\n' },
    good: { 'db.md': '## CREDS\n\n- password: @secrets:db-password\n' },
  },
  checkNote({ vault, note, report }) {
    secretReports(vault, note).forEach(report)
  },
  check({ vault, report }) {
    for (const file of trackedEnvFiles(vault)) {
      report({
        file,
        subject: '.env',
        message: `Git tracks ${baseName(file)}, a file that is meant for secrets.`,
        help: 'Untrack it with `git rm --cached`, add it to .gitignore, and revoke what it held.',
      })
    }
    for (const path of vault.secrets.areInNames ? vault.files : []) {
      const [file, secret] = [childPath(vault.root, path), vault.secrets.inName(path)]
      if (!secret || vault.noteAt(file)?.isLinted === false) continue
      report({
        file,
        subject: `name ${secret.mark}`,
        group: secret.kind,
        message: `This file has a ${secret.kind} in its name.`,
        help: 'Rename it. If it was ever committed or synced, revoke the secret.',
      })
    }
    for (const { file, secrets } of vault.unlintedSecrets()) {
      for (const secret of secrets.filter((one) => opensSomething(vault, one))) {
        report({
          file,
          at: secret,
          subject: secret.mark,
          group: secret.kind,
          message: `This ${secret.kind} is written out in a file that git tracks.`,
          help: 'Take it out, or untrack the file with `git rm --cached` and list it in .gitignore. If it was ever committed, revoke it.',
          ...doubtAbout(secret),
        })
      }
    }
    vault.unreadable.flatMap((note) => secretReports(vault, note)).forEach(report)
  },
})

function secretReports(vault: Vault, note: Note): Report[] {
  return note.secrets
    .filter((one) => opensSomething(vault, one))
    .map((secret) => {
      const ref = refFor(note, secret)
      return {
        note,
        at: secret,
        subject: secret.mark,
        group: secret.kind,
        message: `This ${secret.kind} is written out in the note.`,
        help: `Keep it in a secret store and write a pointer such as ${ref}. If it was ever committed or synced, revoke it.`,
        fix: note.unreadable ? undefined : replacement(note, secret, ref),
        ...doubtAbout(secret, note),
      }
    })
}

/** A key that is meant to be published, that signs one address, or that has expired is masked and not reported. */
function opensSomething(vault: Vault, { reach: { limit, expires = Infinity } = {} }: Secret): boolean {
  return limit !== 'public' && limit !== 'address' && expires > vault.now
}

/** The level and the help for a secret that may open little. */
function doubtAbout(secret: Secret, note?: Note): Pick<Report, 'atMost' | 'help'> | undefined {
  switch (secret.reach?.limit) {
    case 'bundled':
      return { atMost: 'warning', help: 'Its name has it built into a web page. Revoke it unless it may be public.' }
    case 'identifier':
      return { atMost: 'info', help: 'Its name is that of an identifier. Revoke it if it grants access by itself.' }
    case 'specimen':
      return { atMost: 'info', help: 'It stands in a request to no real host or account. If it is real, revoke it.' }
    case 'unknown':
      return { atMost: 'warning', help: 'Nothing says what it is for. Revoke it if it grants access.' }
    case 'local':
      return {
        atMost: note && !note.unreadable && note.standingAt(secret) === 'past' ? 'info' : 'warning',
        help: 'It is for a local server. Revoke it unless it was a throwaway.',
      }
    default:
      return note && !note.unreadable ? doubtOfPlace(note, secret) : undefined
  }
}

function doubtOfPlace(note: Note, secret: Secret): Pick<Report, 'atMost' | 'help'> | undefined {
  const isCaptured = isCapture(note)
  if (isCaptured && isCalledMadeUp(note, secret))
    return { atMost: 'info', help: 'The captured page calls it made up. If it is real, revoke it.' }
  if (!UNBRANDED.has(secret.kind)) return undefined
  const before = note.text.slice(Math.max(0, secret.start - NEARBY), secret.start)
  if (isCaptured && IN_LINK.test(before))
    return { atMost: 'info', help: 'It is part of a link on a captured page. If it is yours, revoke it.' }
  if (PARSER_TOKEN.test(before))
    return { atMost: 'info', help: "It seems to be quoted from a parser's message. If it is a key, revoke it." }
  if (SHARED_KEY.test(before))
    return { atMost: 'warning', help: 'The note speaks of a key that anyone may use. If this one is yours, revoke it.' }
  const place = isCaptured ? 'a captured page' : isInSample(note, secret) && 'an example or a response'
  return place
    ? { atMost: 'warning', help: `It stands in ${place}, so it may be a sample. If it is yours, revoke it.` }
    : undefined
}

const MADE_UP = /\b(?:fake|dummy|made[- ]up|fictitious|not (?:a )?real)\b/i
const SHARED_KEY = /\b(?:demo|trial|sandbox) (?:api[ -])?(?:key|token)\b/i
const IN_LINK = /\]\(https?:[^\s)]*$/
const PARSER_TOKEN = /\b(?:unexpected|unknown|not an?)(?: [\w-]+)? token\W+$/i
const NEARBY = 200

/** On its own line, or on the line above. */
function isCalledMadeUp({ text }: Note, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - NEARBY), start).split('\n')
  const [after = ''] = text.slice(end, end + NEARBY).split('\n', 1)
  return [...before.slice(-2), after].some((words) => MADE_UP.test(words))
}

const FENCE = /^[ \t]*(?:```|~~~)/m
const LONGEST_LABEL = 60
const SAMPLE_LABEL =
  /\b(?:examples?|samples?|responses?|returns|beispiel|ejemplo|exempl[eo])\b|示例|响应|レスポンス|예시|응답|пример/i

/** It lies in a block of code under a label such as "Response:", as the values in an API's manual do. */
function isInSample({ text }: Note, { start }: Span): boolean {
  const parts = text.slice(0, start).split(FENCE)
  const lead = parts.length % 2 === 0 ? (parts.at(-2) ?? '').trimEnd() : ''
  const label = lead.slice(lead.lastIndexOf('\n') + 1)
  return label.length <= LONGEST_LABEL && SAMPLE_LABEL.test(label.replace(/\S*\w[./@]\w\S*/g, ''))
}

const noteFolders = noteTable.map((vault, note) => (note.root === vault.root ? folderOf(note.path) : undefined))

const ENV_FILES = ['.env', '.env.local', '.env.production']

/** Git is asked only where such a file exists. */
function trackedEnvFiles(vault: Vault): string[] {
  if (vault.kind !== 'vault') return []
  const folders = new Set(['', ...noteFolders.all(vault)])
  return [...folders]
    .flatMap((folder) => ENV_FILES.map((name) => childPath(vault.root, folder === '' ? name : `${folder}/${name}`)))
    .filter((file) => vault.kindOf(file) === 'file' && vault.repository?.isTracked(file))
}

function refFor(note: Note, { kind }: Secret): string {
  return `@secrets:${kebabCase(`${note.stem} ${kind.replace(/ in a URL| or key/, '')}`)}`
}

function replacement(note: Note, { start, end }: Span, ref: string): Fix | undefined {
  let opened: Span | undefined
  eachValue(note.frontmatter?.entries ?? [], (value) => {
    if (value.kind === 'scalar' && value.style === 'plain' && value.start === start) opened = value
  })
  // A plain YAML value cannot start with `@`, and only a value that is all secret can simply be quoted.
  if (opened && opened.end !== end) return undefined
  const text = opened ? `"${ref}"` : ref
  return { safety: 'unsafe', description: `Replace it with ${ref}`, edits: [{ start, end, text }] }
}
