import { maskPasswords } from '../../site/check/passwords.js'

const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] } as const

export type Paint = (style: keyof typeof CODES, text: string) => string

export function painter(colour: boolean): Paint {
  return colour ? (style, text) => `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : (_, text) => text
}

/** Controls, and the characters that reorder or break a line unseen. */
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' }

/** Text from a user's file, made safe to show. The escapes are those of JSON. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (mark) => SHORT_ESCAPES[mark] ?? `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** A reference or URL as a report for people shows it. */
export function shown(url: string): string {
  return printable(maskPasswords(url))
}

export function count(amount: number, noun: string): string {
  return `${String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${noun}${amount === 1 ? '' : 's'}`
}

/** `file:line:column`, with the archive member if there is one. */
export function place(where: { document: string; part?: string; line?: number; column?: number }): string {
  const part = where.part === undefined ? '' : `[${shown(where.part)}]`
  return printable(where.document) + part + (where.line === undefined ? '' : `:${where.line}:${where.column}`)
}
