import { type Fault, UriError } from '../syntax/error.js'
import { COMMON_AUTHORITY, COMMON_QUERY, COMMON_SCHEME } from './common.js'
import { split } from './components.js'
import { checkReference, fault } from './grammar.js'

/** A rule of RFC 3986 Appendix A or RFC 3987 §2.2, spelt as JSON Schema's formats are. */
export type Rule = 'uri' | 'uri-reference' | 'iri' | 'iri-reference'

const ABSOLUTE_START = `${COMMON_SCHEME}(?:${COMMON_AUTHORITY}|(?!//))`
const RELATIVE_START = `${COMMON_AUTHORITY}|(?!//|[^/?#:]*:)`
/** A path and a query together have the characters of a query. */
const REST = `${COMMON_QUERY}(?:#${COMMON_QUERY})?$`
const COMMON_URI = /* @__PURE__ */ new RegExp(`^${ABSOLUTE_START}${REST}`)
const COMMON_REFERENCE = /* @__PURE__ */ new RegExp(`^(?:${ABSOLUTE_START}|${RELATIVE_START})${REST}`)

export function notAString(what: string, value: unknown): Fault {
  const type = value === null ? 'null' : typeof value
  return fault('invalid-argument', `${what} must be a string, not ${type}; pass its text`, 0, '2')
}

function referenceFault(text: string, iri: boolean): Fault | undefined {
  if (typeof text !== 'string') return notAString('a reference', text)
  return COMMON_REFERENCE.test(text) ? undefined : checkReference(text, iri)
}

/** The first fault in `text` as a `URI` or, with `iri`, as an `IRI`. */
export function uriFault(text: string, iri: boolean): Fault | undefined {
  if (typeof text !== 'string') return notAString('a URI', text)
  if (COMMON_URI.test(text)) return undefined
  if (split(text).scheme !== undefined) return checkReference(text, iri)
  return fault('missing-scheme', 'there is no scheme; start with one, such as https:', 0, '3')
}

/** Throws unless `text` is an `IRI-reference`. */
export function assertReference(text: string): void {
  const found = referenceFault(text, true)
  if (found !== undefined) throw new UriError(found, text)
}

/**
 * Returns the first fault in `text`, or `undefined` if it matches `rule`.
 *
 * @example validate('a b')?.reason // 'a space is not allowed in a path; write it as %20'
 */
export function validate(text: string, rule: Rule = 'iri-reference'): Fault | undefined {
  if (rule === 'iri-reference' || rule === 'uri-reference') return referenceFault(text, rule === 'iri-reference')
  if (rule === 'iri' || rule === 'uri') return uriFault(text, rule === 'iri')
  const reason = "the rule is unknown; use 'uri', 'uri-reference', 'iri' or 'iri-reference'"
  throw new UriError(fault('invalid-argument', reason, 0, '4.1'), rule)
}

/**
 * Whether `text` is a `URI`: ASCII, with a scheme, and perhaps a fragment (RFC 3986 §3).
 *
 * @example isUri('urn:example:a#b') // true
 */
export function isUri(text: string): boolean {
  return uriFault(text, false) === undefined
}

/**
 * Whether `text` is a URI or a relative reference (RFC 3986 §4.1).
 *
 * @example isUriReference('../a') // true
 */
export function isUriReference(text: string): boolean {
  return referenceFault(text, false) === undefined
}

/**
 * Whether `text` is an `IRI`: a URI that may hold characters beyond ASCII (RFC 3987 §2.2).
 *
 * @example isIri('https://example.com/café') // true
 */
export function isIri(text: string): boolean {
  return uriFault(text, true) === undefined
}

/**
 * Whether `text` is an IRI or a relative IRI reference (RFC 3987 §2.2), which is what `parse` takes.
 *
 * @example isIriReference('../café') // true
 */
export function isIriReference(text: string): boolean {
  return referenceFault(text, true) === undefined
}
