import { UriError } from '../syntax/error.js'
import { formOf, type RelativizeOptions, referenceTo, rootRelative, type Viewpoint } from './reference.js'
import { analyseBase } from './resolve.js'
import { mergePaths, removeDotSegments } from './transform.js'
import { uriFault } from './validate.js'

/** An empty first segment, or one with a colon (RFC 3986 §4.2). */
const MISREAD = /^(?:\/|[^/:]*:)/

function viewpointOf(base: string): Viewpoint {
  const { components, document } = analyseBase(base)
  const directory = removeDotSegments(mergePaths(components, ''))
  return { components, document, directory, floor: 0, misread: MISREAD, impliesRoot: false, fromRoot: rootRelative }
}

/** Targets come a document at a time, so the next base is usually the last one. */
let last: { readonly base: string; readonly viewpoint: Viewpoint } | undefined

/**
 * The shortest reference that resolves against `base` to exactly `target`, or one of the form asked for
 * (RFC 3986 §4.2). Where there is none, it returns `target`.
 *
 * @throws {UriError} if either is invalid or relative.
 * @example relativize('http://a/docs/img/x.png', 'http://a/docs/guide/') // '../img/x.png'
 */
export function relativize(target: string, base: string, options?: RelativizeOptions): string {
  if (last === undefined || last.base !== base) last = { base, viewpoint: viewpointOf(base) }
  const found = uriFault(target, true)
  if (found !== undefined) throw new UriError(found, target)
  return referenceTo(target, last.viewpoint, formOf(options))
}
