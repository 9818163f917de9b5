import { type Fault, UriError } from '../syntax/error.js'
import { split } from '../uri/components.js'
import { NID } from '../uri/urn-name.js'
import { uriFault } from '../uri/validate.js'

/** The parts of a URN (RFC 8141 §2), as written and without delimiters. An absent one is `undefined`. */
export interface Urn {
  /** The namespace identifier. */
  readonly nid: string
  /** The namespace-specific string. */
  readonly nss: string
  /** After `?+`: for the resolution service. */
  readonly r: string | undefined
  /** After `?=`: for the named resource. */
  readonly q: string | undefined
  /** After `#`. */
  readonly f: string | undefined
}

const NID_START = 'urn:'.length
const LEADING_NID = /* @__PURE__ */ new RegExp(`^${NID}(?=:|$)`, 'i')

function fault(reason: string, index: number, section: string): Fault {
  return { code: 'invalid-urn', reason, index, section: `RFC 8141 §${section}` }
}

/** The NSS and the r- and q-components all start with a `pchar`. */
function startFault(name: string, value: string | undefined, index: number, section: string): Fault | undefined {
  if (value === '') return fault(`the ${name} is empty; give it a value`, index, section)
  if (value?.[0] !== '/' && value?.[0] !== '?') return undefined
  return fault(`the ${name} cannot start with '${value[0]}'; percent-encode it`, index, section)
}

function read(text: string): Urn | Fault {
  if (typeof text === 'string' && !/^urn:/i.test(text)) return fault("a URN starts with 'urn:'; add it", 0, '2')
  // A URN is a URI, with the same characters in each part.
  const generic = uriFault(text, false)
  if (generic !== undefined) return generic
  const { authority, path, query, fragment: f } = split(text)
  const nid = authority === undefined ? LEADING_NID.exec(path)?.[0] : undefined
  if (nid === undefined) {
    return fault('the NID is malformed; use 2 to 32 letters, digits and inner hyphens', NID_START, '2.1')
  }
  const pathEnd = NID_START + path.length
  if (query !== undefined && query[0] !== '+' && query[0] !== '=') {
    return fault("'?' must be followed by '+' or '='; write a question mark as %3F", pathEnd, '2')
  }
  const rq = query === undefined ? '' : `?${query}`
  const qMark = rq.indexOf('?=')
  const nss = path.slice(nid.length + 1)
  const r = rq.startsWith('?+') ? rq.slice(2, qMark < 0 ? undefined : qMark) : undefined
  const q = qMark < 0 ? undefined : rq.slice(qMark + 2)
  return (
    startFault('NSS', nss, pathEnd - nss.length, '2.2') ??
    startFault('r-component', r, pathEnd + 2, '2.3.1') ??
    startFault('q-component', q, pathEnd + qMark + 2, '2.3.2') ?? { nid, nss, r, q, f }
  )
}

/**
 * Parses a URN (RFC 8141 §2).
 *
 * @throws {UriError} with the position, cause and remedy of the first fault.
 * @example parseUrn('urn:ex:a?+r?=q#f') // { nid: 'ex', nss: 'a', r: 'r', q: 'q', f: 'f' }
 */
export function parseUrn(text: string): Urn {
  const urn = read(text)
  if ('code' in urn) throw new UriError(urn, text)
  return urn
}

/**
 * Whether `text` is a `namestring` (RFC 8141 §2). Whether its namespace is registered is not checked.
 *
 * @example isUrn('urn:isbn:0451450523') // true
 */
export function isUrn(text: string): boolean {
  return !('code' in read(text))
}
