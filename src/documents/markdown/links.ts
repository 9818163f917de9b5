import { decodeHTMLStrict } from 'entities/decode'
import { type Escapes, excerpt, type Layer } from '../layer.js'
import { matchEnd } from './text.js'

const MAX_LABEL_LENGTH = 999
/** CommonMark §6.3 lets a parser limit this; cmark and micromark both stop here. */
const MAX_PARENTHESES = 32

const WHITESPACE = /[ \t\r\n]*/y
const REST_OF_LINE = /[ \t]*(?:\r\n?|\n|$)/y
const BARE_STOP = /\\[\\()]|[()\x7f]|[^\0!-\uffff]/g
const LABEL_STOP = /\\[\\[\]]|[[\]]/g
const ANGLE_STOP = /\\[\\<>]|[<>\r\n]/g
const TITLE_STOPS: Readonly<Record<string, RegExp>> = { '"': /\\[\\"]|"/g, "'": /\\[\\']|'/g, '(': /\\[\\()]|[()]/g }

function decodeNumeric(written: string): string {
  const code = Number(`0${written.slice(2, -1)}`)
  const isScalar = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)
  return isScalar ? String.fromCodePoint(code) : '\ufffd'
}

/** Insecure characters, backslash escapes and character references (CommonMark §2.3 to §2.5). */
export const MARKDOWN_ESCAPES: Escapes = {
  pattern: /\\[!-/:-@[-`{-~]|&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z\d]{1,31});|\0/gi,
  decode(written) {
    if (written === '\0') return '\ufffd'
    if (written[0] === '\\') return written.slice(1)
    return written[1] === '#' ? decodeNumeric(written) : decodeHTMLStrict(written)
  },
}

/** A construct that holds a destination, and where it ends. */
export interface Destined {
  readonly destination: Layer
  readonly end: number
}

/** The offset of the first unescaped character that `stop` finds, or the end of the text. */
function nextStop(stop: RegExp, text: string, start: number): number {
  stop.lastIndex = start
  for (let match = stop.exec(text); match !== null; match = stop.exec(text)) {
    if (match[0].length === 1) return match.index
  }
  return text.length
}

/** Where the link label that opens at `start` ends, or -1. */
export function labelEnd(text: string, start: number): number {
  const close = nextStop(LABEL_STOP, text, start + 1)
  const isLabel = text[close] === ']' && close - start - 1 <= MAX_LABEL_LENGTH
  return isLabel && matchEnd(WHITESPACE, text, start + 1) < close ? close + 1 : -1
}

/** The form in which labels are compared (CommonMark §6.3). Changing case twice folds `ẞ` and `SS` together. */
export function normalizeLabel(label: string): string {
  const collapsed = label.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '')
  return collapsed.toLowerCase().toUpperCase()
}

function destinationEnd(text: string, start: number, maxDepth: number): number {
  if (text[start] === '<') {
    const close = nextStop(ANGLE_STOP, text, start + 1)
    return text[close] === '>' ? close + 1 : -1
  }
  for (let depth = 0, index = start; depth <= maxDepth; index++) {
    index = nextStop(BARE_STOP, text, index)
    if (text[index] === '(') depth++
    else if (depth === 0) return index
    else if (text[index] === ')') depth--
    else break
  }
  return -1
}

/** Where the title ends that follows, after white space, a destination ending at `from`; or -1. */
function titleEnd(text: string, from: number): number {
  const start = matchEnd(WHITESPACE, text, from)
  const opening = text.charAt(start)
  const stop = TITLE_STOPS[opening]
  if (start === from || stop === undefined) return -1
  const close = nextStop(stop, text, start + 1)
  return text[close] === (opening === '(' ? ')' : opening) ? close + 1 : -1
}

function destinationAt(content: Layer, start: number, end: number): Layer {
  return content.text[start] === '<'
    ? excerpt(content, start + 1, end - 1, 'markdown-angle', MARKDOWN_ESCAPES)
    : excerpt(content, start, end, 'markdown-bare', MARKDOWN_ESCAPES)
}

/** Reads the `(destination "title")` of an inline link (CommonMark §6.3). */
export function readResource(content: Layer, open: number): Destined | undefined {
  const { text } = content
  const start = matchEnd(WHITESPACE, text, open + 1)
  const end = destinationEnd(text, start, MAX_PARENTHESES)
  if (end === -1) return undefined
  const close = matchEnd(WHITESPACE, text, Math.max(end, titleEnd(text, end)))
  return text[close] === ')' ? { destination: destinationAt(content, start, end), end: close + 1 } : undefined
}

/** Reads a link reference definition, through the end of its last line (CommonMark §4.7). */
export function readDefinition(content: Layer, open: number): (Destined & { readonly label: string }) | undefined {
  const { text } = content
  const colon = text[open] === '[' ? labelEnd(text, open) : -1
  if (colon === -1 || text[colon] !== ':') return undefined
  const start = matchEnd(WHITESPACE, text, colon + 1)
  const stop = destinationEnd(text, start, Number.POSITIVE_INFINITY)
  if (stop <= start) return undefined
  const title = titleEnd(text, stop)
  const titled = title === -1 ? -1 : matchEnd(REST_OF_LINE, text, title)
  const end = titled === -1 ? matchEnd(REST_OF_LINE, text, stop) : titled
  if (end === -1) return undefined
  return {
    label: normalizeLabel(text.slice(open + 1, colon - 1)),
    destination: destinationAt(content, start, stop),
    end,
  }
}
