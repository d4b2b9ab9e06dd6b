import fc from 'fast-check'
import { expect, test } from 'vitest'
import { note, SHOP, shop, texts, withText } from './support.ts'

// Evidence that a search for a passage's words would not give.

const said = (...blocks) => ({ [SHOP]: note('shop', ...blocks) })
const shown = (packet) => packet.evidence.map(({ text }) => text).join('\n')
const manifest = (data) => JSON.stringify(data, null, 2)

test('a dependency, a platform and a script are shown their lines of the manifest', () => {
  const packets = shop({
    ...said(
      '- Styles are made with Tailwind 3.4',
      '- Building needs Go 1.21 or later',
      '- The phone app is built for Android 14',
      '```sh\nnpm run seed\nnpm run wipe\npnpm install\n```',
    ),
    'package.json': manifest({ scripts: { seed: 'node fill.js' }, dependencies: { tailwindcss: '^4.1.0' } }),
    'go.mod': 'module example.com/till\n\ngo 1.25.5\n',
    'phone/build.gradle': 'plugins {}\ncompileSdk 36\n',
  }).packets()
  expect(shown(withText(packets, 'Tailwind'))).toContain('"tailwindcss": "^4.1.0"')
  expect(withText(packets, 'Tailwind').unknownWords ?? []).not.toContain('Tailwind')
  expect(shown(withText(packets, 'Go 1.21'))).toContain('go 1.25.5')
  expect(shown(withText(packets, 'Android'))).toContain('compileSdk 36')
  expect(shown(withText(packets, 'seed'))).toContain('"seed": "node fill.js"')
  expect(withText(packets, 'seed').missing).toEqual(['npm run wipe'])
})

test('what a passage counts is counted', () => {
  const packets = shop({
    ...said(
      'There are 2 tests, and all pass.',
      'The server has 1 open port and two endpoints.',
      '`src/limits.ts` is small (90 lines).',
      'We keep 3 controllers.',
      'There are 4 `.html` files in `views/`.',
      '## Type hints',
      '- Not used here',
    ),
    'web/till.test.ts': "test.describe('till', () => {\n  test('opens', run)\n  it('closes', run)\n})\n",
    'api/tests/test_till.py': 'def test_opens():\n    pass\n',
    'api/app.py': "@app.get('/a')\ndef first(size: int):\n    pass\n# @app.get('/b')\n",
    'api/cart/CartController.java': 'class A {}\n',
    'api/user/UserController.java': 'class B {}\n',
    'views/cart/a.html': 'a\n',
    'views/user/b.html': 'b\n',
  }).packets()
  const counts = (text) => withText(packets, text).counts
  expect(counts('2 tests')).toEqual(['test cases: 3 (2 in web and 1 in api)'])
  expect(counts('endpoints')).toEqual(['route declarations: 1 (in api/app.py)'])
  expect(counts('90 lines')).toEqual(['src/limits.ts has 5 lines'])
  expect(counts('controllers')).toEqual(['files named as controllers: 2 (CartController.java and UserController.java)'])
  expect(counts('views/')).toEqual(['files at any depth of views: 2 (2 .html)'])
  expect(counts('Not used')).toEqual(['Python functions with type hints: 1 (in api/app.py)'])
})

test('a route is shown its declaration, and quoted code the line as it stands', () => {
  const packets = shop({
    ...said(
      'Refunds go through POST /api/v1/refunds/:id, and `/api/v1/coupons` lists the offers.',
      '```java\nMap<Integer, Long> ordersByDay;\n```',
      '- Kinds: Cash, Card, Voucher, Invoice',
    ),
    'api/routes.py': "@router.get('/refunds/{number}')\ndef read(number):\n    pass\n",
    'web/client.ts': 'const refunds = load("/api/v1/refunds/7")\n',
    'api/Stats.java': 'class Stats {\n  Map<Integer, Integer> ordersByDay;\n}\n',
    'src/pay.rs': `enum Payment {\n${['Cash', 'Card', 'Voucher', 'Invoice'].map((kind) => `    ${kind},\n\n\n\n`).join('')}    Barter,\n}\n`,
  }).packets()
  expect(withText(packets, 'POST').evidence[0].text).toContain("@router.get('/refunds/{number}')")
  expect(withText(packets, 'POST').missing).toEqual(['coupons'])
  expect(shown(withText(packets, 'ordersByDay'))).toContain('Map<Integer, Integer> ordersByDay;')
  expect(shown(withText(packets, 'Kinds'))).toContain('Barter,')
})

