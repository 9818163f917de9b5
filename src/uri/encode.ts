import { HEXDIG, PATH, PCHAR, QUERY, REG_NAME, UNRESERVED, USERINFO } from '../syntax/characters.js'
import { UriError } from '../syntax/error.js'
import { escaper } from '../syntax/escape.js'
import { percentDecode, percentDecodeBytes } from '../syntax/percent.js'
import { assertString, invalidArgument } from './arguments.js'
import { COMMON_SCHEME } from './common.js'
import { recompose, split, splitAuthority } from './components.js'
import { CHECKS, fault } from './grammar.js'
import { assertReference, isUriReference } from './validate.js'

/** Where in a reference a text is to stand. `param` and `queryValue` suit names as well as values. */
export type Component =
  'userinfo' | 'user' | 'host' | 'path' | 'segment' | 'param' | 'query' | 'queryValue' | 'fragment'

export interface EncodeOptions {
  /** `rfc1738` also escapes `~`, which was then unsafe. */
  readonly charset?: Charset | undefined
}

type Charset = 'rfc3986' | 'rfc1738'

type Escape = (text: string) => string

const ALLOWED: Readonly<Record<Component, string>> = {
  userinfo: USERINFO,
  user: REG_NAME,
  host: REG_NAME,
  path: PATH,
  segment: PCHAR,
  // Without `;`, `=` and `,`, which delimit parameters and their values (§3.3).
  param: `${UNRESERVED}!$&'()*+:@`,
  query: QUERY,
  // Without `&`, `;` and `=`, which delimit pairs, and `+`, which forms read as a space.
  queryValue: `${UNRESERVED}!$'()*,:@/?`,
  fragment: QUERY,
}

function makeEscapers(alsoAllowed: string): ReadonlyMap<string, Escape> {
  return new Map(Object.entries(ALLOWED).map(([component, set]) => [component, escaper(set + alsoAllowed)]))
}

// Made on first use, to keep them out of start-up.
let escapers: ReadonlyMap<string, Escape> | undefined
let escapersKeepingPercent: ReadonlyMap<string, Escape> | undefined

/** Throws unless `charset` is known. */
function assertCharset(charset: Charset): void {
  if (charset === 'rfc3986' || charset === 'rfc1738') return
  throw invalidArgument("the charset is unknown; use 'rfc3986' or 'rfc1738'", '2', charset)
}

function isIpLiteral(host: string): boolean {
  return host[0] === '[' && CHECKS.host(host, false) === undefined
}

/**
 * Escapes whatever may not stand as data in `component`, as UTF-8 (RFC 3986 §2.1). Every `%` is data; for text that
 * may hold escapes already, use {@link repair}.
 *
 * @example encode('[v2] a.png', 'path') // '%5Bv2%5D%20a.png'
 */
export function encode(text: string, component: Component, options?: EncodeOptions): string {
  assertString('the text', text)
  escapers ??= makeEscapers('')
  const escapeText = escapers.get(component)
  if (escapeText === undefined) {
    throw invalidArgument(`the component is unknown; use one of ${[...escapers.keys()].join(', ')}`, '3', component)
  }
  const encoded = component === 'host' && isIpLiteral(text) ? text : escapeText(text)
  if (options?.charset === undefined) return encoded
  assertCharset(options.charset)
  return options.charset === 'rfc1738' ? encoded.replaceAll('~', '%7E') : encoded
}

/**
 * Undoes escapes, once. A stray `%` stays, and so does `+`. Escapes that are not UTF-8 become U+FFFD; to keep those,
 * use {@link decodeBytes}.
 *
 * @example decode('50%%20off') // '50% off'
 */
export function decode(text: string): string {
  assertString('the text', text)
  return percentDecode(text)
}

/**
 * As {@link decode}, but gives the bytes, whatever their encoding.
 *
 * @example decodeBytes('a%E9') // Uint8Array [0x61, 0xe9]
 */
export function decodeBytes(text: string): Uint8Array {
  assertString('the text', text)
  return percentDecodeBytes(text)
}

const STRAY_PERCENT = /* @__PURE__ */ new RegExp(`%(?![${HEXDIG}]{2})`, 'g')
/** A first segment with a colon, after something that is no scheme. */
const FALSE_SCHEME = /* @__PURE__ */ new RegExp(`^(?!${COMMON_SCHEME})[^/?#:]*:`)

/** Writes each `%` that starts no escape as `%25`. */
export function escapeStrayPercents(text: string): string {
  return text.includes('%') ? text.replace(STRAY_PERCENT, '%25') : text
}

/** Encodes, but leaves the escapes that were there, and an IP literal, which escapes cannot mend. */
export function encodeOnce(text: string, component: Component): string {
  if (component === 'host' && text[0] === '[') return text
  escapersKeepingPercent ??= makeEscapers('%')
  return (escapersKeepingPercent.get(component) as Escape)(escapeStrayPercents(text))
}

function repairAuthority(authority: string, text: string): string {
  if (authority.includes('\\')) {
    const reason = "browsers end the host at '\\' and other clients do not; write '/' or %5C, whichever is meant"
    throw new UriError(fault('invalid-character', reason, text.indexOf('\\'), '3.2'), text)
  }
  const { userinfo, host, port } = splitAuthority(authority)
  const before = userinfo === undefined ? '' : `${encodeOnce(userinfo, 'userinfo')}@`
  return before + encodeOnce(host, 'host') + (port === undefined ? '' : `:${port}`)
}

/**
 * Makes typed or pasted text a valid URI reference, without encoding twice. Space around it and line breaks and tabs
 * within it go (RFC 3986 Appendix C). A valid URI reference is returned as it is.
 *
 * @throws {UriError} for a bad port or IP literal, or a `\` in the authority, where the intent cannot be known.
 * @example repair('/a b/50%/c%20d') // '/a%20b/50%25/c%20d'
 */
export function repair(text: string): string {
  assertString('the text', text)
  const typed = text.trim().replace(/[\t\n\r]/g, '')
  // What cannot be a scheme is the start of a path (§4.2).
  const { scheme, authority, path, query, fragment } = split(FALSE_SCHEME.test(typed) ? `./${typed}` : typed)
  const mended = authority && repairAuthority(authority, typed)
  const repaired = recompose({
    scheme,
    authority: mended,
    path: encodeOnce(path, 'path'),
    query: query && encodeOnce(query, 'query'),
    fragment: fragment && encodeOnce(fragment, 'fragment'),
  })
  // Only a port or an IP literal can still be wrong.
  if (mended !== undefined && /[:[]/.test(mended) && !isUriReference(`//${mended}`)) assertReference(repaired)
  return repaired
}
