import { UriError } from '../syntax/error.js'
import { escapeWide } from '../syntax/escape.js'
import { percentDecode } from '../syntax/percent.js'
import { invalidArgument } from './arguments.js'
import { fault } from './grammar.js'
import { parse } from './parse.js'
import { defaultPort } from './schemes.js'

/** Decoded, ready to log in with. */
export interface Credentials {
  readonly user: string
  /** `undefined` if the URI gives none, which differs from an empty one (RFC 1738 §3.1). */
  readonly password: string | undefined
}

/**
 * Who a client logs in as, if anyone. FTP with no user means `anonymous` (RFC 1738 §3.2.1).
 *
 * @throws {UriError} if the reference is invalid.
 * @example credentials('ftp://example.com/') // { user: 'anonymous', password: undefined }
 */
export function credentials(reference: string): Credentials | undefined {
  const { scheme, user, password } = parse(reference)
  if (user !== undefined) return { user: percentDecode(user), password: password && percentDecode(password) }
  return scheme?.toLowerCase() === 'ftp' ? { user: 'anonymous', password: undefined } : undefined
}

/** `origin` is sent to a server, `absolute` to a proxy, and `authority` with CONNECT (RFC 9112 §3.2). */
export type RequestForm = 'origin' | 'absolute' | 'authority'

/**
 * What a client puts in the request line: ASCII, and never with the userinfo or fragment (RFC 9112 §3.2).
 *
 * @throws {UriError} if the URI is invalid, or lacks a part that the form needs.
 * @example requestTarget('https://kim@example.com?q=é#top') // '/?q=%C3%A9'
 */
export function requestTarget(uri: string, form: RequestForm = 'origin'): string {
  const { scheme, host, port, path, query } = parse(uri)
  if (scheme === undefined || !host) {
    const code = scheme === undefined ? 'missing-scheme' : 'missing-host'
    throw new UriError(fault(code, 'a request needs a scheme and a host; resolve the reference first', 0, '3'), uri)
  }
  const origin = escapeWide(path || '/') + (query === undefined ? '' : `?${escapeWide(query)}`)
  if (form === 'origin') return origin
  const name = escapeWide(host)
  if (form === 'absolute') return `${scheme}://${name}${port ? `:${port}` : ''}${origin}`
  if (form !== 'authority')
    throw invalidArgument("the form is unknown; use 'origin', 'absolute' or 'authority'", '3', uri)
  const effectivePort = port || defaultPort(scheme)
  if (effectivePort !== undefined) return `${name}:${effectivePort}`
  throw new UriError(fault('invalid-port', 'the scheme has no known default port; give a port', 0, '3.2.3'), uri)
}
