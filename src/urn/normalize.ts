import { normalizeName } from '../uri/urn-name.js'
import { parseUrn, type Urn } from './parse.js'

/** The part of a URN that identifies, in normal form. */
export function assignedName({ nid, nss }: Urn): string {
  return normalizeName(`urn:${nid}:${nss}`)
}

/**
 * Puts `urn` and the NID in lower case and the NSS's escapes in upper case (RFC 8141 §3.1). The rest stays.
 *
 * @example normalizeUrn('URN:Example:a%2fB#f') // 'urn:example:a%2FB#f'
 */
export function normalizeUrn(text: string): string {
  const name = assignedName(parseUrn(text))
  return name + text.slice(name.length)
}

/**
 * URN-equivalence, which ignores the r-, q- and f-components (RFC 8141 §3.1).
 *
 * @example equivalentUrn('URN:EXAMPLE:a?+r', 'urn:example:a') // true
 */
export function equivalentUrn(first: string, second: string): boolean {
  return assignedName(parseUrn(first)) === assignedName(parseUrn(second))
}
