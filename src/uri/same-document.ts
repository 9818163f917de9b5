import { withoutFragment } from './components.js'
import { resolve } from './resolve.js'

/**
 * Whether `reference` resolves to `base`, fragments aside (RFC 3986 §4.4). Nothing is normalized first.
 *
 * @throws {UriError} if either is invalid, or the base is relative.
 * @example isSameDocument('../b/c#s', 'http://a/b/c') // true
 */
export function isSameDocument(reference: string, base: string): boolean {
  return withoutFragment(resolve(reference, base)) === withoutFragment(base)
}
