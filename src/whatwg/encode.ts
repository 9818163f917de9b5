import { normalizeEncoding, percentEncodeAfterEncoding } from '#tables'
import { UriError } from '../syntax/error.js'
import { percentEncode } from '../syntax/percent.js'
import { fault } from './fault.js'

/** A percent-encode set (URL Standard §1.3). Each holds the C0 controls and everything above `~`. */
export interface EncodeSet {
  /** The members from U+0020 to U+007E, in order. */
  readonly printable: string
  readonly members: RegExp
}

const classOf = (printable: string): string => `\\0-\\x1f\\x7f-\\uffff${printable.replace(/[\\\]^]/g, '\\$&')}`

function encodeSet(printable: string): EncodeSet {
  return { printable, members: new RegExp(`[${classOf(printable)}]+`, 'g') }
}

export const C0_CONTROL_SET = encodeSet('')
export const FRAGMENT_SET = encodeSet(' "<>`')
export const QUERY_SET = encodeSet(' "#<>')
export const SPECIAL_QUERY_SET = encodeSet(' "#\'<>')
export const PATH_SET = encodeSet(' "#<>?^`{}')
export const USERINFO_SET = encodeSet(' "#/:;<=>?@[\\]^`{|}')

/** The source of an expression for one character that `set` leaves alone and that is not among `others`. */
export function outside(set: EncodeSet, others = ''): string {
  return `[^${classOf(set.printable + others)}]`
}

/** UTF-8 percent-encode (URL Standard §1.3). */
export function encode(text: string, set: EncodeSet): string {
  return percentEncode(text, set.members)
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
export function encodeQuery(query: string, scheme: string, special: boolean, encoding: string | undefined): string {
  if (!special) return encode(query, QUERY_SET)
  if (encoding === undefined || scheme === 'ws' || scheme === 'wss') return encode(query, SPECIAL_QUERY_SET)
  return percentEncodeAfterEncoding(encoding, query, SPECIAL_QUERY_SET.printable)
}
