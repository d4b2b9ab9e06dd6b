// npm runs this after `npm ci`, before `npm pack`, and when it installs the package from git.
import { execFileSync, execSync } from 'node:child_process'
import { existsSync } from 'node:fs'

// A global install from git, which is how the pre-commit framework installs, brings no development tools.
if (!existsSync('node_modules/esbuild')) {
  const flags = '--global=false --location=project --prefix . --include=dev --ignore-scripts --no-save'
  execSync(`npm install ${flags}`, { stdio: ['ignore', 2, 2] })
}
execFileSync(process.execPath, ['scripts/build.js'], { stdio: ['ignore', 2, 2] })
if (existsSync('.git')) (await import('husky')).default()
