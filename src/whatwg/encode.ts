import { normalizeEncoding, percentEncodeAfterEncoding } from '#tables'
import { UriError } from '../syntax/error.js'
import { escaper } from '../syntax/escape.js'
import { fault } from './fault.js'
import type { UrlRecord } from './record.js'

/** A percent-encode set (URL Standard §1.3). Each holds the C0 controls and everything above `~`. */
interface EncodeSet {
  /** The members from U+0020 to U+007E, in order. */
  readonly printable: string
  /** UTF-8 percent-encode. */
  readonly encode: (text: string) => string
}

const allBut = (printable: string): string => `^\\0-\\x1f\\x7f-\\uffff${printable.replace(/[\\\]^]/g, '\\$&')}`
const encodeSet = (printable: string): EncodeSet => ({ printable, encode: escaper(allBut(printable)) })

export const C0_CONTROL_SET = encodeSet('')
export const FRAGMENT_SET = encodeSet(' "<>`')
const QUERY_SET = encodeSet(' "#<>')
export const SPECIAL_QUERY_SET = encodeSet(' "#\'<>')
export const PATH_SET = encodeSet(' "#<>?^`{}')
export const USERINFO_SET = encodeSet(' "#/:;<=>?@[\\]^`{|}')

/** The source of an expression for one character that `set` leaves alone and that is not among `others`. */
export function outside(set: EncodeSet, others = ''): string {
  return `[${allBut(set.printable + others)}]`
}

/** The encoding that queries are written in, or undefined for UTF-8 (Encoding Standard, "get an output encoding"). */
export function legacyEncoding(label: string | undefined): string | undefined {
  if (label === undefined || /^utf-?8$/i.test(label)) return undefined
  const name = normalizeEncoding(label)
  if (name === null) {
    const reason = 'the encoding is unknown; give a label of the Encoding Standard, such as utf-8 or windows-1252'
    throw new UriError(fault('invalid-argument', 0, '4.4', reason), label)
  }
  return name.startsWith('utf-') || name === 'replacement' ? undefined : name
}

/** Only the queries of special URLs other than WebSockets follow the document's encoding (§4.4, query state). */
export function encodeQuery(query: string, { scheme, special }: UrlRecord, encoding: string | undefined): string {
  if (!special) return QUERY_SET.encode(query)
  if (encoding === undefined || scheme === 'ws' || scheme === 'wss') return SPECIAL_QUERY_SET.encode(query)
  return percentEncodeAfterEncoding(encoding, query, SPECIAL_QUERY_SET.printable)
}
