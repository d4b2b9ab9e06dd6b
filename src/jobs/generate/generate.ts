import { isInside } from '../../base/paths.js'
import { editing, type Writer } from '../../edit/apply.js'
import { type Boundary, breachOf } from '../../edit/boundary.js'
import { areSameBytes, realPathOf } from '../../edit/on-disk.js'
import { boundaryOf } from '../../edit/reach.js'
import { WriteError } from '../../edit/write-error.js'
import { indexSource } from '../../reading/git/snapshot.js'
import { type WorkTree, workTreeAt } from '../../reading/git/work-tree.js'
import { MASK } from '../../reading/note/secrets/mask.js'
import { diskSource } from '../../reading/source/disk.js'
import { GENERATED_EXTRACTORS } from '../../vault/generated/extractors.js'
import { type GeneratedFile, generatedFiles } from '../../vault/generated/plan.js'
import type { Vault } from '../../vault/vault.js'
import { type CheckRequest, noNotesIn } from '../../workspace/check.js'
import { discoverVaults } from '../../workspace/discovery/discover.js'
import { vaultsAt } from './open.js'
import { obstacleToStaging, stageGenerated } from './stage.js'
import { generatedWrite } from './write.js'

export interface GenerateOptions {
  /** Write nothing. */
  check?: boolean
  /** Create no file. */
  existing?: boolean
  /** Make the files from git's index, and stage them. */
  staged?: boolean
  /** Called after each vault, since a later one may fail. */
  tell(vault: Vault, outcomes: readonly Outcome[]): Promise<void>
}

/** Where the notes come from and the files go: the disk, or git's index. */
interface Destination {
  request: CheckRequest
  verb: string
  has(vault: Vault): boolean
  obstacleTo(file: string): string | undefined
  /** Gives `false` when nothing changed. */
  save(vault: Vault, generated: { file: string; text: string }): boolean
}

/** What became of one generated file. */
export interface Outcome {
  name: string
  /** Such as `wrote` or `up to date`. */
  word: string
  reason?: string
  /** 1 for a file that a check finds missing or outdated, and 2 for one that could not be written. */
  status: 0 | 1 | 2
}

/** Writes or checks the generated files of a request's vaults. */
export async function generateFiles(asked: CheckRequest, options: GenerateOptions): Promise<void> {
  const workTree = options.staged ? workTreeAt(asked.paths[0] ?? asked.machine.cwd, asked.machine) : undefined
  const read = (): CheckRequest => ({ ...asked, source: workTree ? indexSource(workTree) : diskSource() })
  const first = read()
  const boundary = await boundaryOf(first, await discoverVaults(first, first.source, first.machine))
  // A check writes nothing, so it claims no folder and waits for no one.
  await editing(options.check ? [] : boundary, asked.machine, (writer) =>
    generate(workTree ? gitIndex(read(), workTree, writer) : disk(read(), writer), boundary, options),
  )
}

async function generate(destination: Destination, boundary: Boundary, options: GenerateOptions): Promise<void> {
  const asked = destination.request
  const create = !options.existing
  const extractors = GENERATED_EXTRACTORS.map((extractor) =>
    create ? { ...extractor, isNeeded: undefined } : extractor,
  )
  // A vault whose last note is gone still has files to bring up to date.
  const plans = (await vaultsAt(destination.request, extractors))
    .filter((vault) => destination.has(vault))
    .map((vault) => ({ vault, files: generatedFiles(vault, { create: create && vault.notes.length > 0 }) }))
    .filter(({ files }) => files.some(({ state }) => create || state !== 'foreign'))
  if (plans.length === 0 && create) throw noNotesIn(asked)

  for (const { vault, files } of plans) {
    const breach = breachOf(realPathOf(vault.root), boundary)
    const outcomes = files.map((generated) => settle(vault, generated, breach, destination, options))
    await options.tell(vault, outcomes)
  }
}

function settle(
  vault: Vault,
  generated: GeneratedFile,
  breach: string | undefined,
  destination: Destination,
  { check }: GenerateOptions,
): Outcome {
  const outcome = (word: string, reason?: string, status: Outcome['status'] = 0): Outcome => ({
    name: generated.name,
    word,
    reason,
    status,
  })
  if (generated.state === 'foreign') return outcome('left alone', generated.reason)
  const obstacle = destination.obstacleTo(generated.file)
  if (obstacle) return outcome('left alone', obstacle)
  if (check && generated.state === 'outdated') return outcome('outdated', generated.reason, 1)
  if (check) return generated.state === 'missing' ? outcome('missing', undefined, 1) : outcome('up to date')
  // The old file was compared with its secrets masked, so it may hold one where the new text has the mask.
  if (generated.state === 'current' && !generated.text.includes(MASK)) return outcome('up to date')
  if (breach) return outcome('left alone', breach, 2)
  try {
    return outcome(destination.save(vault, generated) ? destination.verb : 'up to date')
  } catch (error) {
    if (error instanceof WriteError) return outcome('failed', error.reason, 2)
    throw error
  }
}

function disk(request: CheckRequest, writer: Writer): Destination {
  return {
    request,
    verb: 'wrote',
    has: () => true,
    obstacleTo: () => undefined,
    save(_, generated) {
      const write = generatedWrite(generated)
      writer.write({ writes: [write] })
      return !areSameBytes(write.before, write.after)
    },
  }
}

function gitIndex(request: CheckRequest, workTree: WorkTree, writer: Writer): Destination {
  return {
    request,
    verb: 'staged',
    has: ({ root }) => isInside(workTree.top, root),
    obstacleTo: (file) => obstacleToStaging(workTree, file),
    save(vault, generated) {
      if (stageGenerated(workTree, request.machine, vault, generated))
        writer.write({ writes: [generatedWrite(generated)] })
      return true
    },
  }
}
