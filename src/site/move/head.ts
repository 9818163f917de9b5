import type { Base } from '../../documents/bases.js'
import { UriError } from '../../syntax/error.js'
import { pathOfUrl, type SiteUrl, urlOfPath } from '../site-url.js'

// The head of a reference is all that a move can change: what stands before its query, fragment or trailing space.

function headLength(reference: string): number {
  const mark = reference.search(/[?#]/)
  return mark === -1 ? reference.trimEnd().length : mark
}

export const headOf = (reference: string): string => reference.slice(0, headLength(reference))
export const tailOf = (reference: string): string => reference.slice(headLength(reference))

export function tryResolve(base: Base, reference: string): string | undefined {
  try {
    return base.resolve(reference)
  } catch (error) {
    if (error instanceof UriError) return undefined
    throw error
  }
}

/** The "#" keeps white space at the end of the head from being trimmed. */
export function resolveHead(base: Base, head: string): string | undefined {
  return tryResolve(base, `${head}#`)
}

/** Where a head leads, in one spelling for each place. */
export function placeOf(site: SiteUrl, base: Base, head: string): string | undefined {
  const target = resolveHead(base, head)
  return target && canonical(site, target)
}

export function canonical(site: SiteUrl, target: string): string {
  const path = pathOfUrl(site, target)
  return path === undefined ? headOf(target) : urlOfPath(site, path)
}
