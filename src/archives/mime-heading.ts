import type { MimeNode } from '@zone-eu/mailsplit'
import { selectBase } from '../uri/base.js'
import { encode } from '../uri/encode.js'
import { resolve } from '../whatwg/index.js'

/** RFC 2557 §5(e). */
export const THIS_MESSAGE = 'thismessage:/'

/** Where a part's heading puts it. */
export interface Placement {
  /** Its location, else its `cid:` URL. */
  readonly name: string | undefined
  readonly addresses: readonly string[]
  /** The bases of its content, innermost first. */
  readonly encapsulating: readonly string[]
}

/** Every mailsplit node carries the header decoder, but its types leave that out. */
type DecodingNode = MimeNode & { libmime: { decodeWords(text: string): string } }

/** The URI in a header field: unfolded, then decoded (RFC 2557 §4.4.3). */
function uriField(node: MimeNode, name: string): string | undefined {
  const [field] = node.headers ? node.headers.get(name) : []
  if (field === undefined) return undefined
  const lines = field.slice(field.indexOf(':') + 1).split('\n')
  const value = lines.map((line) => line.trim()).join('')
  // §4.1 allows comments around the URI; RFC 2017 §3.1 folds it inside quotes.
  const bare = /^(?:\([^()]*\)\s+)?(\S+)(?:\s+\([^()]*\))?$/.exec(value)?.[1] ?? value
  return (node as DecodingNode).libmime.decodeWords(bare.replace(/^"(.*)"$|^<(.*)>$/, '$1$2')) || undefined
}

/** Undefined if it does not resolve. */
function absolute(location: string, encapsulating: readonly string[]): string | undefined {
  const { base, source } = selectBase({ embedded: location, encapsulating, default: THIS_MESSAGE }, { resolve })
  return source === 'embedded' ? base : undefined
}

/** Applies a heading to the bases of the parts that enclose it (RFC 2557 §5). */
export function placementOf(node: MimeNode, outer: readonly string[]): Placement {
  const location = uriField(node, 'content-location')
  const id = uriField(node, 'content-id')
  // RFC 2110 §5: Content-Base comes before Content-Location, and is the base of that too.
  const contentBase = uriField(node, 'content-base')
  // Chromium's `cid:` and `about:blank` locations name a part, but nothing resolves against them.
  const base = contentBase ?? (/^(?:cid|about|blob|data|urn):/i.test(location ?? '') ? undefined : location)
  const encapsulating = base === undefined ? outer : [base, ...outer]
  const address = location && absolute(location, contentBase === undefined ? outer : encapsulating)
  // RFC 2392 §2.
  const cid = id && `cid:${encode(id, 'segment')}`
  const addresses = [...new Set([address, cid])].filter((url) => url !== undefined)
  return { name: address ?? location ?? cid, addresses, encapsulating }
}

const MESSAGE_FIELDS = ['content-type', 'mime-version', 'from', 'to', 'date', 'subject', 'received']

/** Why the first heading of a file is not that of a message, if it is not. */
export function whyNotMessage(node: MimeNode): string | undefined {
  const { headers } = node
  const text = node.getHeaders().toString('latin1')
  if (text === '') return 'it is empty'
  if (text.slice(0, 4).includes('\0')) return 'it is binary or UTF-16; save it as UTF-8'
  if (/^[^\n]*\r[^\r\n]/.test(text)) return 'its lines end in a bare CR; save it with CRLF or LF'
  const known = headers && MESSAGE_FIELDS.some((name) => headers.hasHeader(name))
  return known ? undefined : 'it does not start with header fields such as Content-Type'
}

/** Whether a heading has the blank line that ends it. */
export function isWhole(node: MimeNode): boolean {
  return /\n\r?\n$/.test(node.getHeaders().toString('latin1'))
}
