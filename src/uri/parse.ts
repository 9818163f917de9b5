import { BASIC_UCSCHAR, PATH, REG_NAME } from '../syntax/characters.js'
import { find, skip } from '../syntax/scan.js'
import { COMMON_SCHEME, COMMON_TAIL, commonAuthority, runOf } from './common.js'
import { type Authority, type Components, split, splitAuthority } from './components.js'
import { formatChanged, type UriParts } from './format.js'
import { assertReference, isIriReference } from './validate.js'

/** A valid URI or IRI reference. Components are as written, without delimiters; an absent one is `undefined`. */
export class Uri {
  readonly #text: string
  readonly #components: Components
  readonly #authority: Authority | undefined

  /** It trusts its arguments; use {@link parse}. */
  constructor(text: string, components: Components, authority: Authority | undefined) {
    this.#text = text
    this.#components = components
    this.#authority = authority
  }

  get scheme(): string | undefined {
    return this.#components.scheme
  }

  /** The userinfo, host and port, with the delimiters between them. */
  get authority(): string | undefined {
    return this.#components.authority
  }

  get userinfo(): string | undefined {
    return this.#authority?.userinfo
  }

  /** The userinfo up to its first colon. */
  get user(): string | undefined {
    return this.userinfo?.split(':', 1)[0]
  }

  /** The userinfo after its first colon. */
  get password(): string | undefined {
    const { userinfo } = this
    return userinfo?.includes(':') ? userinfo.slice(userinfo.indexOf(':') + 1) : undefined
  }

  /** An IP literal keeps its brackets. */
  get host(): string | undefined {
    return this.#authority?.host
  }

  get port(): string | undefined {
    return this.#authority?.port
  }

  /** Always present, though it may be empty. */
  get path(): string {
    return this.#components.path
  }

  get query(): string | undefined {
    return this.#components.query
  }

  get fragment(): string | undefined {
    return this.#components.fragment
  }

  /**
   * A copy with some components replaced; `undefined` removes one. It follows the rules of {@link format}.
   *
   * @example String(parse('http://a/b#c').with({ fragment: undefined })) // 'http://a/b'
   */
  with(changes: UriParts): Uri {
    const { scheme, userinfo, host, port, path, query, fragment } = this
    const parts: UriParts = { scheme, userinfo, host, port, path, query, fragment }
    if ('user' in changes || 'password' in changes) {
      const { user, password } = this
      Object.assign(parts, { userinfo: undefined }, 'userinfo' in changes ? {} : { user, password })
    }
    return fromValid(formatChanged(Object.assign(parts, changes), this))
  }

  /** The text that was parsed, exactly. */
  toString(): string {
    return this.#text
  }

  toJSON(): string {
    return this.#text
  }
}

type Inspect = (value: unknown, options: object) => string

/** What Node's `console.log` shows: the components that are present, with the password hidden (RFC 3986 §3.2.1). */
function show(this: Uri, _depth: number, options: object, inspect: Inspect): string {
  const { scheme, user, password, host, port, path, query, fragment } = this
  const shown = { scheme, user, password: password && '***', host, port, path, query, fragment }
  const present = Object.entries(shown).filter(([, value]) => value !== undefined)
  return `Uri ${inspect(Object.fromEntries(present), options)}`
}

function inspectable(type: typeof Uri): typeof Uri {
  Object.defineProperty(type.prototype, Symbol.for('nodejs.util.inspect.custom'), { value: show })
  return type
}

// A computed key in the class would count as a side effect, and keep it in bundles that never parse.
const InspectableUri = /* @__PURE__ */ inspectable(Uri)

function fromValid(text: string): Uri {
  const components = split(text)
  return new InspectableUri(
    text,
    components,
    components.authority === undefined ? undefined : splitAuthority(components.authority),
  )
}

// Sticky, so that one reading both checks a part and finds its end.
const TO_HOST_END = /* @__PURE__ */ new RegExp(`${COMMON_SCHEME}//[${REG_NAME}${BASIC_UCSCHAR}]*(?![^/?#])`, 'y')
const TO_AUTHORITY_END = /* @__PURE__ */ new RegExp(COMMON_SCHEME + /* @__PURE__ */ commonAuthority(), 'y')
const TO_PATH_END = /* @__PURE__ */ new RegExp(/* @__PURE__ */ runOf(PATH), 'y')
const TO_END = /* @__PURE__ */ new RegExp(COMMON_TAIL, 'y')

/** Parses an everyday IRI that has an authority, and declines the rest. */
function parseCommon(text: string): Uri | undefined {
  if (typeof text !== 'string') return undefined
  const hostEnd = skip(TO_HOST_END, text, 0)
  const pathStart = hostEnd < 0 ? skip(TO_AUTHORITY_END, text, 0) : hostEnd
  if (pathStart < 0) return undefined
  const pathEnd = skip(TO_PATH_END, text, pathStart)
  let query: string | undefined
  let fragment: string | undefined
  if (pathEnd < text.length) {
    if (skip(TO_END, text, pathEnd) < 0) return undefined
    const queryEnd = find(text, '#', pathEnd, text.length)
    if (queryEnd > pathEnd) query = text.slice(pathEnd + 1, queryEnd)
    if (queryEnd < text.length) fragment = text.slice(queryEnd + 1)
  }
  const colon = text.indexOf(':')
  const authority = text.slice(colon + '://'.length, pathStart)
  return new InspectableUri(
    text,
    { scheme: text.slice(0, colon), authority, path: text.slice(pathStart, pathEnd), query, fragment },
    hostEnd < 0 ? splitAuthority(authority) : { userinfo: undefined, host: authority, port: undefined },
  )
}

/**
 * Parses any URI or IRI reference (RFC 3986 §4.1, RFC 3987 §2.2). It normalizes and decodes nothing.
 *
 * @throws {UriError} with the position, cause and remedy of the first fault.
 * @example parse('ftp://kim@example.com/a?b').host // 'example.com'
 */
export function parse(text: string): Uri {
  const common = parseCommon(text)
  if (common !== undefined) return common
  assertReference(text)
  return fromValid(text)
}

/**
 * As {@link parse}, but returns `undefined` for an invalid reference.
 *
 * @example tryParse('a b') // undefined
 */
export function tryParse(text: string): Uri | undefined {
  return parseCommon(text) ?? (isIriReference(text) ? fromValid(text) : undefined)
}
