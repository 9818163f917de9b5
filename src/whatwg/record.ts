/** A URL record (URL Standard §4.1), held as its serialization and the places where the components meet. */
export interface UrlRecord {
  readonly href: string
  /** The index of the scheme's colon. */
  readonly schemeEnd: number
  /** The end of the port or host, or `schemeEnd + 1` if the host is null. */
  readonly authorityEnd: number
  readonly pathEnd: number
  readonly queryEnd: number
}

/** The first `delimiter` from `start` on, or `end` if none comes before it. */
export function find(text: string, delimiter: string, start: number, end: number): number {
  const index = text.indexOf(delimiter, start)
  return index >= 0 && index < end ? index : end
}

/** Finds the components of a URL that the parser has serialized. */
export function toRecord(href: string): UrlRecord {
  const schemeEnd = href.indexOf(':')
  const queryEnd = find(href, '#', schemeEnd, href.length)
  const pathEnd = find(href, '?', schemeEnd, queryEnd)
  const hasHost = href[schemeEnd + 1] === '/' && href[schemeEnd + 2] === '/'
  const authorityEnd = hasHost ? find(href, '/', schemeEnd + 3, pathEnd) : schemeEnd + 1
  return { href, schemeEnd, authorityEnd, pathEnd, queryEnd }
}

function hasHost(url: UrlRecord): boolean {
  return url.authorityEnd > url.schemeEnd + 1
}

export function hasOpaquePath(url: UrlRecord): boolean {
  return !hasHost(url) && url.href[url.authorityEnd] !== '/'
}

/** The path, without the `/.` that the serializer puts before `//` where there is no host (§4.5). */
export function pathOf(url: UrlRecord): string {
  const guarded = !hasHost(url) && url.href.startsWith('/.//', url.authorityEnd)
  return url.href.slice(guarded ? url.authorityEnd + 2 : url.authorityEnd, url.pathEnd)
}
