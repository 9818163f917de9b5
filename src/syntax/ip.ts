// The address rules of RFC 3986 §3.2.2, each as the source of a regular expression.
import { HEXDIG, USERINFO } from './characters.js'

const DEC_OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)'
const H16 = `[${HEXDIG}]{1,4}`

/** Four decimal octets with no leading zeros. */
export const IPV4_ADDRESS = `(?:${DEC_OCTET}\\.){3}${DEC_OCTET}`

/** `::` stands for at least one of the eight groups, and an IPv4 address for the last two. */
const AT_MOST_SEVEN_GROUPS = '(?!(?::*\\w+\\b){7}[.:]+\\w)'
const IPV6_ADDRESS =
  `(?:${H16}:){6}(?:${H16}:${H16}|${IPV4_ADDRESS})|` +
  `${AT_MOST_SEVEN_GROUPS}(?:${H16}(?::${H16}){0,6})?::(?:(?:${H16}:){0,6}(?:${H16}|${IPV4_ADDRESS}))?`

/** An IPv6 or IPvFuture address, with its brackets. */
export const IP_LITERAL = `\\[(?:${IPV6_ADDRESS}|[vV][${HEXDIG}]+\\.[${USERINFO}]+)\\]`

const WHOLE_IPV6_ADDRESS = /* @__PURE__ */ new RegExp(`^(?:${IPV6_ADDRESS})$`)

/** Whether `text`, without brackets, is an `IPv6address`. */
export function isIpv6Address(text: string): boolean {
  return WHOLE_IPV6_ADDRESS.test(text)
}
