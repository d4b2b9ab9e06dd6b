// Makes docs/report.png from a fixture. It needs a build, and Chromium on PATH.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { launchChromium } from './chromium.js'

const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url))

// A copy, so that neither this repository's history nor its own files come into the report.
const scratch = mkdtempSync(join(tmpdir(), 'brainlint-picture-'))
const cwd = join(scratch, 'brain')
cpSync(inCheckout('fixtures/kmf/broken'), cwd, { recursive: true })
const args = [inCheckout('bin/brainlint.js'), 'report', '--out', '-', '--no-cache']
const html = execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })
rmSync(scratch, { recursive: true })

const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 1140, height: 744 }, offline: true })
  await page.setContent(html)
  await page.screenshot({ path: inCheckout('docs/report.png') })
} finally {
  await browser.close()
}
