import { isSpecial } from './scheme.js'

/** A URL record (URL Standard §4.1). Each component is kept as it is serialized, so an absent one is ''. */
export interface UrlRecord {
  readonly scheme: string
  readonly special: boolean
  /** With the `@`. */
  credentials: string
  /** Undefined is the standard's null host, which differs from the empty host of `file:///`. */
  host: string | undefined
  /** With the `:`. */
  port: string
  /** With a `/` before each segment, unless it is opaque. */
  path: string
  /** With the `?`. */
  query: string
  /** With the `#`. */
  fragment: string
  /** The serialization, where the input is known to be it. */
  href: string | undefined
}

export function emptyRecord(scheme: string): UrlRecord {
  const special = isSpecial(scheme)
  return {
    scheme,
    special,
    credentials: '',
    host: undefined,
    port: '',
    path: '',
    query: '',
    fragment: '',
    href: undefined,
  }
}

export function hasOpaquePath(url: UrlRecord): boolean {
  return url.host === undefined && !url.path.startsWith('/')
}

/** The URL serializer (§4.5). Without a host, `/.` keeps a path that starts with `//` from being read as one. */
export function serialize(url: UrlRecord): string {
  if (url.href !== undefined) return url.href
  const { scheme, host, path } = url
  const root = host === undefined ? (path.startsWith('//') ? ':/.' : ':') : `://${url.credentials}${host}${url.port}`
  return scheme + root + path + url.query + url.fragment
}
