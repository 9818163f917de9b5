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

/** Components that are known to be valid. */
type Valid = Readonly<Partial<Record<ComponentName, string | undefined>>>

/** Each component is checked alone, so that a delimiter inside one cannot start another. */
function checked(name: ComponentName, value: string | undefined, valid?: string): string | undefined {
  if (value === undefined || value === valid) return value
  const found = typeof value === 'string' ? CHECKS[name](value, true) : notAString(`the ${name}`, value)
  if (found !== undefined) throw new UriError(found, value)
  return value
}

function formatUserinfo(parts: UriParts, valid: Valid): string | undefined {
  if (parts.userinfo !== undefined) return checked('userinfo', parts.userinfo, valid.userinfo)
  const user = checked('userinfo', parts.user)
  const password = checked('userinfo', parts.password)
  if (user?.includes(':')) {
    const reason = "':' is not allowed in a user name; write it as %3A"
    throw new UriError(fault('invalid-character', reason, user.indexOf(':'), '3.2.1'), user)
  }
  return password === undefined ? user : `${user ?? ''}:${password}`
}

function formatAuthority(parts: UriParts, valid: Valid): string | undefined {
  const userinfo = formatUserinfo(parts, valid)
  const host = checked('host', parts.host, valid.host)
  const port = checked('port', typeof parts.port === 'number' ? String(parts.port) : parts.port, valid.port)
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
  return formatChanged(parts, {})
}

/** As {@link format}, but checks only the components that differ from `valid`. */
export function formatChanged(parts: UriParts, valid: Valid): string {
  const scheme = checked('scheme', parts.scheme, valid.scheme)
  const authority = formatAuthority(parts, valid)
  const path = checked('path', parts.path, valid.path) ?? ''
  if (authority !== undefined && path !== '' && path[0] !== '/') {
    throw new UriError(fault('invalid-path', "a path after a host must be absolute; start it with '/'", 0, '3.3'), path)
  }
  const query = checked('query', parts.query, valid.query)
  return recompose({ scheme, authority, path, query, fragment: checked('fragment', parts.fragment, valid.fragment) })
}
