import { IPRIVATE, UCSCHAR } from '../syntax/characters.js'
import { escapeWide } from '../syntax/escape.js'
import { recompose, split } from './components.js'
import { normalizeEscapes } from './normalize.js'
import { assertReference } from './validate.js'

const NEXT = '%[89AB].'
/** One well-formed UTF-8 sequence beyond ASCII (RFC 3629 §4), in upper-case escapes. */
const SEQUENCE = /* @__PURE__ */ new RegExp(
  `(?:%C[2-9A-F]|%D.|%E0%[AB].|%ED%[89].|%E[1-9A-CEF]${NEXT}|(?:%F0%[9AB].|%F[1-3]${NEXT}|%F4%8.)${NEXT})${NEXT}`,
  'g',
)
const ALLOWED = /* @__PURE__ */ new RegExp(`[${UCSCHAR}]`, 'u')
const ALLOWED_IN_QUERY = /* @__PURE__ */ new RegExp(`[${UCSCHAR}${IPRIVATE}]`, 'u')
/** Bidirectional controls (RFC 3987 §4.1), and spaces and the like, which a reader could not see (§6.1). */
const INVISIBLE = /[\p{Z}\p{Default_Ignorable_Code_Point}]/u

function reveal(text: string, allowed: RegExp): string {
  return text.replace(SEQUENCE, (escapes) => {
    const character = decodeURIComponent(escapes)
    return allowed.test(character) && !INVISIBLE.test(character) ? character : escapes
  })
}

/**
 * Maps an IRI reference to a URI reference, by writing all beyond ASCII as UTF-8 escapes (RFC 3987 §3.1).
 *
 * @throws {UriError} if it is invalid.
 * @example toUri('https://example.com/café') // 'https://example.com/caf%C3%A9'
 */
export function toUri(iri: string): string {
  assertReference(iri)
  return escapeWide(iri)
}

/**
 * Decodes the escapes that an IRI does not need (RFC 3987 §3.2). Delimiters, invisible characters and bytes that are
 * not UTF-8 stay escaped.
 *
 * @throws {UriError} if it is invalid.
 * @example toIri('https://example.com/caf%C3%A9%2F') // 'https://example.com/café%2F'
 */
export function toIri(uri: string): string {
  assertReference(uri)
  const parts = split(reveal(normalizeEscapes(uri), ALLOWED))
  return recompose({ ...parts, query: parts.query && reveal(parts.query, ALLOWED_IN_QUERY) })
}
