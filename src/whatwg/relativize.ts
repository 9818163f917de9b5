import { SCHEME_TAIL } from '../syntax/characters.js'
import { split, withoutFragment } from '../uri/components.js'
import { formOf, pathOf, type RelativizeOptions, referenceTo, rootRelative, type Viewpoint } from '../uri/reference.js'
import { normalize } from './normalize.js'
import { isDriveLetter, shorten } from './path.js'
import { resolve } from './resolve.js'
import { isSpecial } from './scheme.js'
import type { Url } from './url.js'

/** An empty first segment, or a scheme. */
const MISREAD = new RegExp(`^(?:/|[A-Za-z][${SCHEME_TAIL}]*:)`)
/** Or a drive letter. */
const MISREAD_IN_FILE = new RegExp(`${MISREAD.source}|^[A-Za-z]\\|(?:/|$)`)

/** A leading slash keeps the base's drive, unless another follows it (URL Standard §4.4, file slash state). */
function fromDrive(drive: string, path: string): string | undefined {
  if (!path.startsWith(`${drive}/`)) return isDriveLetter(path, 1) ? path : undefined
  const rest = path.slice(drive.length)
  return isDriveLetter(rest, 1) ? `/.${rest}` : rootRelative(rest)
}

/** Undefined if the base has an opaque path. */
function viewpointOf(document: string): Viewpoint | undefined {
  const components = split(document)
  const { scheme = '', authority } = components
  const path = pathOf(components)
  if (authority === undefined && path[0] !== '/') return undefined
  const isFile = scheme === 'file'
  const drive = isFile && isDriveLetter(path, 1) ? path.slice(0, '/C:'.length) : ''
  return {
    components,
    document,
    directory: `${shorten(path, isFile)}/`,
    floor: drive.length + 1,
    misread: isFile ? MISREAD_IN_FILE : MISREAD,
    impliesRoot: isSpecial(scheme),
    fromRoot: drive === '' ? rootRelative : (to: string): string | undefined => fromDrive(drive, to),
  }
}

/** Targets come a document at a time, so the next base is usually the last one. */
let last: { readonly base: unknown; readonly document: string; readonly viewpoint: Viewpoint | undefined } | undefined

/**
 * The shortest reference by which a browser reaches `target` from `base`, or one of the form asked for. Where there
 * is none, it returns `target`, serialized. Hosts and escapes are written as the serializer writes them.
 *
 * @throws {UriError} if either is not an absolute URL.
 * @example relativize('https://A:443/docs/a b', 'https://a/docs/') // 'a%20b'
 */
export function relativize(target: string | Url, base: string | Url, options?: RelativizeOptions): string {
  // A `URL` object may have changed since the last call.
  if (last === undefined || last.base !== base || typeof base !== 'string') {
    const document = withoutFragment(resolve('#', base))
    last = { base, document, viewpoint: viewpointOf(document) }
  }
  const { document, viewpoint } = last
  const href = normalize(target)
  const form = formOf(options)
  if (viewpoint !== undefined) return referenceTo(href, viewpoint, form)
  // Only a fragment resolves against an opaque path (URL Standard §4.4, no scheme state).
  return form === 'shortest' && href.startsWith(`${document}#`) ? href.slice(document.length) : href
}
