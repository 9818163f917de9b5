import { brotliDecompressSync, constants, gunzipSync, inflateRawSync, inflateSync, type ZlibOptions } from 'node:zlib'
import { getBOMEncoding } from '@exodus/bytes/encoding.js'
import { MAX_MEMBER_BYTES } from '../limits.js'
import { isGzip, type Unpacked } from './gzip.js'
import type { Head } from './head.js'

/** What is wrong with a record. The cause continues "the record at byte 0 …". */
export interface Flaw {
  readonly code: 'truncated' | 'malformed' | 'too-large' | 'unsupported'
  readonly cause: string
}

/** As much of a body as could be decoded. */
export interface Decoded {
  readonly bytes?: Buffer
  readonly flaw?: Flaw
}

export const TOO_LARGE: Flaw = {
  code: 'too-large',
  cause: `holds more than ${MAX_MEMBER_BYTES / 2 ** 20} MiB, the limit for one document in an archive`,
}

const CHUNK_SIZE = /^(\r?\n)?([\da-f]+)[ \t]*(?:;[^\n]*)?\r?\n/i

/** RFC 9112 §7.1. */
function dechunk(body: Buffer): Decoded {
  const bytes = Buffer.allocUnsafe(body.length)
  let length = 0
  for (let index = 0; ; ) {
    const lineEnd = body.indexOf(0x0a, index + 2) + 1
    const line = CHUNK_SIZE.exec(body.toString('latin1', index, Math.min(lineEnd, index + 4096)))
    if (line === null || (index > 0 && line[1] === undefined)) {
      if (index === 0) return { bytes: body }
      const flaw: Flaw =
        lineEnd === 0
          ? { code: 'truncated', cause: 'has a body that ends before its last chunk' }
          : { code: 'malformed', cause: `has no chunk size at byte ${index} of its body` }
      length += lineEnd === 0 ? 0 : body.copy(bytes, length, index)
      return { bytes: bytes.subarray(0, length), flaw }
    }
    const size = Number.parseInt(line[2] as string, 16)
    if (size === 0) return { bytes: bytes.subarray(0, length) }
    const start = index + line[0].length
    index = Math.min(start + size, body.length)
    length += body.copy(bytes, length, start, index)
  }
}

type Unpacker = (bytes: Buffer, options: ZlibOptions) => Buffer

/** RFC 1950 §2.2. */
const hasZlibHeader = ([method = 0, flags = 0]: Buffer): boolean =>
  method % 16 === 8 && (method * 256 + flags) % 31 === 0

/** Servers send `deflate` both with and without the zlib wrapper (RFC 9110 §8.4.1.2). */
const inflateEither: Unpacker = (bytes, options) =>
  (hasZlibHeader(bytes) ? inflateSync : inflateRawSync)(bytes, options)

const UNPACKERS = new Map<string, Unpacker>([
  ['gzip', gunzipSync],
  ['x-gzip', gunzipSync],
  ['deflate', inflateEither],
  ['br', brotliDecompressSync],
])

/** A byte-order mark, or no binary data byte (MIME Sniffing §7.1). */
function isText(bytes: Buffer): boolean {
  if (getBOMEncoding(bytes) !== null) return true
  return bytes.subarray(0, 256).every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b)
}

/** What the longest sound beginning unpacks to. zlib gives nothing from a call that fails, so it is found by halving. */
function salvage(body: Buffer, unpack: Unpacker): Buffer | undefined {
  const finishFlush = unpack === brotliDecompressSync ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH
  let bytes: Buffer | undefined
  let [sound, unsound] = [0, body.length + 1]
  for (let tries = 0, length = body.length; tries < 12 && length > sound; tries++) {
    try {
      bytes = unpack(body.subarray(0, length), { finishFlush, maxOutputLength: MAX_MEMBER_BYTES })
      sound = length
    } catch {
      unsound = length
    }
    length = (sound + unsound) >>> 1
  }
  return bytes
}

/** Many crawlers store a body decoded and leave its headers as they were, so text is taken as it stands. */
function undo(coding: string, body: Buffer): Decoded {
  if (coding === 'chunked') return dechunk(body)
  const unpack = UNPACKERS.get(coding)
  if (unpack === undefined) {
    if (isText(body) || isGzip(body)) return { bytes: body }
    return { flaw: { code: 'unsupported', cause: `has a body in the coding "${coding}", which cannot be read` } }
  }
  try {
    const { buffer, engine } = unpack(body, { info: true, maxOutputLength: MAX_MEMBER_BYTES }) as unknown as Unpacked
    // The first few characters of a text can be a whole deflate or Brotli stream by chance.
    return { bytes: engine.bytesWritten < body.length && isText(body) ? body : buffer }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'ERR_BUFFER_TOO_LARGE') return { flaw: TOO_LARGE }
    if (isText(body)) return { bytes: body }
    const cause = `has a damaged ${coding} body: ${message}`
    return { bytes: salvage(body, unpack), flaw: { code: code === 'Z_BUF_ERROR' ? 'truncated' : 'malformed', cause } }
  }
}

const MAX_CODINGS = 8

/** Undoes a body's transfer codings and then its content codings, the last applied first (RFC 9110 §8.4). */
export function decodeBody(body: Buffer, head: Head | undefined): Decoded {
  const named = ['content-encoding', 'transfer-encoding'].flatMap((name) => head?.fields.get(name) ?? [])
  const codings = (
    named
      .join()
      .toLowerCase()
      .match(/[^\s,]+/g) ?? []
  ).filter((name) => name !== 'identity')
  if (codings.length > MAX_CODINGS) {
    return { flaw: { code: 'too-large', cause: `names more than ${MAX_CODINGS} codings, the limit for one body` } }
  }
  let decoded: Decoded = { bytes: body }
  const apply = (coding: string): void => {
    if (!decoded.bytes?.length) return
    const { bytes, flaw } = undo(coding, decoded.bytes)
    decoded = { bytes, flaw: decoded.flaw ?? flaw }
  }
  for (const coding of codings.reverse()) apply(coding)
  // The opposite slip: the header was dropped and the body left packed.
  if (decoded.bytes && isGzip(decoded.bytes)) apply('gzip')
  return decoded
}
