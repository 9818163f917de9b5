import { Scratch } from './utf8.js'

const ESCAPES: readonly string[] = /* @__PURE__ */ Array.from(
  { length: 256 },
  (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
)

/** Writes one byte as `%XX`, in upper case (RFC 3986 §2.1). */
export function escapeByte(byte: number): string {
  return ESCAPES[byte] as string
}

function escapeRun(run: string): string {
  if (run.length === 1 && run < '\x80') return escapeByte(run.charCodeAt(0))
  return encodeURIComponent(run.toWellFormed()).replace(/[!'()*~]/g, escapeRun)
}

/**
 * Writes whatever the global expression `unsafe` matches as UTF-8 escapes. A lone surrogate counts as U+FFFD.
 *
 * @example percentEncode('a é', /[^a-z]+/g) // 'a%20%C3%A9'
 */
export function percentEncode(text: string, unsafe: RegExp): string {
  return text.replace(unsafe, escapeRun)
}

/** The value of a hexadecimal digit's character code, or -1. */
export function hexValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30
  const lower = code | 0x20
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1
}

/** Decodes the first `end` bytes in place, and returns how many are left. */
function decodeInPlace(bytes: Uint8Array, end: number): number {
  let length = 0
  for (let index = 0; index < end; index++) {
    let byte = bytes[index] as number
    if (byte === 0x25 && index + 2 < end) {
      const escaped = (hexValue(bytes[index + 1] as number) << 4) | hexValue(bytes[index + 2] as number)
      if (escaped >= 0) {
        byte = escaped
        index += 2
      }
    }
    bytes[length++] = byte
  }
  return length
}

const SHARED_SIZE = 12_288
const shared = /* @__PURE__ */ new Scratch(SHARED_SIZE)

function scratchFor(text: string): Scratch {
  return text.length * 3 <= SHARED_SIZE ? shared : new Scratch(text.length * 3)
}

/** Undoes escapes, once. A `%` without two hexadecimal digits stays (URL Standard §1.3). */
export function percentDecodeBytes(text: string): Uint8Array {
  const scratch = scratchFor(text)
  return scratch.bytes.slice(0, decodeInPlace(scratch.bytes, scratch.write(text).written))
}

/** The byte that the escape at `index` stands for, or a negative number if there is none. */
function escapedByte(text: string, index: number): number {
  if (index + 2 >= text.length || text.charCodeAt(index) !== 0x25) return -1
  return (hexValue(text.charCodeAt(index + 1)) << 4) | hexValue(text.charCodeAt(index + 2))
}

/** Past this many escaped characters, joining strings costs more than a call to the built-in decoder. */
const FEW = 3
/** A shorter text is never given to the built-in, whose exception would cost far more than the work. */
const SHORT = 48
/** The least code point that needs this many continuation bytes (RFC 3629 §3). */
const LEAST = [0, 0x80, 0x800, 0x10000]

/** Decodes a text with a few escapes, all whole and UTF-8, and declines the rest. */
function decodeCommon(text: string, first: number): string | undefined {
  let done = ''
  let start = 0
  for (let index = first, seen = 0; index >= 0; seen++) {
    let code = escapedByte(text, index)
    if (code < 0 || (seen === FEW && text.length >= SHORT)) return undefined
    if (index > start) done += text.slice(start, index)
    start = index + 3
    if (code >= 0x80) {
      if (code < 0xc0 || code > 0xf4) return undefined
      const count = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3
      code &= 0x3f >> count
      for (let rest = count; rest > 0; rest--, start += 3) {
        const byte = escapedByte(text, start)
        if (byte >> 6 !== 2) return undefined
        code = (code << 6) | (byte & 0x3f)
      }
      if (code < (LEAST[count] as number) || code > 0x10ffff || code >> 11 === 0xd800 >> 11) return undefined
    }
    done += code > 0xffff ? String.fromCodePoint(code) : String.fromCharCode(code)
    if (start === text.length) return done
    index = text.charCodeAt(start) === 0x25 ? start : text.indexOf('%', start)
  }
  return done + text.slice(start)
}

/** Declines a short text, a stray `%` and bytes that are not UTF-8. */
function decodeLong(text: string): string | undefined {
  try {
    return text.length < SHORT ? undefined : decodeURIComponent(text)
  } catch {
    return undefined
  }
}

function decodeAny(text: string): string {
  const scratch = scratchFor(text)
  return scratch.read(decodeInPlace(scratch.bytes, scratch.write(text).written))
}

/** As {@link percentDecodeBytes}, read as UTF-8; escapes that are not UTF-8 become U+FFFD. */
export function percentDecode(text: string): string {
  const first = text.indexOf('%')
  if (first < 0) return text
  // Escapes that start close together usually go on.
  const isDense = text.length >= SHORT && (text.charCodeAt(first + 3) === 0x25 || text.charCodeAt(first + 4) === 0x25)
  return (isDense ? undefined : decodeCommon(text, first)) ?? decodeLong(text) ?? decodeAny(text)
}
