import type { Vault } from '../../../vault/vault.js'
import type { Machine } from '../../../workspace/discovery/auto-memory.js'
import type { Diagnosis } from '../doctor/probe.js'
import type { GuardChange } from '../install/guard-file.js'

export type Scope = 'project' | 'local' | 'user'

export interface InstallRequest {
  machine: Machine
  scope: Scope
  plugins: boolean
  /** Absolute. */
  folder?: string
}

/** What `doctor` has at hand. A config that is broken gives no vaults. */
export interface Examination {
  machine: Machine
  /** Those that an agent's hook guards here. */
  guarded: readonly Vault[]
  vaultsIn(folder: string): Promise<Vault[]>
}

/** One thing that `install` sets up. It only works out changes; the command shows or writes them. */
export interface InstallKind {
  /** As in "Installed the git guard". */
  noun: string
  /** It is no guard, and so works if it answers. */
  onlyAnswers?: boolean
  /** What the command line may give it. Anything else is refused. */
  takes: { scopes?: readonly Scope[]; plugins?: boolean; folder?: boolean }
  install(request: InstallRequest): GuardChange
  uninstall(request: InstallRequest): GuardChange
  /** The files that say that it is set up. */
  filesOf(machine: Machine): string[]
  /** What to do where it is not, in whole sentences. */
  advice(machine: Machine): string
  /** False where nothing shows that the project could use it. `doctor` then only names it. */
  isWanted?(machine: Machine): boolean
  /** Tries it, and changes nothing. No diagnosis means that there was nothing to try. */
  examine(examination: Examination): Promise<Diagnosis[]> | Diagnosis[]
}
