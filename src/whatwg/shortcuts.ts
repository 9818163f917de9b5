// Recognises input that the parser would copy unchanged, or hands over. The rules themselves are in parser.ts.
import type { Fault } from '../syntax/error.js'
import { FRAGMENT_SET, outside, PATH_SET, SPECIAL_QUERY_SET } from './encode.js'
import { DOTTED_DECIMAL, SERIALIZED_IPV6 } from './ip.js'
import { parseTail, parseUrl } from './parser.js'
import { applySegments, isDriveLetter, NOT_DOTS, slashBefore } from './path.js'
import { emptyRecord, serialize, type UrlRecord } from './record.js'
import { find, skip, strip } from './text.js'

const SLASH = 0x2f
const DOT = 0x2e

/** The look-behind declines whatever may end in a number. */
const DOMAIN = '[a-z\\d._-]+(?=[/:])(?<![\\d.]|0x[\\da-f]*)'
/** Bounded, because each turn of a group takes room on the expression's stack. */
const SEGMENTS = `(?:/${NOT_DOTS}${outside(PATH_SET, '/\\')}*){0,64}`
const TAIL = `(?:\\?${outside(SPECIAL_QUERY_SET)}*)?(?:#${outside(FRAGMENT_SET)}*)?$`

const PLAIN_ROOT = new RegExp(
  `https?://(?:${DOMAIN}|(?:${DOTTED_DECIMAL}|${SERIALIZED_IPV6})(?=[/:]))|file://(?=/(?!.\\|))`,
  'y',
)
const PLAIN_PORT = /:(?!80\/|443\/)(?:[1-9]\d{0,3}|[1-5]\d{4})(?=\/)/y
const PLAIN_PATH = new RegExp(SEGMENTS, 'y')
/** Up to the path's end, if nothing on the way is dropped or stands for a slash. */
const REST_OF_PATH = /[^\t\n\r\\?#]*(?:(?=[?#])|$(?<![\0- ]))/y
const PLAIN_TAIL = new RegExp(TAIL, 'y')
/** A first segment with no ":" or "|" is neither a scheme nor a drive letter. */
const PLAIN_RELATIVE = new RegExp(`${NOT_DOTS}${outside(PATH_SET, '/\\:|')}*${SEGMENTS}${TAIL}`, 'y')

/** As `parseUrl`, but skips the work for as much of an http, https or file URL as is already in its final form. */
export function parseQuickly(
  input: string,
  base: UrlRecord | undefined,
  encoding: string | undefined,
): UrlRecord | Fault {
  const hostEnd = skip(PLAIN_ROOT, input, 0)
  const pathStart = hostEnd < 0 || input.charCodeAt(hostEnd) === SLASH ? hostEnd : skip(PLAIN_PORT, input, hostEnd)
  if (pathStart < 0) return parseUrl(input, base, encoding)
  const scheme = input.charCodeAt(4) === 0x73 ? 'https' : input.charCodeAt(0) === 0x68 ? 'http' : 'file'
  const url = emptyRecord(scheme)
  url.host = input.slice(scheme.length + 3, hostEnd)
  if (hostEnd < pathStart) url.port = input.slice(hostEnd, pathStart)
  const plainEnd = skip(PLAIN_PATH, input, pathStart)
  if (plainEnd < input.length) {
    if (skip(PLAIN_TAIL, input, plainEnd) < 0) {
      return finish(url, input, pathStart, plainEnd, encoding) ?? parseUrl(input, base, encoding)
    }
    const queryEnd = input.charCodeAt(plainEnd) === 0x23 ? plainEnd : find(input, '#', plainEnd, input.length)
    url.query = input.slice(plainEnd, queryEnd)
    url.fragment = input.slice(queryEnd)
  }
  url.path = input.slice(pathStart, plainEnd)
  url.href = input
  return url
}

/** Gives the parser just the path, query and fragment of an input that is in its final form up to `plainEnd`. */
function finish(
  url: UrlRecord,
  input: string,
  pathStart: number,
  plainEnd: number,
  encoding: string | undefined,
): UrlRecord | undefined {
  const pathEnd = skip(REST_OF_PATH, input, plainEnd)
  if (pathEnd < 0) return undefined
  const path = input.slice(pathStart, pathEnd)
  url.path = pathEnd === plainEnd ? path : applySegments('', path, url.scheme === 'file')
  if (pathEnd < input.length) parseTail(url, strip(input.slice(pathEnd)), 0, encoding)
  return url
}

/** A base, with the places in its serialization up to which references commonly keep it. */
export interface Base {
  readonly url: UrlRecord
  readonly href: string
  /** The end of what neither `/` nor `..` removes, with its slash: the authority and any drive letter. */
  readonly rootEnd: number
  readonly pathEnd: number
  /** Up to the path's last slash. Undefined if references to this base need the full parser. */
  readonly directory: string | undefined
  readonly withoutFragment: string
}

export function toBase(url: UrlRecord): Base {
  const href = serialize(url)
  const queryEnd = href.length - url.fragment.length
  const pathEnd = queryEnd - url.query.length
  const rootEnd = pathEnd - url.path.length + (url.scheme === 'file' && isDriveLetter(url.path, 1) ? 4 : 1)
  const directory = url.special && rootEnd <= pathEnd ? href.slice(0, slashBefore(href, pathEnd) + 1) : undefined
  return { url, href, rootEnd, pathEnd, directory, withoutFragment: href.slice(0, queryEnd) }
}

function isParent(reference: string, at: number): boolean {
  if (at + 3 > reference.length) return false
  return (
    reference.charCodeAt(at) === DOT && reference.charCodeAt(at + 1) === DOT && reference.charCodeAt(at + 2) === SLASH
  )
}

/** Resolves a reference that, after any leading `./`, `../` or `/`, only has to be appended to a part of the base. */
export function resolvePlain(reference: string, base: Base): string | undefined {
  let prefix = base.directory
  if (prefix === undefined || reference === '') return undefined
  const first = reference.charCodeAt(0)
  let start = 0
  if (first === 0x23) prefix = base.withoutFragment
  else if (first === 0x3f) prefix = base.href.slice(0, base.pathEnd)
  else if (first === SLASH) {
    if (reference.startsWith('//')) return undefined
    prefix = base.href.slice(0, base.rootEnd)
    start = 1
  } else if (first === DOT) {
    let end = prefix.length
    if (reference.length > 1 && reference.charCodeAt(1) === SLASH) start = 2
    for (; isParent(reference, start); start += 3) {
      if (end > base.rootEnd) end = slashBefore(base.href, end - 1) + 1
    }
    prefix = base.href.slice(0, end)
  }
  return skip(PLAIN_RELATIVE, reference, start) < 0 ? undefined : prefix + reference.slice(start)
}
