import { UriError } from '../syntax/error.js'
import { type Components, recompose, split } from './components.js'
import { hasDotSegment, mergePaths, removeDotSegments, transform } from './transform.js'
import { assertReference, validate } from './validate.js'

/** As `removeDotSegments`, but a relative path keeps the `..` that only its eventual base can interpret. */
export function collapseDotSegments(path: string): string {
  if (path[0] === '/') return removeDotSegments(path)
  if (!hasDotSegment(path)) return path
  const segments = path.split('/')
  const kept: string[] = []
  let climbs = 0
  for (const segment of segments) {
    if (segment === '..') climbs += kept.pop() === undefined ? 1 : 0
    else if (segment !== '.') kept.push(segment)
  }
  if (segments.at(-1) === '.' || segments.at(-1) === '..') kept.push('')
  // Without `./`, an empty first segment would mean the document itself, or the root.
  return ('../'.repeat(climbs) || (kept[0] === '' ? './' : '')) + kept.join('/')
}

/** {@link join}, on components that need not be valid. */
export function joinComponents(reference: Components, base: Components): Components {
  if (base.scheme !== undefined) return transform(reference, base, true)
  const collapsed = { ...base, path: collapseDotSegments(base.path) }
  const { scheme, authority, path } = reference
  const staysRelative = (scheme ?? authority ?? base.authority) === undefined && path[0] !== '/'
  if (!staysRelative || path === '') return transform(reference, collapsed, true)
  return { ...reference, path: collapseDotSegments(mergePaths(collapsed, path)) }
}

/**
 * As `resolve`, but the base may be relative too. The result leads where `base` and then `reference` would.
 *
 * @throws {UriError} if either is invalid.
 * @example join('../../y.json', 'a/x.json') // '../y.json'
 */
export function join(reference: string, base: string): string {
  const found = validate(base)
  if (found !== undefined) throw new UriError({ ...found, reason: `in the base, ${found.reason}` }, base)
  assertReference(reference)
  return recompose(joinComponents(split(reference), split(base)))
}
