import envPaths from 'env-paths'
import { absolutePath } from './paths.js'

type Environment = Readonly<Record<string, string | undefined>>

export function cacheFolder(env: Environment): string {
  return absolutePath(env.BRAINLINT_CACHE_DIR || envPaths('brainlint', { suffix: '' }).cache)
}
