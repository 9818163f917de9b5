import { DEFAULT_BASE } from '../documents/bases.js'
import { percentEncode } from '../syntax/percent.js'
import { tryParse } from '../whatwg/index.js'
import { SiteError } from './failure.js'

/** Where a folder is served. */
export interface SiteUrl {
  /** Normalized, and ending in `/`. */
  readonly href: string
  /** False if nobody said, and the folder stands at the default base. */
  readonly given: boolean
}

const NOT_IN_PATH = /[^\w\-.~!$&'()*+,;=:@/]+/g

export function parseSiteUrl(siteUrl: string | undefined): SiteUrl {
  if (siteUrl === undefined) return { href: DEFAULT_BASE, given: false }
  const url = tryParse(siteUrl.replace(/[?#].*/s, ''))
  if (!url?.pathname.startsWith('/') && !url?.host) {
    throw new SiteError('invalid-site-url', 'the site URL must be absolute, such as https://example.com/docs/')
  }
  // A folder's URL ends in a slash, whether or not it was typed.
  return { href: url.href.endsWith('/') ? url.href : `${url.href}/`, given: true }
}

/** The URL at which the file at a root-relative path is served. */
export function urlOfPath(site: SiteUrl, path: string): string {
  return site.href + percentEncode(path, NOT_IN_PATH)
}
