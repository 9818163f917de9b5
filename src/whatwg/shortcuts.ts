// Recognises input that the parser would copy unchanged, or hands over. The rules themselves are in parser.ts.
import type { Fault } from '../syntax/error.js'
import { escapeWide } from '../syntax/escape.js'
import { DOT, find, SLASH, skip, slashBefore } from '../syntax/scan.js'
import { removeDotSegments } from '../uri/transform.js'
import { parseAuthority } from './authority.js'
import { outside, PATH_SET } from './encode.js'
import { parseTail, parseUrl } from './parser.js'
import { appendSegments, isDriveLetter } from './path.js'
import { DOTS, PATH, ROOT, TAIL } from './patterns.js'
import { emptyRecord, serialize, type UrlRecord } from './record.js'
import { readScheme } from './scheme.js'
import { strip } from './text.js'

const PLAIN_ROOT = new RegExp(ROOT, 'y')
const PLAIN_PORT = /:(?!80\/|443\/)(?:[1-9]\d{0,3}|[1-5]\d{4})(?=\/)/y
const PLAIN_PATH = new RegExp(PATH, 'y')
/** A rest of a path in which only plain dot segments need work. */
const DOTTED_PATH = new RegExp(`${outside(PATH_SET, '%\\')}*(?![^?#])`, 'y')
const PLAIN_TAIL = new RegExp(TAIL, 'y')
/** A first segment with no ":" or "|" is neither a scheme nor a drive letter. */
const PLAIN_RELATIVE = new RegExp(`(?!${DOTS}|[^/:|?#]*[:|])${PATH}${TAIL}`, 'y')
// These two reach a part's end if nothing on the way is dropped or stands for a slash.
const TO_PATH = /(?:https?|ftp|wss?):\/\/[^\t\n\r\\?#/]+(?=\/)/iy
const REST_OF_PATH = /[^\t\n\r\\?#]*(?:(?=[?#])|$(?<![\0- ]))/y

/** As `parseUrl`, but skips the work for as much of a special URL as is already in its final form. */
export function parseQuickly(
  input: string,
  base: UrlRecord | undefined,
  encoding: string | undefined,
): UrlRecord | Fault {
  return parsePlainRoot(input, encoding) ?? parseOtherRoot(input, encoding) ?? parseUrl(input, base, encoding)
}

function parsePlainRoot(input: string, encoding: string | undefined): UrlRecord | undefined {
  const hostEnd = skip(PLAIN_ROOT, input, 0)
  const pathStart = hostEnd < 0 || input.charCodeAt(hostEnd) === SLASH ? hostEnd : skip(PLAIN_PORT, input, hostEnd)
  if (pathStart < 0) return undefined
  const scheme = input.charCodeAt(4) === 0x73 ? 'https' : input.charCodeAt(0) === 0x68 ? 'http' : 'file'
  const url = emptyRecord(scheme)
  url.host = input.slice(scheme.length + 3, hostEnd)
  if (hostEnd < pathStart) url.port = input.slice(hostEnd, pathStart)
  url.href = input
  return parseRest(url, input, pathStart, encoding)
}

/** Gives the parser just the authority. It declines a bad one, whose fault the whole parser then places. */
function parseOtherRoot(input: string, encoding: string | undefined): UrlRecord | undefined {
  const pathStart = skip(TO_PATH, input, 0)
  if (pathStart < 0) return undefined
  const url = emptyRecord(readScheme(input))
  const found = parseAuthority(url, input, url.scheme.length + 3, pathStart)
  return found === undefined ? parseRest(url, input, pathStart, encoding) : undefined
}

function parseRest(
  url: UrlRecord,
  input: string,
  pathStart: number,
  encoding: string | undefined,
): UrlRecord | undefined {
  const plainEnd = skip(PLAIN_PATH, input, pathStart)
  if (plainEnd < input.length) {
    if (skip(PLAIN_TAIL, input, plainEnd) < 0) return finish(url, input, pathStart, plainEnd, encoding)
    const queryEnd = input.charCodeAt(plainEnd) === 0x23 ? plainEnd : find(input, '#', plainEnd, input.length)
    url.query = input.slice(plainEnd, queryEnd)
    url.fragment = input.slice(queryEnd)
  }
  url.path = input.slice(pathStart, plainEnd)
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
  url.href = undefined
  // Every set escapes what is beyond ASCII, so one pass serves all three.
  if (input.charCodeAt(plainEnd) > 0x7f && encoding === undefined) {
    return parseRest(url, escapeWide(input.slice(pathStart)), 0, encoding)
  }
  const isFile = url.scheme === 'file'
  const isAtDots = !isFile && input.charCodeAt(plainEnd) === DOT
  const dottedEnd = isAtDots ? skip(DOTTED_PATH, input, plainEnd) : -1
  const pathEnd = dottedEnd < 0 ? skip(REST_OF_PATH, input, plainEnd) : dottedEnd
  if (pathEnd < 0) return undefined
  const path = input.slice(pathStart, pathEnd)
  if (dottedEnd >= 0) url.path = removeDotSegments(path)
  else url.path = pathEnd === plainEnd ? path : appendSegments('', path, isFile)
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
