import { toASCII } from '#tables'
import type { Fault } from '../syntax/error.js'
import { percentDecode } from '../syntax/percent.js'
import { C0_CONTROL_SET } from './encode.js'
import { fault } from './fault.js'
import { commonDomainToAscii } from './idna.js'
import { canonicalIpv4, canonicalIpv6, endsInNumber } from './ip.js'

const FORBIDDEN_IN_HOST = /[\0\t\n\r #/:<>?@[\\\]^|]/
const FORBIDDEN_IN_DOMAIN = /[\0-\x20#%/:<>?@[\\\]^|\x7f]/
const PLAIN_DOMAIN = /^[a-z\d._-]+$/
const NON_ASCII = /[^\0-\x7f]/

/** Punycode takes quadratic time. The DNS allows 253 characters. */
const LONGEST_UNICODE_DOMAIN = 4096

/** Points at the character if it stands in the host as written, and at the host if decoding produced it. */
function forbidden(character: string, host: string, offset: number): Fault {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
  const name = character === ' ' ? 'a space' : /[!-~]/.test(character) ? `"${character}"` : `U+${code}`
  const reason = `${name} is not allowed in a host; remove it, or put "/" before it if it belongs to the path`
  return fault('invalid-host', offset + Math.max(host.indexOf(character), 0), '3.5', reason)
}

/** The domain parser (URL Standard §3.3). An ASCII domain is only lowercased, even if its Punycode is bad. */
function parseDomain(host: string, offset: number): string | Fault {
  const domain = percentDecode(host)
  let ascii: string | null
  if (!NON_ASCII.test(domain)) ascii = domain.toLowerCase()
  else if (domain.length <= LONGEST_UNICODE_DOMAIN)
    ascii = commonDomainToAscii(domain) ?? toASCII(domain, { checkBidi: true, checkJoiners: true })
  else {
    const reason = `a non-ASCII host may have at most ${LONGEST_UNICODE_DOMAIN} characters; end the host with "/"`
    return fault('too-large', offset, '3.3', reason)
  }
  if (!ascii) {
    const reason = 'the host is not a valid international domain name; check it for invisible or misplaced characters'
    return fault('invalid-host', offset, '3.3', reason)
  }
  const found = FORBIDDEN_IN_DOMAIN.exec(ascii)
  return found === null ? ascii : forbidden(found[0], host, offset)
}

/** Parses and serializes a host that stands at `offset` in the input (URL Standard §3.5, §3.6). */
export function parseHost(host: string, special: boolean, offset: number): string | Fault {
  if (host.startsWith('[')) {
    const reason = 'the IPv6 address is malformed; write eight hexadecimal groups in brackets, with at most one "::"'
    return canonicalIpv6(host) ?? fault('invalid-ip-address', offset, '3.5', reason)
  }
  if (!special) {
    const found = FORBIDDEN_IN_HOST.exec(host)
    return found === null ? C0_CONTROL_SET.encode(host) : forbidden(found[0], host, offset)
  }
  const domain = PLAIN_DOMAIN.test(host) ? host : parseDomain(host, offset)
  if (typeof domain !== 'string' || !endsInNumber(domain)) return domain
  const reason = 'a host that ends in a number must be an IPv4 address; write four numbers from 0 to 255'
  return canonicalIpv4(domain) ?? fault('invalid-ip-address', offset, '3.5', reason)
}
