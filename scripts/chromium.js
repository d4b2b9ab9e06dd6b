import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** Undefined where there is none. */
export const chromiumPath = NAMES.flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
).find((path) => existsSync(path))

/** A headless browser that keeps off the network by itself. */
export async function launchChromium() {
  if (!chromiumPath) throw new Error('Chromium is not on PATH.')
  const { chromium } = await import('playwright-core')
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']
  return chromium.launch({ executablePath: chromiumPath, args })
}
