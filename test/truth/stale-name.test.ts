import { pathToFileURL } from 'node:url'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { openWorkspace } from '../../dist/index.js'
import { NOW, sandbox } from '../support/sandbox.js'

const noteOf = (...passages) => ({ 'CLAUDE.md': `${passages.join('\n\n')}\n` })
const naming = (...names) => noteOf(...names.map((name) => `It goes through \`${name}\`.`))
const nameIn = ({ message }) => /(\w+) (?:is )?no longer/.exec(message)?.[1]
const found = (box, options) => box.findings('stale-name', options)
const gone = async (box, options) => (await found(box, options)).map(nameIn)
const helps = async (box, options) => (await found(box, options)).map(({ help }) => help.replace(/ \(\d{4}-.*?\)/, ''))
const short = (box, revision = 'HEAD') => box.git('rev-parse', '--short=7', revision).trim()
const declaring = (...names) => names.map((name) => `export function ${name}(input) {\n  return input\n}\n`).join('')

/** Names that start with `own` are declared, and those that start with `not` only look so. */
const SOURCES = {
  'a.ts': `import { notImported } from 'x'
const notRequired = require('y')
export default abstract class OwnClass<T> extends NotBase {
  private readonly ownField = 1
  async ownMethod(notParameter: string) {
    const notLocal = notCalled(process.env.OWN_VARIABLE)
    notCalledWithBlock(function () {
    })
  }
  ownPlainMethod(a, b) {
  }
  override notOverridden() {
  }
}
// function notCommented() {}
export type OwnType = 1
export const ownArrow = async () => 1`,
  'b.d.ts': 'interface NotTyping {}',
  'OwnComponent.vue': '<template><p /></template>',
  'c.py': `OWN_LIMIT = 3
class OwnModel(NotParent):
    __tablename__ = "own_rows"
    async def own_def(self):
        not_local = os.getenv("OWN_PYTHON")
        self._own_state = 1`,
  'd.go': 'type OwnStruct struct{}\nfunc (s *S) OwnGoMethod() {\n\tnotShort := 1\n}\nconst (\n\tOwnGrouped = 1\n)',
  'e.rs':
    'pub(crate) async fn own_fn() {\n    let not_bound = 1;\n}\npub trait OwnTrait {}\nstatic mut OWN_STATIC: u8 = 0;',
  'f.cs': `public sealed record OwnRecord(int Id);
    public Dictionary<string, int> OwnProperty { get; }
    private static async Task<int[]> OwnTask<T>(T x)
        return NotReturned(x);
        var notVar = new NotBuilt();`,
  'g.java': `public @interface OwnAnnotation {}
  private static final int OWN_JAVA = 1;
  @Override
  public void notInherited() {
  public <T> List<T> ownGeneric(T t) {`,
  'h.kt':
    'data class OwnData(val a: Int)\nsuspend fun String.ownExtension() {\n    val notValue = 1\n}\n    const val OWN_KOTLIN = 1',
  'i.swift':
    '@MainActor final class OwnStore {\n    @Published var ownItems = []\n    class func ownFactory() {\n        let notLet = 1',
  'j.rb': 'module Shop::OwnModule\n  OWN_RUBY = ENV.fetch("OWN_FETCHED")\n  def self.own_query?\n    not_assigned = 1',
  'k.php':
    'final class OwnController {\n  private ?int $ownCount;\n  public static function ownAction() {\n    $notDollar = 1;',
  'l.prisma': 'model OwnAccount {\n  notColumn Int\n}',
}

