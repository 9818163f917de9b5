// RFC 3986 §5.2 on components. Nothing here validates, so any string that `split` has cut can go through it.
import { DOT, skip, slashBefore } from '../syntax/scan.js'
import type { Components } from './components.js'
import type { Trace } from './explanation.js'

const LEADING_DOTS = /\.\.?(?:\/|$)/y
const LATER_DOTS = /\/\.\.?(?![^/])/g

/** Whether a whole segment of `path` is `.` or `..`. */
export function hasDotSegment(path: string): boolean {
  return (path[0] === '.' && skip(LEADING_DOTS, path, 0) >= 0) || skip(LATER_DOTS, path, 0) >= 0
}

/** Says of a path's only segment, with its slash, that no `..` removes it. */
type IsRoot = (segment: string) => boolean

/** Takes the last segment, with its slash, off runs of whole segments. */
function popSegment(runs: string[], isRoot?: IsRoot): string | undefined {
  const run = runs.pop()
  if (run === undefined) return undefined
  const slash = slashBefore(run, run.length)
  if (slash === 0 && runs.length === 0 && isRoot?.(run)) {
    runs.push(run)
    return undefined
  }
  if (slash > 0) runs.push(run.slice(0, slash))
  return run.slice(slash)
}

/**
 * Interprets `.` and `..` (RFC 3986 §5.2.4, whose steps the letters name), copying what lies between them whole.
 *
 * @example removeDotSegments('/a/b/../c/.') // '/a/c/'
 */
export function removeDotSegments(path: string, trace?: Trace, isRoot?: IsRoot): string {
  let start = 0
  while (path[start] === '.' && skip(LEADING_DOTS, path, start) >= 0) {
    trace?.step(path[start + 1] === '.' ? 'excess-parent' : 'remove-dot')
    start = LEADING_DOTS.lastIndex // A, D
  }
  const runs: string[] = []
  for (let end = skip(LATER_DOTS, path, start); end >= 0; end = skip(LATER_DOTS, path, start)) {
    const isParent = path.charCodeAt(end - 2) === DOT
    const slash = end - (isParent ? 3 : 2)
    if (slash > start) runs.push(path.slice(start, slash)) // E
    const removed = isParent ? popSegment(runs, isRoot) : undefined // C
    trace?.step(isParent ? (removed ? 'remove-parent' : 'excess-parent') : 'remove-dot', removed)
    if (end === path.length) runs.push('/') // B, C
    start = end
  }
  let output = ''
  for (const run of runs) output += run
  return output + path.slice(start)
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
