import { normalizeEncoding, percentEncodeAfterEncoding } from '#tables'
import { UriError } from '../syntax/error.js'
import { outputFor, toBytes, toText, writeByte } from './bytes.js'
import { fault } from './fault.js'
import type { UrlRecord } from './record.js'
import { skip } from './text.js'

/** A percent-encode set (URL Standard §1.3). Each holds the C0 controls and everything above `~`. */
export interface EncodeSet {
  /** The members from U+0020 to U+007E, in order. */
  readonly printable: string
  /** 1 at each byte that is a member. */
  readonly members: Uint8Array
  /** Matches up to the next member. */
  readonly others: RegExp
}

const classOf = (printable: string): string => `\\0-\\x1f\\x7f-\\uffff${printable.replace(/[\\\]^]/g, '\\$&')}`

function encodeSet(printable: string): EncodeSet {
  const members = new Uint8Array(256).fill(1).fill(0, 0x20, 0x7f)
  for (const character of printable) members[character.charCodeAt(0)] = 1
  return { printable, members, others: new RegExp(`[^${classOf(printable)}]*`, 'y') }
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

/** UTF-8 percent-encode (§1.3). */
export function encode(text: string, { members, others }: EncodeSet): string {
  if (skip(others, text, 0) === text.length) return text
  const input = toBytes(text)
  const output = outputFor(input)
  let length = 0
  for (let index = 0; index < input.length; index++) length = writeByte(output, length, input[index] as number, members)
  return toText(output, length)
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
