import { IPV4_ADDRESS } from '../syntax/ip.js'
import { hexValue } from '../syntax/percent.js'
import { DOT } from '../syntax/scan.js'

const COLON = 0x3a
const EMBEDDED_IPV4 = new RegExp(`^${IPV4_ADDRESS}$`)

/** A decimal, `0` octal or `0x` hexadecimal number, or NaN (URL Standard §3.5, IPv4 number parser). */
function parseNumber(text: string, start: number, end: number): number {
  if (start === end) return Number.NaN
  let radix = 10
  if (end - start > 1 && text[start] === '0') radix = text[start + 1] === 'x' ? 16 : 8
  let value = 0
  for (let index = radix === 16 ? start + 2 : start; index < end; index++) {
    const digit = hexValue(text.charCodeAt(index))
    if (digit < 0 || digit >= radix) return Number.NaN
    value = value * radix + digit
  }
  return value
}

/** Whether a lower-case domain's last label is a number, which makes it an IPv4 address or nothing (§3.5). */
export function endsInNumber(domain: string): boolean {
  const end = domain.charCodeAt(domain.length - 1) === DOT ? domain.length - 1 : domain.length
  let start = end
  let decimal = true
  for (; start > 0; start--) {
    const digit = hexValue(domain.charCodeAt(start - 1))
    if (digit < 0) break
    if (digit > 9) decimal = false
  }
  if (start > 1 && domain[start - 1] === 'x' && domain[start - 2] === '0') start -= 2
  else if (!decimal || start === end) return false
  return start === 0 || domain.charCodeAt(start - 1) === DOT
}

/** Parses and serializes a lower-case IPv4 address; its last number fills the bytes that remain (§3.5, §3.6). */
export function canonicalIpv4(text: string): string | undefined {
  const end = text.charCodeAt(text.length - 1) === DOT ? text.length - 1 : text.length
  let address = 0
  let room = 2 ** 32
  let start = 0
  for (let index = 0; index < end; index++) {
    if (text.charCodeAt(index) !== DOT) continue
    const byte = parseNumber(text, start, index)
    if (!(byte < 256) || room === 256) return undefined
    room /= 256
    address += byte * room
    start = index + 1
  }
  const last = parseNumber(text, start, end)
  if (!(last < room)) return undefined
  address += last
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`
}

/** The eight pieces of an IPv6 address in brackets (§3.5, IPv6 parser). */
function parseIpv6(text: string): number[] | undefined {
  const end = text.length - 1
  if (text[end] !== ']') return undefined
  const pieces = [0, 0, 0, 0, 0, 0, 0, 0]
  let count = 0
  let compress = -1
  let index = 1
  if (text.charCodeAt(1) === COLON && text.charCodeAt(2) === COLON) index = 2
  else if (text.charCodeAt(1) === COLON) return undefined
  while (index < end) {
    if (count === 8) return undefined
    if (text.charCodeAt(index) === COLON) {
      if (compress >= 0) return undefined
      compress = ++count
      index++
      continue
    }
    const start = index
    let value = 0
    for (let digit = hexValue(text.charCodeAt(index)); digit >= 0 && index - start < 4; ) {
      value = value * 16 + digit
      digit = hexValue(text.charCodeAt(++index))
    }
    if (text.charCodeAt(index) === DOT) {
      const ipv4 = text.slice(start, end)
      if (count > 6 || !EMBEDDED_IPV4.test(ipv4)) return undefined
      const address = ipv4.split('.').reduce((sum, octet) => (sum << 8) | Number(octet), 0)
      pieces[count++] = address >>> 16
      pieces[count++] = address & 0xffff
      break
    }
    if (index < end && (text.charCodeAt(index) !== COLON || ++index === end)) return undefined
    pieces[count++] = value
  }
  if (compress < 0) return count === 8 ? pieces : undefined
  for (let from = count - 1, to = 7; from >= compress && from < to; from--, to--) {
    pieces[to] = pieces[from] as number
    pieces[from] = 0
  }
  return pieces
}

/** `toString(16)` leaves compiled code, and costs more than the rest of the address. */
function pushHex(codes: number[], piece: number): void {
  for (let shift = (31 - Math.clz32(piece | 1)) & ~3; shift >= 0; shift -= 4) {
    const digit = (piece >> shift) & 15
    codes.push(digit + (digit < 10 ? 0x30 : 0x57))
  }
}

/** Parses and serializes an IPv6 address in brackets; the first longest run of zeros becomes `::` (§3.6). */
export function canonicalIpv6(text: string): string | undefined {
  const pieces = parseIpv6(text)
  if (pieces === undefined) return undefined
  let compress = -1
  let longest = 1
  for (let index = 0, run = 0; index < 8; index++) {
    run = pieces[index] === 0 ? run + 1 : 0
    if (run > longest) {
      longest = run
      compress = index + 1 - run
    }
  }
  const codes = [0x5b]
  for (let index = 0; index < 8; index++) {
    if (index === compress) {
      if (index === 0) codes.push(COLON)
      codes.push(COLON)
      index += longest - 1
    } else {
      pushHex(codes, pieces[index] as number)
      if (index < 7) codes.push(COLON)
    }
  }
  codes.push(0x5d)
  return String.fromCharCode(...codes)
}
