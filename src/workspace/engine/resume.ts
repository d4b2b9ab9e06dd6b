import { cacheFile } from '../../base/cache-file.js'
import { isMarkdown } from '../../base/paths.js'
import { hashOf } from '../../base/text/hash.js'
import type { Settings } from '../../reading/config/settings.js'
import { changedFiles } from '../../reading/source/answers.js'
import { type Answers, answersSoFar, isRecording } from '../../reading/source/recording.js'
import type { Note } from '../../vault/note.js'
import { namesOf } from '../../vault/note-changes.js'
import { declarations, type Tracer } from '../../vault/trace/declarations.js'
import { printer, UNKNOWN } from '../../vault/trace/print.js'
import { Recorder } from '../../vault/trace/recorder.js'
import { Resumer } from '../../vault/trace/resumer.js'
import type { Trace } from '../../vault/trace/trace.js'
import type { OpenVault } from './open-vaults.js'
import type { CheckRequest } from './request.js'
import type { RuleRun } from './run-rules.js'

/** A whole run of the rules, with all that must still be true for another to resume from it. */
interface Earlier {
  setting: string
  /** What the disk and git told it, as JSON. */
  answers: string
  /** For each note, a print of the names by which links find it. */
  names: Float64Array
  trace: Trace
}

/** The trace stays that of the last whole run, so the edits add up. Past this many, a new one is the quicker way. */
const MOST_EDITED = 20

const printOf = printer(() => undefined)

/** What sets one run apart, besides its files. */
export interface Occasion {
  /** Runs of one name share a trace. */
  name: string
  surroundings: string
}

export type Resume = (
  vaults: readonly OpenVault[],
  request: CheckRequest,
  run: () => Promise<RuleRun[]>,
) => Promise<RuleRun[]>

/** Makes a recorded run repeat only what the notes that were edited since the last whole run can have changed. */
export function resumeOn(occasion: Occasion): Resume {
  return (vaults, request, run) => resume(occasion, vaults, request, run)
}

async function resume(occasion: Occasion, ...[vaults, request, run]: Parameters<Resume>): Promise<RuleRun[]> {
  const { cacheFolder, source } = request
  if (cacheFolder === undefined || !isRecording()) return run()
  const { serialize, deserialize } = process.getBuiltinModule('node:v8')
  const file = cacheFile(cacheFolder, 'trace', occasion.name)
  const setting = settingOf(vaults, occasion, request.now)
  const notes = vaults.flatMap((opened) => opened.notes)
  const settingsOf = new Map(vaults.flatMap((opened) => opened.notes.map((note) => [note, opened.vault.settings])))
  const namesAt = (note: Note): number => {
    const names = namesOf(note, settingsOf.get(note) as Settings)
    return names ? printOf(names) : UNKNOWN
  }

  const bytes = file.read()
  const earlier = bytes && (deserialize(bytes) as Earlier)
  if (earlier?.setting === setting) {
    // Any other file may also be read as code.
    const editable = new Set(notes.map(({ file }) => file).filter(isMarkdown))
    const files = changedFiles(JSON.parse(earlier.answers) as Answers, source, editable)
    const edited = new Set(notes.filter((note) => files?.has(note.file)))
    const keepsNames = (note: Note): boolean => namesAt(note) === earlier.names[notes.indexOf(note)]
    if (files && edited.size <= MOST_EDITED && [...edited].every(keepsNames)) {
      const resumer = handOver(vaults, (all) => new Resumer(earlier.trace, all, notes, edited))
      if (catchesUp(resumer)) return run()
    }
  }

  const recorder = handOver(vaults, (all) => new Recorder(all, notes))
  const runs = await run()
  const answers = answersSoFar()
  const trace = answers && runs.every(({ failures }) => failures.length === 0) ? recorder.trace() : undefined
  if (trace && !holdsSecret(trace, vaults)) {
    const whole: Earlier = {
      setting,
      answers: JSON.stringify(answers),
      names: Float64Array.from(notes, namesAt),
      trace,
    }
    file.write([serialize(whole)])
  }
  return runs
}

/** All but the text of the notes, and what the disk and git say. */
function settingOf(vaults: readonly OpenVault[], { surroundings }: Occasion, now: number): string {
  const parts = vaults.map(({ vault, settingsKey, notes }) => [
    settingsKey,
    vault.instructionsAt,
    vault.secrets.key,
    notes.map(({ path, isLinted, isLenient, unreadable }) => `${path} ${+isLinted}${+isLenient}${+!unreadable}`),
  ])
  return hashOf(JSON.stringify([surroundings, now, declarations.length, parts]))
}

function handOver<One extends Tracer>(
  vaults: readonly OpenVault[],
  make: (all: OpenVault['vault']['derivations'][]) => One,
): One {
  for (const { startOver } of vaults) startOver()
  const all = vaults.map(({ vault }) => vault.derivations)
  const tracer = make(all)
  for (const derivations of all) derivations.tracer = tracer
  return tracer
}

function catchesUp(resumer: Resumer): boolean {
  try {
    resumer.catchUp()
    return true
  } catch {
    // A whole run meets the same fault inside a rule, which is then named.
    return false
  }
}

/** Rules see only masked notes, but they also read the code and git. */
function holdsSecret({ keys, stored }: Trace, vaults: readonly OpenVault[]): boolean {
  const secrets = vaults[0]?.vault.secrets
  if (!secrets?.key) return false
  const text = [...keys, ...stored.values()].join('\n')
  return secrets.mask(text) !== text
}
