import { memoize, oncePer } from '../../base/collections.js'
import { escapeRegExp } from '../../base/globs.js'

/** All the words of standing, as phrases between commas. `*` ends a stem. A config's `cues` adds to a list by its name. */
const WORDS = {
  status: 'status, state, estado, statut, stato, статус, 状态, 狀態, ステータス, 状態, 상태, trạng thái',
  date: 'date, datum, fecha, дата, 日期, 日付, 날짜',
  done: 'done, complete, completed, finished, closed, shipped, released, merged, implemented, resolved, fixed, delivered, erledigt, abgeschlossen, terminé*, fait, completad*, hecho, concluíd*, feito, завершен*, выполнен*, 已完成, 完成, 完了, 완료',
  outdated:
    'superseded, deprecated, archived, retired, obsolete, outdated, historical, abandoned, cancelled, canceled, rejected, veraltet, obsolet*, устарел*, 已废弃, 过时, 已归档',
  gone: 'to delete, to remove, removed, deleted, dropped, retired, gelöscht, entfernt, supprimé*, eliminad*, borrad*, removid*, excluíd*, rimoss*, eliminato, eliminata, verwijderd, usunię*, silindi, đã xóa, đã xoá, удал*, видален*, 删除, 删, 刪除, 刪, 移除, 退役, 废弃, 廢棄, 已清理, 改名, 削除, 廃止, 삭제, 제거',
  history:
    'history, changelog, change log, work log, session log, completion log, progress log, decision log, bug log, release notes, timeline, recent changes, recent work, what changed, changes made, code changes, what was, file modified, files changed, files touched, files modified, files created, changed files, modified files, alternatives, considered, postmortem, post-mortem, verlauf, historique, historial, histórico, история, 历史, 歷史, 变更记录, 更新日志, 履歴, 이력',
  past: 'previously, formerly, originally, initially, historically, used to be, used to have, used to run, used to live, back then, at the time, ago, früher, ehemals, auparavant, anteriormente, раньше, ранее, 以前, 之前, 曾经, 原来, 旧*, 이전, 었음, 였음',
  reason: 'why, reason, incident, root cause, warum, pourquoi, por qué, почему, 原因, 理由, 이유',
  before: 'before, old, was, from, previous, former, original, legacy, vorher, avant, antes, было',
  record:
    'adr, adrs, analysis, audit, audits, review, reviews, critique, report, reports, research, investigation, incident, incidents, retro, retrospective, handoff, handover, minutes, log, tickets, qa, findings, implementation summary, completion summary, 报告, 复盘',
  planned:
    'plan, plans, planned, planning, proposal, proposals, proposed, roadmap, backlog, future, rfc, not started, geplant, prévu*, planead*, planejad*, план, 计划, 規劃, 规划, 計画, 予定, 계획',
  new: 'to create, to be created, to add, new files, new file, not yet, 新建, 待创建',
  example:
    'example, examples, sample, samples, output format, report format, for instance, e.g, beispiel*, exemple*, ejemplo*, exemplo*, например, пример*, 例如, 示例, 比如, 例えば, 예시',
  hedge: 'could, would, might, maybe, perhaps, suppose, assume, imagine, what if',
  foreign:
    'upstream, other repo*, another repo*, sibling repo*, external repo*, other project*, another project, prior art',
  source: 'source, sources, source summary, source summaries, source notes, literature, literature notes, clippings',
  today:
    'current, currently, today, now, since, as of, updated, verified, reviewed, checked, due, deadline, expires, seit, aktuell*, depuis, desde, actual, 当前, 现状, 目前, 現在, 현재',
  work: 'task, tasks, ticket, tickets, issue, issues, bug, bugs, story, stories, epic, epics, feature, features, release, sprint, milestone, phase, plan, plans, spec, specs',
} as const

export type WordList = keyof typeof WORDS
export type Cues = Readonly<Record<string, readonly string[]>>

/** The names of the lists in a config's `cues` that standing reads. */
export const STANDING_CUES: readonly string[] = Object.keys(WORDS)

/** Letters of the scripts that part their words. A Unicode class would take longer to compile than a check takes. */
export const LETTER = 'a-zà-ɏа-яёіїєḁ-ỿ'
const IS_LETTER = new RegExp(`[${LETTER}]`)

/** Each takes text in lower case. */
export interface Words {
  has(list: WordList, text: string): boolean
  /** Nothing but marks and numbers stands before the phrase. */
  opens(list: WordList, text: string): boolean
  /** Nor after it. */
  is(list: WordList, text: string): boolean
  /** It opens or closes a name, and so says what kind of thing is named: "cache audit", but not "how audit hooks work". */
  heads(list: WordList, name: string): boolean
  /** A quick first look, in any letter case: a word of some list may be in the text. Few texts have one. */
  mayBeIn(text: string): boolean
}

export function patternOf(phrases: readonly string[]): string {
  const written = phrases.map((phrase) => phrase.toLowerCase().trim()).filter((phrase) => /[^*]/.test(phrase))
  const sourceOf = (phrase: string): string => {
    if (phrase.endsWith('*')) return `${escapeRegExp(phrase.slice(0, -1))}[${LETTER}]*`
    return escapeRegExp(phrase) + (IS_LETTER.test(phrase.at(-1) ?? '') ? `(?![${LETTER}])` : '')
  }
  const anyOf = (isWord: boolean): string =>
    written
      .filter((phrase) => IS_LETTER.test(phrase.at(0) ?? '') === isWord)
      .map(sourceOf)
      .join('|') || '(?!)'
  return `(?:(?<![${LETTER}])(?:${anyOf(true)})|${anyOf(false)})`
}

/** 已 only marks what follows as done. */
const NO_WORD = `(?:已|[^${LETTER}\\u3040-\\ud7af])*`

export const wordsFor = oncePer((cues: Cues): Words => {
  const phrasesOf = (list: WordList): string[] => [...WORDS[list].split(', '), ...(cues[list] ?? [])]
  // The first letters of a phrase are enough to rule it out. No label is known by a word of `today`, `work` or `hedge`.
  const starts = (STANDING_CUES as WordList[])
    .filter((list) => !['today', 'work', 'hedge', 'record', 'reason', 'source'].includes(list))
    .flatMap(phrasesOf)
    .map((phrase) => phrase.toLowerCase().trim().replace('*', '').slice(0, 7))
  const [plain, other] = [true, false].map((isPlain) =>
    [...new Set(starts.filter((start) => start !== '' && /^\w/.test(start) === isPlain))].map(escapeRegExp).join('|'),
  )
  const anyStart = new RegExp(`(?<![a-z])(?:${plain})|${other}`, 'i')
  const finder = (frame: (phrases: string) => string): Words['has'] => {
    const pattern = memoize((list: WordList) => new RegExp(frame(patternOf(phrasesOf(list)))))
    return (list, text) => pattern(list).test(text)
  }
  return {
    mayBeIn: (text) => anyStart.test(text),
    has: finder((phrases) => phrases),
    opens: finder((phrases) => `^${NO_WORD}${phrases}`),
    heads: finder((phrases) => `^${NO_WORD}${phrases}|${phrases}${NO_WORD}$`),
    is: finder((phrases) => `^${NO_WORD}${phrases}{1,2}${NO_WORD}$`),
  }
})

const WORK = WORDS.work.split(', ')

/** Whether a word in lower case names a kind of work, such as a ticket or a spec. */
export function isWordForWork(word: string, cues: Cues): boolean {
  return WORK.includes(word) || (cues.work?.includes(word) ?? false)
}
