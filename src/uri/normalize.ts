import { BASIC_UCSCHAR, PATH, QUERY, UNRESERVED } from '../syntax/characters.js'
import { escapeByte, hexValue } from '../syntax/percent.js'
import { recompose, split, splitAuthority } from './components.js'
import { collapseDotSegments } from './join.js'
import { applyLossy, type LossyOptions } from './lossy.js'
import { defaultPort } from './schemes.js'
import { NID, normalizeName } from './urn-name.js'
import { assertReference } from './validate.js'

export interface NormalizeOptions extends LossyOptions {
  /** With `false`, only the generic syntax counts (RFC 3986 §6.2.2): ports, empty paths and URNs get no rule. */
  readonly schemeBased?: boolean | undefined
}

const IS_UNRESERVED = /* @__PURE__ */ new RegExp(`[${UNRESERVED}]`)
/** The digits of an escape that is normal already: upper case, and not of an unreserved character. */
const KEPT_DIGITS = '(?:[0189A-F][\\dA-F]|2[\\dA-CF]|3[A-F]|[46]0|5[B-E]|7[B-DF])'
const CHANGING_ESCAPE = /* @__PURE__ */ new RegExp(`%(?!${KEPT_DIGITS})..`, 'g')
const URN_PREFIX = /* @__PURE__ */ new RegExp(`^urn:${NID}:[^/?#]`, 'i')
const CAPITAL = /[A-Z]/
const ESCAPE_OR_WIDE = /[%\x80-\uffff]/

function normalizeEscape(triplet: string): string {
  const byte = hexValue(triplet.charCodeAt(1)) * 16 + hexValue(triplet.charCodeAt(2))
  const character = String.fromCharCode(byte)
  return IS_UNRESERVED.test(character) ? character : escapeByte(byte)
}

/** Decodes the escapes of unreserved characters and puts the others in upper case (RFC 3986 §6.2.2.1, §6.2.2.2). */
export function normalizeEscapes(text: string): string {
  return text.includes('%') ? text.replace(CHANGING_ESCAPE, normalizeEscape) : text
}

/** Only ASCII: the case of other letters is IDNA's to judge (RFC 3987 §5.3.2.1). */
function lowerCaseHost(host: string): string {
  if (!CAPITAL.test(host)) return host
  if (!ESCAPE_OR_WIDE.test(host)) return host.toLowerCase()
  return host.replace(/%..|[A-Z]+/g, (found) => (found[0] === '%' ? found : found.toLowerCase()))
}

function normalizeAuthority(authority: string, schemeBased: boolean, usualPort: number | undefined): string {
  const { userinfo, host, port } = splitAuthority(authority)
  const name = lowerCaseHost(host)
  const start = userinfo === undefined ? name : `${userinfo}@${name}`
  if (port === undefined || (schemeBased && (port === '' || Number(port) === usualPort))) return start
  return `${start}:${schemeBased ? port.replace(/^0+(?=\d)/, '') : port}`
}

/** The general path, for a valid reference. */
export function normalizeReference(text: string, schemeBased: boolean): string {
  if (schemeBased && URN_PREFIX.test(text)) return normalizeName(text)
  // No delimiter is unreserved, so decoding first moves no boundary.
  let { scheme, authority, path, query, fragment } = split(normalizeEscapes(text))
  scheme = scheme?.toLowerCase()
  // A rootless path, as in `data:` or `mailto:`, is no hierarchy: its dots are data.
  if (scheme === undefined || path[0] === '/') path = collapseDotSegments(path)
  if (authority !== undefined) {
    const usualPort = schemeBased && scheme !== undefined ? defaultPort(scheme) : undefined
    authority = normalizeAuthority(authority, schemeBased, usualPort)
    if (path === '' && usualPort !== undefined) path = '/'
  }
  return recompose({ scheme, authority, path, query, fragment })
}

// The fast path knows valid URIs that are already normal. Its groups are bounded, because V8 stacks each turn.
const KEPT_ESCAPE = `%${KEPT_DIGITS}`
const IN_QUERY = `[${QUERY}${BASIC_UCSCHAR}]*`
const KEPT_QUERY = `${IN_QUERY}(?:${KEPT_ESCAPE}${IN_QUERY}){0,256}`
const KEPT_DOT = '\\.(?!\\.?(?:[/?#]|$))'
const UNDOTTED = `[${/* @__PURE__ */ PATH.replace('.', '')}${BASIC_UCSCHAR}]*`
const NORMAL = /* @__PURE__ */ new RegExp(
  `^[a-z]+://[a-z\\d.\\-${BASIC_UCSCHAR}]*/${UNDOTTED}(?:(?:${KEPT_DOT}|${KEPT_ESCAPE})${UNDOTTED}){0,128}` +
    `(?:\\?${KEPT_QUERY})?(?:#${KEPT_QUERY})?$`,
)

/**
 * Writes a reference in its normal form (RFC 3986 §6.2.2, §6.2.3): case, escapes, dot segments, and the scheme's
 * default port and empty path. What it identifies stays the same, unless an option says otherwise.
 *
 * @throws {UriError} if it is invalid.
 * @example normalize('HTTP://Example.com:80/a/../%7eb%2f') // 'http://example.com/~b%2F'
 */
export function normalize(reference: string, options?: NormalizeOptions): string {
  let normal = reference
  if (typeof reference !== 'string' || !NORMAL.test(reference)) {
    assertReference(reference)
    normal = normalizeReference(reference, options?.schemeBased ?? true)
  }
  return options === undefined ? normal : applyLossy(normal, options)
}

function comparable(reference: string, options: NormalizeOptions | undefined): string {
  const normal = normalize(reference, options)
  const isName = options?.schemeBased !== false && URN_PREFIX.test(normal)
  return isName ? (normal.split(/[?#]/, 1)[0] as string) : normal
}

/**
 * Whether two references have the same normal form (RFC 3986 §6). URNs are compared by name alone (RFC 8141 §3.1).
 *
 * @throws {UriError} if either is invalid.
 * @example equivalent('http://example.com', 'HTTP://example.com:80/') // true
 */
export function equivalent(a: string, b: string, options?: NormalizeOptions): boolean {
  return comparable(a, options) === comparable(b, options)
}
