import { find, SLASH } from '../syntax/scan.js'

/** The five components of RFC 3986 §3, without their delimiters. Absent is `undefined`, which differs from empty. */
export interface Components {
  readonly scheme: string | undefined
  readonly authority: string | undefined
  readonly path: string
  readonly query: string | undefined
  readonly fragment: string | undefined
}

/** The parts of an authority (RFC 3986 §3.2). */
export interface Authority {
  readonly userinfo: string | undefined
  readonly host: string
  readonly port: string | undefined
}

const COLON = 0x3a

/** The index of a colon that comes before any `/` and before `end`, or -1. */
function firstSegmentColon(text: string, end: number): number {
  for (let index = 0; index < end; index++) {
    const code = text.charCodeAt(index)
    if (code === COLON) return index
    if (code === SLASH) break
  }
  return -1
}

/** Cuts any string at its delimiters, as RFC 3986 Appendix B does. It checks nothing. */
export function split(text: string): Components {
  const queryEnd = find(text, '#', 0, text.length)
  const pathEnd = find(text, '?', 0, queryEnd)
  const colon = firstSegmentColon(text, pathEnd)
  const start = colon > 0 ? colon + 1 : 0
  const hasAuthority = start + 1 < pathEnd && text.charCodeAt(start) === SLASH && text.charCodeAt(start + 1) === SLASH
  const pathStart = hasAuthority ? find(text, '/', start + 2, pathEnd) : start
  return {
    scheme: colon > 0 ? text.slice(0, colon) : undefined,
    authority: hasAuthority ? text.slice(start + 2, pathStart) : undefined,
    path: text.slice(pathStart, pathEnd),
    query: pathEnd < queryEnd ? text.slice(pathEnd + 1, queryEnd) : undefined,
    fragment: queryEnd < text.length ? text.slice(queryEnd + 1) : undefined,
  }
}

/** Cuts any authority at its delimiters. It checks nothing. */
export function splitAuthority(authority: string): Authority {
  // The last `@`, so that a second one is blamed on the userinfo, where it can be escaped.
  let start = 0
  for (let at = authority.indexOf('@'); at >= 0; at = authority.indexOf('@', start)) start = at + 1
  const literalEnd = authority[start] === '[' ? find(authority, ']', start, authority.length) : start
  const end = find(authority, ':', literalEnd, authority.length)
  return {
    userinfo: start > 0 ? authority.slice(0, start - 1) : undefined,
    host: authority.slice(start, end),
    port: end < authority.length ? authority.slice(end + 1) : undefined,
  }
}

/**
 * Joins components (RFC 3986 §5.3). A path that would be read back as an authority (§3.3) or as a scheme (§4.2)
 * gets a dot segment in front.
 */
export function recompose({ scheme, authority, path, query, fragment }: Components): string {
  let text = scheme === undefined ? '' : `${scheme}:`
  if (authority !== undefined) text += `//${authority}`
  else if (path.startsWith('//')) text += '/.'
  else if (scheme === undefined && firstSegmentColon(path, path.length) >= 0) text += './'
  text += path
  if (query !== undefined) text += `?${query}`
  return fragment === undefined ? text : `${text}#${fragment}`
}

/** A reference up to its `#`. */
export function withoutFragment(text: string): string {
  return text.slice(0, find(text, '#', 0, text.length))
}
