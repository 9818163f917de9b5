// The basic URL parser (URL Standard §4.4), a component at a time where the standard goes a code point at a time.
import type { Fault } from '../syntax/error.js'
import { parseAuthority } from './authority.js'
import { C0_CONTROL_SET, encode, encodeQuery, FRAGMENT_SET } from './encode.js'
import { fault } from './fault.js'
import { parseHost } from './host.js'
import { appendSegments, isDriveLetter, shorten } from './path.js'
import { find, hasOpaquePath, pathOf, type UrlRecord } from './record.js'
import { isSpecial, readScheme } from './scheme.js'

const TAB_OR_NEWLINE = /[\t\n\r]/

/** Joins "scheme:" and any authority to a path, so that the path cannot be read as a host (§4.5). */
function withPath(root: string, scheme: string, path: string): string {
  return root.length === scheme.length + 1 && path.startsWith('//') ? `${root}/.${path}` : root + path
}

/** From the authority state on; the authority begins at `start`. */
function parseNetworkPath(head: string, start: number, scheme: string, special: boolean): string | Fault {
  while (special && head[start] === '/') start++
  const end = find(head, '/', start, head.length)
  const authority = parseAuthority(head, start, end, scheme, special)
  if (typeof authority !== 'string') return authority
  const path = special || end < head.length ? appendSegments('', head.slice(end + 1), false) : ''
  return `${scheme}://${authority}${path}`
}

/** From the file host state on; the host begins at `start`. */
function parseFileHost(head: string, start: number): string | Fault {
  if (isDriveLetter(head, start)) return `file://${appendSegments('', head.slice(start), true)}`
  const end = find(head, '/', start, head.length)
  const host = start === end ? '' : parseHost(head.slice(start, end), true, start)
  if (typeof host !== 'string') return host
  return `file://${host === 'localhost' ? '' : host}${appendSegments('', head.slice(end + 1), true)}`
}

/** The relative, relative slash, file and file slash states, for a path that is not empty. */
function parseRelativePath(path: string, scheme: string, base: UrlRecord): string {
  const isFile = scheme === 'file'
  const rooted = path[0] === '/'
  const segments = rooted ? path.slice(1) : path
  const basePath = isFile && isDriveLetter(segments, 0) ? '' : pathOf(base)
  let inherited = ''
  if (!rooted) inherited = shorten(basePath, isFile)
  else if (isFile && isDriveLetter(basePath, 1)) inherited = basePath.slice(0, 3)
  return withPath(base.href.slice(0, base.authorityEnd), scheme, appendSegments(inherited, segments, isFile))
}

/** A space stays, except just before a query or fragment, whose removal would expose it to trimming. */
function parseOpaquePath(path: string): string {
  const encoded = encode(path, C0_CONTROL_SET)
  return path.endsWith(' ') ? `${encoded.slice(0, -1)}%20` : encoded
}

/** Everything before the query. `start` is past any scheme, and `base` is given only if it applies. */
function parseHead(head: string, start: number, scheme: string, special: boolean, base?: UrlRecord): string | Fault {
  const rooted = head[start] === '/'
  if (rooted && head[start + 1] === '/') {
    return scheme === 'file' ? parseFileHost(head, start + 2) : parseNetworkPath(head, start + 2, scheme, special)
  }
  if (base !== undefined) {
    return start === head.length ? base.href.slice(0, base.pathEnd) : parseRelativePath(head.slice(start), scheme, base)
  }
  if (scheme === 'file') return `file://${appendSegments('', head.slice(rooted ? start + 1 : start), true)}`
  if (special) return parseNetworkPath(head, start, scheme, special)
  if (rooted) return withPath(`${scheme}:`, scheme, appendSegments('', head.slice(start + 1), false))
  return `${scheme}:${parseOpaquePath(head.slice(start))}`
}

function parseStripped(text: string, base: UrlRecord | undefined, encoding: string | undefined): string | Fault {
  let scheme = readScheme(text)
  const start = scheme === '' ? 0 : scheme.length + 1
  if (start === 0) {
    if (base === undefined) {
      return fault(
        'missing-base',
        0,
        '4.4',
        'a relative URL needs a base; give one, or begin with a scheme like "https://"',
      )
    }
    if (hasOpaquePath(base) && text[0] !== '#') {
      return fault(
        'opaque-base',
        0,
        '4.4',
        'the base has no path to be relative to; write an absolute URL or a "#fragment"',
      )
    }
    scheme = readScheme(base.href)
  }
  const special = isSpecial(scheme)
  // "http:g" is relative to an http base; any other scheme makes the input absolute.
  const inherits = base !== undefined && (start === 0 || (special && readScheme(base.href) === scheme))

  const queryEnd = find(text, '#', start, text.length)
  const pathEnd = find(text, '?', start, queryEnd)
  let head = text.slice(0, pathEnd)
  if (special && head.includes('\\')) head = head.replaceAll('\\', '/')
  let href = parseHead(head, start, scheme, special, inherits ? base : undefined)
  if (typeof href !== 'string') return href

  if (pathEnd < queryEnd) href += `?${encodeQuery(text.slice(pathEnd + 1, queryEnd), scheme, special, encoding)}`
  else if (inherits && pathEnd === start) href += base.href.slice(base.pathEnd, base.queryEnd)
  return queryEnd < text.length ? href + encode(text.slice(queryEnd), FRAGMENT_SET) : href
}

/** Where the character at `index` of the stripped text stands in `input`, whose trimmed part begins at `start`. */
function originalIndex(input: string, start: number, index: number): number {
  let original = start
  for (let kept = 0; original < input.length; original++) {
    if (!'\t\n\r'.includes(input[original] as string) && kept++ === index) break
  }
  return original
}

/** Parses `input` and returns its serialization. `encoding` is a legacy encoding's name, or undefined for UTF-8. */
export function parseUrl(input: string, base: UrlRecord | undefined, encoding: string | undefined): string | Fault {
  let start = 0
  let end = input.length
  while (start < end && input.charCodeAt(start) <= 0x20) start++
  while (end > start && input.charCodeAt(end - 1) <= 0x20) end--
  let text = input.slice(start, end)
  // Lone surrogates go first, or removing a tab could join two of them.
  if (TAB_OR_NEWLINE.test(text)) text = text.toWellFormed().split(TAB_OR_NEWLINE).join('')
  const href = parseStripped(text, base, encoding)
  return typeof href === 'string' ? href : { ...href, index: originalIndex(input, start, href.index) }
}