test('each language tells what it declares from what it uses, also with CRLF and a byte-order mark', async () => {
  const names = [
    ...JSON.stringify(SOURCES)
      .replace(/\\[nt]/g, ' ')
      .matchAll(/\b_?(?:own|not)\w+/gi),
  ].map(([name]) => name)
  const files = (text) => Object.fromEntries(Object.entries(SOURCES).map(([file, source]) => [file, text(source)]))
  for (const saved of [(source) => `${source}\n`, (source) => `\ufeff${source.replaceAll('\n', '\r\n')}`]) {
    const box = sandbox().commit({ ...files(saved), ...naming(...names) })
    expect(await gone(box)).toEqual([])
    const own = names.filter((name) => /^_?own/i.test(name))
    expect(await gone(box.write(files(() => null)))).toEqual(own)
    expect(await gone(box.commit())).toEqual(own)
  }
})

test('code, strings and file names keep a name alive; comments, prose and other checkouts do not', async () => {
  const alive = [
    'inString',
    'inUrl',
    'inConfig',
    'inNewFile',
    'inLatin',
    'afterOpener',
    'AsFile',
    'inIgnoredButTracked',
  ]
  const dead = ['inComment', 'inBlock', 'inDocstring', 'inLog', 'inIgnored', 'inVerdicts', 'inClone', 'asPart']
  const box = sandbox()
    .commit({
      'a.ts': declaring(...alive, ...dead),
      'out/kept.js': 'inIgnoredButTracked()',
      ...naming(...alive, ...dead),
    })
    .commit({
      '.gitignore': 'out/\n',
      'a.ts': `call('inString', "http://x/inUrl") // inComment\n/*\n inBlock */ hasPart(asParts)\n`,
      'b.py': 'def f():\n    """Like inDocstring."""\n',
      'c.yaml': 'handler: inConfig\n',
      'd.js': Buffer.from('"\xe9"; inLatin()', 'latin1'),
      'e.jsx': `${'<p> /* </p>'.repeat(50_000)}\n<afterOpener />`,
      'AsFile.tsx': 'export default () => null\n',
      'run.log': 'inLog\n',
      '.brainlint-notes.json': '["inVerdicts"]',
    })
    .write({ 'new.ts': 'inNewFile()', 'out/a.js': 'inIgnored()', 'copy/.git': 'gitdir: x', 'copy/a.ts': 'inClone()' })
  expect(await gone(box)).toEqual(dead)
})

test('only a claim about today is judged', async () => {
  const silent = [
    'The `Ledger.nameA(code)` method was removed.',
    'Dropped in the same change: `nameB`, nameC and `nameD`.',
    'It offers neither `nameE()` nor `nameF()`.',
    'Renamed: nameG → otherName.',
    '## Lessons\nI built `nameH` on a wrong guess.',
    '- [x] Wire up `nameI`',
    'Call `nameJ`.\n\nThe `nameJ` helper is gone.',
    'See src/nameK.ts and `nameK/`.',
  ]
  const judged = ['Rows are written to `nameL`.', 'If `nameM` fails, retry `nameM`.', '`nameN(text)` → `tokenList`.']
  const names = [...'ABCDEFGHIJKLMN'].map((letter) => `name${letter}`)
  const box = sandbox().commit({ 'a.ts': declaring(...names), ...noteOf(...silent, ...judged) })
  expect(await gone(box.commit({ 'a.ts': '' }))).toEqual(['nameL', 'nameM', 'nameN'])
})

test('a finding names the commit, and what stands in the place today', async () => {
  const box = sandbox().commit({ 'a.ts': declaring('sumBasket', 'keepMe'), ...naming('sumBasket', 'keepMe') })
  box.write({ 'a.ts': declaring('priceOrder', 'keepMe') })
  expect(await helps(box)).toEqual(['It was removed from a.ts since the last commit, and priceOrder took its place.'])
  const first = short(box.commit())
  box.commit({ 'a.ts': declaring('priceCart', 'keepMe') })
  expect(await helps(box)).toEqual([`It was removed from a.ts in ${first}, and priceCart took its place.`])
  box.commit({ 'a.ts': declaring('keepMe') })
  expect(await helps(box)).toEqual([`It was removed from a.ts in ${first}.`])
})

