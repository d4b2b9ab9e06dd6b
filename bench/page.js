// Usage: node bench/page.js REPORT.html
// Prints the CPU time that Chromium's main thread spends on each thing that a reader does with a report.
import { pathToFileURL } from 'node:url'
import { launchChromium } from '../scripts/chromium.js'

const [file] = process.argv.slice(2)
if (!file) throw new Error('Name a file that `brainlint report` wrote.')

const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, offline: true })
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  // Playwright's own search for an element would be measured too.
  const click = (selector) => page.evaluate((wanted) => document.querySelector(wanted).click(), selector)
  const steps = {
    'open the page': () => page.goto(pathToFileURL(file).href),
    'open the findings': () => click('nav [href="#findings"]'),
    'type a letter': () => page.keyboard.type('/t'),
    'open the graph': () => click('nav [href="#graph"]'),
    'zoom in': () => click('[aria-label="Zoom in"]'),
    'choose the best connected note': () => click('.notes a'),
  }
  let spent = 0
  for (const [name, step] of Object.entries(steps)) {
    await step()
    await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
    })
    const { metrics } = await session.send('Performance.getMetrics')
    const seconds = metrics.find((metric) => metric.name === 'TaskDuration').value
    console.log(`${String(Math.round((seconds - spent) * 1000)).padStart(6)} ms  ${name}`)
    spent = seconds
  }
} finally {
  await browser.close()
}
