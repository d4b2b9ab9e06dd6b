import { createHash } from 'node:crypto'

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789'

/** Random-looking text that is the same on every run, so that no made-up key stands in the source. */
export function noise(length, seed = '', alphabet = ALPHANUMERIC) {
  const bytes = createHash('shake256', { outputLength: length }).update(`${seed}${length}`).digest()
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('')
}

const hex = (length, seed) => noise(length, seed, '0123456789abcdef')
const digits = (length, seed) => noise(length, seed, '0123456789')
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')

export function webToken(claims, seed = '') {
  return `${encoded({ alg: 'HS256', typ: 'JWT' })}.${encoded(claims)}.${noise(43, seed)}`
}

export function privateKey(seed = '', label = 'RSA PRIVATE KEY') {
  const lines = [`MII${noise(61, seed)}`, noise(64, `${seed}a`), noise(64, `${seed}b`), `${noise(10, seed)}==`]
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join('\n')
}

/** Makers of keys, by the kind that is reported. */
export const KEYS = {
  'AWS access key': (seed) => `AKIA${noise(16, seed, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`,
  'GitHub token': (seed) => `ghp_${noise(36, seed)}`,
  'GitLab token': (seed) => `glpat-${noise(20, seed)}`,
  'Anthropic key': (seed) => `sk-ant-api03-${noise(40, seed)}_${noise(52, seed)}AA`,
  'OpenAI key': (seed) => `sk-proj-${noise(74, seed)}T3BlbkFJ${noise(74, `${seed}a`)}`,
  'Stripe key': (seed) => `sk_live_${noise(24, seed)}`,
  'Google API key': (seed) => `AIza${noise(35, seed)}`,
  'Slack token': (seed) => `xoxb-${digits(12, seed)}-${digits(13, seed)}-${noise(24, seed)}`,
  'npm token': (seed) => `npm_${noise(36, seed)}`,
  'SendGrid key': (seed) => `SG.${noise(22, seed)}.${noise(43, seed)}`,
  'Shopify token': (seed) => `shpat_${hex(32, seed)}`,
  'Linear key': (seed) => `lin_api_${noise(40, seed)}`,
  'Hugging Face token': (seed) => `hf_${noise(34, seed)}`,
  'JSON Web Token': (seed) => webToken({ sub: 'deploy', iat: 1_790_000_000 }, seed),
}
