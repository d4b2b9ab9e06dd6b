import { groupBy, memoize, oncePer } from '../../base/collections.js'
import { baseName, isInside } from '../../base/paths.js'
import { matchesOf } from '../../base/text/matches.js'
import { countOf, formatNumber, listOf, NUMBER_WORDS } from '../../base/text/phrases.js'
import type { CodeSheet, Project } from './project.js'
import type { Inquiry } from './question.js'
import { bareName, isComment, isSample, ROUTE_DECLARATION } from './sources.js'
import type { Spot } from './whereabouts.js'
import { stemsOf } from './words.js'

/** A count of something that a passage counts, or says that there is none of. */
export interface Tally {
  text: string
  /** The whole and its parts. */
  counts: number[]
  /** One of the things that were counted. */
  sample?: Spot
}

/** Something that is no file, and that one line of code shows. */
interface Construct {
  label: string
  spoken: RegExp
  line: RegExp
  isIn(path: string): boolean
}

const isLive = (path: string): boolean => !isSample(path)
const CONSTRUCTS: readonly Construct[] = [
  {
    label: 'test cases',
    spoken: /\b(?:tests?|specs)\b(?! (?:files|suites))/i,
    line: /^\s*(?:(?:it|test|testWidgets)(?:\.each\b|(?:\.(?:only|skip|concurrent))?\(\s*(?:["'`]|$))|it ["']|(?:async )?def test_|func [Tt]est[A-Z_]|(?:public )?function test|@(?:Parameterized)?Test\b|#\[(?:\w+::)?test\b|\[(?:Fact|Theory|Test|TestMethod|UnityTest)\b)/,
    isIn: (path) => isSample(path) || path.endsWith('.rs'),
  },
  { label: 'route declarations', spoken: /\b(?:endpoints|routes)\b/i, line: ROUTE_DECLARATION, isIn: isLive },
  {
    label: 'table declarations',
    spoken: /\b(?:tables|models|entities)\b/i,
    line: /^\s*(?:create table\b|create_table\b|model \w+ \{|__tablename__|@Entity\b|class \w+\((?:models|db)\.Model\))|= (?:pg|sqlite|mysql)Table\(/i,
    isIn: isLive,
  },
  {
    label: 'Python functions with type hints',
    spoken: /\btype (?:hint|annotation)s?\b/i,
    line: /^\s*(?:async )?def \w+\(.*(?:\w: *[A-Za-z]|\) *->)/,
    isIn: (path) => path.endsWith('.py'),
  },
  { label: 'uses of the type any', spoken: /`any`|\bany types?\b/, line: /(?::|\bas) any\b/, isIn: isLive },
]

const NUMBER = String.raw`(?<![\w.#-])(?:\d[\d,]{0,5}|${NUMBER_WORDS.slice(2).join('|')})\+?`
/** "12 API routes", "Endpoints (11 total)" and "Tests: 76": the words that may say what is counted. */
const COUNTED = new RegExp(
  String.raw`${NUMBER}\** (?=((?:(?!(?:and|or|of|in|for|with) )[A-Za-z][\w-]* ){0,3}[a-z]{3,}))|\b([a-z]{3,}s)\**(?::\**| \(| \|) ?${NUMBER}(?![\w.%])`,
  'gi',
)
const LENGTH = /\d\+?k? (?:lines|loc)\b|\d ?(?:行|строк|líneas|linhas|Zeilen|lignes)/i
const DENIAL = /\b(?:no|not|none|never|zero|lacks?|without|missing)\b/i
const FEW_STEMS = 6
const MOST_PARTS = 4
const MOST_FILES = 8
const LEAST_NAMESAKES = 2

/** The true counts of what a passage counts. */
export function talliesFor({ text, context }: { text: string; context: string }, inquiry: Inquiry): Tally[] {
  const { project, mentions, files, own } = inquiry
  const counted = matchesOf(COUNTED, text.replace(/`[^`\s]*` (?=[a-z]+s\b)/g, '')).map(
    ([, after, before]) => after ?? before ?? '',
  )
  // "Not used" says it of its heading.
  const denied = DENIAL.test(text) && own.size <= FEW_STEMS ? [text, context.split(' > ').at(-1) ?? ''] : []
  const places = mentions.flatMap(({ paths }) => (paths.length === 1 ? paths : []))
  const constructs = CONSTRUCTS.filter(({ spoken }) => [...counted, ...denied].some((words) => spoken.test(words)))
  const kinds = counted
    .filter((words) => !constructs.some(({ spoken }) => spoken.test(words)))
    .flatMap((words) => words.split(' ').find((word) => /[a-z]{3}s$/.test(word)) ?? [])
  return [
    ...(LENGTH.test(text) ? files.slice(0, MOST_FILES).map(({ sheet }) => lengthOf(sheet)) : []),
    ...constructs.flatMap((construct) => tallyOf(construct, places, project, counted.length === 0)),
    ...(kinds.length > 0 ? places.slice(0, MOST_PARTS).flatMap((place) => filesBelow(place, project)) : []),
    ...[...new Set(kinds)].flatMap((word) => filesCalled(word, project)),
  ]
}

function lengthOf({ path, lines }: CodeSheet): Tally {
  const count = lines.length - Number(lines.at(-1) === '')
  return { text: `${path} has ${countOf(count, 'line')}`, counts: [count] }
}

const spotsOf = oncePer((project: Project) =>
  memoize(({ line, isIn }: Construct) =>
    project
      .sheets()
      .filter(({ path }) => isIn(path))
      .flatMap((sheet) =>
        sheet.lines.flatMap((text, at): Spot[] =>
          text.length < 300 && line.test(text) && !isComment(text) ? [[sheet, at]] : [],
        ),
      ),
  ),
)

function tallyOf(construct: Construct, places: readonly string[], project: Project, isDenied: boolean): Tally[] {
  const all = spotsOf(project)(construct)
  const within = all.filter(([{ path }]) => places.some((place) => isInside(place, path)))
  const spots = within.length > 0 ? within : all
  // None may only mean that they are written in a way that is not known here.
  if (spots.length === 0) return []
  const parts = partsOf(spots.map(([{ path }]) => path))
  const where = parts.map(([place, count]) => (parts.length > 1 ? `${count} in ${baseName(place)}` : `in ${place}`))
  return [
    {
      text: `${construct.label}: ${formatNumber(spots.length)} (${listOf(where, { most: MOST_PARTS })})`,
      counts: [spots.length, ...parts.map(([, count]) => count)],
      sample: isDenied ? spots[0] : undefined,
    },
  ]
}

/** How many of some paths lie in each place, at the first depth that tells them apart. */
function partsOf(paths: readonly string[]): [place: string, count: number][] {
  const counts = [...groupBy(paths, (path) => path)].map(([path, own]) => ({ steps: path.split('/'), own }))
  for (let depth = 1; ; depth++) {
    const groups = groupBy(counts, ({ steps }) => steps.slice(0, depth).join('/'))
    if (groups.size > 1 || counts.every(({ steps }) => steps.length <= depth))
      return [...groups]
        .map(([place, some]): [string, number] => [place, some.reduce((sum, { own }) => sum + own.length, 0)])
        .sort(([, a], [, b]) => b - a)
  }
}

/** A folder's listing counts only its own entries. */
function filesBelow(folder: string, { paths, entriesOf }: Project): Tally[] {
  if (!entriesOf(folder)?.some((entry) => entry.endsWith('/'))) return []
  const below = paths().filter((path) => path.startsWith(`${folder}/`))
  const kinds = [...groupBy(below, (path) => /\.\w+$/.exec(path)?.[0])].sort(([, a], [, b]) => b.length - a.length)
  const parts = listOf(
    kinds.map(([ending, own]) => `${own.length} ${ending}`),
    { most: MOST_PARTS },
  )
  return [
    {
      text: `files at any depth of ${folder}: ${formatNumber(below.length)} (${parts})`,
      counts: [below.length, ...kinds.map(([, own]) => own.length)],
    },
  ]
}

const byLastWord = oncePer((project: Project) =>
  groupBy(
    project.sheets().flatMap(({ path, worth }) => (worth === 1 ? [path] : [])),
    (path) => stemsOf(/[A-Z]?[a-z]+$/.exec(bareName(path))?.[0] ?? '').at(-1),
  ),
)

/** "9 controllers" are the files such as `UserController.java`, wherever they lie. */
function filesCalled(word: string, project: Project): Tally[] {
  const paths = byLastWord(project).get(stemsOf(word).at(-1) ?? '') ?? []
  if (paths.length < LEAST_NAMESAKES) return []
  const names = listOf(paths.map(baseName), { most: MOST_PARTS })
  return [{ text: `files named as ${word}: ${formatNumber(paths.length)} (${names})`, counts: [paths.length] }]
}
