// The basic URL parser (URL Standard §4.4), a component at a time where the standard goes a code point at a time.
import type { Fault } from '../syntax/error.js'
import { find, SLASH } from '../syntax/scan.js'
import type { Trace } from '../uri/explanation.js'
import { parseAuthority } from './authority.js'
import { C0_CONTROL_SET, encodeQuery, FRAGMENT_SET } from './encode.js'
import { fault } from './fault.js'
import { parseHost } from './host.js'
import { appendSegments, isDriveLetter, shorten } from './path.js'
import { emptyRecord, hasOpaquePath, type UrlRecord } from './record.js'
import { readScheme } from './scheme.js'
import { strip, unstrippedIndex } from './text.js'

/** The path start and path states, for what follows an authority. */
function parseAbsolutePath(url: UrlRecord, path: string, trace?: Trace): void {
  if (path !== '') url.path = appendSegments('', path, url.scheme === 'file', trace)
  else if (url.special) url.path = '/'
}

/** From the authority state on; the authority begins at `start`. */
function parseNetworkPath(url: UrlRecord, head: string, start: number, trace?: Trace): Fault | undefined {
  while (url.special && start < head.length && head.charCodeAt(start) === SLASH) start++
  const end = find(head, '/', start, head.length)
  parseAbsolutePath(url, head.slice(end), trace)
  return parseAuthority(url, head, start, end)
}

/** From the file host state on; the host begins at `start`. */
function parseFileHost(url: UrlRecord, head: string, start: number, trace?: Trace): Fault | undefined {
  const end = isDriveLetter(head, start) ? start - 1 : find(head, '/', start, head.length)
  const host = end <= start ? '' : parseHost(head.slice(start, end), true, start)
  if (typeof host !== 'string') return host
  url.host = host === 'localhost' ? '' : host
  parseAbsolutePath(url, head.slice(end), trace)
  return undefined
}

/** The relative, relative slash, file and file slash states. */
function parseRelativePath(url: UrlRecord, path: string, base: UrlRecord, trace?: Trace): void {
  url.credentials = base.credentials
  url.host = base.host
  url.port = base.port
  if (path === '') {
    trace?.classify({ query: url.query || undefined, fragment: url.fragment || undefined })
    url.path = base.path
    url.query ||= base.query
    return
  }
  const isFile = url.scheme === 'file'
  const rooted = path.charCodeAt(0) === SLASH
  const input = rooted ? path : `/${path}`
  const namesDrive = isFile && isDriveLetter(path, rooted ? 1 : 0)
  const relative = !rooted && !namesDrive
  let inherited = ''
  if (relative) inherited = shorten(base.path, isFile)
  else if (isFile && !namesDrive && isDriveLetter(base.path, 1)) inherited = base.path.slice(0, 3)
  trace?.classify({ path: relative ? path : input })
  if (relative || inherited !== '') trace?.step('merge', inherited + input)
  url.path = appendSegments(inherited, input, isFile, trace)
}

/** A space stays, except just before a query or fragment, whose removal would expose it to trimming. */
function parseOpaquePath(path: string): string {
  const encoded = C0_CONTROL_SET.encode(path)
  return path.endsWith(' ') ? `${encoded.slice(0, -1)}%20` : encoded
}

/** Everything between the scheme and the query. `base` is given only if it applies. */
function parseHead(
  url: UrlRecord,
  head: string,
  start: number,
  base: UrlRecord | undefined,
  trace?: Trace,
): Fault | undefined {
  const isFile = url.scheme === 'file'
  const rooted = start < head.length && head.charCodeAt(start) === SLASH
  if (rooted && start + 1 < head.length && head.charCodeAt(start + 1) === SLASH) {
    trace?.classify(start > 0 ? { scheme: url.scheme } : { authority: '' })
    return isFile ? parseFileHost(url, head, start + 2, trace) : parseNetworkPath(url, head, start + 2, trace)
  }
  const path = head.slice(start)
  if (base !== undefined) {
    if (start > 0) trace?.step('ignore-scheme')
    parseRelativePath(url, path, base, trace)
    return undefined
  }
  trace?.classify({ scheme: url.scheme })
  if (isFile) {
    url.host = ''
    parseAbsolutePath(url, rooted ? path : `/${path}`, trace)
  } else if (url.special) return parseNetworkPath(url, head, start, trace)
  else if (rooted) parseAbsolutePath(url, path, trace)
  else url.path = parseOpaquePath(path)
  return undefined
}

/** Takes the query and fragment off `text`, and returns the rest with any backslashes that mean "/" replaced. */
export function parseTail(
  url: UrlRecord,
  text: string,
  start: number,
  encoding: string | undefined,
  trace?: Trace,
): string {
  const queryEnd = find(text, '#', start, text.length)
  const pathEnd = find(text, '?', start, queryEnd)
  if (pathEnd < queryEnd) url.query = encodeQuery(text.slice(pathEnd, queryEnd), url, encoding)
  if (queryEnd < text.length) url.fragment = FRAGMENT_SET.encode(text.slice(queryEnd))
  const head = text.slice(0, pathEnd)
  if (!url.special || !head.includes('\\')) return head
  trace?.step('replace-backslashes')
  return head.replaceAll('\\', '/')
}

function parseStripped(
  text: string,
  base: UrlRecord | undefined,
  encoding: string | undefined,
  trace?: Trace,
): UrlRecord | Fault {
  const scheme = readScheme(text)
  if (scheme !== '') {
    const url = emptyRecord(scheme)
    const start = scheme.length + 1
    // "http:g" is relative to an http base; any other scheme makes the input absolute.
    const applicable = url.special && base?.scheme === scheme ? base : undefined
    return parseHead(url, parseTail(url, text, start, encoding, trace), start, applicable, trace) ?? url
  }
  if (base === undefined) {
    return fault(
      'missing-base',
      0,
      '4.4',
      'a relative URL needs a base; give one, or begin with a scheme like "https://"',
    )
  }
  if (hasOpaquePath(base) && !text.startsWith('#')) {
    return fault(
      'opaque-base',
      0,
      '4.4',
      'the base has no path to be relative to; write an absolute URL or a "#fragment"',
    )
  }
  const url = emptyRecord(base.scheme)
  return parseHead(url, parseTail(url, text, 0, encoding, trace), 0, base, trace) ?? url
}

/** The basic URL parser. `encoding` is a legacy encoding's name, or undefined for UTF-8. */
export function parseUrl(
  input: string,
  base: UrlRecord | undefined,
  encoding: string | undefined,
  trace?: Trace,
): UrlRecord | Fault {
  const text = strip(input)
  if (text.length < input.length) trace?.step('strip')
  const url = parseStripped(text, base, encoding, trace)
  return 'code' in url ? { ...url, index: unstrippedIndex(input, url.index) } : url
}
