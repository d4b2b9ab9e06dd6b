import type { Span } from '../../base/text/span.js'
import { hintBeside } from './beside.js'
import { firm, type Hint, weak } from './evidence.js'
import { fieldIn, momentIn, proseOf, withoutOpeningDate } from './labels.js'
import { type Cues, wordsFor } from './words.js'

const REACH = 400
/** The end of a sentence, a cell or a block. A wrapped line goes on. */
const BOUNDARY =
  /(?<!\be\.g|\bi\.e|\bvs|^\s*\d+)[.!?][*_)]*\s+|[。！？]| \| |\n(?<=^#{1,6} .*\n)(?=\w)|\n\s*(?:\n|---\n|[-+*|>] |#+ |\d+[.)] |(?=\*\*|[\w-]+: ))/gm
const OPEN_STATUS = /\bnot yet\b|\b(?:is|are|still) (?:planned|pending|unbuilt)\b|(?:\bnot|n't) \w+ yet\b/
/** "Added a test", with no subject, is an entry of a diary. "Used by" and "Defined in" describe. */
const OPENS_IN_PAST =
  /^[\W\d]*(?:[^:§]{1,30}:\W*|[^—§]{1,40}\*\* — )?(?:we |i )?(?:added|built(?! (?:around|upon|using|for|as|to) )|created|updated|fixed|implemented|refactored|modified|changed|edited|wrote|rewrote|ran|verified|tested|extracted|migrated|(?!shared|related|required|removed|deleted|dropped)[a-z]{3,}[^e]ed(?= (?:the|an?|§[^.]* and \w+ed) )) (?!by|in|at|on|from|with|via|when|automatically)/
/** The name ends the object of a verb of removal, with no word between that leads on to another thing. */
const FAR_OBJECT =
  /(?<!never |not |n't )\b(?:remov|delet|replac)(?:ed|ing)(?: (?!(?:from|in|into|to|with|by|and|for|of|on|at)\b)[\w.-]+){1,6} \W*$/
/** The name stands in the condition, and not in what follows from it. */
const CONDITION =
  /^\W*(?:if|unless) (?!you\b)[^,:]*\b(?:contains?|has|have|exists?|is an?|finds?) \W*$|\bcheck (?:for|if|whether) \W*$/
/** "The earlier layout kept it in x" needs no verb that is known to be past. */
const EARLIER_STATE =
  /\b(?:the|an|our) (?:earlier|previous|prior|former|old|original) (?:\w+ )?(?:\w{3,}ed|kept|put|held)\b/
/** A quotation of what a program says is still open. It may hold several sentences. */
const IN_OUTPUT = /\b(?:outputs?|prints?|replies|responds|returns|answers)(?: [\w*]+){0,4}: ["“][^"”\n]*$/i
/** Brackets that open with "e.g." are still open. */
const IN_EXAMPLE = /[(（](?:e\.g\.|for example|z\. ?B\.|例[如え:：]|예[:시])[^()（）\n]*$/i
const NO_MORE = /\b(?:gone|replaced|renamed|no longer)\b/
const PAST_VERB = /\b(?:was|were|had|did|lived|(?:we|i) used)\b/
const STATES = /\b(?:is|are|lives?|see|uses?|must|always)\b/
const PRESENT_VERB = /\b(?:is|are|has|have|must|should|lives?|see|use|run|now)\b/

/** The word or the code span at an offset. */
export function wordAt(text: string, offset: number): Span {
  const before = /[^\s`]*$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0] ?? ''
  const after = /^`?[^\s`]*?(?=[.,;:)]*(?:[\s`]|$))/.exec(text.slice(offset, offset + 200))?.[0] ?? ''
  return { start: offset - before.length, end: offset + after.length }
}

/** What a sentence says of a name in it, or of itself if the span is all of it. */
export function hintInSentence(text: string, span: Span, cues: Cues, isDateDemanded: boolean): Hint | undefined {
  const cutOff = /[\w./-]*$/.exec(text.slice(Math.max(0, span.start - 100), span.start))?.[0] ?? ''
  const at = { start: span.start - cutOff.length, end: span.end }
  const words = wordsFor(cues)
  const own = text.slice(at.start, Math.min(at.end, at.start + REACH))
  const lead =
    text
      .slice(Math.max(0, at.start - REACH), at.start)
      .split(BOUNDARY)
      .at(-1) ?? ''
  const [tail = ''] = /[.!?。]$/.test(own) ? [] : text.slice(at.end, at.end + REACH).split(BOUNDARY, 1)
  const whole = proseOf(`${lead}${own}${tail}`).replace(/^\s*[-+*] /, '')
  const [label, value = ''] = fieldIn(whole) ?? []
  const isStatusLine = label !== undefined && words.is('status', label) && !value.includes('§')
  if (isStatusLine || OPEN_STATUS.test(proseOf(own))) return firm('status')
  const isWholeSentence = /\s/.test(own) && !/[\w`]/.test(lead + tail)
  const beside = isWholeSentence ? undefined : hintBeside(text, at, cues)
  if (beside) return beside
  const above = text.slice(Math.max(0, at.start - REACH), at.start)
  if (IN_OUTPUT.test(above) || IN_EXAMPLE.test(above)) return weak('example')

  const sentence = isDateDemanded ? withoutOpeningDate(whole) : whole
  // English is read by its grammar above. In another language, the word may be about anything in the sentence.
  if (words.has('gone', sentence.replace(/\b(?:to delete|to remove|removed|deleted|dropped|retired)\b/g, '')))
    return weak('gone')
  // "The pool is in x (PR #15)" only cites where it was learned.
  const isToldInPresent = STATES.test(proseOf(isWholeSentence ? own : lead)) && !PAST_VERB.test(sentence)
  const moment = momentIn(isToldInPresent ? sentence.replace(/\([^()]*\)/g, '') : sentence, words)
  if (moment) return moment
  // "It was x, and now it is y" tells of today from that word on.
  const clause = isWholeSentence
    ? sentence
    : (proseOf(lead)
        .split(/;|\b(?:now|but|today)\b/)
        .at(-1) ?? '')
  const isToldInPast =
    OPENS_IN_PAST.test(clause) ||
    ((PAST_VERB.test(clause) || EARLIER_STATE.test(clause)) && !PRESENT_VERB.test(sentence))
  // In "`x` (formerly `y`)" the word is about the other name.
  const [rest = ''] = proseOf(tail.replace(/^`/, '')).split(/[,;，；]|(?<=\))/)
  if (
    isToldInPast ||
    words.has('past', clause) ||
    (!rest.includes('§') && !/[a-z]{3} [a-z]/.test(rest) && words.has('past', rest))
  )
    return weak('history')
  if (FAR_OBJECT.test(clause.replace(/\s+/g, ' '))) return weak('gone')
  if (words.has('hedge', clause) || CONDITION.test(clause)) return weak('hedge')
  if (isWholeSentence && words.has('example', clause)) return weak('example')
  return words.has('gone', sentence) || NO_MORE.test(sentence) ? weak('removal') : undefined
}
