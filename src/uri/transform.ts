// RFC 3986 §5.2 on components. Nothing here validates, so any string that `split` has cut can go through it.
import type { Components } from './components.js'
import type { Trace } from './explanation.js'

const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/

/** Whether a whole segment of `path` is `.` or `..`. */
export function hasDotSegment(path: string): boolean {
  return DOT_SEGMENT.test(path)
}

/**
 * Interprets `.` and `..` (RFC 3986 §5.2.4, whose steps the letters name), in one pass.
 *
 * @example removeDotSegments('/a/b/../c/.') // '/a/c/'
 */
export function removeDotSegments(path: string, trace?: Trace): string {
  if (!hasDotSegment(path)) return path
  const output: string[] = []
  let start = 0
  while (start < path.length) {
    const slash = path.indexOf('/', start + 1)
    const end = slash < 0 ? path.length : slash
    const segment = path.slice(start, end)
    start = end
    if (segment === '.' || segment === '..') {
      start++ // A, D
      trace?.step(segment === '.' ? 'remove-dot' : 'excess-parent')
    } else if (segment === '/.' || segment === '/..') {
      const removed = segment === '/..' ? output.pop() : undefined // C
      trace?.step(segment === '/.' ? 'remove-dot' : removed ? 'remove-parent' : 'excess-parent', removed)
      if (slash < 0) output.push('/') // B, C
    } else {
      output.push(segment) // E
    }
  }
  return output.join('')
}

/**
 * Replaces the last segment of the base's path with the reference's path (RFC 3986 §5.2.3).
 *
 * @example mergePaths(split('http://a/b/c'), 'g') // '/b/g'
 */
export function mergePaths(base: Components, path: string): string {
  if (base.authority !== undefined && base.path === '') return `/${path}`
  return base.path.slice(0, base.path.lastIndexOf('/') + 1) + path
}

/** The target's components (RFC 3986 §5.2.2). Unless `strict`, a scheme equal to the base's is ignored. */
export function transform(reference: Components, base: Components, strict: boolean, trace?: Trace): Components {
  let { scheme, authority, path, query } = reference
  if (!strict && scheme?.toLowerCase() === base.scheme?.toLowerCase()) {
    scheme = undefined
    trace?.step('ignore-scheme')
  }
  trace?.classify({ ...reference, scheme })
  if (scheme !== undefined || authority !== undefined) {
    path = removeDotSegments(path, trace)
  } else {
    authority = base.authority
    if (path === '') {
      path = base.path
      query ??= base.query
    } else {
      if (path[0] !== '/') {
        path = mergePaths(base, path)
        trace?.step('merge', path)
      }
      path = removeDotSegments(path, trace)
    }
  }
  return { scheme: scheme ?? base.scheme, authority, path, query, fragment: reference.fragment }
}
