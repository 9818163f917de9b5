// Where the tokens of CSS Syntax 3 §4.3 end. Only those that can hold or hide a URL are ever read.
import type { Escapes } from './layer.js'
import { past } from './search.js'

const BACKSLASH = 0x5c
const AFTER_BACKSLASH = '[\\da-fA-F]{1,6}(?:\\r\\n|[ \\t\\n\\r\\f])?'
/** In a string, a backslash can also hide a newline (§4.3.5). Elsewhere it cannot (§4.3.8). */
const STRING_ESCAPE = new RegExp(`\\\\(?:${AFTER_BACKSLASH}|\\r\\n|[^])`, 'y')
const ESCAPE = new RegExp(`\\\\(?:${AFTER_BACKSLASH}|[^\\n\\r\\f]|$)`, 'y')

/** §4.3.7, and NUL (§3.3). */
export const CSS_ESCAPES: Escapes = {
  pattern: new RegExp(`${STRING_ESCAPE.source}|\\\\$|\\0`, 'g'),
  decode(written) {
    if (written.length === 1) return '\ufffd'
    const codePoint = /^\\[\da-f]/i.test(written) ? Number.parseInt(written.slice(1), 16) : undefined
    if (codePoint === undefined) return written.replace(/^\\[\n\r\f]*/, '').replace('\0', '\ufffd')
    return codePoint === 0 || codePoint > 0x10ffff ? '\ufffd' : String.fromCodePoint(codePoint).toWellFormed()
  },
}

const NAME = /[\w\0\x80-\uffff-]*/y
const IN_DOUBLE_QUOTES = /[^"\\\n\r\f]*/y
const IN_SINGLE_QUOTES = /[^'\\\n\r\f]*/y
const IN_URL = /[\0!#-&*-[\]-~\x80-\uffff]*/y
const IN_BAD_URL = /[^)\\]*/y
const WHITESPACE = /[ \t\n\r\f]*/y

/** Runs and escapes take turns in a loop, because a repeated group would overflow the expression's stack. */
function pastEscaped(run: RegExp, escaped: RegExp, text: string, start: number): number {
  let index = past(run, text, start)
  while (index < text.length && text.charCodeAt(index) === BACKSLASH) {
    const next = past(escaped, text, index)
    if (next === index) break
    index = past(run, text, next)
  }
  return index
}

/** Where the name that goes on to `end` starts, if it has no escape so far and starts at `floor` or later. */
export function nameStart(text: string, floor: number, end: number): number {
  let index = end
  for (; index > floor; index--) {
    const code = text.charCodeAt(index - 1)
    const isAlphanumeric = ((code | 0x20) - 0x61) >>> 0 < 26 || (code - 0x30) >>> 0 < 10
    if (!isAlphanumeric && code !== 0x2d && code !== 0x5f && code !== 0 && code < 0x80) break
  }
  return index
}

export const nameEnd = (text: string, start: number): number => pastEscaped(NAME, ESCAPE, text, start)
export const whitespaceEnd = (text: string, start: number): number => past(WHITESPACE, text, start)
/** Where the value of an unquoted URL stops (§4.3.6). */
export const urlEnd = (text: string, start: number): number => pastEscaped(IN_URL, ESCAPE, text, start)

/** Where the value of the string that opens at `quote` stops: at its other quote, a newline or the end (§4.3.5). */
export function stringEnd(text: string, quote: number): number {
  return pastEscaped(text[quote] === '"' ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES, STRING_ESCAPE, text, quote + 1)
}

/** The `)` that closes a URL with a forbidden character in it, or the end of the text (§4.3.14). */
export const badUrlEnd = (text: string, start: number): number => pastEscaped(IN_BAD_URL, STRING_ESCAPE, text, start)
