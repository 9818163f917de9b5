import { type DocumentFormat, formatOf, formatOfMediaType } from '../../documents/formats.js'
import { MAX_HEADER_BYTES } from '../limits.js'
import type { Member } from '../member.js'
import { decodeBody, type Flaw } from './codings.js'
import { field, type Head, parseHead } from './head.js'

const STATUS_LINE = /^HTTP\/[\d.]+[ \t]+(\d{3})/i
const CHARSET = /;\s*charset\s*=\s*["']?([^\s"';,]+)/i
const LINK_FIELDS = ['location', 'link', 'refresh']

export const HEAD_TOO_LARGE: Flaw = {
  code: 'too-large',
  cause: `has more than ${MAX_HEADER_BYTES / 2 ** 20} MiB of header fields, the limit`,
}

/** What a record's header and the opening of its block say of the resource that it captured. */
export interface Capture {
  readonly url: string | undefined
  readonly response?: Head & { readonly start: number; readonly status: number }
  /** Undefined unless the record holds a document. */
  readonly format?: DocumentFormat
  readonly encoding?: string
  readonly flaw?: Flaw
}

/** WARC 1.0's grammar put it in angle brackets, and wget followed that. */
export function targetOf(header: Head): string | undefined {
  return field(header, 'warc-target-uri')?.replace(/^<(.*)>$/, '$1') || undefined
}

/** The head of the final response, after any interim ones (RFC 9110 §15.2). */
function parseResponse(opening: Buffer): Capture['response'] {
  let response: Capture['response']
  for (let start = 0; response === undefined || response.status < 200; start += response.length) {
    const status = STATUS_LINE.exec(opening.toString('latin1', start, start + 32))?.[1]
    if (status === undefined) break
    response = { ...parseHead(opening.subarray(start)), start, status: Number(status) }
  }
  return response
}

/** Undefined for the types of record that capture no resource (WARC 1.1 §6). */
export function describe(header: Head, opening: Buffer): Capture | undefined {
  const type = field(header, 'warc-type')?.toLowerCase()
  if (type !== 'response' && type !== 'resource' && type !== 'revisit') return undefined
  const url = targetOf(header)
  const isHttp = /^application\/http\b/i.test(field(header, 'content-type') ?? '')
  const response = isHttp || type !== 'resource' ? parseResponse(opening) : undefined
  if (response?.complete === false && response.length >= MAX_HEADER_BYTES) return { url, flaw: HEAD_TOO_LARGE }
  if (type === 'revisit' || opening.length === 0) return { url, response }
  if (isHttp && response === undefined) {
    return { url, flaw: { code: 'malformed', cause: 'does not start with an HTTP status line' } }
  }
  const contentType = field(response ?? header, 'content-type') || field(header, 'warc-identified-payload-type')
  const format = contentType
    ? formatOfMediaType(contentType.replace(/[\s;,].*/s, ''))
    : formatOf(url?.replace(/[?#].*/, '').replace(/^[^/]*\/\/[^/]*/, '') ?? '')
  const flaw: Flaw | undefined = url ? undefined : { code: 'malformed', cause: 'has no WARC-Target-URI' }
  return { url, response, format, encoding: CHARSET.exec(contentType ?? '')?.[1], flaw }
}

/** A copy with an ArrayBuffer of its own: it outlives the read buffer, and a worker is sent no more than it. */
function detached(bytes: Buffer): Uint8Array {
  return new Uint8Array(bytes)
}

/** The member for the links in a response's head, if it has any. */
export function headMember({ url, response }: Capture, block: Buffer, part: string): Member | undefined {
  if (response === undefined || !LINK_FIELDS.some((name) => response.fields.has(name))) return undefined
  const content = detached(block.subarray(0, response.start + response.length))
  return { part, addresses: [], body: { format: 'headers', content, url } }
}

/** The member for the resource itself. Without its block, it has only its address. */
export function resourceMember(capture: Capture, block: Buffer | undefined, part: string): [Member, Flaw | undefined] {
  const { url, response, format, encoding } = capture
  const status = response?.status ?? 200
  const stored = format && block?.subarray(response ? response.start + response.length : 0)
  const { bytes, flaw } = stored ? decodeBody(stored, response) : {}
  const member: Member = {
    part,
    addresses: url === undefined || status >= 400 ? [] : [url],
    body: format && bytes?.length ? { format, content: detached(bytes), encoding, url } : undefined,
    redirect: status >= 300 && status < 400 ? field(response, 'location') : undefined,
  }
  return [member, flaw]
}
