import { DEFAULT_BASE } from '../documents/bases.js'
import { PATH } from '../syntax/characters.js'
import { percentDecode, percentEncode } from '../syntax/percent.js'
import { tryParse } from '../whatwg/index.js'
import { SiteError } from './failure.js'

/** Where a folder is served. */
export interface SiteUrl {
  /** Normalized, and ending in `/`. */
  readonly href: string
  readonly protocol: string
  readonly host: string
  /** Decoded. */
  readonly path: string
  /** False if nobody said, and the folder stands at the default base. */
  readonly given: boolean
}

/** A host that has no other spelling, so that most external links need no parsing. */
const PLAIN_HOST = /^https?:\/\/([a-z\d.-]+\.[a-z]+)\//
const NOT_IN_PATH = new RegExp(`[^${PATH}]+`, 'g')

export function parseSiteUrl(siteUrl: string | undefined): SiteUrl {
  // A folder's URL ends in a slash, whether or not it was typed.
  const typed = (siteUrl ?? DEFAULT_BASE).trim().replace(/[?#].*/s, '')
  const url = /:[/\\]/.test(typed) ? tryParse(typed.endsWith('/') ? typed : `${typed}/`) : undefined
  if (!url?.pathname.startsWith('/')) {
    throw new SiteError('invalid-site-url', 'the site URL must be absolute, such as https://example.com/docs/')
  }
  const { href, protocol, host, pathname } = url
  return { href, protocol, host, path: decodePath(pathname), given: siteUrl !== undefined }
}

/** The URL at which the file at a root-relative path is served. */
export function urlOfPath(site: SiteUrl, path: string): string {
  return site.href + percentEncode(path, NOT_IN_PATH)
}

/** A segment decodes once, and an escaped `/` in it is no separator: NUL stands for it, which no name holds. */
export function decodePath(path: string): string {
  return path.includes('%') ? percentDecode(path.replace(/%2f/gi, '%00')) : path
}

/**
 * The decoded path from the site's folder to a target, without query or fragment; undefined if the target lies
 * elsewhere. Any spelling counts (RFC 3986 §6.2.2, §6.2.3).
 */
export function pathOfUrl(site: SiteUrl, target: string): string | undefined {
  if (target.startsWith(site.href)) {
    const end = target.search(/[?#]|$/)
    return decodePath(target.slice(site.href.length, end))
  }
  const plainHost = PLAIN_HOST.exec(target)?.[1]
  if (plainHost !== undefined && plainHost !== site.host) return undefined
  const url = tryParse(target)
  if (url?.host !== site.host || url.protocol !== site.protocol) return undefined
  const path = decodePath(url.pathname)
  return `${path}/`.startsWith(site.path) ? path.slice(site.path.length) : undefined
}
