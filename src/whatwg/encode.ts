import { normalizeEncoding, percentEncodeAfterEncoding } from '#tables'
import { UriError } from '../syntax/error.js'
import { percentEncode } from '../syntax/percent.js'
import { fault } from './fault.js'
import type { UrlRecord } from './record.js'
import { skip } from './text.js'

/** A percent-encode set (URL Standard §1.3). Each holds the C0 controls and everything above `~`. */
export interface EncodeSet {
  /** The members from U+0020 to U+007E, in order. */
  readonly printable: string
  readonly members: RegExp
  /** Matches up to the next member. */
  readonly others: RegExp
}

const classOf = (printable: string): string => `\\0-\\x1f\\x7f-\\uffff${printable.replace(/[\\\]^]/g, '\\$&')}`

function encodeSet(printable: string): EncodeSet {
  const members = classOf(printable)
  return { printable, members: new RegExp(`[${members}]+`, 'g'), others: new RegExp(`[^${members}]*`, 'y') }
}

export const C0_CONTROL_SET = encodeSet('')
export const FRAGMENT_SET = encodeSet(' "<>`')
const QUERY_SET = encodeSet(' "#<>')
export const SPECIAL_QUERY_SET = encodeSet(' "#\'<>')
export const PATH_SET = encodeSet(' "#<>?^`{}')
export const USERINFO_SET = encodeSet(' "#/:;<=>?@[\\]^`{|}')

/** The source of an expression for one character that `set` leaves alone and that is not among `others`. */
export function outside(set: EncodeSet, others = ''): string {
  return `[^${classOf(set.printable + others)}]`
}

/** Joining pieces beats `replace` several times over on short text, but takes more memory on long text. */
const LONGEST_JOINED = 2048

/** The escapes of each UTF-16 code unit, filled in as they are met. */
let escapes: (string | undefined)[] | undefined

/** UTF-8 percent-encode (§1.3). */
export function encode(text: string, { members, others }: EncodeSet): string {
  const { length } = text
  let index = skip(others, text, 0)
  if (index === length) return text
  if (length > LONGEST_JOINED) return percentEncode(text, members)
  escapes ??= new Array(0x10000)
  let output = text.slice(0, index)
  while (index < length) {
    const code = text.charCodeAt(index)
    if (code >= 0xd800 && code <= 0xdfff) return output + percentEncode(text.slice(index), members)
    escapes[code] ??= percentEncode(String.fromCharCode(code), members)
    output += escapes[code]
    if (++index === length || text.charCodeAt(index) > 0x7e) continue
    const end = skip(others, text, index)
    output += text.slice(index, end)
    index = end
  }
  return output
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
  if (!special) return encode(query, QUERY_SET)
  if (encoding === undefined || scheme === 'ws' || scheme === 'wss') return encode(query, SPECIAL_QUERY_SET)
  return percentEncodeAfterEncoding(encoding, query, SPECIAL_QUERY_SET.printable)
}