test('what the code lacks is said, with the commit that took it away', () => {
  const box = shop({
    ...said(
      '- Express: the web server',
      '- Data is loaded with React Query',
      '- Ask the `price-checker` agent first',
      '- `src/till.ts` rounds with `roundCents`',
      '- The schema is `src/db/tables.ts`',
      '- Tests are in `snake_case` files (*_test.go)',
      '### price-checker',
      'It compares all offers.',
    ),
    'package.json': manifest({ dependencies: { express: '4.0.0', react: '19.0.0' } }),
    'src/till.ts': 'export const expression = query(1)\n',
    'db/tables.ts': 'export {}\n',
    'tools/price-checker.yml': 'a: 1\n',
    'src/check.ts': 'export const checks = []\n',
  })
  box.change('Slim down', {
    'package.json': manifest({ dependencies: { react: '19.0.0' } }),
    'tools/price-checker.yml': null,
  })
  const packets = box.packets()
  const deletion = { subject: 'Slim down', deleted: ['tools/price-checker.yml'] }
  expect(withText(packets, 'Express')).toMatchObject({
    unknownWords: ['Express'],
    commits: [{ removed: '"express": "4.0.0",' }],
  })
  expect(withText(packets, 'React Query').unknownWords).toEqual(['React Query'])
  for (const text of ['Ask the', '### price-checker', 'It compares'])
    expect(withText(packets, text)).toMatchObject({ unknownWords: ['price-checker'], commits: [deletion] })
  expect(withText(packets, 'snake_case').missing).toBeUndefined()
  expect(withText(packets, 'rounds').notInFile).toEqual({ file: 'src/till.ts', names: ['roundCents'] })
  expect(withText(packets, 'schema').likeFiles).toEqual([{ file: 'db/tables.ts', isNewer: false }])
})

test('open work is shown the files, pages and notes that tell of its end', () => {
  const box = shop({
    ...said(
      '- [ ] Write the onboarding checklist',
      '- [ ] Translate receipts into Welsh',
      '- [ ] Gift wrapping service',
    ),
    '.claude/memory/done.md': note('done', '- [x] Gift wrapping service at the till'),
  })
  box.commit({
    'docs/onboarding-checklist.md': '# Start\n',
    'README.md': '- [ ] Translate receipts into Welsh\n\n\n\n\nWe translate all receipts into Welsh.\n',
  })
  const packets = box.packets(SHOP)
  expect(withText(packets, 'onboarding').likeFiles).toEqual([{ file: 'docs/onboarding-checklist.md', isNewer: true }])
  expect(texts(withText(packets, 'Welsh').evidence)).toEqual(['We translate all receipts into Welsh.'])
  expect(withText(packets, 'Gift').evidence).toMatchObject([{ file: '.claude/memory/done.md' }])
})

test('finished work is a claim if it names code', () => {
  const named = '- [x] Rounding, in `src/round.ts`'
  expect(texts(shop(said(named, '- [x] Talk to the owner')).packets())).toEqual([named])
})

test('a verdict lapses when a count changes, or what was absent or open comes', () => {
  const claims = ['There are 2 tests.', 'We do without Redis for the time being.', '- [ ] Onboarding checklist']
  const box = shop({ ...said(...claims), 'a.test.ts': "it('a', run)\nit('b', run)\n" })
  box.judge(box.packets(), 'true')
  box.commit({ 'src/other.ts': 'export const colours = []\n', 'docs/colours.md': 'Red.\n' })
  expect(box.packets()).toEqual([])
  box.commit({
    'b.test.ts': "it('c', run)\n",
    'src/store.ts': "connect('redis')\n",
    'docs/onboarding-checklist.md': '# Start\n',
  })
  expect(texts(box.packets())).toEqual(claims.sort())
})

test('no secret in a page, a manifest or the name of a file is shown', () => {
  const key = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'}`
  const box = shop({
    ...said('- [ ] Rotate the courier login', 'Run `npm run ship`.', 'Old labels are in `labels/`.'),
    'README.md': `We rotate the courier login, now ${key}\n`,
    'package.json': manifest({ scripts: { ship: `ship --with ${key}` } }),
    [`notes/courier-login ${key}.txt`]: 'a\n',
    [`labels/${key}.txt`]: 'a\n',
  })
  box.commit({ [`labels/${key}.txt`]: null })
  const { stdout } = box.run(['review', '--all'])
  for (const start of ['login, now ', '--with ', 'courier-login ', 'deleted or moved: labels/'])
    expect(stdout).toContain(`${start}▒`)
  expect(stdout).not.toContain('ghp_')
})

test('any mix of terms and signs gives packets', () => {
  const piece = fc.constantFrom(
    ...'` ** / /api/ :id { [ ( * ? + \\ @ -- - a-b C++ Node.js React 12 tests lines npm run make = . $ é'.split(' '),
    ' ',
  )
  const passage = fc.array(piece, { minLength: 2, maxLength: 14 }).map((pieces) => `Some say ${pieces.join('')} too.`)
  const passages = [...new Set(fc.sample(passage, 300))]
  const box = shop({ ...said(...passages), 'src/api.ts': "app.get('/api/a-b/:id', run)\n" })
  box.commit({ 'src/api.ts': "app.get('/api/b', run)\n" })
  expect(texts(box.packets())).toEqual(passages.sort())
})
