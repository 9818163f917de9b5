import { HEXDIG, IPRIVATE, PATH, QUERY, REG_NAME, SCHEME_TAIL, UCSCHAR, USERINFO } from '../syntax/characters.js'
import type { Fault, UriErrorCode } from '../syntax/error.js'
import { IP_LITERAL } from '../syntax/ip.js'
import { split, splitAuthority } from './components.js'

/** The components in order, each with the length of the delimiters written before and after it. */
const LAYOUT = [
  ['scheme', 0, 1],
  ['userinfo', 0, 1],
  ['host', 0, 0],
  ['port', 1, 0],
  ['path', 0, 0],
  ['query', 1, 0],
  ['fragment', 1, 0],
] as const

export type ComponentName = (typeof LAYOUT)[number][0]

/** Finds what is wrong with one component; the fault's index counts from the component's start. */
type Check = (text: string, iri: boolean) => Fault | undefined

export function fault(code: UriErrorCode, reason: string, index: number, section: string): Fault {
  return { code, reason, index, section: `RFC 3986 §${section}` }
}

/** Names a character without writing one that a terminal would act on or hide. */
function describe(code: number): string {
  if (code === 0x20) return 'a space'
  if (code > 0x20 && code < 0x7f) return `'${String.fromCharCode(code)}'`
  return `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
}

function characterFault(character: string, place: string, index: number, section: string): Fault {
  if (character === '%') {
    const reason = "'%' must be followed by two hexadecimal digits; write a percent sign as %25"
    return fault('invalid-percent-encoding', reason, index, '2.1')
  }
  const remedy = character.isWellFormed()
    ? `write it as ${encodeURIComponent(character)}`
    : 'it is half of a surrogate pair, so restore the other half or remove it'
  const reason = `${describe(character.codePointAt(0) as number)} is not allowed in ${place}; ${remedy}`
  return fault('invalid-character', reason, index, section)
}

/** Searches for a wrong character, because matching the right ones with a group overflows the stack on long input. */
function allowing(ascii: string, international: string, place: string, section: string): Check {
  const other = (allowed: string): RegExp => new RegExp(`[^${allowed}%]|%(?![${HEXDIG}]{2})`, 'u')
  const notInUri = other(ascii)
  const notInIri = other(ascii + international)
  return (text, iri) => {
    const match = (iri ? notInIri : notInUri).exec(text)
    return match === null ? undefined : characterFault(match[0], place, match.index, section)
  }
}

const NOT_IN_SCHEME = /* @__PURE__ */ new RegExp(`^(?![A-Za-z])|[^${SCHEME_TAIL}]`)

function checkScheme(scheme: string): Fault | undefined {
  const index = scheme.search(NOT_IN_SCHEME)
  if (index < 0) return undefined
  const reason =
    "a scheme is a letter followed by letters, digits, '+', '-' or '.'; if this is a relative path, start it with ./"
  return fault('invalid-scheme', reason, index, '3.1')
}

const checkRegName = /* @__PURE__ */ allowing(REG_NAME, UCSCHAR, 'a host', '3.2.2')
const WHOLE_IP_LITERAL = /* @__PURE__ */ new RegExp(`^${IP_LITERAL}$`)

function checkHost(host: string, iri: boolean): Fault | undefined {
  if (host[0] !== '[') return checkRegName(host, iri)
  if (WHOLE_IP_LITERAL.test(host)) return undefined
  const wrong = (reason: string, index: number): Fault => fault('invalid-ip-address', reason, index, '3.2.2')
  const end = host.indexOf(']')
  if (end < 0) return wrong("the IP literal is not closed; add ']' after the address", 0)
  if (end < host.length - 1) return wrong("only a port may follow an IP literal; put ':' or '/' after ']'", end + 1)
  if (host.includes('%')) return wrong('an IP literal has no zone identifier or escape; remove it', host.indexOf('%'))
  return wrong("this is not an IPv6 or IPvFuture address; write eight hexadecimal groups, or fewer with one '::'", 1)
}

function checkPort(port: string): Fault | undefined {
  const index = port.search(/\D/)
  if (index < 0) return undefined
  const remedy = port.includes(':')
    ? 'put an IPv6 address in brackets'
    : "start the path with '/', or escape any '/', '?' or '#' in a password"
  return fault('invalid-port', `a port has only digits; ${remedy}`, index, '3.2.3')
}

/** The rule for each component: RFC 3986 §3, widened by RFC 3987 §2.2 for an IRI. */
export const CHECKS: Readonly<Record<ComponentName, Check>> = {
  scheme: checkScheme,
  userinfo: /* @__PURE__ */ allowing(USERINFO, UCSCHAR, 'a user name or password', '3.2.1'),
  host: checkHost,
  port: checkPort,
  path: /* @__PURE__ */ allowing(PATH, UCSCHAR, 'a path', '3.3'),
  query: /* @__PURE__ */ allowing(QUERY, `${UCSCHAR}${IPRIVATE}`, 'a query', '3.4'),
  fragment: /* @__PURE__ */ allowing(QUERY, UCSCHAR, 'a fragment', '3.5'),
}

/** The first fault in `text` as a `URI-reference` or, with `iri`, as an `IRI-reference`. */
export function checkReference(text: string, iri: boolean): Fault | undefined {
  if (text[0] === ':') {
    return fault('missing-scheme', "a reference cannot start with ':'; put a scheme or ./ before it", 0, '4.2')
  }
  const { scheme, authority, path, query, fragment } = split(text)
  const { userinfo, host, port } = authority === undefined ? {} : splitAuthority(authority)
  const values = { scheme, userinfo, host, port, path, query, fragment }
  let start = 0
  for (const [name, before, after] of LAYOUT) {
    const value = values[name]
    if (value !== undefined) {
      const found = CHECKS[name](value, iri)
      if (found !== undefined) return { ...found, index: start + before + found.index }
      start += before + value.length + after
    }
    if (name === 'scheme' && authority !== undefined) start += '//'.length
  }
  return undefined
}
