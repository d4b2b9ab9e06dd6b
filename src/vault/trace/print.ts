// A print is a number of 53 bits that stands for a value. Two values with one print are taken to be equal.

export const ABSENT = 0
export const FALSE = 1
export const TRUE = 2
/** It equals no print, not even itself, so the value counts as changed whenever it is worked out again. */
export const UNKNOWN = Number.NaN

// A larger value costs more to print than to treat as changed.
export const PARTS_OF_VALUE = 24
const PARTS_OF_ROW = 100

export type Printer = (value: unknown, mostParts?: number) => number

/** Makes a function that prints plain data. Any other object must have a number, or the print is unknown. */
export function printer(numberOf: (value: object) => number | undefined): Printer {
  let low = 0
  let high = 0
  let partsLeft = 0

  const mix = (word: number): void => {
    low = Math.imul(low ^ word, 0x9e3779b1)
    low ^= low >>> 15
    high = Math.imul(high ^ word, 0x85ebca6b)
    high ^= high >>> 13
  }

  const mixText = (text: string): void => {
    mix(text.length)
    // Two code units make one word.
    for (let at = 0; at < text.length; at += 2)
      mix(at + 1 < text.length ? text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16) : text.charCodeAt(at))
  }

  // Each kind of part starts with a tag of its own.
  const take = (part: unknown): boolean => {
    if (--partsLeft < 0) return false
    if (typeof part === 'string') {
      mix(-1)
      mixText(part)
    } else if (typeof part === 'number' && (part | 0) === part) {
      mix(-2)
      mix(part)
    } else if (typeof part === 'object' && part !== null) return takeObject(part)
    else if (typeof part === 'function' || typeof part === 'symbol') return false
    else {
      mix(-3)
      mixText(String(part))
    }
    return true
  }

  const takeObject = (part: object): boolean => {
    if (Array.isArray(part)) {
      mix(-4)
      mix(part.length)
      if (part.length > partsLeft) return false
      for (let at = 0; at < part.length; at++) if (!take(part[at])) return false
      return true
    }
    if (Object.getPrototypeOf(part) !== Object.prototype) {
      const number = numberOf(part)
      mix(-5)
      mix(number ?? 0)
      return number !== undefined
    }
    mix(-6)
    for (const name in part) {
      const field = (part as Record<string, unknown>)[name]
      if (field === undefined) continue
      mixText(name)
      if (!take(field)) return false
    }
    mix(-7)
    return true
  }

  return (value, mostParts = PARTS_OF_ROW) => {
    if (value === undefined) return ABSENT
    if (typeof value === 'boolean') return value ? TRUE : FALSE
    low = 0x1b873593
    high = 0x27d4eb2f
    partsLeft = mostParts
    return take(value) ? (high >>> 12) * 2 ** 32 + (low >>> 0) + TRUE + 1 : UNKNOWN
  }
}
