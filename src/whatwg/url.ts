import { parseUrl } from './parser.js'
import { find, pathOf, toRecord, type UrlRecord } from './record.js'
import { defaultPort } from './scheme.js'

/** A parsed URL, with the read-only attributes of the URL Standard (§6.1). An absent component is ''. */
export class Url {
  readonly #record: UrlRecord

  /** Use `parse` or `tryParse`. */
  constructor(record: UrlRecord) {
    this.#record = record
  }

  get href(): string {
    return this.#record.href
  }

  /** The scheme, host and port, or 'null' for an opaque origin (§4.7). */
  get origin(): string {
    const { protocol } = this
    if (protocol !== 'blob:') return defaultPort(protocol.slice(0, -1)) ? `${protocol}//${this.host}` : 'null'
    const inner = parseUrl(this.pathname, undefined, undefined)
    return typeof inner === 'string' && /^https?:/.test(inner) ? new Url(toRecord(inner)).origin : 'null'
  }

  get protocol(): string {
    return this.href.slice(0, this.#record.schemeEnd + 1)
  }

  get username(): string {
    return this.#credentials()[0] ?? ''
  }

  get password(): string {
    return this.#credentials()[1] ?? ''
  }

  /** The host name and any port. */
  get host(): string {
    const { href, schemeEnd, authorityEnd } = this.#record
    const at = href.indexOf('@', schemeEnd)
    return href.slice(at >= 0 && at < authorityEnd ? at + 1 : schemeEnd + 3, authorityEnd)
  }

  get hostname(): string {
    const { host } = this
    return host.slice(0, hostnameEnd(host))
  }

  get port(): string {
    const { host } = this
    return host.slice(hostnameEnd(host) + 1)
  }

  get pathname(): string {
    return pathOf(this.#record)
  }

  get search(): string {
    const { href, pathEnd, queryEnd } = this.#record
    return queryEnd - pathEnd > 1 ? href.slice(pathEnd, queryEnd) : ''
  }

  get hash(): string {
    const { href, queryEnd } = this.#record
    return href.length - queryEnd > 1 ? href.slice(queryEnd) : ''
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
    const { href, schemeEnd, authorityEnd } = this.#record
    const at = find(href, '@', schemeEnd, authorityEnd)
    return at < authorityEnd ? href.slice(schemeEnd + 3, at).split(':') : []
  }
}

function hostnameEnd(host: string): number {
  return host[0] === '[' ? host.indexOf(']') + 1 : find(host, ':', 0, host.length)
}
