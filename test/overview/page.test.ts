import { pathToFileURL } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { chromiumPath, launchChromium } from '../../scripts/chromium.js'
import { NOW, sandbox } from '../support/sandbox.js'

// A skipped test's name is not printed, and neither is the console of a file without tests.
if (!chromiumPath) process.stderr.write('Skipped the browser tests of the HTML report: chromium is not on PATH.\n')

const note = (name, body) => `---\nname: ${name}\ndescription: On ${name}\ntype: reference\n---\n${body}\n`
const VAULT = {
  'MEMORY.md': '- [Kiln](kiln.md)\n- [Glaze](glaze.md)\n- [Wheel](wheel.md)\n- [Clay](clay.md)\n',
  'kiln.md': note('kiln', 'Fire slowly, after the [[glaze]]. See the [[thermocouple]].'),
  'glaze.md': note('glaze', 'Two coats from the Cafe\u0301, says [[recipes]].'),
  'clay.md': note('kiln', 'Wedge it well.'),
  'stray.md': note('stray', 'Nothing leads here.'),
}

function reportOf(files) {
  const box = sandbox(files)
  expect(box.run(['report', '--out', '../report.html', '--now', NOW])).toMatchObject({ status: 0, stderr: '' })
  return pathToFileURL(`${box.home}/report.html`).href
}

