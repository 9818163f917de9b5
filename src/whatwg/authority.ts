import type { Fault } from '../syntax/error.js'
import { find } from '../syntax/scan.js'
import { USERINFO_SET } from './encode.js'
import { fault } from './fault.js'
import { parseHost } from './host.js'
import type { UrlRecord } from './record.js'
import { defaultPort } from './scheme.js'

/** The user name and password with their `@`, or '' if both are empty (URL Standard §4.4, authority state). */
function parseCredentials(userinfo: string): string {
  const colon = userinfo.indexOf(':')
  const username = USERINFO_SET.encode(colon < 0 ? userinfo : userinfo.slice(0, colon))
  const password = colon < 0 ? '' : USERINFO_SET.encode(userinfo.slice(colon + 1))
  if (password !== '') return `${username}:${password}@`
  return username === '' ? '' : `${username}@`
}

/** The port with its colon, or '' if it is empty or the scheme's default (§4.4, port state). */
function parsePort(text: string, start: number, end: number, scheme: string): string | Fault {
  let port = 0
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - 0x30
    if (digit < 0 || digit > 9) {
      return fault('invalid-port', index, '4.4', 'a port may hold only digits; correct it, or remove it and its colon')
    }
    port = port * 10 + digit
  }
  if (port > 0xffff) return fault('invalid-port', start, '4.4', 'the port is too large; use one from 0 to 65535')
  return start === end || port === defaultPort(scheme) ? '' : `:${port}`
}

/** Reads the credentials, host and port between `start` and `end` into `url`. */
export function parseAuthority(url: UrlRecord, text: string, start: number, end: number): Fault | undefined {
  let hostStart = start
  for (let at = find(text, '@', start, end); at < end; at = find(text, '@', at + 1, end)) hostStart = at + 1
  const bracketed = hostStart < end && text.charCodeAt(hostStart) === 0x5b
  const hostEnd = find(text, ':', bracketed ? find(text, ']', hostStart, end) : hostStart, end)
  if (hostStart === hostEnd && (url.special || start < end)) {
    return fault('missing-host', hostStart, '4.4', 'the host is missing; write one after "//"')
  }
  const host = parseHost(text.slice(hostStart, hostEnd), url.special, hostStart)
  if (typeof host !== 'string') return host
  const port = hostEnd === end ? '' : parsePort(text, hostEnd + 1, end, url.scheme)
  if (typeof port !== 'string') return port
  if (hostStart > start) url.credentials = parseCredentials(text.slice(start, hostStart - 1))
  url.host = host
  url.port = port
  return undefined
}