test('callers show a rename that came with a move', async () => {
  const user = (name) => `const store = new ${name}()\n`
  const box = sandbox().commit({
    'old.ts': 'export class UserStore {}\n',
    'use.ts': user('UserStore'),
    ...naming('UserStore'),
  })
  box.commit({ 'old.ts': null, 'new.ts': 'export class AccountStore {}\n', 'use.ts': user('AccountStore') })
  expect(await helps(box)).toEqual([expect.stringContaining('AccountStore took its place')])
  expect(await gone(box.write(noteOf('For `UserStore` read `AccountStore`.')))).toEqual([])
})

test('a name that a note took up after it went is a warning only in a plain statement', async () => {
  const box = sandbox().commit({
    'a.ts': declaring('earlyName', 'lateName', 'statedName'),
    ...noteOf('Mind earlyName here.'),
  })
  box
    .commit({ 'a.ts': '' })
    .commit(noteOf('Mind earlyName here.', 'Mind lateName here.', 'The total comes from `statedName`.'))
  expect((await found(box)).map(({ severity }) => severity)).toEqual(['warning', 'info', 'warning'])
})

test('a class that went with the file on its line is left to stale-path', async () => {
  const box = sandbox().commit({
    'src/a.ts': 'class OldStore {}\n',
    'src/b.ts': '',
    ...noteOf('`OldStore` is in `src/a.ts`.'),
  })
  box.commit({ 'src/a.ts': null })
  expect((await box.findings(['stale-name', 'stale-path'])).map(({ rule }) => rule)).toEqual(['stale-path'])
  expect(await gone(box)).toEqual(['OldStore'])
})

describe('migrations', () => {
  const made = (...tables) =>
    tables.map((table) => `CREATE TABLE IF NOT EXISTS "public"."${table}" (id int);\n`).join('')

  test('are replayed in every common layout, without history', async () => {
    const box = sandbox({
      'prisma/20260101_init/migration.sql': made('by_folder'),
      'prisma/20260202_tidy/migration.sql': 'drop table "by_folder";',
      'flyway/V1__init.sql': made('by_version', 'now_column', 'only_undone'),
      'flyway/V1_1__tidy.sql':
        'RENAME TABLE `by_version` TO step_one; DROP TABLE now_column; ALTER TABLE a ADD COLUMN now_column int;',
      'flyway/V10__more.sql': 'ALTER TABLE step_one RENAME TO step_two;',
      'flyway/U1__init.sql': 'DROP TABLE only_undone;',
      'goose/1_a.sql': made('in_section', 'only_reset'),
      'goose/2_b.sql': '-- +goose Up\nSELECT 1;\n-- +goose Down\nDROP TABLE in_section;',
      'goose/reset.sql': 'DROP TABLE only_reset;',
      ...naming('by_folder', 'by_version', 'now_column', 'only_undone', 'in_section', 'only_reset'),
    })
    expect(await helps(box)).toEqual([
      'prisma/20260202_tidy/migration.sql dropped it.',
      'flyway/V1_1__tidy.sql renamed it, and it is now step_two.',
    ])
  })

  test('name the commit that brought the last step', async () => {
    const box = sandbox().commit({ 'db/1.sql': made('late_fees'), ...naming('late_fees') })
    box.write({ 'db/2.sql': 'DROP TABLE late_fees;' })
    expect(await helps(box)).toEqual(['db/2.sql dropped it since the last commit.'])
    expect(await helps(box.commit().commit())).toEqual([`db/2.sql dropped it in ${short(box, 'HEAD~')}.`])
  })
})

