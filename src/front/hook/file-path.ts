import { existsSync } from 'node:fs'
import { posix, win32 } from 'node:path'

/**
 * A path of the hook's input in brainlint's own form. Claude Code on Windows sends backslashes, also
 * to a hook that runs under WSL, and Git Bash spells `C:` as `/c`.
 */
export function hookPath(written: string, cwd: string, platform: string = process.platform): string {
  if (platform === 'win32') {
    const path = written
      .replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? '\\\\' : ''))
      .replace(/^\/([a-z])(?:\/|$)/i, '$1:/')
    return win32
      .resolve(cwd, path)
      .replaceAll('\\', '/')
      .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
  }
  if (!written.includes('\\') && !written.includes(':') && !written.startsWith('//')) return posix.resolve(cwd, written)
  // Elsewhere a backslash may be a letter of a name.
  if (written.includes('\\') && existsSync(posix.resolve(cwd, written))) return posix.resolve(cwd, written)
  const path = written
    .replaceAll('\\', '/')
    .replace(/^\/\/wsl(?:\$|\.localhost)\/[^/]+/i, '')
    .replace(/^(?:\/\/\?\/)?([a-z]):\//i, (_, drive: string) => `/mnt/${drive.toLowerCase()}/`)
  return posix.resolve(cwd, path)
}
