import { cacheFile } from '../../base/cache-file.js'
import { isMarkdown } from '../../base/paths.js'
import { hashOf } from '../../base/text/hash.js'
import { changedFiles } from '../../reading/source/answers.js'
import { type Answers, answersSoFar, isRecording } from '../../reading/source/recording.js'
import type { Source } from '../../reading/source/source.js'
import type { Derivations } from '../../vault/derived.js'
import type { Note } from '../../vault/note.js'
import { namesOf } from '../../vault/note-changes.js'
import { declarations, type Tracer } from '../../vault/trace/declarations.js'
import { printer, UNKNOWN } from '../../vault/trace/print.js'
import { Recorder } from '../../vault/trace/recorder.js'
import { Resumer } from '../../vault/trace/resumer.js'
import type { Trace } from '../../vault/trace/trace.js'
import { surroundingsAt } from '../surroundings.js'
import type { OpenVault } from './open-vaults.js'
import type { CheckRequest } from './request.js'
import type { RuleRun } from './run-rules.js'

/** A whole run of the rules, with all that must still be true for another to resume from it. */
interface Earlier {
  setting: string
  /** What the disk and git told it, as JSON. */
  answers: string
  /** For each note, a print of the names by which links find it. */
  names: number[]
  trace: Trace
}

/** The trace stays that of the last whole run, so the edits add up. Past this many, a new one is the quicker way. */
const MOST_EDITED = 20

const printOf = printer(() => undefined)

export interface Resumable {
  vaults: readonly OpenVault[]
  /** Those of them that are to be judged. */
  judged: readonly OpenVault[]
  request: CheckRequest
  run(): Promise<RuleRun[]>
}

/** Makes a recorded run repeat only what the notes that were edited since the last whole run can have changed. */
export async function resume({ vaults, judged, request, run }: Resumable): Promise<RuleRun[]> {
  const { cacheFolder, source, machine, rules, extractors = [] } = request
  if (cacheFolder === undefined) return run()
  const { serialize, deserialize } = process.getBuiltinModule('node:v8')
  // The checks of single notes share the trace of their vault.
  const name = [machine.cwd, judged.map(({ vault }) => [vault.kind, vault.root]), rules, extractors.map(({ id }) => id)]
  const file = cacheFile(cacheFolder, 'trace', JSON.stringify(name))
  const setting = settingOf(vaults, request)
  const bytes = file.read()
  const earlier = bytes?.length ? (deserialize(bytes) as Earlier) : undefined
  if (isRecording() && earlier?.setting === setting && catchesUp(earlier, vaults, source)) return run()

  const recorder = isRecording() ? handOver(vaults, (all) => new Recorder(all, notesOf(vaults))) : undefined
  const runs = await run()
  const answers = answersSoFar()
  const trace = answers && runs.every(({ failures }) => failures.length === 0) ? recorder?.trace() : undefined
  if (trace && !holdsSecret(trace, vaults)) {
    const names = vaults.flatMap((opened) => opened.notes.map((note) => printOfNames(note, opened)))
    file.write([serialize({ setting, answers: JSON.stringify(answers), names, trace } satisfies Earlier)])
  } else if (earlier) {
    // It may hold a value that is only now known to be a secret.
    file.write([])
  }
  return runs
}

/** `false` if more has changed than the text of a few notes. */
function catchesUp({ answers, names, trace }: Earlier, vaults: readonly OpenVault[], source: Source): boolean {
  const notes = notesOf(vaults)
  // Any other file may also be read as code.
  const editable = new Set(notes.map(({ file }) => file).filter(isMarkdown))
  const files = changedFiles(JSON.parse(answers) as Answers, source, editable)
  if (!files || files.size > MOST_EDITED) return false
  const isEdited = (note: Note): boolean => files.has(note.file)
  const keepNames = (opened: OpenVault): boolean =>
    opened.notes.filter(isEdited).every((note) => printOfNames(note, opened) === names[notes.indexOf(note)])
  if (!vaults.every(keepNames)) return false
  try {
    handOver(vaults, (all) => new Resumer(trace, all, notes, new Set(notes.filter(isEdited)))).catchUp()
    return true
  } catch {
    // A whole run meets the same fault inside a rule, which is then named.
    for (const { startOver } of vaults) startOver()
    return false
  }
}

function notesOf(vaults: readonly OpenVault[]): Note[] {
  return vaults.flatMap(({ notes }) => notes)
}

function printOfNames(note: Note, { vault }: OpenVault): number {
  const names = namesOf(note, vault.settings)
  return names ? printOf(names) : UNKNOWN
}

/** All but the text of the notes, and what the disk and git say. */
function settingOf(vaults: readonly OpenVault[], { now, parser, plugins }: CheckRequest): string {
  const parts = vaults.map(({ vault, settingsKey, notes }) => [
    settingsKey,
    vault.lookup,
    vault.instructionsAt,
    vault.secrets.key,
    vault.files,
    notes.map(({ path, isLinted, isLenient, unreadable }) => `${path} ${+isLinted}${+isLenient}${+!unreadable}`),
  ])
  return hashOf(JSON.stringify([surroundingsAt(now), parser, plugins, declarations.length, parts]))
}

function handOver<One extends Tracer>(vaults: readonly OpenVault[], make: (all: Derivations[]) => One): One {
  for (const { startOver } of vaults) startOver()
  const all = vaults.map(({ vault }) => vault.derivations)
  const tracer = make(all)
  for (const derivations of all) derivations.tracer = tracer
  return tracer
}

/** Rules see only masked notes, but they also read the code and git. */
function holdsSecret({ keys, stored }: Trace, vaults: readonly OpenVault[]): boolean {
  const secrets = vaults[0]?.vault.secrets
  if (!secrets?.key) return false
  const text = [...keys, ...stored.values()].join('\n')
  return secrets.mask(text) !== text
}
