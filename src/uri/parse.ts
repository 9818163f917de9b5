import { type Authority, type Components, split, splitAuthority } from './components.js'
import { format, type UriParts } from './format.js'
import { assertReference, isIriReference } from './validate.js'

/** A valid URI or IRI reference. Components are as written, without delimiters; an absent one is `undefined`. */
export class Uri {
  readonly #text: string
  readonly #components: Components
  readonly #authority: Authority | undefined

  /** `text` must be valid already; use {@link parse}. */
  constructor(text: string) {
    const components = split(text)
    this.#text = text
    this.#components = components
    this.#authority = components.authority === undefined ? undefined : splitAuthority(components.authority)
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
    const { scheme, user, password, host, port, path, query, fragment } = this
    const credentials = 'userinfo' in changes ? {} : { user, password }
    return new Uri(format({ scheme, ...credentials, host, port, path, query, fragment, ...changes }))
  }

  /** The text that was parsed, exactly. */
  toString(): string {
    return this.#text
  }

  toJSON(): string {
    return this.#text
  }

  /** What Node's `console.log` shows: the components that are present, with the password hidden (RFC 3986 §3.2.1). */
  [Symbol.for('nodejs.util.inspect.custom')](
    _depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ): string {
    const { scheme, user, password, host, port, path, query, fragment } = this
    const shown = { scheme, user, password: password && '***', host, port, path, query, fragment }
    const present = Object.entries(shown).filter(([, value]) => value !== undefined)
    return `Uri ${inspect(Object.fromEntries(present), options)}`
  }
}

/**
 * Parses any URI or IRI reference (RFC 3986 §4.1, RFC 3987 §2.2). It normalizes and decodes nothing.
 *
 * @throws {UriError} with the position, cause and remedy of the first fault.
 * @example parse('ftp://kim@example.com/a?b').host // 'example.com'
 */
export function parse(text: string): Uri {
  assertReference(text)
  return new Uri(text)
}

/**
 * As {@link parse}, but returns `undefined` for an invalid reference.
 *
 * @example tryParse('a b') // undefined
 */
export function tryParse(text: string): Uri | undefined {
  return isIriReference(text) ? new Uri(text) : undefined
}
