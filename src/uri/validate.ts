import { BASIC_UCSCHAR, QUERY } from '../syntax/characters.js'
import { type Fault, UriError } from '../syntax/error.js'
import { COMMON_SCHEME, commonAuthority, runOf } from './common.js'
import { split } from './components.js'
import { checkReference, fault } from './grammar.js'

/** A rule of RFC 3986 Appendix A or RFC 3987 §2.2, spelt as JSON Schema's formats are. */
export type Rule = 'uri' | 'uri-reference' | 'iri' | 'iri-reference'

/** Without a scheme, the first segment has no colon (RFC 3986 §4.2). */
const ANY_START = `(?:${COMMON_SCHEME}|(?![^/?#:]*:))`

function common(start: string, wide: string): RegExp {
  // A path and a query together have the characters of a query.
  const run = runOf(QUERY, wide)
  return new RegExp(`^${start}(?:${commonAuthority(wide)}|(?!//))${run}(?:#${run})?$`)
}

const COMMON_URI = /* @__PURE__ */ common(COMMON_SCHEME, '')
const COMMON_IRI = /* @__PURE__ */ common(COMMON_SCHEME, BASIC_UCSCHAR)
const COMMON_IRI_REFERENCE = /* @__PURE__ */ common(ANY_START, BASIC_UCSCHAR)
const COMMON_URI_REFERENCE = /* @__PURE__ */ common(ANY_START, '')

export function notAString(what: string, value: unknown): Fault {
  const type = value === null ? 'null' : typeof value
  return fault('invalid-argument', `${what} must be a string, not ${type}; pass its text`, 0, '2')
}

function referenceFault(text: string, iri: boolean): Fault | undefined {
  if (typeof text !== 'string') return notAString('a reference', text)
  return (iri ? COMMON_IRI_REFERENCE : COMMON_URI_REFERENCE).test(text) ? undefined : checkReference(text, iri)
}

/** The first fault in `text` as a `URI` or, with `iri`, as an `IRI`. */
export function uriFault(text: string, iri: boolean): Fault | undefined {
  if (typeof text !== 'string') return notAString('a URI', text)
  if ((iri ? COMMON_IRI : COMMON_URI).test(text)) return undefined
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
