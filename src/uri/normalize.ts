import { PATH, QUERY, UNRESERVED } from '../syntax/characters.js'
import { escapeByte, hexValue } from '../syntax/percent.js'
import { recompose, split, splitAuthority } from './components.js'
import { collapseDotSegments } from './join.js'
import { applyLossy, type LossyOptions } from './lossy.js'
import { defaultPort } from './schemes.js'
import { assertReference } from './validate.js'

export interface NormalizeOptions extends LossyOptions {
  /** With `false`, only the generic syntax counts (RFC 3986 §6.2.2): ports, empty paths and URNs get no rule. */
  readonly schemeBased?: boolean | undefined
}

const IS_UNRESERVED = /* @__PURE__ */ new RegExp(`[${UNRESERVED}]`)
const ESCAPE = /%../g
const URN_PREFIX = /^urn:[a-z\d][a-z\d-]{0,30}[a-z\d]:(?=[^/?#])/i

function normalizeEscape(triplet: string): string {
  const byte = hexValue(triplet.charCodeAt(1)) * 16 + hexValue(triplet.charCodeAt(2))
  const character = String.fromCharCode(byte)
  return IS_UNRESERVED.test(character) ? character : escapeByte(byte)
}

/** Decodes the escapes of unreserved characters and puts the others in upper case (RFC 3986 §6.2.2.1, §6.2.2.2). */
export function normalizeEscapes(text: string): string {
  return text.includes('%') ? text.replace(ESCAPE, normalizeEscape) : text
}

function normalizeAuthority(authority: string, schemeBased: boolean, usualPort: number | undefined): string {
  const { userinfo, host, port } = splitAuthority(authority)
  // Only ASCII: the case of other letters is IDNA's to judge (RFC 3987 §5.3.2.1).
  const name = host.replace(/%..|[A-Z]+/g, (found) => (found[0] === '%' ? found : found.toLowerCase()))
  const start = userinfo === undefined ? name : `${userinfo}@${name}`
  if (port === undefined || (schemeBased && (port === '' || Number(port) === usualPort))) return start
  return `${start}:${schemeBased ? port.replace(/^0+(?=\d)/, '') : port}`
}

/** The general path, for a valid reference. */
export function normalizeReference(text: string, schemeBased: boolean): string {
  const urn = schemeBased ? URN_PREFIX.exec(text)?.[0] : undefined
  // A URN's escapes are never decoded (RFC 8141 §3.1).
  if (urn !== undefined) return urn.toLowerCase() + text.slice(urn.length).replace(ESCAPE, (e) => e.toUpperCase())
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
const KEPT_ESCAPE = '%(?:[0189A-F][\\dA-F]|2[\\dA-CF]|3[A-F]|[46]0|5[B-E]|7[B-DF])'
const KEPT_QUERY = `[${QUERY}]*(?:${KEPT_ESCAPE}[${QUERY}]*){0,64}`
const KEPT_DOT = '\\.(?!\\.?(?:[/?#]|$))'
const UNDOTTED = `[${/* @__PURE__ */ PATH.replace('.', '')}]*`
const NORMAL = /* @__PURE__ */ new RegExp(
  `^[a-z]+://[a-z\\d.-]*/${UNDOTTED}(?:(?:${KEPT_DOT}|${KEPT_ESCAPE})${UNDOTTED}){0,128}` +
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