describe.skipIf(!chromiumPath)('the page, in Chromium', () => {
  let browser: Browser
  let usual: string
  let page: Page
  let mishaps: string[]

  beforeAll(async () => {
    browser = await launchChromium()
    usual = reportOf(VAULT)
  })
  afterAll(() => browser?.close())
  afterEach(async () => {
    await page?.close()
    expect(mishaps).toEqual([])
  })

  /** Any request, script error, refusal by the page's policy or dialog fails the test. */
  async function open(url, options = {}) {
    mishaps = []
    page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options })
    page.on('request', (request) => request.isNavigationRequest() || mishaps.push(request.url()))
    page.on('pageerror', (error) => mishaps.push(error.message))
    page.on('console', (message) => message.type() === 'error' && mishaps.push(message.text()))
    page.on('dialog', (dialog) => mishaps.push(dialog.message()) && dialog.dismiss())
    await page.goto(url)
  }
  const textsOf = (selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 })
  const picture = () =>
    page.locator('canvas').evaluate(async (canvas) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
      return canvas.toDataURL()
    })

  test('leads from the overview to the findings, and back', async () => {
    await open(usual)
    await textsOf('.tile').toEqual(expect.arrayContaining(['2 errors', '5 files checked']))
    await textsOf('.bars .figures').toContain('4 of 200 lines')
    await page.getByRole('link', { name: '2 errors' }).click()
    await textsOf('.finding .badge').toEqual(['error', 'error'])
    await page.goBack()
    await textsOf('h2').toContain('Do next')
  })

  test('filters findings by rule, severity and text, and keeps the filters in the address', async () => {
    await open(`${usual}#findings`)
    await page.getByRole('combobox', { name: 'Rule' }).selectOption('broken-link')
    await textsOf('.finding mark').toEqual(['[Wheel](wheel.md)', '[[recipes]]', '[[thermocouple]]'])
    await page.getByRole('combobox', { name: 'Severity' }).selectOption('warning')
    await textsOf('.finding mark').toEqual(['[[recipes]]', '[[thermocouple]]'])
    await page.getByRole('searchbox').fill('CAFÉ glaze.md')
    await page.reload()
    await textsOf('.finding mark').toEqual(['[[recipes]]'])
    await page.getByRole('searchbox').fill('no such words')
    await textsOf('.empty').toEqual(['Nothing matches. Clear the filters'])
    await page.getByRole('link', { name: 'Clear the filters' }).click()
    await textsOf('.finding .rule').toContain('duplicate-id')
  })

  test('sets the two places of a fault side by side', async () => {
    await open(`${usual}#findings?rule=duplicate-id`)
    await textsOf('.quote code').toEqual(['name: kiln', 'name: kiln'])
    const [left, right] = await Promise.all((await page.locator('.quote').all()).map((quote) => quote.boundingBox()))
    expect(right.y).toBe(left.y)
    expect(right.x).toBeGreaterThan(left.x + left.width)
  })

  test('sets conflicts and duplicates side by side, with enough text to choose between them', async () => {
    const steps = 'Stop the worker, drain the queue, run the migration, and then start the worker again on every host.'
    const files = {
      'db.md': '# Database\n\nPostgres listens on port 5432.\n',
      'infra.md': '# Infra\n\nPostgres listens on port 5433.\n',
      'deploy.md': `# Deploy steps\n\n${steps}\n\nOld.\n`,
      'deploy-steps.md': `# Deploy steps\n\n${steps}\n\nNew.\n`,
    }
    await open(`${reportOf(files)}#findings?rule=conflicting-value`)
    await textsOf('.quote').toEqual(
      expect.arrayContaining([expect.stringContaining('5432'), expect.stringContaining('5433')]),
    )
    await page.getByRole('combobox', { name: 'Rule' }).selectOption('duplicate-note')
    await textsOf('.quote code').toEqual(expect.arrayContaining(['Old.', 'New.']))
  })

  test('marks orphans and broken links, and shows a chosen note with its links and findings', async () => {
    await open(`${usual}#graph`)
    await page.getByRole('combobox').selectOption('Orphans')
    await textsOf('.notes bdi').toEqual(['stray'])
    await page.getByRole('combobox').selectOption('Broken links')
    await textsOf('.notes bdi').toEqual(['wheel.md', 'recipes', 'thermocouple'])
    await page.getByRole('link', { name: /recipes/ }).click()
    await page.getByRole('link', { name: /glaze/ }).click()
    await textsOf('.panel summary').toEqual(['Findings (1)', 'Links to (1)', 'Linked from (2)'])
    await textsOf('.panel mark').toEqual(['[[recipes]]'])
  })

  test('lets the pointer choose a note and move the graph', async () => {
    await open(`${usual}#graph`)
    // A lone match is brought to the middle.
    await page.getByRole('searchbox').fill('stray')
    const before = await picture()
    await page.locator('canvas').click()
    await textsOf('.panel h2').toEqual(['stray'])
    const chosen = await picture()
    await page.locator('canvas').dragTo(page.locator('canvas'), { targetPosition: { x: 100, y: 100 } })
    expect(new Set([before, chosen, await picture()]).size).toBe(3)
    await textsOf('.panel h2').toEqual(['stray'])
  })

  test('works by keyboard alone', async () => {
    await open(usual)
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    await press('Tab', 'Tab', 'Tab', 'Enter')
    await textsOf('[aria-current=page]').toEqual(['Graph'])
    await press('Tab', 'Tab')
    const whole = await picture()
    await press('ArrowLeft', '+')
    expect(await picture()).not.toBe(whole)
    await press('0')
    expect(await picture()).toBe(whole)
    await press('/', ...'glaze', 'Enter')
    await textsOf('h2:focus').toEqual(['glaze'])
    await press('Escape')
    await textsOf('.panel h2').toEqual([])
  })

  test('follows the theme of the system, until told otherwise', async () => {
    await open(`${usual}#graph`, { colorScheme: 'dark' })
    const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)))
    expect(await red()).toBeLessThan(50)
    const dark = await picture()
    await page.getByRole('button', { name: 'Light theme' }).click()
    expect(await red()).toBeGreaterThan(200)
    expect(await picture()).not.toBe(dark)
  })

  test('fits a phone', async () => {
    await open(usual, { viewport: { width: 360, height: 700 } })
    for (const name of ['Findings', 'Graph', 'Overview']) {
      await page.getByRole('link', { name, exact: true }).click()
      await textsOf('[aria-current=page]').toEqual([name])
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
    }
  })

  test('shows the overview where scripts do not run', async () => {
    await open(usual, { javaScriptEnabled: false })
    expect(await page.locator('pre').innerText()).toContain('4 of 200 lines')
  })

  test.skipIf(process.platform === 'win32')('shows markup and escapes from the vault as text', async () => {
    const title = '</script></pre><img src=x onerror=alert(1)><!--'
    const file = '<img src=y>?a=b&c#"%\x1b[2J.md'
    const text = `---\ntitle: "${title}"\ntype: "<i>&amp;"\ntags: ["<b> x"]\n---\n[[<u>\u202egone]] <script>alert(2)</script>\n`
    await open(`${reportOf({ [file]: text })}#findings?rule=broken-link`)
    await textsOf('.quote code').toEqual(['[[<u>\\u{202e}gone]] <script>alert(2)</script>'])
    await page.locator('.finding .path').click()
    await textsOf('.panel h2').toEqual([title])
    await textsOf('.panel > .help').toEqual([expect.stringContaining('<img src=y>?a=b&c#"%\\u{1b}[2J.md · <i>&amp;')])
    expect(await page.locator('img, b, u, body script').count()).toBe(0)
  })

  test.each([
    ['a clean', { 'a.md': 'Text.\n' }, 'Nothing needs mending.', 'a.md'],
    ['an empty', {}, 'No Markdown notes found', 'There are no notes to draw.'],
  ])('makes sense for %s vault', async (_, files, overview, graph) => {
    await open(reportOf(files))
    for (const [name, words] of [
      ['Overview', overview],
      ['Findings', 'No findings.'],
      ['Graph', graph],
    ]) {
      await page.getByRole('link', { name, exact: true }).click()
      await textsOf('main').toEqual([expect.stringContaining(words)])
      expect(await page.locator('body').innerText()).not.toMatch(/NaN|undefined|null/)
    }
  })

  test('makes only the first rows of a long list, and searches all of it', async () => {
    const links = Array.from({ length: 600 }, (_, at) => `See [[gone-${at}]].\n\n`).join('')
    await open(`${reportOf({ 'README.md': links })}#findings?rule=broken-link`)
    await textsOf('.finding').toHaveLength(50)
    await page.getByRole('button', { name: 'Show more (550 left)' }).click()
    await textsOf('.finding:focus mark').toEqual(['[[gone-50]]'])
    await page.getByRole('searchbox').fill('gone-599')
    await textsOf('.finding mark').toEqual(['[[gone-599]]'])
  })
})
