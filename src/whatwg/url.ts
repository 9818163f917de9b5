import { parseUrl } from './parser.js'
import { serialize, type UrlRecord } from './record.js'
import { defaultPort } from './scheme.js'

/** A parsed URL, with the read-only attributes of the URL Standard (§6.1). An absent component is ''. */
export class Url {
  readonly #record: UrlRecord

  /** Use `parse` or `tryParse`. */
  constructor(record: UrlRecord) {
    this.#record = record
  }

  get href(): string {
    return serialize(this.#record)
  }

  /** The scheme, host and port, or 'null' for an opaque origin (§4.7). */
  get origin(): string {
    const { scheme, path } = this.#record
    if (scheme !== 'blob') return defaultPort(scheme) === undefined ? 'null' : `${scheme}://${this.host}`
    const inner = parseUrl(path, undefined, undefined)
    return 'scheme' in inner && /^https?$/.test(inner.scheme) ? new Url(inner).origin : 'null'
  }

  get protocol(): string {
    return `${this.#record.scheme}:`
  }

  get username(): string {
    return this.#credentials()[0] ?? ''
  }

  get password(): string {
    return this.#credentials()[1] ?? ''
  }

  /** The host name and any port. */
  get host(): string {
    return this.hostname + this.#record.port
  }

  get hostname(): string {
    return this.#record.host ?? ''
  }

  get port(): string {
    return this.#record.port.slice(1)
  }

  get pathname(): string {
    return this.#record.path
  }

  get search(): string {
    const { query } = this.#record
    return query.length > 1 ? query : ''
  }

  get hash(): string {
    const { fragment } = this.#record
    return fragment.length > 1 ? fragment : ''
  }

  toString(): string {
    return this.href
  }

  toJSON(): string {
    return this.href
  }

  /** Shows the attributes in Node's `console.log`, which does not list getters. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = this
    return { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash }
  }

  #credentials(): string[] {
    return this.#record.credentials.slice(0, -1).split(':')
  }
}
