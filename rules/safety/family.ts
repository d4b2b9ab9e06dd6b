import type { Rule } from 'brainlint/api'
import elidedContent from './elided-content.js'
import hiddenText from './hidden-text.js'
import secret from './secret.js'

export const safety: Rule[] = [secret, hiddenText, elidedContent]
