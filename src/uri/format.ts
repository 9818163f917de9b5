import { UriError } from '../syntax/error.js'
import { recompose } from './components.js'
import { CHECKS, type ComponentName, fault } from './grammar.js'
import { notAString } from './validate.js'

/** Components as they are written, already percent-encoded, without delimiters. */
export interface UriParts {
  readonly scheme?: string | undefined
  /** If present, it is used in place of `user` and `password`. */
  readonly userinfo?: string | undefined
  readonly user?: string | undefined
  readonly password?: string | undefined
  readonly host?: string | undefined
  readonly port?: string | number | undefined
  readonly path?: string | undefined
  readonly query?: string | undefined
  readonly fragment?: string | undefined
}

/** Each component is checked alone, so that a delimiter inside one cannot start another. */
function checked(name: ComponentName, value: string | undefined): string | undefined {
  if (value === undefined) return undefined
  const found = typeof value === 'string' ? CHECKS[name](value, true) : notAString(`the ${name}`, value)
  if (found !== undefined) throw new UriError(found, value)
  return value
}

function formatUserinfo(parts: UriParts): string | undefined {
  if (parts.userinfo !== undefined) return checked('userinfo', parts.userinfo)
  const user = checked('userinfo', parts.user)
  const password = checked('userinfo', parts.password)
  if (user?.includes(':')) {
    const reason = "':' is not allowed in a user name; write it as %3A"
    throw new UriError(fault('invalid-character', reason, user.indexOf(':'), '3.2.1'), user)
  }
  return password === undefined ? user : `${user ?? ''}:${password}`
}

function formatAuthority(parts: UriParts): string | undefined {
  const userinfo = formatUserinfo(parts)
  const host = checked('host', parts.host)
  const port = checked('port', typeof parts.port === 'number' ? String(parts.port) : parts.port)
  if (host !== undefined) {
    return `${userinfo === undefined ? '' : `${userinfo}@`}${host}${port === undefined ? '' : `:${port}`}`
  }
  if (userinfo === undefined && port === undefined) return undefined
  throw new UriError(fault('missing-host', 'a userinfo or port needs a host; give one or remove them', 0, '3.2'), '')
}

/**
 * Writes components as a reference (RFC 3986 §5.3). It encodes nothing.
 *
 * @throws {UriError} if a component is invalid, or they do not fit together.
 * @example format({ scheme: 'https', host: 'example.com', path: '/a', query: '' }) // 'https://example.com/a?'
 */
export function format(parts: UriParts): string {
  const scheme = checked('scheme', parts.scheme)
  const authority = formatAuthority(parts)
  const path = checked('path', parts.path) ?? ''
  if (authority !== undefined && path !== '' && path[0] !== '/') {
    throw new UriError(fault('invalid-path', "a path after a host must be absolute; start it with '/'", 0, '3.3'), path)
  }
  const query = checked('query', parts.query)
  return recompose({ scheme, authority, path, query, fragment: checked('fragment', parts.fragment) })
}