describe('with less to go on, it says what it could not check', () => {
  const cloneOf = (...flags) => {
    const origin = sandbox()
      .commit({
        'lib/a.ts': declaring('firstName', 'secondName', 'keepMe'),
        ...naming('firstName', 'secondName', 'keepMe'),
      })
      .commit({ 'lib/a.ts': declaring('secondName', 'keepMe') })
      .commit({ 'lib/a.ts': declaring('keepMe') })
    origin.git('config', 'uploadpack.allowFilter', 'true')
    const box = sandbox()
    box.git('clone', '-q', ...flags, pathToFileURL(origin.root).href, '.')
    return box
  }
  const outcome = async (box) => {
    const { findings, notices } = await box.lint({ rules: ['stale-name'], cache: true })
    return [findings.map(nameIn), ...notices]
  }

  test('without git', async () => {
    const box = sandbox(naming('firstName'))
    expect(await outcome(box)).toEqual([[]])
    expect(await outcome(box.write({ 'a.ts': '' }))).toEqual([[], expect.stringContaining('no git history')])
  })

  test('in a shallow clone', async () => {
    expect(await outcome(cloneOf('--depth=2'))).toEqual([['secondName'], expect.stringContaining('shallow clone')])
  })

  test('in a sparse checkout', async () => {
    expect(await outcome(cloneOf('--sparse'))).toEqual([[], expect.stringContaining('sparse checkout')])
  })

  test('in a partial clone, from which it fetches nothing', async () => {
    const box = cloneOf('--filter=blob:none')
    const objects = box.git('count-objects', '-v')
    expect(await outcome(box)).toEqual([[], expect.stringContaining('partial clone')])
    expect(box.git('count-objects', '-v')).toBe(objects)
    box.git('log', '-p')
    expect(await outcome(box)).toEqual([['firstName', 'secondName']])
  })
})

test('under --staged the index counts, and not the disk', () => {
  const box = sandbox().commit({
    'a.ts': declaring('oneName'),
    'b.ts': declaring('otherName'),
    ...naming('oneName', 'otherName'),
  })
  box.write({ 'a.ts': '' }).git('add', 'a.ts')
  box.write({ 'a.ts': declaring('oneName'), 'b.ts': '' })
  expect(box.json(['--staged', '--rule', 'stale-name']).findings.map(nameIn)).toEqual(['oneName'])
})

test('whatever happens to the code, the cache and a live workspace answer as a fresh run does', async () => {
  const names = ['oneName', 'twoName', 'redName']
  const step = fc.record({
    file: fc.constantFrom('a.ts', 'b.ts'),
    declared: fc.subarray(names),
    after: fc.constantFrom('nothing', 'commit', 'commit', 'amend', 'merge'),
  })
  let seen = 0
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), async (steps) => {
    const box = sandbox()
      .commit({ 'a.ts': declaring(...names), 'b.ts': '', ...naming(...names) })
      .commit()
    const live = await openWorkspace({ cwd: box.root, paths: ['.'], now: NOW, cache: false, rules: ['stale-name'] })
    for (const [at, { file, declared, after }] of steps.entries()) {
      if (after === 'merge') box.git('checkout', '-q', '-b', `side${at}`)
      box.write({ [file]: declaring(...declared) })
      if (after !== 'nothing') box.commit({}, ...(after === 'amend' ? ['--amend'] : []))
      if (after === 'merge') {
        box.git('checkout', '-q', 'main')
        box.git('merge', '-q', '--no-ff', '--no-edit', `side${at}`)
      }
      live.invalidate([file])
      const fresh = await found(box)
      seen += fresh.length
      expect(await found(box, { cache: true })).toEqual(fresh)
      expect((await live.snapshot()).findings).toEqual(fresh)
    }
  })
  await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 2) })
  expect(seen).toBeGreaterThan(0)
})

test('a line that tells of a removal is doubted if it was written as the name went', async () => {
  const line = (name) => `The check that \`${name}\` did is gone from the hot path.`
  const box = sandbox()
    .commit({ 'a.ts': declaring('oldGuard', 'oldSieve', 'kept'), ...noteOf('Call `oldGuard`.', line('oldSieve')) })
    .commit({ 'a.ts': declaring('kept'), ...noteOf(line('oldGuard'), line('oldSieve')) })
  expect((await found(box)).map(({ severity }) => severity)).toEqual(['info', 'warning'])
})
