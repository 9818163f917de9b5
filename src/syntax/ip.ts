import { HEXDIG, USERINFO } from './characters.js'

const DEC_OCTET = /^(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/
const H16 = /* @__PURE__ */ new RegExp(`^[${HEXDIG}]{1,4}$`)
const IPV_FUTURE = /* @__PURE__ */ new RegExp(`^[vV][${HEXDIG}]+\\.[${USERINFO}]+$`)
const LONGEST_IPV6 = 45

/** Whether `text` is four decimal octets with no leading zeros (RFC 3986 §3.2.2). */
export function isIpv4Address(text: string): boolean {
  const octets = text.split('.', 5)
  return octets.length === 4 && octets.every((octet) => DEC_OCTET.test(octet))
}

/** Whether `text`, without brackets, is an `IPv6address` (RFC 3986 §3.2.2). */
export function isIpv6Address(text: string): boolean {
  if (text.length > LONGEST_IPV6) return false
  const last = text.lastIndexOf(':') + 1
  // An IPv4 address stands for the last two groups.
  const halves = (isIpv4Address(text.slice(last)) ? `${text.slice(0, last)}0:0` : text).split('::')
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')))
  if (!groups.every((group) => H16.test(group))) return false
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8
}

/** Whether `text`, without brackets, is an `IPvFuture` (RFC 3986 §3.2.2). */
export function isIpvFuture(text: string): boolean {
  return IPV_FUTURE.test(text)
}
